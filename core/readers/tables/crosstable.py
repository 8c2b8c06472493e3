"""A table with a row for each player, and a column for each round (a Swiss) or each opponent (a grid)."""

import re
from itertools import count, pairwise, takewhile

from ... import limits
from ...errors import InputError
from ...tournament import Result
from ...words import quoted
from .. import cards, values
from ..cards import Cell
from ..draft import Draft, Entrant
from .columns import Columns, recognise
from .grid import Line, check_decimals, is_grid, read_grid
from .player_rows import cell, is_footer, name_in, note_skipped, number_in, player_in
from .sheets import Sheet, filled

_NUMBERED = re.compile(r"(?:r[a-z]*[ ._#]*)?(\d{1,3})[. ]*(?:r[a-z]*\.?|kolo|tur)?", re.I)
_CHESS_RESULTS_PAGE = 150


def result_columns(sheet: Sheet, header: int) -> list[slice]:
    """The columns headed 1, 2, 3… or by the players' own names, each with the unheaded ones after it."""
    row = sheet.rows[header]
    numbered = {
        int(match[1]): place for place, text in reversed(list(enumerate(row))) if (match := _NUMBERED.fullmatch(text))
    }
    starts = [numbered[number] for number in takewhile(numbered.__contains__, count(1))]
    if len(starts) < 2 and not any(re.search("[a-z]", row[start], re.I) for start in starts):
        below = [cells for cells in sheet.rows[header + 1 : header + 100] if any(cells)]
        names = ({cells[column] for cells in below} - {""} for column in range(min(3, len(row))))
        found = (
            [place for place, text in enumerate(row) if place > column and text in own]
            for column, own in enumerate(names)
        )
        starts = max(found, key=len, default=[])
        if len(starts) < max(3, len(below) - 3) or not all(re.search(r"[^\W\d]{2}", row[start]) for start in starts):
            return []
    ends = [next((place for place in range(start + 1, len(row)) if row[place]), len(row)) for start in starts]
    width = ends[0] - starts[0]
    return [slice(start, min(end, start + width)) for start, end in zip(starts, ends, strict=True)]


def read_crosstable(sheet: Sheet, header: int, spans: list[slice]) -> list[Draft]:
    """A repeated header starts a new section if the numbers start again, and is a page break if not."""
    titles = [
        "" if any(span.start <= place < span.stop for span in spans) else text
        for place, text in enumerate(sheet.rows[header])
    ]
    columns, starts = recognise(titles), [header]
    body = [row for row in sheet.rows[header + 1 :] if filled(row) > 2]
    if columns.keys().isdisjoint({"name", "surname"}):
        wordy = (
            p
            for p in range(spans[0].start)
            if sum(bool(re.search(r"[^\W\d]{2}", row[p])) for row in body) > len(body) / 2
        )
        columns |= dict(zip(("name",), wordy, strict=False))
    for index in range(header + 1, len(sheet.rows) - 1):
        if (
            sheet.rows[index][: spans[0].stop] == sheet.rows[header][: spans[0].stop]
            and sheet.rows[index + 1][0].rstrip(".") == "1"
        ):
            starts.append(index)
    drafts: list[Draft] = []
    for start, end in pairwise([*starts, len(sheet.rows)]):
        above = next((row for row in reversed(sheet.rows[max(start - 3, 0) : start]) if filled(row) == 1), [])
        draft = sheet.draft(header)
        if len(starts) > 1:
            draft.name = "".join(above) or f"Section {len(drafts) + 1}"
        own = spans if start == header else result_columns(sheet, start)
        shifted = columns if start == header else {**columns, **recognise(sheet.rows[start])}
        _read_section(sheet, range(start + 1, end), shifted, own, draft)
        drafts.append(draft)
    return drafts


