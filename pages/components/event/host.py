"""What only the host may do. Every write goes through here, and checks the sign-in again."""

from dataclasses import replace

import streamlit as st

from core.errors import InputError
from core.sharing import password
from core.sharing.content import Broadcast, Content
from core.sharing.store import Conflict, Store, event_name
from core.story import sentences

from .. import config
from . import address, following, state


def signed_in() -> bool:
    return bool(config.text("HOST_PASSWORD") and st.session_state.get("host"))


def sign_in(given: str) -> None:
    password.check(given, config.text("HOST_PASSWORD"))
    st.session_state["host"] = True


def _store() -> Store:
    if not signed_in():
        raise InputError("Only the host can publish. Sign in first.")
    return following.store()


def content() -> Content:
    """What the host has loaded. Their what-ifs are their own."""
    scenario, source = replace(state.event().scenario, what_ifs=()), st.session_state.get("following")
    source = following.broadcast_behind(source) if isinstance(source, str) else source
    return replace(source, settings=scenario.settings) if source else scenario


def publish(text: str) -> None:
    name, event = event_name(text), content()
    _add_version(name, event, "Follows Lichess" if isinstance(event, Broadcast) else sentences.stage(event.actual))


def restore(name: str, number: int) -> None:
    _add_version(name, _store().content(name, number), f"Version {number}, restored")


def _add_version(name: str, event: Content, note: str) -> None:
    """On top of the version that this host last saw. After a conflict they have been told, and may try again."""
    seen = st.session_state.setdefault("versions", {})
    try:
        seen[name] = _store().publish(name, event, seen.get(name, 0), note)
    except Conflict:
        seen[name] = _store().versions(name, most=1)[0].number
        raise
    finally:
        following.forget()
    st.session_state["published as"] = name
    address.follow(name)


def set_home(name: str | None) -> None:
    _store().set_home(name)
    following.forget()
