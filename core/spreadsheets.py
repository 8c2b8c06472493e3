"""Tables to download, in which a name stays text."""

import csv
import io
from collections.abc import Sequence

import xlsxwriter

Table = Sequence[Sequence[object]]  # The header comes first.


def to_csv(table: Table) -> bytes:
    """With the mark that tells Excel it is UTF-8, and an apostrophe before any text that it would run as a formula."""
    file = io.StringIO()
    csv.writer(file).writerows([f"'{cell}" if _is_formula(cell) else cell for cell in row] for row in table)
    return file.getvalue().encode("utf-8-sig")


def _is_formula(cell: object) -> bool:
    return isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))


def to_workbook(table: Table) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet, bold = book.add_worksheet(), book.add_format({"bold": True})
        for row, cells in enumerate(table):
            for column, cell in enumerate(cells):
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                write(row, column, cell, None if row else bold)
        sheet.freeze_panes(1, 0)
        sheet.autofit()
    return file.getvalue()
