"""The visitor's tournament, which follows them from page to page."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import streamlit as st

from core import examples
from core.errors import InputError
from core.odds.scenario import Scenario
from core.readers import Options
from core.sharing import links
from core.sharing.content import Broadcast
from core.sources import Source
from core.tournament import Tournament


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


def example(name: str) -> Event:
    return Event(Scenario(examples.tournament(name)), example=name)


def event(default: str | None = None) -> Event:
    """Until the visitor loads or changes something, each page has its own example."""
    if default:
        st.session_state["default_example"] = default
    return st.session_state.get("event") or example(st.session_state["default_example"])


def loaded() -> Event | None:
    """The visitor's own event, if they have loaded, opened or changed one."""
    own: Event | None = st.session_state.get("event")
    return own


def keep(new: Event) -> None:
    """The visitor's own event, which follows no other."""
    st.session_state["event"] = new
    st.session_state.pop("following", None)


def change(**changes: Any) -> None:
    """Replaces fields of the scenario."""
    view(replace(event().scenario, **changes))


def view(scenario: Scenario) -> None:
    st.session_state["event"] = replace(event(), scenario=scenario)


def edit(tournament: Tournament, notices: tuple[str, ...] = ()) -> None:
    """The old notices go, as they describe the file and not the edited event."""
    if "following" in st.session_state:
        notices += ("This is now your own copy, which no longer follows the original.",)
    keep(replace(event(), scenario=event().scenario.of(tournament), notices=notices))


def edit_rules(tournament: Tournament, notices: tuple[str, ...] = ()) -> None:
    """A broadcast can be followed under other rules, or to another length."""
    if (
        isinstance(source := st.session_state.get("following"), Broadcast)
        and tournament.format is event().tournament.format
    ):
        st.session_state["following"] = replace(source, rules=tournament.rules, rounds=tournament.rounds)
    else:
        edit(tournament, notices)
