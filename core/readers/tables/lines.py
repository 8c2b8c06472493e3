"""A crosstable's line for one player, whether its columns are rounds or opponents."""

import re
from dataclasses import dataclass

from ...errors import InputError
from ...words import quoted
from .. import values
from ..draft import Entrant
from .sheets import Row

_NUMBER_OR_FILLER = re.compile(r"\d?[.,]?[\d½]|[\Wx]*", re.I)
_TWO_GAMES = ("10", "11", "1½")  # Two results run together, which only look like sums.


@dataclass
class Line:
    place: str
    entrant: Entrant
    texts: list[str]  # One for each round or opponent, spelt as `cards.normal` spells it.
    row: Row


def all_texts(lines: list[Line]) -> list[str]:
    """Those that are not empty."""
    return [text for line in lines for text in line.texts if text]


def check_decimals(lines: list[Line], spans: list[slice], source: str) -> None:
    """`1,0` is one win beside `0,5`, and otherwise two games. Sums do not say how the games went."""
    as_written = set()
    for line in lines:
        as_written |= {" ".join(line.row[span]).strip() for span in spans}
    if not all(_NUMBER_OR_FILLER.fullmatch(text) for text in as_written):
        return
    sums = [text for text in as_written if _is_sum(text)]
    if sums:
        raise InputError(
            f"{source} gives sums such as {quoted(min(sums))}, not the results of single games. "
            "Write each game, as in “1 ½”."
        )
    if "0,5" in as_written:
        for line in lines:
            line.texts = [text.removesuffix(",0") for text in line.texts]


def _is_sum(text: str) -> bool:
    points = values.points(text) or 0
    return points > 1 and text not in _TWO_GAMES
