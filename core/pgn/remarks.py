"""One comment by an engine: its score, its time and its line, in the syntax of any tournament program."""

import re
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from . import comments
from .game import centipawns, mate_in

# +0.59/28 20s
_SCORE = re.compile(
    r"(?<![\w.])(?:(?P<sign>[-+]?)(?P<mate>[M#]-?)?(?P<number>[0-9]{1,6}(?:[.,][0-9]+)?)|ERR)"
    r"/(?P<depth>[0-9]{1,3})"
    r"(?: (?P<time>[0-9:]+(?:[.,][0-9]+)?)(?P<unit>s?))?(?![\w/])"
)
_TCEC_FIELD = re.compile(r"\b(wv|mt|pv|d|tl)=([^,]*)")
_BRACKETED_MOVES = re.compile(r"\((?P<moves>[^()]*(?:[a-h][1-8]|[O0]-[O0])[^()]*)\)")
_SECONDS_AFTER_TAG = re.compile(r"\] (?P<time>[0-9.]+)s\b")
_MILLISECOND_DIGITS = 12  # More than any move takes, and too few to overflow a float.


class Dialect(StrEnum):
    CCRL = "CCRL"  # {(h4) +0.59/28 20s}: the prediction of this very move.
    CHESSGUI = "ChessGUI"  # {(Rb8) [%eval -77,23] [%emt 00:02:50]}: the same.
    FRITZ = "Fritz"  # {[%eval 63,35] [%emt 0:03:34] (h6)}: the move expected instead, only on a miss.
    ARENA = "Arena"  # {(Nf5-e3 Nf6-h5) +0.10/8 4}: its own line, whose second move is the expected reply.
    TCEC = "TCEC"  # {d=26, mt=87000, pv=Bf4 a6, wv=-0.09}: the same.
    CUTECHESS = "cutechess"  # {+0.48/36 80s}: no prediction.


class Remark(NamedTuple):
    syntax: Dialect
    score: int | None  # As written, from whichever side.
    seconds: float | None
    line: Sequence[str] = ()


def read_remark(comment: str) -> Remark | None:
    """Read an engine's comment, or return None for one that no engine wrote.

    Testing for a substring first spares most searches.
    """
    if "wv=" in comment:
        return _tcec_remark(comment)
    if "," not in comment and "/" not in comment:  # An engine gives its depth after one or the other.
        return None
    tag = comments.EVALUATION.search(comment) if "%eval" in comment else None
    if tag:
        return _tagged_remark(comment, tag)
    score = _SCORE.search(comment) if "/" in comment else None
    if score:
        return _slashed_remark(comment, score)
    return None


def _tcec_remark(comment: str) -> Remark:
    fields = dict(_TCEC_FIELD.findall(comment))
    line = fields.get("pv", "").split()
    move_time = fields.get("mt", "")
    in_milliseconds = move_time.isdecimal()
    seconds = int(move_time[:_MILLISECOND_DIGITS]) / 1000 if in_milliseconds else comments.seconds(move_time)

    white_value = fields.get("wv", "").strip()
    written = _SCORE.match(f"{white_value}/1")  # The pattern needs a depth.
    # An engine that prints nothing is logged at depth 1 with no line.
    printed_nothing = not line and fields.get("d") == "1"
    score = _score(written) if written and not printed_nothing else None
    return Remark(Dialect.TCEC, score, seconds, line)


def _tagged_remark(comment: str, tag: re.Match[str]) -> Remark | None:
    """Read an `[%eval]`, which is a playing engine's only with a depth and a time."""
    mate, number, depth = tag.groups()
    if not depth:
        return None
    bare_time = _SECONDS_AFTER_TAG.search(comment)
    seconds = comments.seconds(bare_time["time"]) if bare_time else comments.spent(comment)
    if seconds is None:
        return None

    brackets = _brackets(comment)
    if bare_time:
        syntax = Dialect.CCRL
    elif brackets and brackets.start() < tag.start():
        syntax = Dialect.CHESSGUI
    else:
        syntax = Dialect.FRITZ
    score = _unless_book(comments.value(mate, number, depth), int(depth.removeprefix(",")), seconds)
    return Remark(syntax, score, seconds, _line(brackets))


def _slashed_remark(comment: str, written: re.Match[str]) -> Remark | None:
    """Read a score and a depth with a slash between them.

    With no time, sign or decimal point, `1/2` is only a fraction.
    """
    time = written["time"]
    if not (time or written["sign"] or "." in written[0]):
        return None
    seconds = comments.seconds(time.replace(",", ".")) if time else None

    line = _line(_brackets(comment))
    if time and not written["unit"]:
        syntax = Dialect.ARENA
    elif line:
        syntax = Dialect.CCRL
    else:
        syntax = Dialect.CUTECHESS
    score = _unless_book(_score(written), int(written["depth"]), seconds)
    return Remark(syntax, score, seconds, line)


def _brackets(comment: str) -> re.Match[str] | None:
    return _BRACKETED_MOVES.search(comment) if "(" in comment else None


def _line(brackets: re.Match[str] | None) -> Sequence[str]:
    return brackets["moves"].split() if brackets else ()


def _score(written: re.Match[str]) -> int | None:
    """One match of `_SCORE`."""
    if not written["number"]:
        return None
    number = float(written["number"].replace(",", "."))
    mate = written["mate"] or ""
    if written["sign"] == "-" or mate.endswith("-"):
        number = -number
    if not mate:
        return centipawns(100 * number)
    moves = int(number)
    return mate_in(moves) if moves else None


def _unless_book(score: int | None, depth: int, seconds: float | None) -> int | None:
    """The score, or None for a book move.

    A book move is logged as a score of zero, found at once and without a search.
    """
    from_book = depth <= 1 and not score and not seconds
    return None if from_book else score
