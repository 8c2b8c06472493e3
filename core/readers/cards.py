"""A scorecard's cells, in the notations of crosstables and reports."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..tournament import Format, Result
from .draft import Draft, Entrant, Pairing

WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS
MARKS = {
    "1": WIN,
    "½": DRAW,
    "x": DRAW,
    "=": DRAW,
    "0": LOSS,
    "+": WIN.by_forfeit,
    "-": LOSS.by_forfeit,
    "": Result.PENDING,
}
_SIGNS = {"+": WIN, "=": DRAW, "-": LOSS}
_US_CHESS = {
    "w": WIN,
    "d": DRAW,
    "l": LOSS,
    "x": WIN.by_forfeit,
    "f": LOSS.by_forfeit,
    "z": DRAW,
    "h": DRAW,
    "b": WIN,
    "u": LOSS,
}


class Cell(NamedTuple):
    result: Result  # As if the card's owner had White.
    opponent: int = 0  # 0 for none.
    colour: str = ""  # `w`, `b` or unknown.
    rated: bool = True


def normal(text: str) -> str:
    text = re.sub(r"(?<![\d.])([01])\.0+(?![\d.])", r"\1", text)
    return re.sub(r"1/2|0?[.,]5", "½", re.sub("[–—−]", "-", text.lower())).replace(" ", "").lstrip("'")


def chess_results(text: str) -> Cell | None:
    """`54b1`, `29w½`, `32b+`, `13b` for a game to come, and `-1` or `-½` for a bye."""
    if match := re.fullmatch(r"(\d{1,5})([wbs-])([10½x=+-]?)([kf]?)", text):
        result = MARKS[match[3]].by_forfeit if match[4] else MARKS[match[3]]
        return Cell(result, int(match[1]), {"w": "w", "-": ""}.get(match[2], "b"))
    match = re.fullmatch(r"(?:-{0,2}|bye)([10½x=+-])|(bye)", text)
    return match and Cell(MARKS[match[1] or "1"])


def signed(text: str) -> Cell | None:
    """FIDE's `+W9` (a win as White against 9), `=B13`, `-F11`, `+BYE` and `--`; also `+9` and `=13B`."""
    if match := re.fullmatch(r"([+=-])([wbf]?)(\d{1,5})([wb]?)", text):
        result = _SIGNS[match[1]]
        return Cell(result.by_forfeit if match[2] == "f" else result, int(match[3]), match[2].strip("f") or match[4])
    match = re.fullmatch(r"([+=-])(?:bye|-*)", text)
    return match and Cell(_SIGNS[match[1]])


def us_chess(text: str) -> Cell | None:
    """`W39` (a win against 39), `D12`, `L4`, forfeits `X` and `F`, and byes `B`, `H` and `U`."""
    match = re.fullmatch(r"([wdlxfzhbu])-*(\d{0,5})\(?([wb]?)\)?", text)
    if not match or (match[1] in "wdl" and not match[2]):
        return None
    return Cell(_US_CHESS[match[1]], 0 if match[1] in "zhbu" else int(match[2] or 0), match[3])


NOTATIONS: tuple[Callable[[str], Cell | None], ...] = (chess_results, signed, us_chess)


def pairing(cell: Cell, owner: Entrant, opponent: Entrant | None, round: int | None, place: str) -> Pairing:
    game = Pairing(
        place, owner, opponent, cell.result, round, colours_known=bool(cell.colour), rated=cell.rated, card=owner
    )
    game.absent = cell.result is Result.BLACK_BY_FORFEIT
    if opponent and cell.colour == "b":
        game.white, game.black, game.result = opponent, owner, cell.result.reversed
    return game


def mend_grid(draft: Draft) -> None:
    """Where column 3 always holds the game against number 3, the columns are opponents and not rounds."""
    games = [game for game in draft.pairings if game.black]
    opponents = (game.black if game.card is game.white else game.white for game in games)
    seats = {entrant: seat for seat, entrant in enumerate(draft.entrants, 1)}
    if games and all(other and seats[other] == game.round for game, other in zip(games, opponents, strict=True)):
        draft.pairings, draft.format, draft.rounds = games, Format.ROUND_ROBIN, None
        for game in games:
            game.round = None
