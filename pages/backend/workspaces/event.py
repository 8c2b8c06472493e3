"""A visitor's event, where it comes from, and what they have chosen in the loader, the editor and as the host."""

import datetime
import hashlib
from collections import Counter
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from core.errors import InputError
from core.odds.scenario import Scenario
from core.publishing import links, stored
from core.publishing.content import Broadcast, Content
from core.readers import Options
from core.readers.draft import TableKey
from core.readers.load import Loaded
from core.readers.tables.excerpts import Excerpt
from core.sources import Source
from core.tournament import Tournament
from core.tournament.applying import Conflict
from core.tournament.decisions import members_of
from core.tournament.fixtures import Fixture
from core.tournament.live_boards import LiveBoards
from core.tournament.start_times import StartTimes

from ..memory import file_sizes

Followed = str | Broadcast  # A published event's name, or a Lichess broadcast.
_GAME_BYTES = 300  # With its place in the lists that a tournament caches.
_PLAYER_BYTES = 1_000
_IDENTITY_BYTES = 16


@dataclass
class ColumnAnswers:
    """What the visitor has said of a table so far."""

    layout: str = ""
    first_row: int = -1  # None is chosen yet.
    columns: dict[str, int | None] = field(default_factory=dict)  # By heading.
    rounds: list[int] = field(default_factory=list)  # A crosstable's columns of results.


@dataclass
class Tables:
    """The tables that a load met."""

    excerpts: tuple[Excerpt, ...] = ()
    shown: int = 0
    answers: dict[TableKey, ColumnAnswers] = field(default_factory=dict)


@dataclass(frozen=True)
class Upload:
    """The files of the last load, kept to be read again with other options."""

    sources: tuple[Source, ...]
    options: Options
    loaded: Loaded
    tables: Tables


class SectionFiles(NamedTuple):
    """A host's load that holds several sections."""

    sources: tuple[Source, ...]
    options: Options


@dataclass(frozen=True, eq=False)
class ShownEvent:
    """An event with what came with it, from a visitor's files or from whatever it follows."""

    scenario: Scenario
    notices: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()  # The files that hold its games' moves, if any do.
    upload: Upload | None = None
    conflicts: tuple[Conflict, ...] = ()
    example: str | None = None
    origin: object = field(default_factory=object)  # Edits and later files keep it, and another event has its own.
    boards: LiveBoards = field(default_factory=dict)
    # Of a followed event:
    status: str = ""
    trouble: str = ""
    version: int = 0  # In the store.
    broadcast: Broadcast | None = None  # That it was read from.
    fetched: float = 0.0  # When a broadcast's games were, by the wall clock.
    next_round: datetime.datetime | None = None  # When it starts.
    starts: StartTimes = field(default_factory=StartTimes)

    @property
    def tournament(self) -> Tournament:
        return self.scenario.tournament

    @cached_property
    def seats(self) -> int:
        """A hash of who has which seat, for the key of a widget that knows a player by their seat."""
        reading = self.scenario.event.reading
        return hash((self.origin, *(player.name for player in (*reading.players, *members_of(reading)))))

    def key_of(self, *seats: int, members: bool = False) -> int:
        """A hash of who sits at these seats, in any order, for the key of a widget that must outlast a later file.

        A browser drops a tap on a widget that it is about to replace or move.
        """
        field = members_of(self.tournament) if members else self.tournament.players
        names = [field[seat].name for seat in seats]
        if self._namesakes.intersection(names):
            return hash((self.seats, frozenset(seats)))
        return hash((self.origin, frozenset(names)))

    def key_of_fixture(self, fixture: Fixture) -> str:
        return f"{fixture.round}-{self.key_of(*fixture.pair)}-{fixture.kind}-{fixture.number}"

    @cached_property
    def _namesakes(self) -> set[str]:
        names = Counter(player.name for player in (*self.tournament.players, *members_of(self.tournament)))
        return {name for name, count in names.items() if count > 1}

    @cached_property
    def code(self) -> str | None:
        """The link's code for the address, if it fits."""
        try:
            return links.pack(self.scenario)
        except InputError:
            return None

    @cached_property
    def identity(self) -> str:
        """A digest for the address, in place of a code that does not fit. Nobody can guess it who lacks the event."""
        return hashlib.blake2s(stored.dumps(self.scenario).encode(), digest_size=_IDENTITY_BYTES).hexdigest()

    @property
    def files(self) -> tuple[Source, ...]:
        return self.sources + (self.upload.sources if self.upload else ())

    def sizes(self) -> dict[int, int]:
        """The bytes of each part, by its `id`."""
        return scenario_sizes(self.scenario) | file_sizes(self.files)


