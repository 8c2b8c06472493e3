"""A table whose columns the user has named, rewritten under headings that the readers know."""

from ...errors import InputError
from ..draft import ColumnMap
from .sheets import Row, Sheet, filled, round_in, written

_FACT_CELLS = 2  # A label and its value. A fuller row above the table could be taken for its header.


def remapped(sheet: Sheet, column_map: ColumnMap) -> Sheet:
    """Only the named columns are kept. The table's rows keep their numbers, and titles and facts stay."""
    first = column_map.first_row
    headings = [heading for heading, _ in column_map.headings]
    columns = [column for _, column in column_map.headings]
    if first >= len(sheet.rows) or max(columns) >= len(sheet.rows[first]):
        raise InputError(f"{sheet.source} has no such row or column. Choose its columns again.")
    own_header = sheet.rows[first - 1] if first else None

    def above(row: Row) -> Row:
        is_header = filled(row) > _FACT_CELLS or (filled(row) > 1 and row == own_header)
        return [] if is_header else written(row)

    def within(row: Row) -> Row:
        if round_in(row):
            return written(row)
        if filled(row) > 1 and row == own_header:
            return headings
        return [row[column] for column in columns]

    rows = [*map(above, sheet.rows[:first]), headings, *map(within, sheet.rows[first:])]
    return Sheet(sheet.source, rows, sheet.name, sheet.first_row - 1)
