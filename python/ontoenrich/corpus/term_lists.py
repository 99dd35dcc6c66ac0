"""The list of terms that `place` is given."""

import re
import unicodedata
from pathlib import Path

from ontoenrich.corpus.decoding import decode
from ontoenrich.corpus.tables import Header, find_header, naming, read_rows, split_records
from ontoenrich.model.files import PathLike, read_bytes

TERM_COLUMNS = ("term", "terms", "terme", "begriff", "label", "name", "concept")
DEFINITION_COLUMNS = ("definition", "definitions", "définition", "description")
# Code fences, colours and invisible characters that come along when a list is pasted.
PASTED = re.compile(r"^```\w*$|\x1b\[[\d;]*m|[\0-\x08\x0e-\x1b\x7f\u200b\ufeff]", re.MULTILINE)
NO_TERM_COLUMN = 'is a table, but has no header row that names one "term"'


def read_terms(path: PathLike) -> list[tuple[str, str]]:
    """Each term once, in order, with its definition or ""."""
    with naming(path):
        text = PASTED.sub("", decode(read_bytes(path)))
        suffix = Path(path).suffix.lower()
        header = find_header(text, _names_terms)
        if header and _heads_a_table(header, text, suffix):
            column = next(column for column in TERM_COLUMNS if column in header.columns)
            rows = read_rows(text, header, [column, *DEFINITION_COLUMNS])
            pairs = [(row[column], row.first(*DEFINITION_COLUMNS)) for row in rows]
        else:
            pairs = _bare_list(text, suffix)
        terms: dict[str, str] = {}
        for term, definition in pairs:
            if name := _tidy(term):
                terms[name] = terms.get(name) or _tidy(definition)
        if not terms:
            raise ValueError("holds no terms")
        return list(terms.items())


def _names_terms(columns: list[str]) -> bool:
    """Alone on its line, a word such as "name" is a term."""
    return not set(columns).isdisjoint(TERM_COLUMNS if len(columns) > 1 else TERM_COLUMNS[:2])


def _heads_a_table(header: Header, text: str, suffix: str) -> bool:
    """The word "term" in the midst of a bare list is no header."""
    above = text.split("\n", header.line)[: header.line - 1]
    if not above or not above[-1].strip():
        return True
    if len(header.columns) > 1:
        return header.separator == "\t" or suffix == ".csv" or "term" in header.columns
    return suffix in (".csv", ".tsv") and len(above) <= 3


def _bare_list(text: str, suffix: str) -> list[tuple[str, str]]:
    """One term a line, perhaps with a tab and its definition."""
    records = [cells for _, cells in split_records(text, "\t")]
    if any(any(cells[2:]) for cells in records) or (records and records[0][-1].lower() in DEFINITION_COLUMNS):
        raise ValueError(NO_TERM_COLUMN)
    lines = [line for line in text.split("\n") if line.strip() and not line.startswith('"')]
    if (
        suffix == ".csv"
        and "\t" not in text
        and len(lines) > 1
        and any(all(mark in line for line in lines) for mark in ",;")
    ):
        raise ValueError(NO_TERM_COLUMN)
    return [(cells[0], "".join(cells[1:])) for cells in records]


def _tidy(cell: str) -> str:
    return " ".join(unicodedata.normalize("NFC", cell).split())
