"""What Kibitz tells the user about a file, and how much each thing matters."""

from enum import IntEnum
from typing import Self


class Weight(IntEnum):
    ROUTINE = 0  # Asks nothing of the user, so a page may fold it away.
    DOUBT = 1  # May need correcting, so it stays in sight.
    SUMMARY = 2  # Says what was read, and comes first.


class Notice(str):
    """A sentence and its weight. It is a `str`, as programs print notices and write them as JSON."""

    weight: Weight

    def __new__(cls, sentence: str, weight: Weight = Weight.DOUBT) -> Self:
        notice = super().__new__(cls, sentence)
        notice.weight = weight
        return notice


def routine(sentence: str) -> Notice:
    return Notice(sentence, Weight.ROUTINE)


def weight_of(notice: str) -> Weight:
    """A plain sentence counts as a doubt, so that nothing is folded away by mistake."""
    return notice.weight if isinstance(notice, Notice) else Weight.DOUBT
