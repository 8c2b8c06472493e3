"""Finds the table in a sheet, and hands it to the reader for its kind."""

import re

from ...errors import ColumnsNeeded, InputError
from ...words import listed, quoted
from .. import values
from ..draft import Draft, Options
from ..typed import read_typed_list, typed_results
from .columns import Columns, recognise
from .crosstable import read_crosstable, result_columns
from .game_rows import read_game_rows
from .player_rows import read_player_table
from .sheets import Row, Sheet, filled

_HEADER_WITHIN = 200  # A pasted page has its menus above the table.


def read_sheets(sheets: list[Sheet], options: Options) -> list[Draft]:
    """Raises `ColumnsNeeded` where the columns cannot be told."""
    found = [(sheet, _read_by_header(sheet)) for sheet in sheets]
    drafts = [draft for _, own in found for draft in own]
    if not drafts:
        return _read_without_header(max(sheets, key=lambda sheet: len(sheet.rows)), options) if sheets else []
    if skipped := [quoted(sheet.name) for sheet, own in found if not own and sheet.name]:
        drafts[0].notices.append(f"Found no games or players in these sheets: {listed(skipped)}.")
    return drafts


def _read_by_header(sheet: Sheet) -> list[Draft]:
    for header, row in enumerate(sheet.rows[:_HEADER_WITHIN]):
        if filled(row) < 2:
            continue
        columns = recognise(row)
        named = not columns.keys().isdisjoint({"name", "surname"})
        if (named or "number" in columns) and not columns.keys().isdisjoint({"name2", "surname2", "number2"}):
            if not columns.keys().isdisjoint({"result", "winner", "points"}) or (
                "coloured" in columns and len(columns) > filled(row)
            ):
                if sum("name2" in recognise([text]) for text in row if row.count(text) > 1) > 1:
                    raise InputError(
                        f"{sheet.source} has several tables of games side by side. Put them one under another."
                    )
                return read_game_rows(sheet, header, columns)
        elif (spans := result_columns(sheet, header)) and (
            named or "number" in columns or (len(spans) > 2 and spans[0].start)
        ):
            return read_crosstable(sheet, header, spans)
        elif (
            named
            and "result" not in columns
            and not columns.keys().isdisjoint({"rating", "fide", "national", "rapid", "blitz", "number"})
        ):
            return [read_player_table(sheet, header, columns)]
    return []


def _read_without_header(sheet: Sheet, options: Options) -> list[Draft]:
    rows = [row for row in sheet.rows if filled(row) > 1]
    if options.columns and rows and max(place for _, place in options.columns) < len(rows[0]):
        columns = dict(options.columns)
        labelled = not _is_result(rows[0][columns.get("result", 0)])
        return read_game_rows(sheet, sheet.rows.index(rows[0]) - (not labelled), columns)
    if guessed := _guess_columns(rows):
        drafts = read_game_rows(sheet, -1, guessed)
        drafts[0].notices.append(
            f"{sheet.source} has no header. Column {guessed['name'] + 1} was taken for White, "
            f"{guessed['name2'] + 1} for Black "
            f"and {guessed['result'] + 1} for White's result."
        )
        return drafts
    lines = [", ".join(filter(None, row)) for row in sheet.rows]
    if games := typed_results(lines):
        return read_game_rows(Sheet(sheet.source, games), -1, {"name": 0, "coloured": 0, "name2": 1, "result": 2})
    if typed := read_typed_list(lines, sheet.source):
        return [typed]
    found = f"Its first row has {listed(map(quoted, filter(None, rows[0])), 8)}. " if rows else ""
    raise ColumnsNeeded(
        f"{sheet.source} holds no games or players that can be recognised. {found}"
        "Load a PGN, a crosstable, a list of names and ratings, or a table with the columns White, Black and Result.",
        rows[:6],
    )


def _is_result(text: str) -> bool:
    return bool(values.result(text)) or values.points(text) in values.BY_SHARE


def _guess_columns(rows: list[Row]) -> Columns | None:
    """For a table without a header: only if exactly two columns hold names and one holds results."""
    if len(rows) < 2:
        return None
    cells = [[text for text in column if text] for column in zip(*rows, strict=True)]
    results = [place for place, column in enumerate(cells) if column and all(map(_is_result, column))]
    results = [place for place in results if set(cells[place]) != {"1"}] or results
    dates = [place for place, column in enumerate(cells) if column and all(map(values.dates, column))]
    names = [
        p
        for p, column in enumerate(cells)
        if p not in results + dates and column and all(re.search(r"[^\W\d_]", text) for text in column)
    ]
    if len(results) != 1 or len(names) != 2:
        return None
    columns = {"name": names[0], "name2": names[1], "coloured": names[0], "result": results[0]}
    numbers = {
        p: [values.whole_number(text) or 0 for text in column]
        for p, column in enumerate(cells)
        if column and p != results[0]
    }
    ratings = [place for place, column in numbers.items() if min(column) >= 100]
    rounds = [
        place
        for place, column in numbers.items()
        if min(column) == 1 and column == sorted(column) and len(set(column)) < len(column)
    ]
    roles = [*zip(("date",), dates, strict=False), *zip(("round",), rounds, strict=False)]
    return columns | dict(roles) | (dict(zip(("rating", "rating2"), ratings, strict=True)) if len(ratings) == 2 else {})
