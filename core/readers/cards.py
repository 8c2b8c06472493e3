"""A scorecard's cells.

Every cell is made of a *mark* for the result, an *opponent* and a *colour*, or of a mark and a word for a bye. A
*notation* says in what order they stand and what the marks mean: `-1` is a bye in one and a loss in another.
"""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..tournament import Format, Result
from ..tournament.doubts import Answer, Doubt
from . import byes
from .asking import ask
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
COLOURS = {"w": "w", "b": "b", "s": "b", "z": "b", "б": "w", "ч": "b"}  # Schwarz, zwart, белые and чёрные.
NO_OPPONENT = 0
_DOUBTFUL_SIGNS = 2  # One forfeit among draws is likely enough, and three are not.
_PLAYED = "played"
_FORFEIT = "forfeit"

# Beside noirs, negras, neri, pretas, czarne or černé, the b is White.
_COLOURS_WITH_B_FOR_WHITE = {"b": "w", "n": "b", "p": "b", "c": "b", "č": "b"}
_LETTERS = {"w": WIN, "d": DRAW, "l": LOSS}
_PARTS = {
    "opponent": r"(?P<opponent>\d{1,5})",
    "colour": r"(?P<colour>[^\W\d_½])",
    "forfeit": "(?P<forfeit>[kf])",
}
_NAMED_BYE = re.compile(r"(?P<before>[10½=+-]?)(?P<word>[^\W\d_½]{3}[^\d½=+]*?)\(?(?P<after>[10½=+-]?)\)?")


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


class Notation:
    def __init__(self, layouts: Mapping[str, Mapping[str, Result]]) -> None:
        """Each layout is a pattern with the parts of a cell in braces, and has its own marks."""
        self._layouts = []
        for layout, marks in layouts.items():
            any_mark = "|".join(map(re.escape, marks))
            pattern = layout.format(mark=f"(?P<mark>{any_mark})", **_PARTS)
            self._layouts.append((re.compile(pattern), marks))

    def read(self, text: str, colours: Mapping[str, str] = COLOURS) -> Cell | None:
        """The cell that `normal` spells so, or None if it is not in this notation."""
        for pattern, marks in self._layouts:
            match = pattern.fullmatch(text)
            if not match:
                continue
            parts = match.groupdict("")
            letter = parts.get("colour", "")
            if letter and letter not in colours:
                continue
            result = marks[parts["mark"]]
            if parts.get("forfeit"):
                result = result.by_forfeit
            return Cell(result, int(parts.get("opponent") or NO_OPPONENT), colours.get(letter, ""))
        return _named_bye(text)


def _named_bye(text: str) -> Cell | None:
    """`EXE`, `spielfrei`, `=HPB` or `bye ½`. A mark comes before what the word is worth."""
    match = _NAMED_BYE.fullmatch(text)
    worth = byes.worth(match["word"]) if match else None
    if not match or not worth:
        return None
    mark = match["after"] or match["before"]
    return Cell(_BYE_MARKS[mark] if mark else worth)


SIGNS = {"+": WIN, "=": DRAW, "-": LOSS}
_BYE_MARKS = MARKS | SIGNS
_SIGNS_AND_FORFEITS = SIGNS | {">": WIN.by_forfeit, "<": LOSS.by_forfeit}
_SCORED_MARKS = {mark: result for mark, result in MARKS.items() if mark}

# Chess-Results, SwissChess and Swiss Master: `54b1`, `29w½`, `32s+`, `13b` for a game to come, `-1` for a bye.
_OPPONENT_FIRST = Notation(
    {
        "{opponent}(?:{colour}|-){mark}{forfeit}?": MARKS,
        "(?:--?|bye)?{mark}": _SCORED_MARKS,
    }
)
# FIDE and Vega: `+W9` (a win as White against 9), `-F11` and `--`. Papi: `= 13N`, and `> 4B` for a forfeit.
_SIGN_FIRST = Notation(
    {
        "{mark}{forfeit}{opponent}{colour}?": SIGNS,
        "{mark}{colour}{opponent}": _SIGNS_AND_FORFEITS,
        "{mark}{opponent}{colour}?": _SIGNS_AND_FORFEITS,
        "{mark}-*": _SIGNS_AND_FORFEITS,
    }
)
# US Chess, SwissSys and WinTD: `W39` (a win against 39), forfeits `X12` and `F`, byes `B---` and `-H-`.
US_CHESS = Notation(
    {
        r"{mark}-*{opponent}\(?{colour}?\)?": _LETTERS,
        r"-?{mark}-*{opponent}?\(?{colour}?\)?": {"x": WIN.by_forfeit, "f": LOSS.by_forfeit},
        r"-?{mark}-*\d*\(?{colour}?\)?": {"b": WIN, "h": DRAW, "z": DRAW, "u": LOSS},
        "{mark}-+": {"-": LOSS},
    }
)
# Swiss Perfect: `4:W`, `7:+` for a forfeit, `0:D` for a bye, and `0:` for an absence.
_WITH_COLON = Notation({"{opponent}?:{mark}": MARKS | _LETTERS})
_NOTATIONS = (_OPPONENT_FIRST, _SIGN_FIRST, US_CHESS, _WITH_COLON)


def read_cells(texts: Iterable[str]) -> dict[str, Cell]:
    """One table's cells, in the notation and the colours that read most of them. Any others are left out."""
    distinct = set(texts)
    best: dict[str, Cell] = {}
    for notation in _NOTATIONS:
        for colours in (COLOURS, _COLOURS_WITH_B_FOR_WHITE):
            cells = {text: cell for text in distinct if (cell := notation.read(text, colours))}
            if len(cells) == len(distinct):
                return cells
            best = max(best, cells, key=len)
    return best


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


def play_signs(draft: Draft, texts: Iterable[str]) -> None:
    """Read `+` and `-` as games that were played, where every win would otherwise be by forfeit.

    Each such win speaks for that, and so does `=` among the table's `texts`. Changes the pairings in place.
    """
    games = [game for game in draft.pairings if game.black]
    played = {WIN.by_forfeit: WIN, LOSS.by_forfeit: LOSS}
    forfeits = [game for game in games if game.result in played]
    if not forfeits or any(game.result in (WIN, LOSS) for game in games):
        return
    has_signed_draws = any("=" in text for text in texts)
    evidence = len({frozenset((game.white, game.black)) for game in forfeits}) + has_signed_draws
    are_played = evidence > _DOUBTFUL_SIGNS
    if evidence == _DOUBTFUL_SIGNS:
        answers = (Answer(_PLAYED, "A win at the board"), Answer(_FORFEIT, "A win by forfeit"))
        doubt = Doubt("signs", "What does “+” mean?", answers, _PLAYED if has_signed_draws else _FORFEIT)
        are_played = ask(draft.notices, doubt) == _PLAYED
    for game in forfeits if are_played else ():
        game.result = played[game.result]
        game.absent = False


def mend_grid(draft: Draft) -> None:
    """Read the columns as opponents and not rounds, where column 3 always holds the game against number 3."""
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
