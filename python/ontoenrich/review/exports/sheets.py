"""Rows of text as TSV, CSV or a workbook, in which no cell is taken for a formula."""

import csv
import datetime
import io
from collections.abc import Container, Mapping, Sequence

FORMULA_STARTS = ("=", "+", "-", "@")
WIDEST_COLUMN = 45
Rows = Sequence[Mapping[str, str]]


def inert(cell: str) -> str:
    return f"'{cell}" if cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def from_inert(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell.lstrip("'").startswith(FORMULA_STARTS) else cell


def separated(columns: Sequence[str], rows: Rows, delimiter: str) -> str:
    text = io.StringIO()
    text.write("\ufeff")  # Without it, Excel does not read UTF-8.
    writer = csv.DictWriter(text, columns, delimiter=delimiter, lineterminator="\n")
    writer.writeheader()
    writer.writerows({column: inert(cell) for column, cell in row.items()} for row in rows)
    return text.getvalue()


def workbook(
    columns: Sequence[str], rows: Rows, menus: Mapping[str, Sequence[str]], hidden: Container[str]
) -> bytes:
    """Every cell is text, so that nothing typed becomes a date. `menus` offer values for some columns."""
    import xlsxwriter

    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        book.set_properties({"created": datetime.datetime(2000, 1, 1)})  # The same bytes on any day.
        sheet = book.add_worksheet("suggestions")
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"bold": True})
        for at, column in enumerate(columns):
            cells = [row.get(column, "") for row in rows]
            width = min(max(map(len, [f"{column}  ", *cells])) + 2, WIDEST_COLUMN)
            sheet.set_column(at, at, width, text, {"hidden": column in hidden})
            sheet.write_string(0, at, column, bold)
            for number, cell in enumerate(cells, 1):
                if cell:
                    sheet.write_string(number, at, inert(cell) if cell[0] == "'" else cell, text)
            if column in menus and rows:
                menu = {"validate": "list", "source": list(menus[column]), "show_error": False}
                sheet.data_validation(1, at, len(rows), at, menu)
        sheet.autofilter(0, 0, len(rows), len(columns) - 1)
        sheet.freeze_panes(1, 4)
    return data.getvalue()
