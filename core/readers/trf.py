"""FIDE's tournament report: TRF16, TRF26 and the older Krause format, which share their columns.

Each line is a *record*: a code of three characters, a space, and what the code stands for.
"""

import math
import re
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..notices import routine
from ..tournament import Format, Player, Scoring
from ..words import counted, listed, quoted
from . import cards, values
from .cards import DRAW, LOSS, WIN, Cell
from .draft import Draft, Entrant

# The codes of records. Those in letters are the additions of JaVaFo (XX) and bbpPairings (BB).
_PLAYER = "001"
_EVENT_NAME = "012"
_START_DATE = "042"
_EVENT_TYPE = "092"
_CODED_EVENT_TYPE = "192"
_ROUNDS = "142"
_JAVAFO_ROUNDS = "XXR"
_ROUND_DATES = "132"
_SCORING = "162"
_JAVAFO_SCORING = "XXS"
_WIN_POINTS = "BBW"
_DRAW_POINTS = "BBD"
_BYE_POINTS = "BBU"
_WITHDRAWN = "XXZ"
_TEAMS = ("013", "310")

# The columns of a record, from 0.
_CODE = slice(0, 3)
_CONTENT = slice(4, None)
_NUMBER = slice(4, 8)
_TITLE = slice(10, 13)
_NAME = slice(14, 47)
_RATING = slice(48, 52)
_FEDERATION = slice(53, 56)
_FIDE_ID = slice(57, 68)
_BIRTH_DATE = slice(69, 79)
_POINTS = slice(80, 84)
_FIRST_ROUND = 91
_ROUND_WIDTH = 10
_CELL_WIDTH = 8  # The rest of a round's width is the gap before the next.
_FURTHEST_SHIFT = 20  # Columns either way that a name is allowed to have moved the rest of its line.
_SHIFTS = sorted(range(-_FURTHEST_SHIFT, _FURTHEST_SHIFT + 1), key=abs)

