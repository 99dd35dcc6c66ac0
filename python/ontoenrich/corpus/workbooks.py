"""The cells of Excel and OpenDocument workbooks, as text."""

import io
from zipfile import BadZipFile

from ontoenrich.corpus.limits import Allowance

Record = tuple[int, list[str]]  # The number of a line or a row, and its cells.

ZIP = b"PK\x03\x04"
OFFICE_97 = b"\xd0\xcf\x11\xe0"  # Office also wraps an encrypted file in this container.


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OFFICE_97))


def read_sheets(data: bytes) -> dict[str, list[Record]]:
    """The rows that are not empty, of each visible sheet that has any. A formula gives its last result."""
    import python_calamine as calamine

    try:
        if data.startswith(ZIP):
            Allowance(len(data)).open_zip(data)
        workbook = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            sheet.name: workbook.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(
                skip_empty_area=False
            )
            for sheet in workbook.sheets_metadata
            if sheet.visible == calamine.SheetVisibleEnum.Visible
            and sheet.typ == calamine.SheetTypeEnum.WorkSheet
        }
    except calamine.PasswordError as error:
        raise ValueError("is encrypted; save it without a password") from error
    except (calamine.CalamineError, BadZipFile) as error:
        raise ValueError(f"cannot be read as a workbook: {error}") from error
    records = {
        name: [(at, cells) for at, row in enumerate(rows, 1) if any(cells := list(map(_text, row)))]
        for name, rows in sheets.items()
    }
    return {name: rows for name, rows in records.items() if rows}


def _text(cell: object) -> str:
    """A spreadsheet keeps a PMID as 12345.0."""
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return str(cell).replace("\r\n", "\n").strip()
