"""Where followed events come from. All visitors share each connection, query and fetch."""

import time
from dataclasses import dataclass, replace

import streamlit as st

from core.errors import InputError
from core.odds.scenario import Scenario
from core.readers import Options
from core.services import lichess
from core.sharing import pinned
from core.sharing.content import Broadcast, Content, within_limits
from core.sharing.following import Followers
from core.sharing.store import DEFAULT_URL, Store, event_name
from core.sources import Source
from core.tournament import edits
from core.words import counted, quoted

from .. import config
from .choices import Followed

_FRESH_SECONDS = 5  # However many listen, the database is asked about an event no more often than this.
_FIRST_FETCH_SECONDS = 8  # A longer blank page looks broken. The fetch goes on, and the page fills in later.
_CACHED_EVENTS = 100  # Anyone can ask for any name, so the cache needs a bound.
_MOST_SECONDS_SPELT = 90  # An older fetch has its age given in minutes.


@dataclass(frozen=True)
class Latest:
    scenario: Scenario
    status: str = ""
    trouble: str = ""
    version: int = 0  # In the store.
    files: tuple[Source, ...] = ()


@dataclass(frozen=True)
class _Published:
    content: Content
    version: int = 0  # A pinned event has none.
    status: str = ""


@dataclass(frozen=True)
class _Missing:
    """Returned and not raised, so that it is cached and shared too."""

    reason: str


def store() -> Store:
    return _store(config.text("DATABASE_URL") or DEFAULT_URL)


@st.cache_resource(max_entries=2, show_spinner=False)
def _store(url: str) -> Store:
    return Store(url)


@st.cache_resource(max_entries=2, show_spinner=False)
def _followers(url: str, token: str | None) -> Followers:
    return Followers(lichess.Client(url, token))


@st.cache_resource(ttl=_FRESH_SECONDS, max_entries=1, show_spinner=False)
def home() -> str | None:
    """The name of the event that the host shows on the home page, or has pinned as `home`."""
    try:
        chosen = store().home()
    except InputError:
        chosen = None
    if chosen:
        return chosen
    return "home" if "home" in pinned.names(config.events()) else None


@st.cache_resource(ttl=_FRESH_SECONDS, max_entries=_CACHED_EVENTS, show_spinner=False)
def _published(name: str) -> _Published | _Missing:
    """From the store, or else from the host's secrets."""
    reason = f"No event is published as {quoted(name)}. Check the link's spelling."
    try:
        versions = store().versions(name, most=1)
        if versions:
            newest = versions[0]
            status = f"Updated {newest.saved:%d %B, %H:%M} UTC"
            return _Published(store().content(name, newest.number), newest.number, status)
    except InputError as error:
        reason = str(error)
    link = pinned.names(config.events()).get(name)
    return _Published(pinned.content(link)) if link else _Missing(reason)


def forget() -> None:
    """After a write, so that this replica shows it at once."""
    _published.clear()
    home.clear()


def latest(source: Followed, wait: bool = False) -> Latest:
    """Raises `InputError` if there is nothing to show."""
    if isinstance(source, Broadcast):
        return _broadcast(source, wait)
    found = _published(event_name(source))
    if isinstance(found, _Missing):
        raise InputError(found.reason)
    if isinstance(found.content, Broadcast):
        return replace(_broadcast(found.content, wait), version=found.version)
    return Latest(found.content, found.status, version=found.version)


def broadcast_behind(source: Followed) -> Broadcast | None:
    if isinstance(source, Broadcast):
        return source
    found = _published(event_name(source))
    if isinstance(found, _Published) and isinstance(found.content, Broadcast):
        return found.content
    return None


def _broadcast(broadcast: Broadcast, wait: bool) -> Latest:
    followers = _followers(config.text("LICHESS_URL") or lichess.URL, config.text("LICHESS_TOKEN"))
    follower = followers.of(broadcast.reference, Options(rounds=broadcast.rounds))
    feed = follower.look()
    if wait and not feed.reading:
        feed = follower.look(_FIRST_FETCH_SECONDS)
    if not feed.reading or not feed.source:
        still_coming = "Lichess is still sending this broadcast. It will appear here when it has arrived."
        raise InputError(feed.trouble or still_coming)
    tournament = feed.reading.tournament
    if broadcast.rules:
        tournament = edits.with_rules(tournament, broadcast.rules)
    scenario = within_limits(Scenario(tournament, broadcast.settings))
    return Latest(scenario, f"From Lichess, {_age(feed.fetched)} ago", feed.trouble, files=(feed.source,))


def _age(fetched: float) -> str:
    seconds = int(time.time() - fetched)
    if seconds > _MOST_SECONDS_SPELT:
        return counted(seconds // 60, "minute")
    return counted(seconds, "second")
