"""FIDE's tournament report: TRF16, TRF26 and the older Krause format, which share their columns."""

import re
from dataclasses import replace

from .. import limits
from ..errors import InputError
from ..tournament import Format, Player, Scoring
from ..words import counted, listed, quoted
from . import cards, values
from .cards import DRAW, LOSS, WIN, Cell
from .draft import Draft, Entrant

_PLAYER_LINE = re.compile(r"^001 [ \d]{3}\d .{40}", re.M)
_RESULTS = cards.MARKS | {"w": WIN, "d": DRAW, "l": LOSS, "h": DRAW, "f": WIN, "u": WIN, "z": LOSS}
_ROUND = re.compile(r"([ \d]{4}) ([wbs -]) ([10=½+\-wdlhfuz *]) *")
_TITLES = {"g": "GM", "m": "IM", "f": "FM", "c": "CM", "wg": "WGM", "wm": "WIM", "wf": "WFM", "wc": "WCM"}
_FIRST_ROUND, _ROUND_WIDTH = 91, 10


def is_trf(text: str) -> bool:
    return _PLAYER_LINE.search(text) is not None


def read_trf(text: str, source: str) -> list[Draft]:
    limits.enforce_field(text.count("\n001 ") // max(text.count("\n012 ") + text.startswith("012 "), 1), 0)
    reports: list[list[tuple[int, str]]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith("012") and any(earlier.startswith("001") for _, earlier in reports[-1]):
            reports.append([])
        reports[-1].append((number, line.expandtabs().replace("\xa0", " ").rstrip()))
    return [_report(lines, source) for lines in reports]


def _report(lines: list[tuple[int, str]], source: str) -> Draft:
    fields = {line[:3].upper(): line[4:].strip() for _, line in reversed(lines)}
    draft = Draft(source, values.clean(fields.get("012", "")), date=values.date(fields.get("042", "")))
    draft.rounds = values.whole_number(fields.get("142") or fields.get("XXR", ""))
    draft.scoring, kind = _scoring(fields), f"{fields.get('092', '')} {fields.get('192', '')}".lower()
    if "013" in fields or "310" in fields:
        draft.format = Format.SWISS
        draft.notices.append("This is a team event. Kibitz reads the players' own results, and no team standings.")
    elif "swiss" in kind or "dutch" in kind:
        draft.format = Format.SWISS
    players = [(f"{source}, line {number}", _aligned(line)) for number, line in lines if line.startswith("001")]
    entrants: dict[int, Entrant] = {}
    for place, line in players:
        if not (number := values.whole_number(line[4:8].strip())) or number in entrants:
            raise InputError(f"{place}: the starting number {quoted(line[4:8])} is missing or used twice. Correct it.")
        player = replace(_player(line, place), withdrawn=str(number) in fields.get("XXZ", "").split())
        entrants[number] = draft.entrant(player, str(number))
        entrants[number].total = values.points(line[80:84].strip())
    rounds = max(-(-(len(line) - _FIRST_ROUND) // _ROUND_WIDTH) for _, line in players) if players else 0
    limits.enforce_field(len(players), rounds)
    topped_up = []
    for (place, line), entrant in zip(players, entrants.values(), strict=True):
        texts = [
            line[start : start + _ROUND_WIDTH].lower().ljust(8)
            for start in range(_FIRST_ROUND, _FIRST_ROUND + rounds * _ROUND_WIDTH, _ROUND_WIDTH)
        ]
        card = [_cell(text, place, round, fields.get("BBU")) for round, text in enumerate(texts, 1)]
        if not draft.scoring and _top_up(card, texts, entrant.total):
            topped_up.append(entrant.player.name)
        for round, cell in enumerate(card, 1):
            if cell and cell.opponent and cell.opponent not in entrants:
                raise InputError(
                    f"{place}: round {round} is against number {cell.opponent}, who is not listed. "
                    "The file may be cut off: export it again."
                )
            if cell:
                draft.pairings.append(
                    cards.pairing(cell, entrant, entrants.get(cell.opponent), round, f"{place}, round {round}")
                )
    if topped_up:
        draft.notices.append(
            f"The file gives no result for the byes of {counted(len(topped_up), 'player')}, so they were worked "
            f"out from the totals: {listed(topped_up)}."
        )
    return draft


def _aligned(line: str) -> str:
    """Programs that pad names by bytes, or do not cut long ones, shift the rest of the line."""
    for shift in sorted(range(-20, 21), key=abs):
        moved = line[: 47 + min(shift, 0)].ljust(47) + line[47 + shift :]
        if re.fullmatch(r" [ \d]{4} .{26} [ \d]\d[.,]\d", moved[47:84]):
            return moved
    return line


def _player(line: str, place: str) -> Player:
    title, born = line[10:13].strip(), re.search(r"(19|20)\d\d", line[69:79])
    return Player(
        name=values.clean(line[14:47]),
        rating=values.rating(line[48:52].strip(), place),
        fide_id=str(values.whole_number(line[57:68].strip()) or ""),
        title=_TITLES.get(title.lower(), title.upper()),
        born=int(born[0]) if born else None,
    )


def _cell(text: str, place: str, round: int, bye_points: str | None) -> Cell | None:
    if not (match := _ROUND.fullmatch(text)) or " " in match[1].strip():
        raise InputError(
            f"{place}: round {round} reads {quoted(text)}, not an opponent, a colour and a result. "
            "Check that the columns line up."
        )
    opponent, colour, mark = int(match[1].strip() or 0), match[2].strip(" -").replace("s", "b"), match[3].strip(" *")
    if not opponent and not mark:
        return None
    if mark == "u" and bye_points:
        return Cell(values.BY_SHARE.get(min(values.points(bye_points) or 0, 1), WIN))
    return Cell(_RESULTS[mark], opponent, colour, rated=mark not in ("w", "d", "l"))


def _top_up(card: list[Cell | None], texts: list[str], total: float | None) -> bool:
    """Hands the points that a total has to spare to the rounds with no result, first to those marked as byes."""
    spare = (total or 0) - sum(cell.result.shares[0] for cell in card if cell)
    empty = [round for round, cell in enumerate(card) if cell is None]
    rounds = [round for round in empty if texts[round].strip()] or empty
    if not 0 < spare <= len(rounds) or spare % 0.5:
        return False
    for left, round in zip(range(len(rounds), 0, -1), rounds, strict=True):
        share = 1.0 if spare > left / 2 else min(spare, 0.5)
        card[round], spare = Cell(values.BY_SHARE[share]), spare - share
    return True


def _scoring(fields: dict[str, str]) -> Scoring | None:
    """From TRF26's record 162, JaVaFo's XXS, or bbpPairings' BBW and BBD."""
    text = f"{fields.get('162', '')} {fields.get('XXS', '')} W {fields.get('BBW', '')} D {fields.get('BBD', '')}"
    win, draw = (re.search(rf"\bW?{letter}[ =]+(\d+(?:\.\d+)?)", text) for letter in "WD")
    scoring = Scoring(float(win[1]) if win else 1.0, float(draw[1]) if draw else 0.5)
    return None if scoring == Scoring() else scoring
