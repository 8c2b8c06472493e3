"""A table with a row for each player, and a column for each round (a Swiss) or each opponent (a grid).

A *span* is the columns of one round or opponent: some programs spread the opponent, colour and result over three.
"""

import re
from itertools import pairwise

from ... import limits
from .. import cards, values
from ..draft import Draft, Entrant
from .by_round import read_rounds
from .columns import Columns, has_any, recognise
from .grid import is_grid, read_grid
from .lines import Line, check_decimals
from .player_rows import cell, is_footer, name_in, note_skipped, number_in, player_in
from .ranking import gives_only_scores, take_scores
from .sheets import Row, Sheet, filled

_ROUND_WORD = r"(?:r[a-z]*|kolo|tur|turno|ford|forduló|тур|кр|кръг|γύρος)"
_NUMBERED = re.compile(rf"(?:{_ROUND_WORD}[ ._#]*)?(?P<number>\d{{1,3}})[. ºª°]*(?:{_ROUND_WORD}\.?)?", re.I)
_FIRST_PLACE = re.compile(r"[=T]?1\.?(?: ?[-–] ?\d+\.?|=)?")  # It may be shared.
_WORD = re.compile(r"[^\W\d]{2}")

_NAME_WITHIN_COLUMNS = 3  # In a grid, at most a rank and a title come before the name.
_NAME_WITHIN_ROWS = 99  # The search is made for every row that may be the header, so it must stay short.
_FEWEST_GRID_PLAYERS = 3  # The smallest round robin.
_MOST_FOOTER_ROWS = 3  # Sums and remarks under a grid have no column of their own.
_FEWEST_PLAYER_CELLS = 3  # A row with fewer may be a title or a remark.
_TITLE_WITHIN_ROWS = 3  # Further above a header, a lone cell is more likely a remark on the section before.
_UNEXPLAINED_POINTS_PER_PLAYER = 0.25  # Totals may credit byes and forfeits that the cells do not show.


def result_columns(sheet: Sheet, header: int) -> list[slice]:
    """The columns headed 1, 2, 3… or by the players' own names, each with the unheaded ones after it."""
    headings = sheet.rows[header]
    starts = _numbered_columns(headings)
    # A bare 1 with no 2 may be anything, but "Round 1" is a round.
    are_numbered = len(starts) > 1 or any(values.has_letter(headings[start]) for start in starts)
    if not are_numbered:
        starts = _named_columns(sheet, header)
    if not starts:
        return []
    width = _next_heading(headings, starts[0]) - starts[0]
    return [slice(start, min(start + width, _next_heading(headings, start))) for start in starts]


def _numbered_columns(headings: Row) -> list[int]:
    """The columns for 1, 2, 3 and so on, up to the first number that has none."""
    column_for: dict[int, int] = {}
    for column, heading in enumerate(headings):
        if match := _NUMBERED.fullmatch(heading):
            column_for.setdefault(int(match["number"]), column)
    starts = []
    number = 1
    while number in column_for:
        starts.append(column_for[number])
        number += 1
    return starts


def _named_columns(sheet: Sheet, header: int) -> list[int]:
    """The columns whose headings come again down the side, if nearly every row has one."""
    headings = sheet.rows[header]
    first = header + 1
    body = [row for row in sheet.rows[first : first + _NAME_WITHIN_ROWS] if any(row)]
    starts: list[int] = []
    for side_column in range(min(_NAME_WITHIN_COLUMNS, len(headings))):
        names = {row[side_column] for row in body if row[side_column]}
        named = [column for column in range(side_column + 1, len(headings)) if headings[column] in names]
        if len(named) > len(starts):
            starts = named
    fewest = max(_FEWEST_GRID_PLAYERS, len(body) - _MOST_FOOTER_ROWS)
    are_words = all(_WORD.search(headings[start]) for start in starts)
    return starts if len(starts) >= fewest and are_words else []


def _next_heading(headings: Row, start: int) -> int:
    """The next column that has a heading, or else the end of the row."""
    for column in range(start + 1, len(headings)):
        if headings[column]:
            return column
    return len(headings)


