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

_FRESH_SECONDS = 5
_FIRST_FETCH_SECONDS = 8


@dataclass(frozen=True)
class Latest:
    scenario: Scenario
    status: str = ""
    trouble: str = ""
    version: int = 0  # In the store.
    files: tuple[Source, ...] = ()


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
    try:
        chosen = store().home()
    except InputError:
        chosen = None
    return chosen or ("home" if "home" in pinned.names(config.events()) else None)


@st.cache_resource(ttl=_FRESH_SECONDS, max_entries=100, show_spinner=False)
def _published(name: str) -> tuple[Content, int, str] | str:
    """The content, its version and its time; or why there is none, so that failures are shared too."""
    trouble = f"No event is published as {quoted(name)}. Check the link's spelling."
    try:
        for number, saved, _ in store().versions(name, most=1):
            return store().content(name, number), number, f"Updated {saved:%d %B, %H:%M} UTC"
    except InputError as error:
        trouble = str(error)
    link = pinned.names(config.events()).get(name)
    return (pinned.content(link), 0, "") if link else trouble


def forget() -> None:
    """After a write, so that this replica shows it at once."""
    _published.clear()
    home.clear()


def latest(source: str | Broadcast, wait: bool = False) -> Latest:
    """`source` is a published name or a broadcast. Raises `InputError` if there is nothing to show."""
    if isinstance(source, Broadcast):
        return _broadcast(source, wait)
    found = _published(event_name(source))
    if isinstance(found, str):
        raise InputError(found)
    content, version, status = found
    return (
        replace(_broadcast(content, wait), version=version)
        if isinstance(content, Broadcast)
        else Latest(content, status, version=version)
    )


def broadcast_behind(name: str) -> Broadcast | None:
    found = _published(event_name(name))
    return found[0] if isinstance(found[0], Broadcast) else None


def _broadcast(broadcast: Broadcast, wait: bool) -> Latest:
    followers = _followers(config.text("LICHESS_URL") or lichess.URL, config.text("LICHESS_TOKEN"))
    follower = followers.of(broadcast.reference, Options(rounds=broadcast.rounds))
    feed = follower.look()
    if wait and not feed.reading:
        feed = follower.look(_FIRST_FETCH_SECONDS)
    if not (feed.reading and feed.source):
        raise InputError(
            feed.trouble or "Lichess is still sending this broadcast. It will appear here when it has arrived."
        )
    age = int(time.time() - feed.fetched)
    status = f"From Lichess, {counted(age // 60, 'minute') if age > 90 else counted(age, 'second')} ago"
    tournament = feed.reading.tournament
    if broadcast.rules:
        tournament = edits.with_rules(tournament, broadcast.rules)
    return Latest(within_limits(Scenario(tournament, broadcast.settings)), status, feed.trouble, files=(feed.source,))
