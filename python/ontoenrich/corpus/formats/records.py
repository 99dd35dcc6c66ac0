"""Files that hold a document in each line or row."""

import html
import io
import json
import re
from collections.abc import Iterator, Mapping

from ontoenrich.corpus import tables
from ontoenrich.corpus.citations import DOI, PMID_FIELDS, citation
from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.documents import Document
from ontoenrich.corpus.glossaries.definitions import Piece
from ontoenrich.corpus.glossaries.entries import Block, read_entries
from ontoenrich.corpus.glossaries.layouts import term_and_definition
from ontoenrich.languages import in_any_language, listed_in_order
from ontoenrich.model.outputs import TABLE, own_output

TEXT_FIELDS = listed_in_order("text_fields")
ABSTRACT_FIELDS = listed_in_order("abstract_fields")
TITLE_FIELDS = listed_in_order("title_fields")
ID_FIELDS = ("id", "_id", "doc_id", "key", *PMID_FIELDS, "doi")
WEB_OF_SCIENCE = {"ti": "title", "ab": "abstract", "di": "doi", "pm": "pmid", "ut": "key"}
# What databases put in place of an abstract, or after it.
NO_ABSTRACT = re.compile(
    r"\[No abstract available\]|\[ABSTRACT FROM \w+\].*|\((?i:psycinfo) Database Record.*"
    r"|\s(?<=[.\]]\s)(Copyright of .* is the property of .*"
    r"|(REFERENCES|References:?) (\[?1[.\]]? )?[A-Z][\w'’-]+ ?,? [A-Z]{1,2}\b.*"
    r"|(Copyright:? )?(©|\([cC]\) ?\d{4}|(?<=t )\d{4}).{0,250}$)"
)
# Crossref, Europe PMC and reference managers leave a publisher's tags in.
INLINE_TAG = re.compile(
    r"</?(?:jats:)?(?:[biu]|em|strong|italic|bold|su[bp]|inf|scp?|span|a|ext-link)(?: \S+=[^<>]*)?>"
)
BLOCK_TAG = re.compile(
    r" ?(?:</?(?:jats:)?(?:p|br|div|sec|title|h\d|list|list-item|li|ul)(?: \S+=[^<>]*)? ?/?>\s*)+"
)
ENTITY = re.compile(r"&#?\w+;")


def read_json(content: Content) -> Iterator[Document]:
    """JSON Lines, or one array."""
    for number, record in _json_records(content):
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise ValueError(f'record {number}: not an object with a "text" field')
        fields = {name.lower(): str(value) for name, value in record.items() if isinstance(value, str | int)}
        yield from_fields(fields, number)


def read_rows(content: Content) -> Iterator[Document]:
    table = tables.Table(content)
    if table.find_header(lambda columns: own_output("\t".join(columns).encode()) == TABLE):
        raise ValueError(f"is a {TABLE} that ontoenrich wrote")
    header = table.find_header(holds_text)
    if header is None:
        yield _glossary(table, content.is_glossary)
        return
    for number, row in enumerate(table.rows(header, ["id", *TEXT_FIELDS, *ABSTRACT_FIELDS]), 1):
        yield from_fields(_by_usual_names(row.cells), number)


def _glossary(table: tables.Table, is_named_so: bool) -> Document:
    """Its text is the terms and their definitions. Its other columns are not prose."""
    header = table.find_header(lambda columns: bool(term_and_definition(columns, is_named_so)))
    columns = header and term_and_definition(header.columns, is_named_so)
    if not header or not columns:
        raise ValueError('has no column named "text" or "abstract", and no "term" and "definition"')
    others = [column for column in header.columns if column in in_any_language("other_name_labels")]
    text, blocks = io.StringIO(), []
    for row in table.rows(header, columns):
        pieces = []
        for column in columns:
            pieces.append(Piece(row[column], text.tell()))
            text.write(row[column] + "\n\n")
        names = [name for column in others for name in re.split("[,;|\n]", row[column])]
        blocks.append(Block(pieces[0], pieces[1:], names))
    return Document("", text.getvalue(), entries=read_entries(blocks))


def _by_usual_names(cells: dict[str, str]) -> dict[str, str]:
    """Web of Science names its columns by their tags, and its ID holds keywords."""
    if {"ti", "ab"} <= cells.keys():
        return {name: cells.get(tag, "") for tag, name in WEB_OF_SCIENCE.items()}
    return cells


def holds_text(columns: list[str]) -> bool:
    return not set(columns).isdisjoint(TEXT_FIELDS + ABSTRACT_FIELDS) or {"ti", "ab"} <= set(columns)


def from_fields(fields: Mapping[str, str], number: int) -> Document:
    """A text stays exactly as given, so that offsets count in it. An abstract follows its title."""

    def first(names: tuple[str, ...]) -> str:
        return next(filter(None, map(fields.get, names)), "")

    title, text = " ".join(_without_markup(first(TITLE_FIELDS)).split()), first(TEXT_FIELDS)
    if not text and (abstract := NO_ABSTRACT.sub("", _without_markup(first(ABSTRACT_FIELDS))).strip()):
        text = f"{title}\n\n{abstract}".strip()
    name = first(ID_FIELDS[:-1]) or next(iter(DOI.findall(first(ID_FIELDS))), "")
    return Document(name or f"#{number}", text, title=title, citation=citation(fields))


def _without_markup(text: str) -> str:
    if "<" in text:
        text = BLOCK_TAG.sub("\n\n", INLINE_TAG.sub("", text)).strip()
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), text)


def _json_records(content: Content) -> Iterator[tuple[int, object]]:
    """Lines are read one at a time, as the file may be huge."""
    is_first = True
    for number, line in enumerate(content.lines(), 1):
        if is_first and line.lstrip().startswith("["):
            yield from enumerate(_parse(content.text, 1), 1)
            return
        if not line.isspace():
            is_first = False
            yield number, _parse(line.removesuffix("\n"), number)


def _parse(text: str, line: int) -> list[object]:
    try:
        return json.loads(text, strict=False)  # type: ignore[no-any-return]
    except json.JSONDecodeError as error:
        raise ValueError(f"line {line + error.lineno - 1}: not valid JSON Lines: {error.msg}") from error
    except RecursionError as error:
        raise ValueError(f"line {line}: the JSON is nested too deeply") from error
