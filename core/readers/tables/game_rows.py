"""A table with a row for each game, or for each player and round. Pairing lists are the first kind."""

import datetime
import math
import re
from dataclasses import replace

from ...errors import InputError
from ...tournament import Player, Result
from ...words import quoted
from .. import values
from ..draft import Draft, Entrant, Pairing
from .columns import Columns
from .player_rows import cell, is_footer, name_in, note_skipped, number_in, player_in
from .sheets import Row, Sheet, filled

_ROUND_HEADING = re.compile(
    r"(?:\b|_)(?:round|runde|ronda|ronde|rd|r)[ ._-]?(\d{1,3})(?!\d)|\b(\d{1,3})\. ?(?:round|runde|ronda)", re.I
)
_OWN_RESULTS = values.by_spelling(
    {
        Result.WHITE_WINS: "w win won wins",
        Result.DRAW: "d = t",
        Result.BLACK_WINS: "l loss lost lose loses b",
        Result.WHITE_BY_FORFEIT: "+ x 1f",
        Result.BLACK_BY_FORFEIT: "f 0f",
    }
)
_BYES = {
    "h": Result.DRAW,
    "b": Result.WHITE_WINS,
    "bye": Result.WHITE_WINS,
    "u": Result.BLACK_WINS,
    "z": Result.BLACK_WINS,
}
_EXCEL_DATE = re.compile(
    r"\d{4}-\d\d-\d\d.*|\d\d?[./]\d\d?[./]\d{2,4}|[a-z]{3}[- ]\d\d|\d\d?[-. ]+[a-z]{3}|[34]\d{4}", re.I
)


def read_game_rows(sheet: Sheet, header: int, columns: Columns) -> list[Draft]:
    """One draft for each event or section. `header` is -1 where there is none."""
    table, drafts, skipped = _Table(sheet, header, columns), dict[str, Draft](), []
    title = sheet.draft(header).name
    heading = next(
        filter(None, (_round_in(row) for row in [*reversed(sheet.rows[: max(header, 0)]), [sheet.name]])), None
    )
    for index, row in enumerate(sheet.rows[header + 1 :], header + 1):
        if not any(row) or (header >= 0 and row == sheet.rows[header]):
            continue
        if round := _round_in(row):
            heading = round
            continue
        if filled(row) == 1 and header >= 0 and sheet.rows[header] in sheet.rows[index + 1 : index + 2]:
            title = "".join(row)  # Another section, under its own header.
            continue
        names = (name_in(row, columns, side) for side in ("", "2"))
        if filled(row) == 1 or is_footer(row) or any(map(values.is_placeholder, names)):
            skipped.append(index + 1)
            continue
        name = f"{cell(row, columns, 'event') or title} {cell(row, columns, 'section')}".strip()
        if (draft := drafts.get(name.casefold())) is None:
            draft = drafts[name.casefold()] = replace(sheet.draft(header), name=name)
        if pairing := table.pairing(row, sheet.place(index), draft):
            pairing.round = pairing.round or heading
            draft.pairings.append(pairing)
        else:
            skipped.append(index + 1)
    if not any(draft.pairings for draft in drafts.values()):
        raise InputError(f"{sheet.source} has a header but no games under it. Add the games, or load another file.")
    for draft in drafts.values():
        note_skipped(draft, skipped, "game")
        draft.notices += table.notices
        table.carry_points(draft)
    return list(drafts.values())


def _round_in(row: Row) -> int | None:
    """The round that a heading names: one cell, and perhaps a date."""
    cells = [text for text in row if text]
    alone = len(cells) == 1 or (len(cells) == 2 and values.dates(cells[1]))
    match = _ROUND_HEADING.search(cells[0]) if alone else None
    return int(match[1] or match[2]) if match else None


