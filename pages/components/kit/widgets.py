"""Ties widgets to values that are kept elsewhere, since Streamlit forgets a widget once it is off the page."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.elements.lib.mutable_tab_container import TabContainer

from core.errors import InputError

from .. import visitor
from . import text

Value = TypeVar("Value")


def attempt(place: str, action: Callable[[], object]) -> None:
    """For callbacks, which cannot show an error themselves: `show_error(place)` does."""
    try:
        action()
    except InputError as error:
        visitor.current().errors[place] = str(error)


def show_error(place: str) -> None:
    if message := visitor.current().errors.pop(place, None):
        text.error(message)


def entered(key: str) -> Any:
    """What the widget with this key holds, for a form's callback."""
    return st.session_state[key]


def bound(key: str, value: Value, on_change: Callable[[Value], object], place: str = "page") -> dict[str, Any]:
    """Arguments for a widget that shows `value`, which is kept elsewhere, and reports a change."""
    if key not in st.session_state or st.session_state[key] != value:
        st.session_state[key] = value
    return {"key": key, "on_change": lambda: attempt(place, lambda: on_change(entered(key)))}


def field(choices: object, name: str, key: str | None = None) -> dict[str, Any]:
    """Arguments for a widget that shows and sets one field of the visitor's choices."""
    key = key or f"{type(choices).__name__}.{name}"
    return bound(key, getattr(choices, name), lambda value: setattr(choices, name, value))


def tabs(labels: Sequence[str], key: str) -> Sequence[TabContainer]:
    """Tabs that say which is `open`, and open there again when the visitor comes back."""
    open_tabs = visitor.current().open_tabs
    if key not in st.session_state and open_tabs.get(key) in labels:
        st.session_state[key] = open_tabs[key]
    containers = st.tabs(labels, key=key, on_change="rerun")
    open_tabs[key] = st.session_state[key]
    return containers
