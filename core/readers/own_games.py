"""One player's games, typed as an opponent's rating and a result."""

import re
from typing import NamedTuple

from ..errors import InputError
from ..words import quoted
from . import values

_GAME = re.compile(r"(?P<rating>\d{3,4})[\s,;:]+(?P<result>\S+)")
_SCORES = values.by_spelling({1.0: "w win +", 0.5: "d draw =", 0.0: "l loss -"})
_TO_PLAY = ("?", "*")


class OwnGame(NamedTuple):
    opponent: int  # Their rating.
    score: float | None  # None while the game is still to play.


def read_own_games(text: str) -> list[OwnGame]:
    """Each opponent's rating, and the points scored against them. Raises `InputError`."""
    games = []
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip():
            games.append(_game(line.strip(), f"Line {number}"))
    if not games:
        raise InputError("There are no games. Write one a line, such as “1900 1”.")
    return games


def _game(line: str, place: str) -> OwnGame:
    if match := _GAME.fullmatch(line):
        score = None if match["result"] in _TO_PLAY else _score(match["result"])
        if score is not None or match["result"] in _TO_PLAY:
            rating = values.rating(match["rating"], place)
            if rating:
                return OwnGame(rating, score)
    raise InputError(
        f"{place}: {quoted(line)} is not a rating and a result. "
        "Write it as “1900 1”, “1900 ½” or “1900 0”, or as “1900 ?” for a game still to play."
    )


def _score(text: str) -> float | None:
    score = _SCORES.get(text.lower(), values.points(text))
    return score if score in values.BY_SHARE else None