class _Table:
    def __init__(self, sheet: Sheet, header: int, columns: Columns) -> None:
        self._columns, self._source, self.notices = dict(columns), sheet.source, list[str]()
        body = [
            row for row in sheet.rows[header + 1 :] if filled(row) > 1 and (header < 0 or row != sheet.rows[header])
        ]
        if not {"result", "winner"} & columns.keys() and "points" in columns:
            self._columns["result"] = self._columns.pop("points")
            self._columns.pop("points2", None)
        for side in ("", "2"):  # A column of players may hold their numbers.
            names = [text for row in body if (text := cell(row, columns, "name" + side)) and not values.is_bye(text)]
            if names and all(values.whole_number(name) is not None for name in names):
                self._columns["number" + side] = self._columns.pop("name" + side)
        self._own_side = "coloured" not in columns
        self._b_is_white = {cell(row, columns, "colour").lower() for row in body} - {""} == {"b", "n"}
        self._has_black_wins = any(
            values.result(cell(row, self._columns, "result")) is Result.BLACK_WINS for row in body
        )
        self._dates = self._read_dates({cell(row, columns, "date") for row in body})
        self._before: dict[Pairing, list[float | None]] = {}

    def _read_dates(self, texts: set[str]) -> dict[str, datetime.date]:
        """All in one order of day and month: the day first, unless some date cannot be read so."""
        readings = {text: dates for text in texts if (dates := values.dates(text))}
        month_first = any(re.match(r"\d\d?\D(1[3-9]|[23]\d)\D", text) for text in readings)
        if readings and all(len(dates) > 1 for dates in readings.values()) and "round" not in self._columns:
            self.notices.append(
                f"Dates such as {quoted(min(readings))} were read as {readings[min(readings)][0]:%d %B %Y}. "
                "Write them as 2024-12-31 if that is wrong."
            )
        return {text: dates[-1] if month_first else dates[0] for text, dates in readings.items()}

    def pairing(self, row: Row, place: str, draft: Draft) -> Pairing | None:
        columns = self._columns
        first, second = (self._entrant(row, place, draft, side) for side in ("", "2"))
        if first is None and second is None:
            return None
        text = row[columns["result"]] if "result" in columns else ""
        if first is None or second is None:
            result = self._bye(text, row, place, reverse=first is None)
            first, second = first or second, None
        else:
            result = self._result(text, row, place)
        assert first
        round_text = cell(row, columns, "round")
        round, part = values.round_and_part(round_text)
        if round is None and (round_text or (self._own_side and "round" in columns)):
            raise InputError(f"{place}: {quoted(round_text)} is not a round. Give a number from 1 up.")
        pairing = Pairing(place, first, second, result, round, part, self._dates.get(cell(row, columns, "date")))
        if self._own_side and second:
            colour = cell(row, columns, "colour").lower()
            white = bool(re.match(r"w|blanc|bianc|branc", colour)) or (colour == "b" and self._b_is_white)
            black = not white and colour.startswith(("b", "s", "n", "z", "p"))
            pairing.card, pairing.colours_known = first, white or black
            pairing.absent = result is Result.BLACK_BY_FORFEIT
            if black:
                pairing.white, pairing.black = second, first
                pairing.result = result if "-" in text[1:] else result.reversed  # 1-0 is always White's win.
        elif "points2" in columns:
            self._before[pairing] = [values.points(cell(row, columns, role)) for role in ("points", "points2")]
        return pairing

    def _entrant(self, row: Row, place: str, draft: Draft, side: str) -> Entrant | None:
        name, number = name_in(row, self._columns, side), number_in(row, self._columns, side)
        if values.is_bye(name) or values.is_bye(number) or (not name and number in ("", "0", "-1")):
            return None
        player = player_in(row, self._columns, place, side)
        return draft.entrant(player if name or player.rating else Player(""), number)

    def _result(self, text: str, row: Row, place: str) -> Result:
        if "result" not in self._columns and (winner := cell(row, self._columns, "winner")):
            names = [name_in(row, self._columns, side).casefold() for side in ("", "2")]
            text = ("1-0", "0-1")[names.index(winner.casefold())] if winner.casefold() in names else winner
        if text.lower() in values.BLANKS:
            return Result.BLACK_BY_FORFEIT if text == "-" and self._own_side else Result.PENDING
        share = values.points(text) if text.lower() != "x" else None
        if (
            result := values.result(text)
            or values.BY_SHARE.get(-1 if share is None else share)
            or _OWN_RESULTS.get(text.lower())
        ):
            return result
        if not _EXCEL_DATE.fullmatch(text):
            raise InputError(
                f"{place}: {quoted(text)} is not a result. Write 1-0, ½-½ or 0-1, or leave it empty for a game to come."
            )
        # Where 0-1 survived as text, only 1-0 can have become January 2000.
        if self._has_black_wins and re.fullmatch(r"2000-01-01.*|jan[- ]00|0?1[./]0?1[./]2000|36526", text, re.I):
            self.notices[:] = {
                *self.notices,
                "A spreadsheet had turned the result 1-0 into January 2000. It was read as 1-0.",
            }
            return Result.WHITE_WINS
        raise InputError(
            f"{place}: a spreadsheet has turned the result into the date {quoted(text)}. "
            "Format that column as text, and type the results again."
        )

    def _bye(self, text: str, row: Row, place: str, reverse: bool) -> Result:
        if text.lower() in _BYES:
            return _BYES[text.lower()]
        if not text and (size := re.search(r"\b(half|full|zero)\W*(?:point|pt)?\W*bye", " ".join(row), re.I)):
            return _BYES[{"half": "h", "full": "b", "zero": "z"}[size[1].lower()]]
        result = self._result(text, row, place)
        return result.reversed if reverse and values.result(text) else result

    def carry_points(self, draft: Draft) -> None:
        """A pairing list gives each player's points before the round, which stand in for the rounds it lacks."""
        games = [pairing for pairing in draft.pairings if pairing in self._before]
        most = max((points or 0 for game in games for points in self._before[game]), default=0)
        if not games or ("round" in self._columns and not most):
            return
        if all(game.round is None for game in games):
            round = _round_in([self._source]) or math.ceil(most) + 1
            draft.notices.append(f"{self._source} does not say which round it is. It was taken for round {round}.")
            for pairing in draft.pairings:
                pairing.round = round
        first = min(game.round or 1 for game in games)
        for game in games:
            for entrant, points in zip((game.white, game.black), self._before[game], strict=True):
                if entrant and points and game.round == first:
                    entrant.player = replace(entrant.player, earlier_points=points)
