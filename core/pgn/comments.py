"""Evaluations and clocks in comments."""

import re

from .game import centipawns, mate_in

EVALUATION = re.compile(r"\[\s*%eval\s+(-?#|)([-+]?[0-9]{1,6}(?:\.[0-9]+)?)\s*(,\s*-?[0-9]{1,4})?\s*\]")
_CLOCK = re.compile(r"%clk\s+([0-9:.]{1,14})|%clkc\s+([0-9]{1,9})")
_SPENT = re.compile(r"%emt\s+([0-9:. ]{1,16})")
_CHESSBASE_MATE, _TABLEBASE_WIN = 32767, 32000


def value(mate: str, number: str, depth: str | None) -> int | None:
    """One match of `EVALUATION`. With a depth and no decimal point it is ChessBase's: centipawns, not pawns."""
    score = float(number)
    if mate:
        return mate_in(-int(score) if mate == "-#" else int(score)) if score else None
    if not depth or "." in number:
        return centipawns(100 * score)
    if abs(score) > _TABLEBASE_WIN:
        return mate_in(max(1, _CHESSBASE_MATE - int(abs(score))) * (1 if score > 0 else -1))
    return centipawns(score)


def evaluation(comment: str) -> int | None:
    match = EVALUATION.search(comment)
    return match and value(*match.groups())


def seconds(text: str) -> float | None:
    """`1:02:03`, `2:03` or `3.5`."""
    try:
        return sum(float(part) * 60.0**place for place, part in enumerate(reversed(text.split(":"))))
    except ValueError:
        return None


def clock(comment: str) -> float | None:
    match = _CLOCK.search(comment)
    return match and (seconds(match[1]) if match[1] else int(match[2]) / 100)


def spent(comment: str) -> float | None:
    match = _SPENT.search(comment)
    return match and seconds(match[1])
