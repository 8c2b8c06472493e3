"""A visitor's event, where it comes from, and what they have chosen in the loader, the editor and as the host."""

from dataclasses import dataclass, field
from functools import cached_property

from core.errors import InputError
from core.odds.scenario import Scenario
from core.readers import Options
from core.readers.draft import TableKey
from core.readers.tables.excerpts import Excerpt
from core.sharing import links
from core.sharing.content import Broadcast, Content
from core.sources import Source
from core.tournament import Tournament

Followed = str | Broadcast  # A published event's name, or a Lichess broadcast.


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
class Event:
    scenario: Scenario
    notices: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()  # Kept, to be read again with other options.
    options: Options = field(default_factory=Options)
    merged_names: bool = False
    example: str | None = None
    tables: Tables = field(default_factory=Tables, compare=False)
    origin: object = field(default_factory=object, compare=False)  # Edits keep it, and another load has its own.

    @property
    def tournament(self) -> Tournament:
        return self.scenario.tournament

    @cached_property
    def code(self) -> str | None:
        """For the address, if it fits."""
        try:
            return links.pack(self.scenario)
        except InputError:
            return None


@dataclass
class FailedLoad:
    """Kept so that the visitor can answer what the reader asked, and have the same files read again."""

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


@dataclass
class EventChoices:
    loaded: Event | None = None
    default_example: str = "candidates-2026"  # The open page's, shown until an event is loaded.
    failed_load: FailedLoad | None = None
    following: Followed | None = None
    last_followed: Scenario | None = None  # As it came, without the visitor's what-ifs and settings.
    followed_version: int = 0  # Of `last_followed`, in the store.
    followed_before: Followed | None = None  # To return to, if `following` never opens.
    failure: Failure | None = None
    asked_view: dict[str, str] | None = None  # The address's what-ifs and round, until the followed event arrives.
    query: dict[str, str] | None = None  # The part of the address that names the event. None until the first run.
    editor: EditorChoices = field(default_factory=EditorChoices)


@dataclass
class OpenEvent:
    """What the visitor's event is to a host: a published event with their changes, or a new one."""

    name: str = ""  # A new event has none.
    after: int = 0  # The published version that the changes are made to.
    event: Event | None = None  # As last seen, to tell a change to it from another event.
    content: Content | None = None  # As last seen, so that only a change is saved.
    draft: str | None = None  # The key of the stored draft that holds the changes.
    is_on_the_desk: bool = False  # Whether the Publish page has opened it, with any stored draft.
    in_place_of: str = ""  # The published event that was open when this other one was loaded.


@dataclass(frozen=True)
class Question:
    """Asked before a version is replaced that the host may not have meant to replace."""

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