def read_crosstable(sheet: Sheet, header: int, spans: list[slice]) -> list[Draft]:
    """One draft for each section."""
    columns = _player_columns(sheet, header, spans)
    headers = _section_headers(sheet, header, spans)
    drafts = []
    for number, (start, end) in enumerate(pairwise([*headers, len(sheet.rows)]), 1):
        draft = sheet.draft(header)
        if len(headers) > 1:
            draft.name = _title_above(sheet, start) or f"Section {number}"
        if start == header:
            _read_section(sheet, start, end, columns, spans, draft)
        else:  # It may have more rounds or fewer, which moves the columns after them.
            own_columns = columns | recognise(sheet.rows[start])
            _read_section(sheet, start, end, own_columns, result_columns(sheet, start), draft)
        drafts.append(draft)
    return drafts


def _player_columns(sheet: Sheet, header: int, spans: list[slice]) -> Columns:
    """The columns outside the spans. Where none is headed as the names, the first that mostly holds words is them."""
    headings = list(sheet.rows[header])
    for span in spans:
        for column in range(span.start, span.stop):
            headings[column] = ""
    columns = recognise(headings)
    if has_any(columns, "name", "surname"):
        return columns
    body = [row for row in sheet.below(header) if filled(row) >= _FEWEST_PLAYER_CELLS]
    for column in range(spans[0].start):
        words = [row[column] for row in body if _WORD.search(row[column])]
        if len(words) > len(body) / 2:
            return columns | {"name": column}
    return columns


def _section_headers(sheet: Sheet, header: int, spans: list[slice]) -> list[int]:
    """A repeated header starts a new section if the numbers start again, and is a page break if not."""
    up_to_first_round = slice(spans[0].stop)
    opening = sheet.rows[header][up_to_first_round]
    headers = [header]
    for index, (row, next_row) in enumerate(pairwise(sheet.below(header)), header + 1):
        if row[up_to_first_round] == opening and _FIRST_PLACE.fullmatch(next_row[0]):
            headers.append(index)
    return headers


def _title_above(sheet: Sheet, header: int) -> str:
    """The nearest cell that has a row to itself."""
    for row in reversed(sheet.above(header)[-_TITLE_WITHIN_ROWS:]):
        if filled(row) == 1:
            return "".join(row)
    return ""


def _read_section(sheet: Sheet, header: int, end: int, columns: Columns, spans: list[slice], draft: Draft) -> None:
    headings = sheet.rows[header]
    lines = []
    skipped = []
    for index in range(header + 1, end):
        row = sheet.rows[index]
        if filled(row) <= 1 or row == headings:
            continue
        has_player = name_in(row, columns) or number_in(row, columns)
        if has_player and not is_footer(row):
            lines.append(_line(row, sheet.place(index), columns, spans))
        else:
            skipped.append(index)
    limits.enforce_field(len(lines), rounds=0)
    note_skipped(draft, skipped, "player")
    draft.entrants = [line.entrant for line in lines]
    _keep_rows_apart(draft.entrants)
    check_decimals(lines, spans, draft.source)
    if gives_only_scores(lines):
        take_scores(lines)
        return
    if is_grid(lines):
        read_grid(lines, draft, [headings[span.start] for span in spans])
    else:
        read_rounds(lines, draft, columns)
    if "points" not in columns and "tiebreak" in columns:
        _take_totals(lines, draft, columns["tiebreak"])


def _line(row: Row, place: str, columns: Columns, spans: list[slice]) -> Line:
    total = values.points(cell(row, columns, "points"))
    entrant = Entrant(player_in(row, columns, place), number_in(row, columns), total, cell(row, columns, "team"))
    texts = [cards.normal(" ".join(row[span])) for span in spans]
    return Line(place, entrant, texts, row)


def _keep_rows_apart(entrants: list[Entrant]) -> None:
    """Namesakes in two rows are two players, so each needs a number of their own."""
    numbers = {entrant.number for entrant in entrants}
    if len(numbers) < len(entrants):
        for row, entrant in enumerate(entrants, 1):
            entrant.number = f"row {row}"


def _take_totals(lines: list[Line], draft: Draft, column: int) -> None:
    """Without a column of points, Chess-Results gives them as the first tie-break."""
    totals = [values.points(line.row[column]) or 0 for line in lines]
    scored = 0.0
    for pairing in draft.pairings:
        cards_listing_it = 2 if pairing.black else 1
        scored += sum(pairing.result.shares) / cards_listing_it
    if abs(sum(totals) - scored) <= _UNEXPLAINED_POINTS_PER_PLAYER * len(lines):
        for line, total in zip(lines, totals, strict=True):
            line.entrant.total = total
