"""Tables as spreadsheets and people save them: CSV, TSV and workbooks."""

import csv
import io
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import islice

from ontoenrich.corpus.decoding import Content
from ontoenrich.corpus.workbooks import Record, is_workbook, read_sheets
from ontoenrich.model.errors import OntoenrichError
from ontoenrich.model.files import PathLike, read_bytes

SEPARATORS = "\t,;|"
TITLE_ROWS = 30  # How far down the header may be.
WIDER_THAN_TITLES = 3  # Cells.
LONGEST_CELL = 2**31 - 1

Accepts = Callable[[list[str]], bool]


@dataclass(slots=True)
class Row:
    """`cells` maps each column's name, in lower case, to its cell."""

    line: int
    cells: dict[str, str]
    sheet: str = ""

    def __getitem__(self, column: str) -> str:
        return self.cells.get(column, "")

    def first(self, *columns: str) -> str:
        """The first of these cells that holds something."""
        return next(filter(None, map(self.cells.get, columns)), "")

    @property
    def place(self) -> str:
        """Where the user finds it."""
        return f'sheet "{self.sheet}", row {self.line}' if self.sheet else f"line {self.line}"


@dataclass
class Header:
    line: int
    columns: list[str]
    separator: str = "\t"


class Table:
    """A text with separators, or the visible sheets of a workbook. The content tells which, not the name."""

    def __init__(self, content: Content) -> None:
        self.sheets = read_sheets(content.data) if is_workbook(content.data) else {}
        self.text = "" if is_workbook(content.data) else content.text

    def find_header(self, accepts: Accepts) -> Header | None:
        """The widest of the rows that are the first to be accepted, under each separator or in each sheet."""
        found = [_first_header(records, accepts) for records in self.sheets.values()]
        declared = re.match(r'"?sep=(.)', self.text, re.IGNORECASE)
        lines = list(islice(enumerate(io.StringIO(self.text[:100_000]), 1), TITLE_ROWS))
        for separator in declared[1] if declared else SEPARATORS:
            records = [(at, next(csv.reader([line], delimiter=separator), [])) for at, line in lines]
            found.append(_first_header(records, accepts, separator))
        return max(filter(None, found), key=lambda header: sum(map(bool, header.columns)), default=None)

    def rows(self, header: Header, needed: Sequence[str]) -> list[Row]:
        """Of a workbook, those of every sheet that has the `needed` columns that this header has."""
        if not self.sheets:
            records = split_records(self.text, header.separator, after=header.line)
            _check_widths(records, header)
            return _rows(records, header, needed)
        rows, shared = [], set(needed).intersection(header.columns)
        for sheet, records in self.sheets.items():
            if own := _first_header(records, shared.issubset):
                rows += _rows([record for record in records if record[0] > own.line], own, needed, sheet)
        return rows


def read_table(path: PathLike, required: Sequence[str]) -> list[Row]:
    """The rows below the first one that names all the `required` columns."""
    with naming(path):
        table = Table(Content(read_bytes(path)))
        header = table.find_header(set(required).issubset)
        if header is None:
            wanted = ", ".join(f'"{column}"' for column in required)
            is_empty = not table.sheets and not table.text.strip()
            raise ValueError("is empty" if is_empty else f"has no header row that names {wanted}")
        return table.rows(header, required)


@contextmanager
def naming(path: PathLike) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise OntoenrichError(f"{path}: {error}") from error


def _first_header(records: list[Record], accepts: Accepts, separator: str = "\t") -> Header | None:
    """Below two rows that are as wide, a row is data, even if "term" is all that a cell of it says."""
    for at, (line, cells) in enumerate(records[:TITLE_ROWS]):
        if accepts(columns := list(map(column_name, cells))):
            width = max(sum(map(bool, cells)), WIDER_THAN_TITLES)
            if sum(len(row) == len(cells) and sum(map(bool, row)) >= width for _, row in records[:at]) < 2:
                return Header(line, columns, separator)
    return None


def _check_widths(records: list[Record], header: Header) -> None:
    for line, cells in records:
        if any(cells[len(header.columns) :]):
            raise ValueError(
                f"line {line}: more cells than the header has columns; "
                f"put a cell that holds {header.separator!r} in double quotes"
            )


def _rows(records: list[Record], header: Header, needed: Sequence[str], sheet: str = "") -> list[Row]:
    for column in needed:
        if header.columns.count(column) > 1:
            raise ValueError(f'{Row(header.line, {}, sheet).place}: two columns are named "{column}"')
    rows = []
    for line, written in records:
        if written[0].startswith("```") and not any(written[1:]):  # The fence around a pasted table.
            continue
        cells = written + [""] * (len(header.columns) - len(written))
        if column_name(cells[0]) != header.columns[0] or list(map(column_name, cells)) != header.columns:
            rows.append(Row(line, dict(zip(header.columns, cells, strict=False)), sheet))
    return rows


def split_records(text: str, separator: str, after: int = 0) -> list[Record]:
    """The records that are not empty, each with the number of its first line."""
    csv.field_size_limit(LONGEST_CELL)
    lines = [line + "\n" for line in text.split("\n")[after:]]
    if separator != "\t":
        return list(_records(lines, after, separator, quoted=True))
    with suppress(ValueError):
        return list(_records(lines, after, separator, quoted=True))
    # Spreadsheets quote the cells of a TSV file. People and scripts don't, and their quotes are text.
    return list(_records(lines, after, separator, quoted=False))


def _records(lines: list[str], after: int, separator: str, quoted: bool) -> Iterator[Record]:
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


def column_name(cell: str) -> str:
    return " ".join(cell.lower().split()).strip('"\ufeff')
