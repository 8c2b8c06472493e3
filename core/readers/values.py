"""Single values as people write them: ratings, points, results, rounds and dates."""

import datetime
import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache
from typing import TypeVar

from .. import limits
from ..errors import InputError
from ..tournament import Result, Speed
from ..words import quoted

BLANKS = frozenset({"", "-", "--", "?", "na", "n/a", "#n/a", "nan", "null", "none", "\\n"})
BY_SHARE = {1.0: Result.WHITE_WINS, 0.5: Result.DRAW, 0.0: Result.BLACK_WINS}
_NO_OPPONENT = re.compile(
    r"\W*(?:(?:(?:half|full|zero|requested|[01½/.5]+)[- ]*(?:point|pt)?[- ]*)?byes?(?: ?\([^()]*\))?"
    r"|spielfrei|freilos|not paired|unpaired|nicht ausgelost|exempt|descansa|libre)\W*",
    re.I,
)
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—−:", "-") | {" ": None, "\u2044": "/"})
Meaning = TypeVar("Meaning")


def by_spelling(spellings: Mapping[Meaning, str]) -> dict[str, Meaning]:
    """From each meaning's spellings, with spaces between them."""
    return {spelling: meaning for meaning, text in spellings.items() for spelling in text.split()}


_RESULTS = by_spelling(
    {
        Result.WHITE_WINS: "1-0 white whitewins whitewin whitewon",
        Result.BLACK_WINS: "0-1 black blackwins blackwin blackwon",
        Result.DRAW: "½-½ =-= draw drawn remis tie",
        Result.WHITE_BY_FORFEIT: "+- +-- +/- 1-0f 1-0ff 1f-0f 1f-0 1-0(forfeit) 1-f",
        Result.BLACK_BY_FORFEIT: "-+ --+ -/+ 0-1f 0-1ff 0f-1f 0-1(forfeit) f-1",
        Result.BOTH_FORFEIT: "--- -/- 0-0 0f-0f 0-0f 0-0ff f-f",
        Result.PENDING: "* tbd tba pending unplayed ongoing live adjourned postponed",
    }
)


def clean(text: str) -> str:
    """Without stray or invisible spaces, and with accents composed."""
    if not (text.isascii() and text.isprintable()):
        text = re.sub("[\x00-\x08\x0e-\x1f\x7f\u200b\u200e\u200f\u2060\ufeff]", "", unicodedata.normalize("NFC", text))
    return " ".join(text.split())


def is_bye(name: str) -> bool:
    return _NO_OPPONENT.fullmatch(name) is not None


def is_placeholder(name: str) -> bool:
    return name.lower() in ("tbd", "tba", "tbc")


def rating(text: str, place: str) -> int | None:
    """`2750`, `2,750`, `1641P17` or `2750.0`. A blank, 0 or `unrated` is no rating."""
    if text.lower() in BLANKS or re.fullmatch(r"unr\w*\.?|n/?r|ur|ung\w*|new|[-–—?*]+", text, re.I):
        return None
    digits = re.sub(r"^(\d)[,.'’ ](?=\d{3}\b)", r"\1", text)
    match = re.fullmatch(r"\(?(\d{1,5}(?:[.,]\d+)?) ?(?:[Pp/] ?\d{0,3}|[A-Za-z?*])?\)?", digits)
    if not match or (value := round(float(match[1].replace(",", ".")))) > limits.RATING:
        raise InputError(
            f"{place}: {quoted(text)} is not a rating. Give a number up to {limits.RATING}, or leave it empty."
        )
    return value or None


def points(text: str) -> float | None:
    """`4.5`, `4,5`, `4½`, `4 1/2` or Swiss-Manager's `4x`; None for anything else."""
    if match := re.fullmatch(r"(\d{0,3}?) ?(?:½|1/2|x)", text, re.I):
        return int(match[1] or 0) + 0.5
    return float(text.replace(",", ".")) if re.fullmatch(r"\d{1,3}([.,]\d*)?|[.,]\d+", text) else None


@lru_cache(maxsize=512)
def result(text: str) -> Result | None:
    """A result from White's side, such as `1-0`, `½ - ½` or `+:-`; None for anything else."""
    text = text.lower().translate(_DASHES).lstrip("'")
    return _RESULTS.get(re.sub(r"1/2|0?[.,]50?", "½", re.sub(r"(?<=\d)[.,]0+\b", "", text)))


def whole_number(text: str) -> int | None:
    match = re.fullmatch(r"#?(\d{1,9})(?:\.|[.,]0+)?", text)
    return int(match[1]) if match else None


def round_and_part(text: str) -> tuple[int | None, int | None]:
    """`3`, `3.1` or `Round 3`."""
    match = re.fullmatch(r"(?:r[a-z]*\.? ?|game )?(\d{1,6})(?:[.,](\d{1,6}))?(?:\.[\d.?]*)?", text, re.I)
    return (int(match[1]) or None, int(match[2]) if match[2] else None) if match else (None, None)


@lru_cache(maxsize=512)
def dates(text: str) -> tuple[datetime.date, ...]:
    """Each date that the text can mean, the likeliest first: 01/02/2024 has two.

    A missing day or month is the first.
    """
    text = re.sub(r"[T ]\d{1,2}:\d\d.*", "", text).replace("??", "01")
    text = re.sub(r"[-./, ]+", " ", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)).strip()
    found = []
    for layout in (
        "%Y %m %d",
        "%d %m %Y",
        "%m %d %Y",
        "%d %b %Y",
        "%d %B %Y",
        "%b %d %Y",
        "%B %d %Y",
        "%d %b %y",
        "%y %m %d",
        "%d %m %y",
        "%m %d %y",
    ):
        with suppress(ValueError):
            found.append(datetime.datetime.strptime(text, layout).date())
    if not found and re.fullmatch(r"(19|20)\d{6}", text):
        return dates(f"{text[:4]} {text[4:6]} {text[6:]}")
    return tuple(dict.fromkeys(date for date in found if date.year > 1400))


def date(text: str) -> datetime.date | None:
    return next(iter(dates(text)), None)


def speed_of(name: str, minutes: float | None) -> Speed:
    """From the minutes on the clock (FIDE Laws, appendices A and B), or else from the event's name."""
    if minutes:
        return Speed.BLITZ if minutes < 10 else Speed.RAPID if minutes < 45 else Speed.CLASSICAL
    if re.search(r"blitz|bullet|armageddon", name, re.I):
        return Speed.BLITZ
    return Speed.RAPID if re.search(r"\br[aá]pid[eo]?\b|schnellschach", name, re.I) else Speed.CLASSICAL
