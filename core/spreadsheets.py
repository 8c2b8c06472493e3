"""Tables to download, in which a name stays text."""

import csv
import io
from collections.abc import Sequence

import xlsxwriter

Table = Sequence[Sequence[object]]  # The header comes first.
_FORMULA_STARTS = ("=", "+", "-", "@")


def to_csv(table: Table) -> bytes:
    """With the mark that tells Excel it is UTF-8, and an apostrophe before any text that it would run as a formula."""
    file = io.StringIO()
    writer = csv.writer(file)
    for row in table:
        writer.writerow([_never_a_formula(cell) for cell in row])
    return file.getvalue().encode("utf-8-sig")


def _never_a_formula(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip().startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def to_workbook(table: Table) -> bytes:
    """With a bold header that stays in sight."""
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        bold = book.add_format({"bold": True})
        for row, cells in enumerate(table):
            style = bold if row == 0 else None
            for column, cell in enumerate(cells):
                if isinstance(cell, str):
                    sheet.write_string(row, column, cell, style)  # `write` would make formulas and links of some text.
                else:
                    sheet.write(row, column, cell, style)
        sheet.freeze_panes(row=1, col=0)
        sheet.autofit()
    return file.getvalue()
