"""A round robin's crosstable, with a column for each opponent."""

import re
from typing import NamedTuple

from ...errors import InputError
from ...tournament import Format
from ...words import quoted
from .. import cards, values
from ..cards import Cell
from ..draft import Draft, Entrant
from .sheets import Row

_MARKS = cards.MARKS | {"w": cards.WIN, "d": cards.DRAW, "l": cards.LOSS}


class Line(NamedTuple):
    place: str
    entrant: Entrant
    texts: list[str]
    row: Row


def check_decimals(lines: list[Line], spans: list[slice], source: str) -> None:
    """`1,0` is one win beside `0,5`, and otherwise two games. Sums do not say how the games went."""
    texts = {" ".join(line.row[span]).strip() for line in lines for span in spans}
    if all(re.fullmatch(r"\d?[.,]?[\d½]|[\Wx]*", text, re.I) for text in texts):
        if sums := sorted(text for text in texts if (values.points(text) or 0) > 1 and text not in ("10", "11", "1½")):
            raise InputError(
                f"{source} gives sums such as {quoted(sums[0])}, not the results of single games. "
                "Write each game, as in “1 ½”."
            )
        for line in lines if "0,5" in texts else ():
            line.texts[:] = [text.removesuffix(",0") for text in line.texts]


def is_grid(lines: list[Line]) -> bool:
    texts = [text for line in lines for text in line.texts if text]
    return (
        len(lines) > 1
        and sum(bool(re.fullmatch(r"[10½x=+*wdl.\W]+", text)) for text in texts) >= 0.8 * len(texts)
        and len(lines[0].texts) >= len(lines) - 1
        and not any(re.search(r"[2-9]", text) for text in lines[0].texts)
    )


def read_grid(lines: list[Line], draft: Draft, headings: list[str]) -> None:
    draft.format = Format.ROUND_ROBIN
    if len(lines) != len(headings):
        raise InputError(
            f"{draft.source} is a grid with {len(lines)} rows but {len(headings)} columns. It may be cut off: "
            "copy the whole table."
        )
    keyed = {key: line for line in lines for key in (line.entrant.number, line.entrant.player.name)}

    def empty_diagonal(order: list[Line]) -> bool:
        return not any(re.search("[01½]", line.texts[place]) for place, line in enumerate(order))

    by_heading = [keyed[heading] for heading in headings if heading in keyed]
    order = by_heading if len(by_heading) == len(lines) and empty_diagonal(by_heading) else lines
    # A forfeit has a winner, or at least is rare. Otherwise a dash is a game to come.
    marks = "".join(text for line in lines for text, other in zip(line.texts, order, strict=True) if other is not line)
    unplayed = marks.count("-") > 2 and "+" not in marks
    for line in lines:
        for text, opponent in zip(line.texts, order, strict=True):
            if (opponent is line and not re.search("[01½]", text)) or (unplayed and not text.strip("-")):
                continue
            for mark in re.sub(r"[.*,/]", "", text):
                if mark not in _MARKS or opponent is line:
                    raise InputError(
                        f"{line.place}: {quoted(text)} is not a result against {opponent.entrant.player.name}. "
                        "Write 1, ½, 0, + or -."
                    )
                draft.pairings.append(
                    cards.pairing(Cell(_MARKS[mark]), line.entrant, opponent.entrant, None, line.place)
                )
