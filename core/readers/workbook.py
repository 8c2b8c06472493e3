"""The sheets of an Excel or OpenDocument workbook."""

import datetime
import io
import re
import zipfile

from python_calamine import CalamineWorkbook

from .. import limits
from ..errors import InputError
from .file import File
from .tables.sheets import Sheet, too_large

_ZIP = b"PK\x03\x04"  # .xlsx and .ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls
_FILLED_CELL = re.compile(rb'<c r="(?P<column>[A-Z]{1,3})(?P<row>\d{1,7})"[^>/]*>')


def is_workbook(file: File) -> bool:
    return file.starts_with((_ZIP, _COMPOUND_FILE))


def read_workbook(content: bytes, source: str) -> list[Sheet]:
    """The sheets that hold anything. They are named only where there are several."""
    try:
        if content.startswith(_ZIP):
            _refuse_far_cells(zipfile.ZipFile(io.BytesIO(content)), source)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        tables = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in book.sheet_names}
    except (InputError, KeyboardInterrupt):
        raise
    except BaseException as error:  # A panic in the library's Rust is not an `Exception`.
        raise InputError(
            f"{source} is not a workbook that can be read ({error}). Save it again as .xlsx or CSV, without a password."
        ) from error
    filled = {name: table for name, table in tables.items() if table}
    sheets = []
    for name, table in filled.items():
        rows = [list(map(_text, row)) for row in table]
        sheets.append(Sheet(source, rows, name if len(filled) > 1 else ""))
    return sheets


def _refuse_far_cells(archive: zipfile.ZipFile, source: str) -> None:
    """The library allocates the whole rectangle up to the last cell."""
    for name in archive.namelist():
        if "worksheets/" in name:
            cells = _FILLED_CELL.findall(archive.read(name))
            columns = {column for column, _ in cells}
            width = max(map(_column_at_most, columns), default=0)
            height = max((int(row) for _, row in cells), default=0)
            if width * height > limits.WORKBOOK_CELLS:
                raise too_large(source)


def _column_at_most(letters: bytes) -> int:
    """A column's number, from its letters read in base 36: exact from A to Z, and too high after that."""
    return int(letters, 36) - int("A", 36) + 1


def _text(value: object) -> str:
    if isinstance(value, float):
        return str(int(value)) if value.is_integer() else f"{value:.10g}"
    if isinstance(value, datetime.time):  # What a spreadsheet makes of 1:0.
        return f"{value.hour}:{value.minute}"
    return str(value)
