"""Ties widgets to values that are kept elsewhere, since Streamlit forgets a widget once it is off the page."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st
from streamlit.elements.lib.mutable_expander_container import ExpanderContainer
from streamlit.elements.lib.mutable_tab_container import TabContainer
from streamlit.runtime.scriptrunner import get_script_run_ctx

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
    message = visitor.current().errors.pop(place, None)
    if message:
        text.error(message)


def entered(key: str) -> Any:
    """What the widget with this key holds, for a form's callback."""
    return st.session_state[key]


def prefilled(key: str, value: object) -> str:
    """The key for a form's widget, which holds `value` whenever it comes onto the page."""
    if key not in st.session_state:
        st.session_state[key] = value
    _carry_over(key)
    return key


def _carry_over(key: str) -> None:
    """To Streamlit, one key on two pages is two widgets. The second shows its default unless it is given the value."""
    on_this_page = visitor.current().kit.widgets_on_page
    if key not in on_this_page:
        on_this_page.add(key)
        st.session_state[key] = st.session_state[key]


def _browser_holds(key: str) -> bool:
    """Whether the browser reported this widget when it asked for this run.

    Streamlit sends a value in one run only. A widget whose script is still downloading misses it, shows its default,
    and then reports that as the visitor's choice. No public call tells what the browser reported.
    """
    context = get_script_run_ctx()
    if context is None:
        return True
    state = context.session_state._state
    return state._get_widget_id(key) in state._new_widget_state.states


def bound(key: str, value: Value, on_change: Callable[[Value], object], place: str = "page") -> dict[str, Any]:
    """Arguments for a widget that shows `value`, which is kept elsewhere, and reports a change."""
    if key not in st.session_state or st.session_state[key] != value or not _browser_holds(key):
        st.session_state[key] = value
    _carry_over(key)

    def report_change() -> None:
        attempt(place, lambda: on_change(entered(key)))

    return {"key": key, "on_change": report_change}


def field(choices: object, name: str, key: str | None = None) -> dict[str, Any]:
    """Arguments for a widget that shows and sets one field of the visitor's choices."""
    key = key or f"{type(choices).__name__}.{name}"
    return bound(key, getattr(choices, name), lambda value: setattr(choices, name, value))


def entry(choices: dict[str, Value], name: str, default: Value, key: str) -> dict[str, Any]:
    """Arguments for a widget that shows and sets one entry of a dictionary among the visitor's choices."""
    return bound(key, choices.get(name, default), lambda value: choices.update({name: value}))


def select(
    label: str, options: Mapping[int, str], choices: object, name: str, default: int | None = None, **look: Any
) -> int:
    """A select box for a field whose options change, such as a round.

    While the field holds none of them the box shows `default`, or else the first.
    """
    chosen = getattr(choices, name)
    if chosen not in options:
        chosen = next(iter(options)) if default is None else default
    # The browser holds the chosen label, so other labels need another widget.
    key = f"{name} {hash(tuple(options.items()))}"
    binding = bound(key, chosen, lambda value: setattr(choices, name, value))
    shown: int = st.selectbox(label, list(options), format_func=options.__getitem__, **binding, **look)
    return shown


def expander(label: str, key: str) -> ExpanderContainer:
    """One that says whether it is `open`, and stays so when its label changes."""
    open_panels = visitor.current().kit.open_panels
    was_open = open_panels.get(key, False)
    box = st.expander(label, expanded=was_open, key=prefilled(key, was_open), on_change="rerun")
    open_panels[key] = bool(box.open)
    return box


def tabs(labels: Sequence[str], key: str) -> Sequence[TabContainer]:
    """Tabs that say which is `open`, and open there again when the visitor comes back."""
    open_tabs = visitor.current().kit.open_tabs
    if open_tabs.get(key) in labels:
        prefilled(key, open_tabs[key])
    containers = st.tabs(labels, key=key, on_change="rerun")
    open_tabs[key] = entered(key)
    return containers
