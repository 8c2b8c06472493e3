"""Where followed events come from. All visitors share each query."""

from dataclasses import dataclass, replace

import streamlit as st

from core.errors import InputError
from core.sharing import pinned
from core.sharing.content import Broadcast, Content
from core.sharing.store import event_name
from core.words import quoted

from .. import config
from . import broadcasts
from .choices import Followed
from .database import store
from .latest import Latest

_FRESH_SECONDS = 5  # However many listen, the database is asked about an event no more often than this.
_CACHED_EVENTS = 100  # Anyone can ask for any name, so the cache needs a bound.


@dataclass(frozen=True)
class _Published:
    content: Content
    version: int = 0  # A pinned event has none.
    status: str = ""


@dataclass(frozen=True)
class _Missing:
    """Returned and not raised, so that it is cached and shared too."""

    reason: str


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
        return broadcasts.latest(source, wait)
    found = _published(event_name(source))
    if isinstance(found, _Missing):
        raise InputError(found.reason)
    if isinstance(found.content, Broadcast):
        return replace(broadcasts.latest(found.content, wait, published=True), version=found.version)
    return Latest(found.content, found.status, version=found.version)


def broadcast_behind(source: Followed) -> Broadcast | None:
    if isinstance(source, Broadcast):
        return source
    found = _published(event_name(source))
    if isinstance(found, _Published) and isinstance(found.content, Broadcast):
        return found.content
    return None