_PLAYER_LINE = re.compile(r"^001 [ \d]{3}\d .{40}", re.M)
_RATING_TO_POINTS = re.compile(r" [ \d]{4} .{26} [ \d]\d[.,]\d")
_ROUND = re.compile(r"(?P<opponent>[ \d]{4}) (?P<colour>[wbs -]) (?P<mark>[10=½+\-wdlhfuz *]) *")
_UNRATED_GAMES = {"w": WIN, "d": DRAW, "l": LOSS}
_BYES = {"h": DRAW, "f": WIN, "u": WIN, "z": LOSS}
_PAIRING_BYE = "u"  # The one that the pairing gives to the odd player out.
_RESULTS = cards.MARKS | _UNRATED_GAMES | _BYES
_TITLES = {"g": "GM", "m": "IM", "f": "FM", "c": "CM", "wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}

Records = dict[str, str]  # The content of each code's first line.


class _Line(NamedTuple):
    place: str
    text: str


def is_trf(text: str) -> bool:
    return _PLAYER_LINE.search(text) is not None


def read_trf(text: str, source: str) -> list[Draft]:
    """One draft for each report in the text."""
    _refuse_crowd(text)
    return [_read_report(lines, source) for lines in _reports(text, source)]


def _refuse_crowd(text: str) -> None:
    """Before any line is parsed: the average report must be within the limit on players."""
    players = text.count(f"\n{_PLAYER} ")
    reports = f"\n{text}".count(f"\n{_EVENT_NAME} ")
    limits.enforce_field(players // max(reports, 1), rounds=0)


def _reports(text: str, source: str) -> list[list[_Line]]:
    """An event's name after some players starts another report."""
    reports: list[list[_Line]] = [[]]
    has_players = False
    for number, line in enumerate(text.split("\n"), 1):
        line = line.expandtabs().replace("\xa0", " ").rstrip()
        if line.startswith(_PLAYER):
            has_players = True
        elif line.startswith(_EVENT_NAME) and has_players:
            reports.append([])
            has_players = False
        reports[-1].append(_Line(f"{source}, line {number}", line))
    return reports


def _read_report(lines: list[_Line], source: str) -> Draft:
    records: Records = {}
    for line in lines:
        records.setdefault(line.text[_CODE].upper(), line.text[_CONTENT].strip())
    draft = _empty_draft(records, source)
    players = [_Line(line.place, _aligned(line.text)) for line in lines if line.text.startswith(_PLAYER)]
    entrants = _add_entrants(draft, players, records)
    rounds = max((_rounds_in(line.text) for line in players), default=0)
    limits.enforce_field(len(players), rounds)
    topped_up = []
    for line, entrant in zip(players, entrants.values(), strict=True):
        texts = _round_texts(line.text, rounds)
        card = [_cell(text, line.place, round, records) for round, text in enumerate(texts, 1)]
        byes = {} if draft.scoring else _byes_from_total(card, texts, entrant.total)
        if byes:
            topped_up.append(entrant.player.name)
            card = [byes.get(index, cell) for index, cell in enumerate(card)]
        _add_card(draft, card, entrant, entrants, line.place)
    if topped_up:
        draft.notices.append(
            routine(
                f"The file gives no result for the byes of {counted(len(topped_up), 'player')}, so they were worked "
                f"out from the totals: {listed(topped_up)}."
            )
        )
    return draft


def _empty_draft(records: Records, source: str) -> Draft:
    draft = Draft(
        source,
        name=values.clean(records.get(_EVENT_NAME, "")),
        date=values.date(records.get(_START_DATE, "")),
        rounds=_stated_rounds(records),
        scoring=_scoring(records),
    )
    event_type = f"{records.get(_EVENT_TYPE, '')} {records.get(_CODED_EVENT_TYPE, '')}".lower()
    if any(code in records for code in _TEAMS):
        draft.format = Format.SWISS
        draft.notices.append("This is a team event. Kibitz reads the players' own results, and no team standings.")
    elif "swiss" in event_type or "dutch" in event_type:
        draft.format = Format.SWISS
    elif "robin" in event_type or "berger" in event_type:
        draft.format = Format.ROUND_ROBIN
    return draft


def _stated_rounds(records: Records) -> int | None:
    """The number, or else a date for each round."""
    number = values.whole_number(records.get(_ROUNDS) or records.get(_JAVAFO_ROUNDS, ""))
    dates = re.findall(r"\d+[./-]\d+[./-]\d+", records.get(_ROUND_DATES, ""))
    return number or len(dates) or None


def _scoring(records: Records) -> Scoring | None:
    """The points for a win and a draw, unless they are the usual ones."""
    stated = " ".join(
        (
            records.get(_SCORING, ""),
            records.get(_JAVAFO_SCORING, ""),
            f"W {records.get(_WIN_POINTS, '')}",
            f"D {records.get(_DRAW_POINTS, '')}",
        )
    )

    def points_for(letter: str, otherwise: float) -> float:
        match = re.search(rf"\bW?{letter}[ =]+(\d+(?:\.\d+)?)", stated)
        return float(match[1]) if match else otherwise

    usual = Scoring()
    scoring = Scoring(win=points_for("W", usual.win), draw=points_for("D", usual.draw))
    return None if scoring == usual else scoring


def _aligned(line: str) -> str:
    """Programs that pad names by bytes, or do not cut long ones, shift the rest of the line."""
    for shift in _SHIFTS:
        name_end = _NAME.stop + shift
        up_to_name = line[:name_end].ljust(_NAME.stop)[: _NAME.stop]
        moved = up_to_name + line[name_end:]
        if _RATING_TO_POINTS.fullmatch(moved[_NAME.stop : _POINTS.stop]):
            return moved
    return line


def _add_entrants(draft: Draft, players: list[_Line], records: Records) -> dict[int, Entrant]:
    """By starting number, in the order of their lines."""
    withdrawn = records.get(_WITHDRAWN, "").split()
    entrants: dict[int, Entrant] = {}
    for line in players:
        number = values.whole_number(line.text[_NUMBER].strip())
        if not number or number in entrants:
            raise InputError(
                f"{line.place}: the starting number {quoted(line.text[_NUMBER])} is missing or used twice. Correct it."
            )
        entrant = draft.entrant(_player(line, withdrawn=str(number) in withdrawn), str(number))
        entrant.total = values.points(line.text[_POINTS].strip())
        entrants[number] = entrant
    return entrants


def _player(line: _Line, withdrawn: bool) -> Player:
    title = line.text[_TITLE].strip()
    fide_id = values.whole_number(line.text[_FIDE_ID].strip())
    birth_year = re.search(r"(19|20)\d\d", line.text[_BIRTH_DATE])
    return Player(
        name=values.clean(line.text[_NAME]),
        rating=values.rating(line.text[_RATING].strip(), line.place),
        fide_id=str(fide_id) if fide_id else "",
        title=_TITLES.get(title.lower(), title.upper()),
        born=int(birth_year[0]) if birth_year else None,
        withdrawn=withdrawn,
        federation=values.federation(line.text[_FEDERATION]),
    )


def _rounds_in(line: str) -> int:
    return math.ceil((len(line) - _FIRST_ROUND) / _ROUND_WIDTH)


def _round_texts(line: str, rounds: int) -> list[str]:
    starts = range(_FIRST_ROUND, _FIRST_ROUND + rounds * _ROUND_WIDTH, _ROUND_WIDTH)
    return [line[start : start + _ROUND_WIDTH].lower().ljust(_CELL_WIDTH) for start in starts]


def _cell(text: str, place: str, round: int, records: Records) -> Cell | None:
    """None where the round has neither an opponent nor a result."""
    match = _ROUND.fullmatch(text)
    if not match or " " in match["opponent"].strip():
        raise InputError(
            f"{place}: round {round} reads {quoted(text)}, not an opponent, a colour and a result. "
            "Check that the columns line up."
        )
    opponent = int(match["opponent"].strip() or cards.NO_OPPONENT)
    mark = match["mark"].strip(" *")
    if not opponent and not mark:
        return None
    if mark == _PAIRING_BYE and records.get(_BYE_POINTS):
        points = values.points(records[_BYE_POINTS]) or 0
        return Cell(values.BY_SHARE.get(points, WIN))
    colour = cards.COLOURS.get(match["colour"], "")
    return Cell(_RESULTS[mark], opponent, colour, rated=mark not in _UNRATED_GAMES)


def _byes_from_total(card: list[Cell | None], texts: list[str], total: float | None) -> dict[int, Cell]:
    """Hands the points that a total has to spare to the rounds with no result, or to those of them marked as byes.

    The byes are by index in the card. There are none if the points do not fit.
    """
    scored = 0.0
    for cell in filter(None, card):
        own_share, _ = cell.result.shares
        scored += own_share
    spare = (total or 0) - scored
    empty = [index for index, cell in enumerate(card) if cell is None]
    marked = [index for index in empty if texts[index].strip()]
    open_rounds = marked or empty
    if spare <= 0 or spare > len(open_rounds) or spare % 0.5:
        return {}
    byes: dict[int, Cell] = {}
    for index in open_rounds:
        rounds_left = len(open_rounds) - len(byes)
        halves_are_enough = spare <= rounds_left * 0.5
        share = min(spare, 0.5) if halves_are_enough else 1.0
        byes[index] = Cell(values.BY_SHARE[share])
        spare -= share
    return byes


def _add_card(draft: Draft, card: list[Cell | None], owner: Entrant, entrants: dict[int, Entrant], place: str) -> None:
    for round, cell in enumerate(card, 1):
        if cell is None:
            continue
        if cell.opponent and cell.opponent not in entrants:
            raise InputError(
                f"{place}: round {round} is against number {cell.opponent}, who is not listed. "
                "The file may be cut off: export it again."
            )
        opponent = entrants.get(cell.opponent)
        draft.pairings.append(cards.pairing(cell, owner, opponent, round, f"{place}, round {round}"))
