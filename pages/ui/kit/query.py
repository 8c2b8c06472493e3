"""Keeps what defines a page's view in the address, so that it survives a reload and travels in a copied link.

The value itself lives in the visitor's choices. A page passes it through `keep` once a run, before its widget:

    choices = visitor.workspace().odds
    choices.games = query.keep("games", choices.games, default=3, parse=query.whole_number(1, 10))
    st.number_input("Games", 1, 10, **widgets.field(choices, "games"))

The browser sends its address with every tap, and that address may be several taps behind. So a value counts only when
this visit has not met it before, or when Back or Forward brought it. Otherwise the visitor's choice stands.

Give each parameter a name that no other page uses. `t`, `event` and `broadcast` name the event.
"""

from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

import streamlit as st

from core.errors import InputError

from . import internals, visitor

Value = TypeVar("Value")
Number = TypeVar("Number", int, float)


def keep(
    name: str, value: Value, default: Value, parse: Callable[[str], Value], spell: Callable[[Value], str] = str
) -> Value:
    """The value to use: the URL's if it has just come in, or else `value`. It is written back unless it is the default.

    `parse` raises `ValueError`, `KeyError` or `InputError` for text that it cannot use, and that text is ignored.
    `spell` is its inverse. It is never given the default, which may therefore be `None`.
    """
    if internals.went_back_or_forward():
        value = default
    text = incoming(name)
    if text is not None:
        value = _parsed(text, parse, fallback=value)

    publish(name, None if value == default else spell(value))
    return value


def publish(name: str, text: str | None) -> None:
    """Writes one parameter, which links to this page then carry too."""
    publish_all({name: text})


def publish_all(changes: Mapping[str, str | None]) -> None:
    write(changes)
    for name, text in changes.items():
        _remember_for_links(name, text)


def incoming(name: str) -> str | None:
    """The parameter's text, if a link, Back or Forward has just brought it. An echo of an earlier run is `None`."""
    text = st.query_params.get(name)
    if text is None:
        return None
    met = visitor.workspace().address.met
    is_echo = hash((name, text)) in met and not internals.went_back_or_forward()
    met.add(hash((name, text)))
    return None if is_echo else text


def accept_on_arrival(*names: str) -> bool:
    """Counts these parameters as incoming when the visitor arrives on the page, even if this visit has met them.

    Returns whether the visitor has just come to the page with any of these parameters.
    """
    marker = f"address {names}"
    if marker in visitor.session().widgets_on_page:
        return False
    visitor.session().widgets_on_page.add(marker)
    return accept(*names)


def accept(*names: str) -> bool:
    """Counts these parameters as incoming, even if this visit has met them. Returns whether the address has any."""
    brought = [name for name in names if name in st.query_params]
    visitor.workspace().address.met -= {hash((name, st.query_params[name])) for name in brought}
    return bool(brought)


def write(changes: Mapping[str, str | None]) -> None:
    """Sets parameters, and removes those that are `None`, as one step in the browser's history."""
    history = visitor.workspace().address
    before = st.query_params.to_dict()
    after = {name: text for name, text in {**before, **changes}.items() if text is not None}
    # After a late tap `before` may look right, while an earlier run's address is still on its way to the browser.
    overrules_earlier_run = any(history.written.get(name) != text for name, text in changes.items())
    history.met.update(hash((name, text)) for name, text in changes.items())
    history.written.update(changes)
    if (after != before or overrules_earlier_run) and not visitor.session().leaves_the_address:
        st.query_params.from_dict(after)


def of_page(page: str) -> dict[str, str]:
    """The URL parameters that a page last kept.

    A link to it carries this, so that arriving adds no extra step to the history.
    """
    return visitor.workspace().address.by_page.get(page, {})


def whole_number(least: int, most: int) -> Callable[[str], int]:
    return lambda text: _within(int(text), least, most)


def number(least: float, most: float) -> Callable[[str], float]:
    return lambda text: _within(float(text), least, most)


def one_of(options: Iterable[Value]) -> Callable[[str], Value]:
    """A parser for one of these options, each spelt as `str` spells it."""
    by_spelling = {str(option): option for option in options}
    return by_spelling.__getitem__


def _within(value: Number, least: Number, most: Number) -> Number:
    if not least <= value <= most:
        raise ValueError(f"{value} is not from {least} to {most}")
    return value


def _parsed(text: str, parse: Callable[[str], Value], fallback: Value) -> Value:
    try:
        return parse(text)
    except (ValueError, KeyError, InputError):
        return fallback


def _remember_for_links(name: str, text: str | None) -> None:
    kept = visitor.workspace().address.by_page.setdefault(visitor.session().page, {})
    if text is None:
        kept.pop(name, None)
    else:
        kept[name] = text
