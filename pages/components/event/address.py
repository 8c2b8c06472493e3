"""Keeps the visitor's event and the page's address in step, and a followed event up to date."""

import re
from urllib.parse import urlencode

import streamlit as st

from core.errors import InputError
from core.odds.scenario import Scenario
from core.services import lichess
from core.sharing import links
from core.sharing.content import Broadcast

from .. import visitor
from ..kit import text, widgets
from . import following, state

_KEYS = ("t", "event", "broadcast")
_CHECK_SECONDS = 10


def sync() -> dict[str, str]:
    """Opens what the address names, if that is new. Returns the part of the address that names the event."""
    asked = {key: st.query_params[key] for key in _KEYS if key in st.query_params}
    if asked and asked != st.session_state.get("address"):
        widgets.attempt("address", lambda: _open(asked))
    elif "address" not in st.session_state:
        widgets.attempt("address", lambda: follow(home) if (home := following.home()) else None)
    if source := st.session_state.get("following"):
        _catch_up(source)
    query = st.session_state["address"] = _query()
    if query != asked:
        st.query_params.from_dict(
            {**{key: value for key, value in st.query_params.items() if key not in _KEYS}, **query}
        )
    return query


def follow(source: str | Broadcast) -> None:
    st.session_state["following"] = source
    st.session_state.pop("followed", None)


def _open(asked: dict[str, str]) -> None:
    if "event" in asked:
        follow(asked["event"])
    elif isinstance(
        content := links.unpack(asked["t"]) if "t" in asked else Broadcast(lichess.reference(asked["broadcast"])),
        Broadcast,
    ):
        follow(content)
    else:
        state.keep(state.Event(content))


def _catch_up(source: str | Broadcast) -> None:
    """A new version keeps the visitor's own what-ifs and settings."""
    seen: Scenario | None = st.session_state.get("followed")
    try:
        latest = following.latest(source, wait=seen is None)
    except InputError as error:
        if seen is None:
            visitor.current().errors["address"] = str(error)
        return
    if isinstance(source, str):
        st.session_state.setdefault("versions", {})[source.lower()] = latest.version
    if latest.scenario != seen:
        own = st.session_state["event"].scenario if seen else None
        scenario = latest.scenario if own is None or own == seen else own.of(latest.scenario.tournament)
        st.session_state.update(event=state.Event(scenario, sources=latest.files), followed=latest.scenario)


def _query() -> dict[str, str]:
    source, event = st.session_state.get("following"), st.session_state.get("event")
    if isinstance(source, str):
        return {"event": source}
    if source:
        return {"broadcast": source.reference} if source == Broadcast(source.reference) else {"t": links.pack(source)}
    return {"t": event.code} if event and event.code else {}


def status() -> None:
    """Why a link did not open, and how fresh a followed event is."""
    widgets.show_error("address")
    if "following" in st.session_state:
        _watch()


@st.fragment(run_every=_CHECK_SECONDS)
def _watch() -> None:
    if not (source := st.session_state.get("following")):
        return
    try:
        latest = following.latest(source)
    except InputError as error:
        if "followed" in st.session_state:
            text.warning(f"This is the last state that could be had. {error}")
        return
    if latest.scenario != st.session_state.get("followed"):
        st.rerun()
    if latest.trouble:
        text.warning(f"{latest.status}. {latest.trouble}")
    else:
        text.aside(f"{latest.status}{latest.status and '. '}This page updates by itself.")


def link(page: str = "", **query: str) -> str:
    """A whole address on this site."""
    here = re.sub(r"/~/\+(?=/|$)", "", st.context.url or "").rstrip("/")
    return f"{here.removesuffix('/' + st.session_state['page'])}/{page}?{urlencode(query)}"
