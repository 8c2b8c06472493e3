"""Keeps the visitor's event and the page's address in step, and a followed event up to date."""

import re
from urllib.parse import urlencode

import streamlit as st

from core.errors import InputError
from core.services import lichess
from core.sharing import links
from core.sharing.content import Broadcast

from .. import visitor
from ..kit import query, text, widgets
from . import following, state
from .choices import Event, Followed

_PARAMETERS = ("t", "event", "broadcast")
_CHECK_SECONDS = 10  # A result reaches listeners soon, and each check reads only what all visitors share.
_CLOUD_FRAME = re.compile(r"/~/\+(?=/|$)")  # Community Cloud serves the app in a frame at this path.


def sync() -> dict[str, str]:
    """Opens what the address names, if that is new. Returns the part of the address that names the event."""
    choices = visitor.current().event
    asked = _asked()
    is_first_run = choices.query is None
    if asked and asked != choices.query:
        widgets.attempt("address", lambda: _open(asked))
    elif not asked and query.went_back_or_forward() and state.is_an_example():
        state.forget()
    elif is_first_run:
        widgets.attempt("address", _follow_home)
    if choices.following:
        _catch_up(choices.following)

    choices.query = _naming_the_event()
    query.write({name: choices.query.get(name) for name in _PARAMETERS})
    return choices.query


def event_query() -> dict[str, str]:
    """The part of the address that names the event. It is empty for a page's own example, or if too long."""
    return visitor.current().event.query or {}


def _asked() -> dict[str, str]:
    news = {name: query.news(name) for name in _PARAMETERS}
    return {name: value for name, value in news.items() if value is not None}


def _open(asked: dict[str, str]) -> None:
    if "event" in asked:
        state.follow(asked["event"])
    elif "t" in asked:
        content = links.unpack(asked["t"])
        if isinstance(content, Broadcast):
            state.follow(content)
        else:
            state.keep(Event(content))
    else:
        state.follow(Broadcast(lichess.reference(asked["broadcast"])))


def _follow_home() -> None:
    home = following.home()
    if home:
        state.follow(home)


def _catch_up(source: Followed) -> None:
    """A new version keeps the visitor's own what-ifs and settings."""
    visit = visitor.current()
    previous = visit.event.last_followed
    try:
        latest = following.latest(source, wait=previous is None)
    except InputError as error:
        if previous is None:
            visit.errors["address"] = str(error)
        return
    if isinstance(source, str):
        visit.host.versions_seen[source.lower()] = latest.version
    if latest.scenario == previous:
        return

    scenario = latest.scenario
    if previous is not None and state.event().scenario != previous:
        scenario = state.event().scenario.of(latest.scenario.tournament)
    state.show(Event(scenario, sources=latest.files))
    visit.event.last_followed = latest.scenario


def _naming_the_event() -> dict[str, str]:
    source = state.followed()
    if isinstance(source, str):
        return {"event": source}
    if isinstance(source, Broadcast):
        is_unchanged = source == Broadcast(source.reference)
        return {"broadcast": source.reference} if is_unchanged else {"t": links.pack(source)}
    event = state.loaded()
    if event and event.code:
        return {"t": event.code}
    return {}


def status() -> None:
    """Why a link did not open, and how fresh a followed event is."""
    widgets.show_error("address")
    if state.followed():
        _watch()


@st.fragment(run_every=_CHECK_SECONDS)
def _watch() -> None:
    choices = visitor.current().event
    if not choices.following:
        return
    try:
        latest = following.latest(choices.following)
    except InputError as error:
        if choices.last_followed:
            text.warning(f"This is the last state that could be had. {error}")
        return
    if latest.scenario != choices.last_followed:
        st.rerun()
    if latest.trouble:
        text.warning(f"{latest.status}. {latest.trouble}")
    elif latest.status:
        text.aside(f"{latest.status}. This page updates by itself.")
    else:
        text.aside("This page updates by itself.")


def link(page: str = "", **parameters: str) -> str:
    """A whole address on this site."""
    here = _CLOUD_FRAME.sub("", st.context.url or "").rstrip("/")
    site = here.removesuffix(f"/{visitor.current().url_path}")
    return f"{site}/{page}?{urlencode(parameters)}"