def _read_section(sheet: Sheet, rows: range, columns: Columns, spans: list[slice], draft: Draft) -> None:
    lines, skipped, header = [], [], sheet.rows[rows.start - 1]
    for index in rows:
        row, place = sheet.rows[index], sheet.place(index)
        if (
            filled(row) > 1
            and row != header
            and not is_footer(row)
            and (name_in(row, columns) or number_in(row, columns))
        ):
            entrant = Entrant(
                player_in(row, columns, place), number_in(row, columns), values.points(cell(row, columns, "points"))
            )
            lines.append(Line(place, entrant, [cards.normal(" ".join(row[span])) for span in spans], row))
        elif filled(row) > 1 and row != header:
            skipped.append(index + 1)
    limits.enforce_field(len(lines), 0)
    note_skipped(draft, skipped, "player")
    draft.entrants = [line.entrant for line in lines]
    if len({line.entrant.number for line in lines}) < len(lines):
        for position, line in enumerate(lines):  # Namesakes in two rows are two players.
            line.entrant.number = f"row {position + 1}"
    check_decimals(lines, spans, draft.source)
    if is_grid(lines):
        read_grid(lines, draft, [header[span.start] for span in spans])
    else:
        _read_rounds(lines, draft, columns)
        cards.mend_grid(draft)
    if "points" not in columns and "tiebreak" in columns:
        _take_totals(lines, draft, columns["tiebreak"])


def _read_rounds(lines: list[Line], draft: Draft, columns: Columns) -> None:
    if any(re.search(r"\dn", text) for line in lines for text in line.texts):  # Blancs and noirs.
        for line in lines:
            line.texts[:] = [re.sub(r"(?<=\d)n", "b", re.sub(r"(?<=\d)b", "w", text)) for text in line.texts]
    texts = {text for line in lines for text in line.texts if text}
    notation = max(cards.NOTATIONS, key=lambda notation: sum(map(bool, map(notation, texts))))
    known = {text: notation(text) for text in texts}
    for line in lines:
        for round, text in enumerate(line.texts, 1):
            if text and not known[text]:
                raise InputError(
                    f"{line.place}: round {round} reads {quoted(text)}. "
                    "Write an opponent, a colour and a result, as in 12w1."
                )
    table = [[known.get(text) for text in line.texts] for line in lines]
    rows = _opponent_rows(lines, table, columns, draft.source)
    for line, card in zip(lines, table, strict=True):
        for round, own in enumerate(card, 1):
            if own and (own.opponent or own.result is not Result.PENDING):
                opponent = lines[rows[own.opponent]].entrant if own.opponent else None
                draft.pairings.append(cards.pairing(own, line.entrant, opponent, round, f"{line.place}, round {round}"))
    if lines:
        draft.rounds = (
            max(draft.rounds or 0, len(lines[0].texts)) if draft.rounds or not any(card[-1] for card in table) else None
        )


def _opponent_rows(lines: list[Line], table: list[list[Cell | None]], columns: Columns, source: str) -> dict[int, int]:
    """Opponents go by start number in some tables and by row in others. Only under the right one do the cards agree."""
    keys = [
        {values.whole_number(cell(line.row, columns, role)) or 0: row for row, line in enumerate(lines)}
        for role in ("number", "rank")
    ]
    games = [
        (row, round, own.opponent)
        for row, card in enumerate(table)
        for round, own in enumerate(card)
        if own and own.opponent
    ]

    def agreeing(rows: dict[int, int]) -> int:
        replies = ((row, table[rows[opponent]][round]) for row, round, opponent in games if opponent in rows)
        return sum(reply is not None and rows.get(reply.opponent) == row for row, reply in replies)

    rows = max([keys[0], {row + 1: row for row in range(len(lines))}, keys[1]], key=agreeing)
    if unknown := [opponent for _, _, opponent in games if opponent not in rows]:
        cure = (
            "Chess-Results shows 150 rows until you choose “Show complete list”: do that, and save it again"
            if len(lines) == _CHESS_RESULTS_PAGE
            else "Save or copy the whole table"
        )
        raise InputError(
            f"{source} is cut off: it has {len(lines)} rows, but its games name opponents up to number "
            f"{max(unknown)}. {cure}."
        )
    by_opponent = all(column + 1 == opponent for _, column, opponent in games)  # See `cards.mend_grid`.
    if agreeing(rows) < 0.9 * len(games) and not by_opponent:
        raise InputError(
            f"In {source} the players' cards do not agree on who played whom. "
            "If the rows were sorted again, restore their order."
        )
    return rows


def _take_totals(lines: list[Line], draft: Draft, column: int) -> None:
    """Without a column of points, Chess-Results gives them as the first tie-break."""
    totals = [values.points(line.row[column]) or 0 for line in lines]
    if (
        abs(sum(totals) - sum(sum(pairing.result.shares) / (2 if pairing.black else 1) for pairing in draft.pairings))
        <= len(lines) / 4
    ):
        for line, total in zip(lines, totals, strict=True):
            line.entrant.total = total
