"""The US Chess text crosstable: two lines for each player, and any number of sections."""

import re
from dataclasses import replace

from .. import limits
from ..errors import InputError
from ..tournament import Player
from ..words import quoted
from . import cards, values
from .draft import Draft

_RATINGS = re.compile(r"\b(O?[RQB]):\s*(unr\w*\.?|\d+(?: ?[P/]\s?\d+)?)?\s*(?:->\s*(\d+))?", re.I)


def is_uschess(text: str) -> bool:
    return re.search(r"^[ \t]*\w*[ \t]*\|[^|\n]{0,30}\bO?[RQB]:[^|\n]{0,40}\|", text, re.M | re.I) is not None


def read_uschess(text: str, source: str) -> list[Draft]:
    sections: list[tuple[str, list[list[tuple[str, list[str]]]]]] = []
    heading, headings = "", []
    for number, line in enumerate(text.split("\n"), 1):
        cells = [values.clean(cell) for cell in line.split("|")]
        if len(cells) < 4:
            if re.search(r"\w", line):
                headings.append(cells[0])
                heading = (
                    cells[0]
                    if not heading or (cells[0].lower().startswith("section ") and "date" not in line.lower())
                    else heading
                )
        elif cells[0].isdigit():
            if not sections or int(cells[0][:9]) == 1:
                sections.append((heading, []))
            heading = ""
            sections[-1][1].append([(f"{source}, line {number}", cells)])
        elif sections and _RATINGS.search(cells[1]):
            sections[-1][1][-1].append((f"{source}, line {number}", cells))
    dates = (values.date(found) for line in headings for found in re.findall(r"\d{4}-\d\d-\d\d", line))
    date = next(dates, None)
    return [replace(_section(name, rows, source), date=date) for name, rows in sections]


def _section(name: str, rows: list[list[tuple[str, list[str]]]], source: str) -> Draft:
    limits.enforce_field(len(rows), 0)
    draft, entrants = Draft(source, name), {}
    for (place, first), *rest in rows:
        if not rest:
            raise InputError(
                f"{place}: the line with this player's rating is missing. Copy the whole crosstable again."
            )
        ratings = _RATINGS.search(rest[0][1][1])
        assert ratings
        games = re.search(r"[P/]\s?(\d{1,3})", ratings[2] or "", re.I)
        before, after = (values.rating(re.split(r"[Pp/ ]", text or "")[0], place) for text in (ratings[2], ratings[3]))
        player = Player(first[1], before, earlier_games=int(games[1]) if games else None, official_rating=after)
        entrants[int(first[0][:9])] = entrant = draft.entrant(player, first[0])
        entrant.total = values.points(first[2])
    for (place, first), (_, second), *_ in rows:
        colours = [*second[3:], *[""] * len(first)]
        for round, (text, colour) in enumerate(zip(first[3:], colours, strict=False), 1):
            if not text.strip("*"):
                continue
            if not (cell := cards.us_chess(cards.normal(text))):
                raise InputError(
                    f"{place}: round {round} reads {quoted(text)}. Write a result such as W 12, D 4, L 7, H, B or U."
                )
            if cell.opponent and cell.opponent not in entrants:
                raise InputError(
                    f"{place}: round {round} is against number {cell.opponent}, who is not listed. "
                    "The table may be cut off: copy it again."
                )
            cell = cell._replace(colour=colour.lower() if colour.lower() in ("w", "b") else "")
            draft.pairings.append(
                cards.pairing(
                    cell, entrants[int(first[0][:9])], entrants.get(cell.opponent), round, f"{place}, round {round}"
                )
            )
    draft.rounds = max(
        (pairing.round or 0 for pairing in draft.pairings), default=None
    )  # It is published once the event is over.
    cards.mend_grid(draft)
    return draft