def tournament_bytes(tournament: Tournament) -> int:
    games = len(tournament.games) * (1 + (tournament.squads.boards if tournament.squads else 0))
    return games * _GAME_BYTES + (len(tournament.players) + len(members_of(tournament))) * _PLAYER_BYTES


def scenario_sizes(scenario: Scenario) -> dict[int, int]:
    return {
        id(tournament): tournament_bytes(tournament) for tournament in (scenario.tournament, scenario.event.reading)
    }


@dataclass(frozen=True)
class Snapshot:
    """An event as the visitor had it, to go back to."""

    event: ShownEvent
    following: Followed | None = None
    last_followed: Scenario | None = None


@dataclass
class FailedLoad:
    """A load's error and files, to be read again once the visitor has answered what the reader asked."""

    error: InputError
    sources: tuple[Source, ...]  # Empty if there is nothing to ask.
    options: Options
    tables: Tables = field(default_factory=Tables)


@dataclass(frozen=True)
class Failure:
    """Why there is no event to show."""

    reason: str
    query: dict[str, str] | None = None  # A link that could not be read. It is empty for the home page's.


@dataclass
class EditorChoices:
    round: int | None = None
    game: int | None = None
    rating_list: str = ""
    corrects_ratings: bool = False  # The suggested ones.
    asked_for_white: set[str] = field(default_factory=set)  # By `key_of_fixture`, as is the next.
    board_order: list[str] = field(default_factory=list)  # Of the round on show.
    found_player: int | None = None
    match_round: int | None = None
    renamed_player: int | None = None
    renamed_team: int | None = None


@dataclass
class EventChoices:
    loaded: ShownEvent | None = None
    failed_load: FailedLoad | None = None
    following: Followed | None = None
    last_followed: Scenario | None = None  # As it came, without the visitor's what-ifs and settings.
    followed_version: int = 0  # Of `last_followed`, in the store.
    followed_before: Followed | None = None  # To return to, if `following` never opens.
    published_from: tuple[str, tuple[Source, ...]] = ("", ())  # The name that the host last published, and its files.
    section_files: SectionFiles | None = None
    published_sections: list[str] = field(default_factory=list)  # Their names, until the page has said so.
    failure: Failure | None = None
    asked_view: dict[str, str] | None = None  # The address's what-ifs and round, until the followed event arrives.
    query: dict[str, str] | None = None  # The part of the address that names the event. None until the first run.
    waiting_what_ifs: dict[int | None, Scenario] = field(default_factory=dict)  # By the round that the slider has left.
    lapsed: list[str] = field(default_factory=list)  # What became of what-ifs.
    history: list[Snapshot] = field(default_factory=list)  # Before each change that can be undone, the latest last.
    set_aside: list[Snapshot] = field(default_factory=list)  # Events that others replaced, the latest first.
    seen_conflicts: set[str] = field(default_factory=set)
    editor: EditorChoices = field(default_factory=EditorChoices)
    editor_is_open: bool = False
    wants_tools: bool = False  # Whether a listener has asked for the loader and the editor.
    reloaded_session: str = ""  # The last to ask for this workspace. A read goes on for it when its own has closed.

    def sizes(self) -> dict[int, int]:
        events = [snapshot.event for snapshot in (*self.history, *self.set_aside)]
        if self.loaded and not self.following:
            events.append(self.loaded)
        sizes = {part: size for event in events for part, size in event.sizes().items()}
        sizes |= file_sizes(self.section_files.sources if self.section_files else ())
        return sizes | file_sizes(self.published_from[1] + (self.failed_load.sources if self.failed_load else ()))


@dataclass
class OpenEvent:
    """What the visitor's event is to a host: a published event with their changes, or a new one."""

    name: str = ""  # A new event has none.
    after: int = 0  # The published version that the changes are made to.
    origin: object = None  # Of the visitor's event as last seen, to tell a change to it from another event.
    content: Content | None = None  # As last seen, so that only a change is saved.
    draft: str | None = None  # The key of the stored draft that holds the changes.
    is_being_edited: bool = False  # Whether the Publish page has opened it, with any stored draft.
    in_place_of: str = ""  # The published event that was open when this other one was loaded.


@dataclass(frozen=True)
class Question:
    """What the host is asked before a version is replaced, where they may not have meant to replace it."""

    sentence: str
    name: str
    after: int
    content: Content


@dataclass
class HostChoices:
    signed_in: bool = False  # As of this run, for what a page offers. A write asks `sign_in` itself.
    open_event: OpenEvent = field(default_factory=OpenEvent)
    own_drafts: set[str] = field(default_factory=set)  # The keys that this visit writes under.
    draft_trouble: str = ""
    question: Question | None = None
