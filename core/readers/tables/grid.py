"""A round robin's crosstable, with a column for each opponent."""

import re

from ...errors import InputError
from ...tournament import Format
from ...words import quoted
from .. import cards
from ..cards import Cell
from ..draft import Draft
from .lines import Line, all_texts

_MARKS = cards.MARKS | {"w": cards.WIN, "d": cards.DRAW, "l": cards.LOSS}
_ONLY_MARKS = re.compile(r"[10½x=+*wdl.\W]+")
_FILLER = re.compile(r"[.*,/]")
_SHARE_OF_MARKS = 0.8  # A grid with a few mistyped cells is still one, so that the refusal can name them.
_DOUBLE_FORFEIT_DASHES = 2  # One in each player's row.


def is_grid(lines: list[Line]) -> bool:
    """The cells hold results without opponents' numbers, and there is a column for each opponent."""
    if len(lines) <= 1:
        return False
    texts = all_texts(lines)
    marks = [text for text in texts if _ONLY_MARKS.fullmatch(text)]
    mostly_marks = len(marks) >= _SHARE_OF_MARKS * len(texts)
    first_card = lines[0].texts
    opponents = len(lines) - 1
    names_opponents = any(re.search(r"[2-9]", text) for text in first_card)
    return mostly_marks and len(first_card) >= opponents and not names_opponents


def read_grid(lines: list[Line], draft: Draft, headings: list[str]) -> None:
    draft.format = Format.ROUND_ROBIN
    if len(lines) != len(headings):
        raise InputError(
            f"{draft.source} is a grid with {len(lines)} rows but {len(headings)} columns. It may be cut off: "
            "copy the whole table."
        )
    opponents = _column_order(lines, headings)
    dashes_are_to_come = _dashes_are_games_to_come(lines, opponents)
    for line in lines:
        for text, opponent in zip(line.texts, opponents, strict=True):
            if opponent is line and not _has_score(text):
                continue
            if dashes_are_to_come and not text.strip("-"):
                continue
            _add_games(draft, line, opponent, text)


def _column_order(lines: list[Line], headings: list[str]) -> list[Line]:
    """Each column's player: the one that its heading names, if that leaves nobody a score against themselves."""
    named = {}
    for line in lines:
        named[line.entrant.number] = line
        named[line.entrant.player.name] = line
    if not all(heading in named for heading in headings):
        return lines
    by_heading = [named[heading] for heading in headings]
    diagonal = [line.texts[column] for column, line in enumerate(by_heading)]
    return lines if any(map(_has_score, diagonal)) else by_heading


def _has_score(text: str) -> bool:
    return re.search("[01½]", text) is not None


def _dashes_are_games_to_come(lines: list[Line], opponents: list[Line]) -> bool:
    """A forfeit has a winner, or at least is rare."""
    marks = ""
    for line in lines:
        for text, opponent in zip(line.texts, opponents, strict=True):
            if opponent is not line:
                marks += text
    return marks.count("-") > _DOUBLE_FORFEIT_DASHES and "+" not in marks


def _add_games(draft: Draft, line: Line, opponent: Line, text: str) -> None:
    """A cell has one mark for each game between the two."""
    for mark in _FILLER.sub("", text):
        if mark not in _MARKS or opponent is line:
            raise InputError(
                f"{line.place}: {quoted(text)} is not a result against {opponent.entrant.player.name}. "
                "Write 1, ½, 0, + or -."
            )
        game = cards.pairing(Cell(_MARKS[mark]), line.entrant, opponent.entrant, round=None, place=line.place)
        draft.pairings.append(game)
