"""The sheets of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile

from python_calamine import CalamineWorkbook

from ..errors import InputError
from .tables.sheets import MOST_CELLS, Sheet, too_large

MAGIC = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_workbook(content: bytes, source: str) -> list[Sheet]:
    try:
        if content.startswith(b"PK"):
            _refuse_far_cells(zipfile.ZipFile(io.BytesIO(content)), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the library's Rust is not an `Exception`.
        raise InputError(
            f"{source} is not a workbook that can be read ({error}). Save it again as .xlsx or CSV, without a password."
        ) from error
    filled = {name: rows for name, rows in sheets.items() if rows}
    return [
        Sheet(source, [list(map(_text, row)) for row in rows], name if len(filled) > 1 else "")
        for name, rows in filled.items()
    ]


def _refuse_far_cells(archive: zipfile.ZipFile, source: str) -> None:
    """The library allocates the whole rectangle up to the last cell."""
    for name in archive.namelist():
        if "worksheets/" in name:
            cells = re.findall(rb'<c r="([A-Z]{1,3})(\d{1,7})"[^>/]*>', archive.read(name))
            width = max(
                (int(letters, 36) - 9 for letters in {letters for letters, _ in cells}), default=0
            )  # An upper bound.
            if width * max((int(row) for _, row in cells), default=0) > 2 * MOST_CELLS:
                raise too_large(source)


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.10g}"
    if isinstance(value, datetime.time):  # What a spreadsheet makes of 1:0.
        return f"{value.hour}:{value.minute}"
    return str(value)
