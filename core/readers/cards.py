"""A scorecard's cells, in the notations of crosstables and reports."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..tournament import Format, Result
from .draft import Draft, Entrant, Pairing

# For the card's owner.
WIN = Result.WHITE_WINS
DRAW = Result.DRAW
LOSS = Result.BLACK_WINS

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
COLOURS = {"w": "w", "b": "b", "s": "b"}  # The s is for Schwarz.
NO_OPPONENT = 0

_SIGNS = {"+": WIN, "=": DRAW, "-": LOSS}
_US_CHESS_GAMES = {"w": WIN, "d": DRAW, "l": LOSS}
_US_CHESS_FORFEITS = {"x": WIN.by_forfeit, "f": LOSS.by_forfeit}
_US_CHESS_BYES = {"z": DRAW, "h": DRAW, "b": WIN, "u": LOSS}


class Cell(NamedTuple):
    result: Result  # As if the card's owner had White.
    opponent: int = NO_OPPONENT
    colour: str = ""  # `w`, `b` or unknown.
    rated: bool = True


def normal(text: str) -> str:
    """The spelling that the notations expect: lower case, no spaces, one kind of dash, `1` for `1.0`, and `½`."""
    text = re.sub(r"(?<![\d.])([01])\.0+(?![\d.])", r"\1", text)
    text = re.sub("[–—−]", "-", text.lower())
    text = re.sub(r"1/2|0?[.,]5", "½", text)
    return text.replace(" ", "").lstrip("'")  # The apostrophe is a spreadsheet's mark for text.


def chess_results(text: str) -> Cell | None:
    """`54b1`, `29w½`, `32b+`, `13b` for a game to come, and `-1` or `-½` for a bye."""
    if game := re.fullmatch(r"(?P<opponent>\d{1,5})(?P<colour>[wbs-])(?P<mark>[10½x=+-]?)(?P<forfeit>[kf]?)", text):
        result = MARKS[game["mark"]]
        if game["forfeit"]:
            result = result.by_forfeit
        return Cell(result, int(game["opponent"]), COLOURS.get(game["colour"], ""))
    if bye := re.fullmatch(r"(?:-{0,2}|bye)(?P<mark>[10½x=+-])", text):
        return Cell(MARKS[bye["mark"]])
    return Cell(WIN) if text == "bye" else None


def signed(text: str) -> Cell | None:
    """FIDE's `+W9` (a win as White against 9), `=B13`, `-F11`, `+BYE` and `--`; also `+9` and `=13B`."""
    if game := re.fullmatch(r"(?P<sign>[+=-])(?P<before>[wbf]?)(?P<opponent>\d{1,5})(?P<after>[wb]?)", text):
        result = _SIGNS[game["sign"]]
        opponent = int(game["opponent"])
        if game["before"] == "f":
            return Cell(result.by_forfeit, opponent, game["after"])
        return Cell(result, opponent, game["before"] or game["after"])
    bye = re.fullmatch(r"(?P<sign>[+=-])(?:bye|-*)", text)
    return Cell(_SIGNS[bye["sign"]]) if bye else None


def us_chess(text: str) -> Cell | None:
    """`W39` (a win against 39), `D12`, `L4`, forfeits `X` and `F`, and byes `B`, `H` and `U`."""
    match = re.fullmatch(r"([wdlxfzhbu])-*(\d{0,5})\(?([wb]?)\)?", text)
    if not match:
        return None
    mark, opponent, colour = match.groups()
    if mark in _US_CHESS_BYES:
        return Cell(_US_CHESS_BYES[mark], NO_OPPONENT, colour)
    if mark in _US_CHESS_FORFEITS:
        return Cell(_US_CHESS_FORFEITS[mark], int(opponent or NO_OPPONENT), colour)
    return Cell(_US_CHESS_GAMES[mark], int(opponent), colour) if opponent else None


Notation = Callable[[str], Cell | None]
NOTATIONS: tuple[Notation, ...] = (chess_results, signed, us_chess)


def pairing(cell: Cell, owner: Entrant, opponent: Entrant | None, round: int | None, place: str) -> Pairing:
    """The game or bye in one cell of the owner's card. The owner has White unless the cell says otherwise."""
    game = Pairing(
        place,
        white=owner,
        black=opponent,
        result=cell.result,
        round=round,
        colours_known=bool(cell.colour),
        rated=cell.rated,
        card=owner,
        absent=cell.result is LOSS.by_forfeit,
    )
    if opponent and cell.colour == "b":
        game.white = opponent
        game.black = owner
        game.result = cell.result.reversed
    return game


def mend_grid(draft: Draft) -> None:
    """Where column 3 always holds the game against number 3, the columns are opponents and not rounds."""
    games = [game for game in draft.pairings if game.black]
    numbers = {entrant: number for number, entrant in enumerate(draft.entrants, 1)}

    def is_in_opponents_column(game: Pairing) -> bool:
        opponent = game.black if game.card is game.white else game.white
        return opponent is not None and numbers[opponent] == game.round

    if games and all(map(is_in_opponents_column, games)):
        draft.pairings = games
        draft.format = Format.ROUND_ROBIN
        draft.rounds = None
        draft.fewest_rounds = 0
        for game in games:
            game.round = None
