"""Evaluations and clocks in comments."""

import re
from functools import lru_cache

from .game import centipawns, mate_in

FIRST_CHOICE = "The engine's first choice."  # Keeps a move from being faulted.
ENGINES_ANSWER = "The engine's answer:"  # In a variation that starts with the move played.

# Its groups are the mate sign, the number, and the depth with its comma.
EVALUATION = re.compile(r"\[\s*%eval\s+(-?#|)([-+]?[0-9]{1,6}(?:\.[0-9]+)?)\s*(,\s*-?[0-9]{1,4})?\s*\]")
_CLOCK = re.compile(r"%clk\s+(?P<time>[0-9:.]{1,14})|%clkc\s+(?P<centiseconds>[0-9]{1,9})")
_SPENT = re.compile(r"%emt\s+(?P<time>[0-9:. ]{1,16})")
_CHESSBASE_MATE = 32767  # ChessBase writes mate in n as this less n.
_TABLEBASE_WIN = 32000  # Past it, a ChessBase score is a forced win and no count of centipawns.
_READINGS_CACHED = 8192  # Every second of two hours.


def value(mate: str, number: str, depth: str | None) -> int | None:
    """One match of `EVALUATION`. With a depth and no decimal point it is ChessBase's: centipawns, not pawns."""
    score = float(number)
    if mate:
        if not score:
            return None
        return mate_in(-int(score) if mate == "-#" else int(score))
    if not depth or "." in number:
        return centipawns(100 * score)
    if abs(score) > _TABLEBASE_WIN:
        moves = max(1, _CHESSBASE_MATE - int(abs(score)))
        return mate_in(moves if score > 0 else -moves)
    return centipawns(score)


def evaluation(comment: str) -> int | None:
    match = EVALUATION.search(comment)
    return value(*match.groups()) if match else None


@lru_cache(_READINGS_CACHED)
def seconds(text: str) -> float | None:
    """`1:02:03`, `2:03` or `3.5`."""
    seconds_first = reversed(text.split(":"))
    try:
        return sum(float(part) * 60.0**place for place, part in enumerate(seconds_first))
    except ValueError:
        return None


def clock(comment: str) -> float | None:
    """The seconds left after the move."""
    match = _CLOCK.search(comment)
    if not match:
        return None
    if match["time"]:
        return seconds(match["time"])
    return int(match["centiseconds"]) / 100


def spent(comment: str) -> float | None:
    """The seconds that the move took."""
    match = _SPENT.search(comment) if "%emt" in comment else None
    return seconds(match["time"]) if match else None


def is_engines_answer(variation: str) -> bool:
    """Whether a variation is marked with `ENGINES_ANSWER`, however its lines were wrapped."""
    return ENGINES_ANSWER in " ".join(variation.split())
