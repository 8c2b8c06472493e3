"""What is remembered of a visitor's corrections, so that none is lost unasked."""

from dataclasses import dataclass, field

from core.odds.scenario import Scenario
from core.sources import Source
from core.tournament import Tournament
from core.tournament.fixtures import Fixture

from .choices import Event, Followed


@dataclass(frozen=True)
class Snapshot:
    """An event as the visitor had it, to go back to."""

    event: Event
    following: Followed | None


@dataclass(frozen=True)
class LastChange:
    before: Snapshot
    after: Scenario  # It can be undone for as long as this is on show.


@dataclass
class Editing:
    is_open: bool = False
    files: tuple[Source, ...] | None = None  # The last that the visitor loaded.
    as_read: Tournament | None = None  # From those files, without corrections.
    last_change: LastChange | None = None
    set_aside: list[Snapshot] = field(default_factory=list)  # Corrected events that others replaced, the latest first.
    carried_into: Tournament | None = None  # What came of carrying corrections into a new file.
    forms_taken: int = 0  # Each form is known by it, so that a second tap cannot submit one twice.
    asked_for_white: set[Fixture] = field(default_factory=set)
    found_player: int | None = None
    match_round: int | None = None
    renamed_player: int | None = None
    renamed_team: int | None = None
