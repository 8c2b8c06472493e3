"""What an event's name says about its format, length and rules: one row for each event and era."""

import datetime
import re
from dataclasses import dataclass

from ...tournament import Format


@dataclass(frozen=True)
class KnownEvent:
    pattern: str  # Sought in the name, in lower case.
    format: Format | None  # None where the row holds in any format.
    qualifier: str = ""  # A word that the name must have as well.
    first_year: int = datetime.MINYEAR
    last_year: int = datetime.MAXYEAR
    players: int | None = None  # `cycles` holds only for a field of this size; `rules` for any.
    cycles: int = 1
    rounds: int = 0  # Of a match or a Swiss; 0 where editions differ.
    rules: str | None = None  # The name of a preset.
    armageddon: bool = False  # `rules` holds only if an armageddon follows every draw.

    def is_named_in(self, name: str) -> bool:
        name = name.lower()
        return self.qualifier in name and re.search(self.pattern, name) is not None


_TITLE_MATCH = r"world.?(chess.)?ch|\bwch\b|\bwcc\b"

# Where several rows give a length, or rules, the first one counts.
KNOWN_EVENTS = (
    KnownEvent("norway chess", None, first_year=2020, rules="norway", armageddon=True),
    KnownEvent("norway", Format.ROUND_ROBIN, players=6, cycles=2),
    KnownEvent("candidates", Format.ROUND_ROBIN, last_year=2021, players=8, cycles=2, rules="candidates-2018"),
    KnownEvent("candidates", Format.ROUND_ROBIN, first_year=2022, players=8, cycles=2, rules="candidates"),
    KnownEvent("tata steel", Format.ROUND_ROBIN, first_year=2018, rules="tata-steel"),
    KnownEvent("uzchess", Format.ROUND_ROBIN, rules="uzchess"),
    KnownEvent(_TITLE_MATCH, Format.MATCH, qualifier="women", rounds=12, rules="title-match"),
    KnownEvent(_TITLE_MATCH, Format.MATCH, last_year=2005, rules="title-match"),
    KnownEvent(_TITLE_MATCH, Format.MATCH, first_year=2006, last_year=2018, rounds=12, rules="title-match"),
    KnownEvent(_TITLE_MATCH, Format.MATCH, first_year=2019, rounds=14, rules="title-match"),
    KnownEvent("grand swiss", Format.SWISS, rounds=11, rules="grand-swiss"),
    KnownEvent("world cup", Format.KNOCKOUT, rules="world-cup"),
)


def known_events(name: str, format: Format, date: datetime.date | None = None) -> list[KnownEvent]:
    """The rows that fit, in the table's order. An event without a date is taken for the latest edition."""
    year = date.year if date else datetime.MAXYEAR
    return [
        event
        for event in KNOWN_EVENTS
        if event.format in (format, None) and event.first_year <= year <= event.last_year and event.is_named_in(name)
    ]
