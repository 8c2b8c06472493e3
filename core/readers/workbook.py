"""The sheets of an Excel or OpenDocument workbook."""

import json
import subprocess
import sys

from .. import limits
from ..errors import InputError
from . import budget, workbook_process
from .file import File
from .tables.sheets import Row, Sheet

_ZIP = b"PK\x03\x04"  # .xlsx and .ods
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # .xls
_PYTHON_FAILED = 1  # The exit status after a traceback.


def is_workbook(file: File) -> bool:
    return file.starts_with((_ZIP, _COMPOUND_FILE))


def read_workbook(content: bytes, source: str) -> list[Sheet]:
    """The sheets that hold anything. They are named only where there are several."""
    tables = _tables(content, source)
    sheets = []
    for name, rows in tables.items():
        budget.spend(source, characters=sum(sum(map(len, row)) for row in rows))
        sheets.append(Sheet(source, rows, name if len(tables) > 1 else ""))
    return sheets


def _tables(content: bytes, source: str) -> dict[str, list[Row]]:
    left = budget.left()
    caps = (limits.WORKBOOK_BYTES, limits.WORKBOOK_SECONDS, left.cells, left.characters)
    budget.spend(source, cells=limits.WORKBOOK_LEAST_CELLS)
    # With -P, the modules beside the program do not hide the standard library's.
    command = [sys.executable, "-P", workbook_process.__file__, *map(str, caps)]
    process = subprocess.run(command, input=content, capture_output=True, check=False)
    if process.returncode == workbook_process.UNREADABLE:
        cause = process.stdout.decode(errors="replace")[: limits.NAME_CHARACTERS]
        raise InputError(
            f"{source} is not a workbook that can be read ({cause}). Save it again as .xlsx or CSV, without a password."
        )
    if process.returncode == _PYTHON_FAILED:
        raise RuntimeError(f"The workbook reader failed: {process.stderr.decode(errors='replace')}")
    if process.returncode:
        raise budget.exceeded(source)
    tables: dict[str, list[Row]] = json.loads(process.stdout)
    return tables
