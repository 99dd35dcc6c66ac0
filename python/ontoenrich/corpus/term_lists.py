"""The list of terms that `place` is given."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.tables import Header, Table, column_name, naming, split_records
from ontoenrich.languages import in_any_language
from ontoenrich.model.files import PathLike, read_bytes

SURE_COLUMNS = sorted(in_any_language("term_columns"))
TERM_COLUMNS = [
    *SURE_COLUMNS,
    *sorted(in_any_language("name_columns"), key=lambda name: ("label" not in name, name)),
]
DEFINITION_COLUMNS = [
    *sorted(in_any_language("definition_columns")),
    *sorted(in_any_language("description_columns")),
]
OTHER_COLUMNS = in_any_language("other_columns")
# Code fences, colours and invisible characters that come along when a list is pasted.
PASTED = re.compile(r"^```\w*$|\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]", re.MULTILINE)
BULLET = re.compile(r"(?:[-*+–—]\s+|[•◦▪‣●○■·\uf0b7]\s*)(?:\[[ xX]\]\s+)?")
NUMBER = re.compile(r"(?:\d+(?:\.\d+)*[.):]|\d+(?:\.\d+)+|\d+ [-–]|[(\[]\d+[)\]]|\(?[a-z]\)|[a-z]\.)\s+")
MARKER_CELL = re.compile(r"\W?\d*(?:\.\d+)*\W?|[a-z][.)]|o")
HEADING = re.compile(r"#+ .*|.*:|[-=_*]{3,}")
BEFORE_DEFINITION = re.compile(r": | [-–—=] ")
NO_TERM_COLUMN = 'is a table, but has no header row that names one "term"'


def read_terms(path: PathLike, languages: Sequence[str] = ()) -> list[tuple[str, str]]:
    """Each term in order, with its definition or "". It comes again only with another definition."""
    with naming(path):
        table = Table(Content(read_bytes(path), languages))
        table.text = PASTED.sub("", table.text)
        suffix = Path(path).suffix.lower()
        header = table.find_header(_names_terms)
        if header and (table.sheets or _heads_a_table(header, table.text, suffix)):
            column = next(column for column in TERM_COLUMNS if column in header.columns)
            rows = table.rows(header, [column, *DEFINITION_COLUMNS])
            records = [[row[column], row.first(*DEFINITION_COLUMNS)] for row in rows]
        else:
            records = _bare_list(table, suffix)
        senses: dict[str, dict[str, None]] = {}
        for term, (_, definition) in zip(_unmarked([term for term, _ in records]), records, strict=True):
            if name := _tidy(term):
                senses.setdefault(name, {})[_tidy(definition)] = None
        if not senses:
            raise ValueError("holds no terms")
        return [(term, one) for term, all_ in senses.items() for one in list(filter(None, all_)) or [""]]


def _names_terms(columns: list[str]) -> bool:
    """Alone on its line, a word such as "name" may be a term."""
    return not set(columns).isdisjoint(TERM_COLUMNS if sum(map(bool, columns)) > 1 else SURE_COLUMNS)


def _heads_a_table(header: Header, text: str, suffix: str) -> bool:
    """The word "term" in the midst of a bare list is no header."""
    above = text.split("\n", header.line)[: header.line - 1]
    if not above or not above[-1].strip():
        return True
    if len(header.columns) > 1:
        return header.separator == "\t" or suffix == ".csv" or "term" in header.columns
    return suffix in (".csv", ".tsv") and len(above) <= 3


def _bare_list(table: Table, suffix: str) -> list[list[str]]:
    """One term a line, perhaps with its definition after a tab, a colon or a dash."""
    lines = [line for line in table.text.split("\n") if line.strip() and not line.startswith('"')]
    text = table.text
    if suffix == ".csv" and "\t" not in text and len(lines) > 1:
        if all(line.rstrip()[-1] in ",;" for line in lines):  # A spreadsheet's empty columns.
            text = re.sub(r"(?m)[,; ]+$", "", text)
        elif any(all(mark in line for line in lines) for mark in ",;"):
            raise ValueError(NO_TERM_COLUMN)
    numbered = next(iter(table.sheets.values()), None) or split_records(text, "\t")
    records = [cells for _, cells in numbered if any(cells[1:]) or not HEADING.fullmatch(cells[0])]
    while records and all(MARKER_CELL.fullmatch(cells[0]) and any(cells[1:]) for cells in records):
        records = [cells[1:] for cells in records]
    first = list(map(column_name, records[0])) if records else []
    is_headed = set(first[:1]) & in_any_language("definition_columns") or set(first[1:]) & {
        *DEFINITION_COLUMNS,
        *OTHER_COLUMNS,
    }
    if is_headed or any(any(cells[2:]) for cells in records):
        raise ValueError(NO_TERM_COLUMN)
    if [column_name(cells[0]) in TERM_COLUMNS for cells in records[:2]] == [True, False]:
        del records[0]
    pairs = [[cells[0], "".join(cells[1:])] for cells in records]
    split = [[*BEFORE_DEFINITION.split(term, 1), ""][:2] for term in _unmarked([term for term, _ in pairs])]
    defined = sum(len(definition.split()) > 2 for _, definition in split)
    return split if 2 * defined > len(pairs) and not any(definition for _, definition in pairs) else pairs


def _unmarked(terms: list[str]) -> list[str]:
    """Without bullets, and without numbers where most have one: "2. Weltkrieg" is a term."""
    is_numbered = 2 * sum(bool(BULLET.match(term) or NUMBER.match(term)) for term in terms) > len(terms)
    marks = (BULLET.match(term) or (NUMBER.match(term) if is_numbered else None) for term in terms)
    return [term[mark.end() :] if mark else term for term, mark in zip(terms, marks, strict=True)]


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", re.sub(r"\*\*|`|\u200b", "", cell)).split())
