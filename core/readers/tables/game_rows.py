"""A table with a row for each game, or for each player and round. Pairing lists are the first kind."""

import re
from collections import Counter
from dataclasses import replace

from ... import limits
from ...errors import InputError
from ...tournament import Scoring
from .. import captions, cards, values
from ..asking import Notes
from ..draft import Draft, Entrant, Pairing
from .columns import SIDES, Columns
from .game_table import GameTable
from .player_rows import cell, is_footer, note_skipped
from .sheets import NO_HEADER, Row, Sheet, filled, round_in, round_named

_NUMBERED_HEADING = re.compile(r"(?P<before>\D{0,20})(?P<number>\d{1,2})(?!\d)(?P<after>\.? ?[^\W\d]{0,20})")
_HEADING_WITHIN = 2  # Rows. The first round's heading may stand above the header.


def read_game_rows(sheet: Sheet, header: int, columns: Columns, notes: Notes) -> list[Draft]:
    """One draft for each event or section, each with the `notes` about the columns. `header` may be `NO_HEADER`."""
    drafts = _read_rows(sheet, header, columns)
    if "second_game" in columns:
        _add_second_games(drafts, _read_rows(sheet, header, columns | {"result": columns["second_game"]}))
    for draft in drafts:
        draft.notices += notes
    return drafts


def _add_second_games(drafts: list[Draft], seconds: list[Draft]) -> None:
    """The players change colours, and the first score is still the first player's."""
    for draft, second in zip(drafts, seconds, strict=True):
        draft.notices += second.notices
        for game, other in zip(list(draft.pairings), second.pairings, strict=True):
            if game.black:
                draft.pairings.append(replace(game, white=game.black, black=game.white, result=other.result.reversed))


def _read_rows(sheet: Sheet, header: int, columns: Columns) -> list[Draft]:
    headings = None if header == NO_HEADER else sheet.rows[header]
    body = [row for row in sheet.below(header) if filled(row) > 1 and row != headings]
    has_teams = "team2" in columns
    if headings and has_teams and not _teams_go_with_players(headings, columns):
        columns = {role: column for role, column in columns.items() if role not in ("team", "team2")}
    table = GameTable(sheet.source, headings or [""] * len(sheet.rows[0]), body, columns)
    title = sheet.draft(header).name
    current_round = _opening_round(sheet, header)
    is_written_once = _rounds_are_written_once(body, columns)
    drafts: dict[str, Draft] = {}
    skipped = []
    numbered = _numbered_headings(sheet, header)
    if numbered and min(numbered) <= header:
        current_round = current_round or numbered[min(numbered)]
    for index, row in enumerate(sheet.below(header), header + 1):
        if not any(row) or row == headings:
            continue
        if round := round_in(row) or numbered.get(index):
            current_round = round
            continue
        if _is_section_title(sheet, index, headings):
            title = "".join(row)
            continue
        if filled(row) == 1 or is_footer(row) or table.has_placeholder(row):
            skipped.append(index)
            continue
        name = _event_name(row, columns, title)
        event = name.casefold()
        if event not in drafts:
            drafts[event] = replace(sheet.draft(header), name=name)
            drafts[event].for_teams |= has_teams and "team2" not in columns
        draft = drafts[event]
        if pairing := table.pairing(row, sheet.place(index), draft):
            captions.place_by_chapter(pairing, cell(row, columns, "event"))
            pairing.round = pairing.round or current_round
            if is_written_once:
                current_round = pairing.round
            draft.pairings.append(pairing)
        else:
            skipped.append(index)
    if not any(draft.pairings for draft in drafts.values()):
        raise InputError(f"{sheet.source} has a header but no games under it. Add the games, or load another file.")
    for draft in drafts.values():
        note_skipped(draft, sheet, skipped, "game")
        cards.play_signs(draft, (text for row in sheet.below(header) for text in row))
        if table.results.scoring != Scoring():
            draft.scoring = table.results.scoring
        draft.notices += table.notices
        table.carry_points(draft)
        _number_cards(draft.pairings)
    return list(drafts.values())


def _number_cards(pairings: list[Pairing]) -> None:
    """Give rounds to cards that have none.

    Without rounds, a player's third row is round 3, if the game is also the opponent's third throughout.
    """
    if any(game.round or (game.black and not game.card) for game in pairings):
        return
    rows: Counter[str] = Counter()
    rounds = []
    meetings: Counter[object] = Counter()
    for game in pairings:
        owner = _label(game.card or game.white)
        rows[owner] += 1
        rounds.append(rows[owner])
        if game.black:
            meetings[frozenset((_label(game.white), _label(game.black))), rounds[-1]] += 1
    if set(meetings.values()) == {len(SIDES)} and max(rounds) <= limits.ROUNDS:
        for game, round in zip(pairings, rounds, strict=True):
            game.round = round


def _label(entrant: Entrant) -> str:
    return entrant.player.name or entrant.number


def _teams_go_with_players(headings: Row, columns: Columns) -> bool:
    """Whether the columns of teams say who plays for which.

    Beside `White` and `Black`, the columns `Home team` and `Away team` do not say who plays for which.
    """
    return "coloured" not in columns or "away" not in headings[columns["team2"]].lower()


def _opening_round(sheet: Sheet, header: int) -> int | None:
    """The round in the nearest heading above the table, or else in the worksheet's name."""
    for row in reversed(sheet.above(header)):
        if round := round_in(row):
            return round
    return round_named(sheet.name) or None


def _rounds_are_written_once(body: list[Row], columns: Columns) -> bool:
    """Each round's number stands only beside its first game."""
    rounds = [text for row in body if (text := cell(row, columns, "round"))]
    return len(set(rounds)) == len(rounds) <= len(body) / 2


def _numbered_headings(sheet: Sheet, header: int) -> dict[int, int]:
    """The round of each lone cell such as `Kierros 2`, if the numbers rise and the same players go on under them."""
    runs: dict[str, dict[int, int]] = {}
    for index in range(max(header - _HEADING_WITHIN, 0), len(sheet.rows)):
        row = sheet.rows[index]
        if filled(row) == 1 and (match := _NUMBERED_HEADING.match("".join(row))):
            runs.setdefault(match["before"] + match["after"], {})[index] = int(match["number"])
    run = max(runs.values(), key=len, default={})
    numbers = list(run.values())
    if len(run) <= 1 or numbers != list(range(numbers[0], numbers[0] + len(run))):
        return {}
    first, second, *_ = run
    names = [
        {text for row in rows if row != sheet.rows[header] for text in row if values.has_letter(text)}
        for rows in (sheet.rows[first + 1 : second], sheet.rows[second + 1 :])
    ]
    return run if 2 * len(names[0] & names[1]) > len(names[0]) else {}


def _is_section_title(sheet: Sheet, index: int, headings: Row | None) -> bool:
    """A cell by itself, with the header again under it."""
    following = index + 1
    if filled(sheet.rows[index]) != 1 or following == len(sheet.rows):
        return False
    return sheet.rows[following] == headings


def _event_name(row: Row, columns: Columns, title: str) -> str:
    event = cell(row, columns, "event")
    event = title if not event or captions.is_chapter(event) else event
    section = cell(row, columns, "section")
    return f"{event} {section}".strip()
