"""Plain text, and files that hold a document in each line or row."""

import json
from collections.abc import Iterator, Mapping

from ontoenrich.corpus import tables
from ontoenrich.corpus.arrays import Document
from ontoenrich.corpus.citations import citation
from ontoenrich.corpus.decoding import Content, decode

TEXT_FIELDS = ("text", "full text", "full_text", "fulltext", "content", "contents", "body", "texte")
ABSTRACT_FIELDS = ("abstract", "abstract note", "résumé")
TITLE_FIELDS = ("title", "article title", "titre", "titel")
ID_FIELDS = ("id", "_id", "doc_id", "key", "pmid", "doi")


def read_text(data: bytes) -> Iterator[Document]:
    yield Document("", decode(data))


def read_json(data: bytes) -> Iterator[Document]:
    """JSON Lines, or one array."""
    text = decode(data)
    for number, record in enumerate(_parse(text, 1), 1) if text.lstrip()[:1] == "[" else _json_lines(text):
        if isinstance(record, str):
            record = {"text": record}
        if not isinstance(record, dict):
            raise ValueError(f'record {number}: not an object with a "text" field')
        fields = {name.lower(): str(value) for name, value in record.items() if isinstance(value, str | int)}
        yield from_fields(fields, number)


def read_rows(data: bytes) -> Iterator[Document]:
    table = tables.Table(Content(data))
    header = table.find_header(holds_text)
    if header is None:
        raise ValueError('has no column named "text" or "abstract"')
    for number, row in enumerate(table.rows(header, ["id", *TEXT_FIELDS, *ABSTRACT_FIELDS]), 1):
        yield from_fields(row.cells, number)


def holds_text(columns: list[str]) -> bool:
    return not set(columns).isdisjoint(TEXT_FIELDS + ABSTRACT_FIELDS)


def from_fields(fields: Mapping[str, str], number: int) -> Document:
    """A text stays exactly as given, so that offsets count in it. An abstract follows its title."""

    def first(names: tuple[str, ...]) -> str:
        return next(filter(None, map(fields.get, names)), "")

    title, text, abstract = " ".join(first(TITLE_FIELDS).split()), first(TEXT_FIELDS), first(ABSTRACT_FIELDS)
    if abstract and not text:
        text = f"{title}\n\n{abstract}".strip()
    return Document(first(ID_FIELDS) or f"#{number}", text, title=title, citation=citation(fields))


def _json_lines(text: str) -> Iterator[tuple[int, object]]:
    return ((number, _parse(line, number)) for number, line in enumerate(text.split("\n"), 1) if line.strip())


def _parse(text: str, line: int) -> list[object]:
    try:
        return json.loads(text, strict=False)  # type: ignore[no-any-return]
    except json.JSONDecodeError as error:
        raise ValueError(f"line {line + error.lineno - 1}: not valid JSON Lines: {error.msg}") from error
    except RecursionError as error:
        raise ValueError(f"line {line}: the JSON is nested too deeply") from error
