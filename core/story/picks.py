"""What is shown of the listeners' picks, and the shout-outs that the notes give."""

import datetime
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from ..words import counted, listed, ordinal, spoken_percent

_UPSET_CHANCE = 1 / 3  # A likelier result is no feat to have picked.
_MOST_LEADERS = 3  # Named in one sentence.


class Option(NamedTuple):
    value: str
    label: str
    chance: float
    pays: float
    crowd: int  # How many picked it. Nobody is counted before the lock.
    is_right: bool


class Board(NamedTuple):
    """One thing to pick: a game's result with White's win first, or the event's winner."""

    key: str
    session: str
    options: tuple[Option, ...]
    is_open: bool
    starts: datetime.datetime | None = None
    has_colours: bool = False
    is_void: bool = False
    crowd: int = 0


class Row(NamedTuple):
    place: int
    name: str
    points: float
    right: int
    scored: int
    is_host: bool
    is_hidden: bool


class Table(NamedTuple):
    heading: str
    rows: tuple[Row, ...]  # The first few, and the hosts'.
    entries: int  # With a scored pick.
    ahead: int  # Of Kibitz.
    leaders: int


@dataclass(frozen=True)
class Upset:
    MOST_NAMED: ClassVar[int] = 3

    winner: str
    loser: str
    is_draw: bool
    chance: float
    callers: int
    names: tuple[str, ...]  # Of the callers, if they are few and none is hidden.


@dataclass(frozen=True)
class PicksView:
    contest: int
    open: tuple[Board, ...]
    locked: tuple[Board, ...]  # From the latest scored round on.
    title: Board | None
    round: Table | None
    event: Table | None
    upset: Upset | None  # Of the latest scored round.
    is_round_over: bool
    is_over: bool

    @property
    def is_open(self) -> bool:
        return bool(self.open) or bool(self.title and self.title.is_open)

    @property
    def has_two_tables(self) -> bool:
        """Whether the round's table says anything that the event's does not."""
        if not self.round or not self.event:
            return False
        return not set(self.round.rows) <= set(self.event.rows)

    @property
    def beating_kibitz(self) -> str:
        table = self.event
        if not table:
            return ""
        if not table.ahead:
            return "Nobody beat Kibitz." if self.is_over else "Nobody is beating Kibitz."
        verb = "beat" if self.is_over else "is beating" if table.ahead == 1 else "are beating"
        return f"{table.ahead:,} of {counted(table.entries, 'entry', 'entries')} {verb} Kibitz."

    @property
    def shout_outs(self) -> list[str]:
        return list(self._shout_outs()) if self.event else []

    def _shout_outs(self) -> Iterator[str]:
        if self.round and self.has_two_tables and (best := _leaders(self.round)):
            so_far = "" if self.is_round_over else " so far"
            yield f"The best picks of {in_a_sentence(self.round.heading)}{so_far}: {best}."
        if self.upset and self.upset.chance < _UPSET_CHANCE:
            yield _called(self.upset)
        if self.event and (best := _leaders(self.event)):
            yield f"Top of the {'final ' if self.is_over else ''}picks table: {best}."
        hosts = [row for row in self.event.rows if row.is_host and not row.is_hidden] if self.event else []
        if hosts:
            places = (f"{_spoken(row.name)} is {ordinal(row.place)} on {signed(row.points)}" for row in hosts)
            yield f"Of the hosts, {listed(places)}."
        yield self.beating_kibitz


def signed(points: float) -> str:
    """`+23.3`, `−10`, `0`."""
    size = f"{abs(points):,.1f}".removesuffix(".0")
    return size if size == "0" else f"{'+' if points > 0 else '−'}{size}"


def in_a_sentence(heading: str) -> str:
    """A round's or a session's heading after a verb: `blitz round 3`, `the semi-finals, game 2`."""
    words = heading.lower()
    round = words.partition(",")[0]
    return words if "round" in round or "game" in round else f"the {words}"


def place_words(place: int, entries: int, points: float) -> str:
    return f"{ordinal(place)} of {entries:,} on {signed(points)}"


def _leaders(table: Table) -> str:
    """Who is first, and with what. It is empty where a sole leader's name is hidden."""
    first = [row for row in table.rows if row.place == 1]
    points = signed(first[0].points)
    if table.leaders > _MOST_LEADERS or any(row.is_hidden for row in first):
        return f"{table.leaders:,} entries, level on {points}" if table.leaders > 1 else ""
    return f"{_names(row.name for row in first)}, on {points}"


def _called(upset: Upset) -> str:
    who = _names(upset.names) or counted(upset.callers, "listener")
    what = f"{upset.winner} to draw with" if upset.is_draw else f"{upset.winner} to beat"
    return f"{who} picked {what} {upset.loser}, which Kibitz gave {spoken_percent(upset.chance)}."


def _names(names: Iterable[str]) -> str:
    spoken = list(map(_spoken, names))
    return listed(spoken) if spoken else ""


def _spoken(name: str) -> str:
    """A nickname in quotes, so that it cannot pass for our own words, nor turn them round if it runs right to left."""
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return f"“\u2068{name}\u2069”" if is_right_to_left else f"“{name}”"
