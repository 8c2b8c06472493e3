"""Shows text as text. A name may hold Markdown or HTML, so every sentence that can hold one comes through here."""

import re
from collections.abc import Iterable
from html import escape

import streamlit as st

from core.words import counted

_OPEN_NOTICES = 5
_JOINER = "\u2060"  # Invisible. Streamlit makes links, emoji and arrows even of escaped text, but not across this.


def title(name: str, subtitle: str = "") -> None:
    st.html(f'<h1 class="title">{escape(name)}</h1><p class="aside">{escape(subtitle)}</p>')


def lead(sentence: str) -> None:
    st.html(f'<p class="lead">{escape(sentence)}</p>')


def say(sentence: str) -> None:
    st.html(f'<p class="say">{escape(sentence)}</p>')


def aside(sentence: str) -> None:
    st.html(f'<p class="aside">{escape(sentence)}</p>')


def notices(lines: Iterable[str], routine: Iterable[str] = ()) -> None:
    """Past the first few they fold away, as the routine ones always do."""
    items = [f"<li>{escape(line)}</li>" for line in lines]
    shown = _OPEN_NOTICES if len(items) > _OPEN_NOTICES + 1 else len(items)
    items += [f"<li>{escape(line)}</li>" for line in routine]
    more = counted(len(items) - shown, "more note")
    rest = f"<details><summary>{more}</summary><ul>{''.join(items[shown:])}</ul></details>"
    if items:
        st.html(f'<div class="notices"><ul>{"".join(items[:shown])}</ul>{rest if items[shown:] else ""}</div>')


def error(message: str) -> None:
    st.error(markdown(message))


def warning(message: str) -> None:
    st.warning(markdown(message))


def markdown(text: str) -> str:
    """For the places that read Markdown."""
    text = re.sub(r"(?<=[:@])(?=\S)|(?<=www)(?=\.)|(?<=[-<>~])(?=[-=>])", _JOINER, " ".join(text.split()), flags=re.I)
    return re.sub(r"([\\`*_{}\[\]<>#|~$&!]|^[-+]|(?<=\d)[.)](?= ))", r"\\\1", text)


def plotly(text: str) -> str:
    """For titles, ticks, legends and hover text, which read some HTML and `%{…}`."""
    return escape(text, quote=False).replace("%{", "&#37;{").replace("$", "&#36;")
