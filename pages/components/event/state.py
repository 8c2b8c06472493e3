"""The visitor's tournament, which follows them from page to page."""

from dataclasses import replace
from typing import Any

from core import examples
from core.odds.scenario import Scenario
from core.sharing.content import Broadcast
from core.tournament import Tournament

from .. import visitor
from ..odds.choices import Picks
from .choices import EditorChoices, Event, Followed


def example(name: str) -> Event:
    return Event(Scenario(examples.tournament(name)), example=name)


def event(default: str | None = None) -> Event:
    """Until the visitor loads or changes something, each page has its own example."""
    choices = visitor.current().event
    if default:
        choices.default_example = default
    return choices.loaded or example(choices.default_example)


def loaded() -> Event | None:
    """The visitor's own event, if they have loaded, opened or changed one."""
    return visitor.current().event.loaded


def is_an_example() -> bool:
    """Whether the visitor's event is a bundled one with no corrections, so that forgetting it loses no work."""
    own = loaded()
    return own is not None and own.example is not None and own.tournament == examples.tournament(own.example)


def forget() -> None:
    visitor.current().event.loaded = None


def followed() -> Followed | None:
    return visitor.current().event.following


def follow(source: Followed) -> None:
    """The event itself is fetched when the page next runs."""
    choices = visitor.current().event
    choices.following = source
    choices.last_followed = None


def show(new: Event) -> None:
    """With other players, the rounds and games that the visitor had picked are forgotten."""
    visit = visitor.current()
    if new.tournament.labels != event().tournament.labels:
        visit.odds.picks = Picks()
        visit.event.editor = EditorChoices()
    visit.event.loaded = new


def keep(new: Event) -> None:
    """The visitor's own event, which follows no other."""
    show(new)
    visitor.current().event.following = None


def change(**changes: Any) -> None:
    """Replaces fields of the scenario."""
    view(replace(event().scenario, **changes))


def view(scenario: Scenario) -> None:
    show(replace(event(), scenario=scenario))


def edit(tournament: Tournament, notices: tuple[str, ...] = ()) -> None:
    """The old notices go, as they describe the file and not the edited event."""
    if followed():
        notices += ("This is now your own copy, which no longer follows the original.",)
    before = event()
    keep(replace(before, scenario=before.scenario.of(tournament), notices=notices))


def edit_rules(tournament: Tournament, notices: tuple[str, ...] = ()) -> None:
    """A broadcast can be followed under other rules, or to another length."""
    source = followed()
    if isinstance(source, Broadcast) and Broadcast.can_carry(tournament, event().tournament):
        visitor.current().event.following = source.as_in(tournament, event().tournament)
    else:
        edit(tournament, notices)
