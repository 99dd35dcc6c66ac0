"""CSV and TSV files as spreadsheets and people save them."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice

from ontoenrich.corpus.decoding import decode
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes

SEPARATORS = "\t,;|"
TITLE_ROWS = 30  # How far down the header may be.
LONGEST_CELL = 2**31 - 1


@dataclass(slots=True)
class Row:
    """`cells` maps each column's name, in lower case, to its cell."""

    line: int
    cells: dict[str, str]

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def first(self, *columns: str) -> str:
        """The first of these cells that holds something."""
        return next(filter(None, map(self.cells.get, columns)), "")


@dataclass
class Header:
    line: int
    columns: list[str]
    separator: str


def read_table(path: PathLike, required: Sequence[str]) -> list[Row]:
    """The rows below the first one that names all the `required` columns."""
    with naming(path):
        text = decode(read_bytes(path))
        header = find_header(text, set(required).issubset)
        if header is None:
            wanted = ", ".join(f'"{column}"' for column in required)
            raise ValueError(f"has no header row that names {wanted}" if text.strip() else "is empty")
        return read_rows(text, header, required)


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise OntoenrichError(f"{path}: {error}") from error


def find_header(text: str, accepts: Callable[[list[str]], bool]) -> Header | None:
    """The widest of the rows that are the first to be accepted, under each separator."""
    declared = re.match(r'"?sep=(.)', text, re.IGNORECASE)
    lines = list(islice(enumerate(io.StringIO(text[:100_000]), 1), TITLE_ROWS))
    found = []
    for separator in declared[1] if declared else SEPARATORS:
        for number, line in lines:
            columns = [_column_name(cell) for cell in next(csv.reader([line], delimiter=separator), [])]
            if accepts(columns):
                found.append(Header(number, columns, separator))
                break
    return max(found, key=lambda header: sum(map(bool, header.columns)), default=None)


def read_rows(text: str, header: Header, needed: Sequence[str]) -> list[Row]:
    for column in needed:
        if header.columns.count(column) > 1:
            raise ValueError(f'line {header.line}: two columns are named "{column}"')
    rows = []
    for line, cells in split_records(text, header.separator, after=header.line):
        if any(cells[len(header.columns) :]):
            raise ValueError(
                f"line {line}: more cells than the header has columns; "
                f"put a cell that holds {header.separator!r} in double quotes"
            )
        cells += [""] * (len(header.columns) - len(cells))
        if _column_name(cells[0]) != header.columns[0] or list(map(_column_name, cells)) != header.columns:
            rows.append(Row(line, dict(zip(header.columns, cells, strict=False))))
    return rows


def split_records(text: str, separator: str, after: int = 0) -> list[tuple[int, list[str]]]:
    """The records that are not empty, each with the number of its first line."""
    csv.field_size_limit(LONGEST_CELL)
    lines = [line + "\n" for line in text.split("\n")[after:]]
    if separator != "\t":
        return list(_records(lines, after, separator, quoted=True))
    with suppress(ValueError):
        return list(_records(lines, after, separator, quoted=True))
    # Spreadsheets quote the cells of a TSV file. People and scripts don't, and their quotes are text.
    return list(_records(lines, after, separator, quoted=False))


def _records(lines: list[str], after: int, separator: str, quoted: bool) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        (line.rstrip(" \n") + "\n" for line in lines),
        delimiter=separator,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    line = after + 1
    try:
        for record in reader:
            if any(cells := [cell.strip() for cell in record]):
                yield line, cells
            line = after + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(
            f"line {line}: a cell opens with a double quote and does not end with one"
        ) from error


def _column_name(cell: str) -> str:
    return " ".join(cell.lower().split()).strip('"\ufeff')
