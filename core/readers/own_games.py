"""One player's games, typed as an opponent's rating and a result."""

import re

from ..errors import InputError
from ..words import quoted
from . import values

_WORDS = {"w": 1.0, "win": 1.0, "+": 1.0, "d": 0.5, "draw": 0.5, "=": 0.5, "l": 0.0, "loss": 0.0, "-": 0.0}


def read_own_games(text: str) -> list[tuple[int, float]]:
    games = []
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        match = re.fullmatch(r"(\d{3,4})[\s,;:]+(\S+)", line)
        score = _WORDS.get(match[2].lower(), values.points(match[2])) if match else None
        if match and score in (0, 0.5, 1) and (rating := values.rating(match[1], f"Line {number}")):
            games.append((rating, score or 0.0))
        elif line:
            raise InputError(
                f"Line {number}: {quoted(line)} is not a rating and a result. "
                "Write it as “1900 1”, “1900 ½” or “1900 0”."
            )
    if not games:
        raise InputError("There are no games. Write one a line, such as “1900 1”.")
    return games
