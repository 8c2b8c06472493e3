"""A visitor's event, where it comes from, and what they have chosen in the loader, the editor and as the host."""

from dataclasses import dataclass, field
from functools import cached_property

from core.errors import InputError
from core.odds.scenario import Scenario
from core.readers import Options
from core.sharing import links
from core.sharing.content import Broadcast
from core.sources import Source
from core.tournament import Tournament

Followed = str | Broadcast  # A published event's name, or a Lichess broadcast.


@dataclass(frozen=True)
class Event:
    scenario: Scenario
    notices: tuple[str, ...] = ()
    sources: tuple[Source, ...] = ()  # Kept, to be read again with other options.
    options: Options = field(default_factory=Options)
    merged_names: bool = False
    example: str | None = None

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
    sources: tuple[Source, ...]
    options: Options
    columns: dict[str, int | None] = field(default_factory=dict)  # The answers so far, by the column's role.


@dataclass
class EditorChoices:
    round: int | None = None
    game: int | None = None
    rating_list: str = ""


@dataclass
class EventChoices:
    loaded: Event | None = None
    default_example: str = "candidates-2026"  # The open page's, shown until an event is loaded.
    failed_load: FailedLoad | None = None
    following: Followed | None = None
    last_followed: Scenario | None = None  # As it came, without the visitor's what-ifs and settings.
    query: dict[str, str] | None = None  # The part of the address that names the event. None until the first run.
    editor: EditorChoices = field(default_factory=EditorChoices)


@dataclass
class HostChoices:
    signed_in: bool = False
    event_name: str = ""
    versions_seen: dict[str, int] = field(default_factory=dict)  # By published name, to notice a second host's save.
