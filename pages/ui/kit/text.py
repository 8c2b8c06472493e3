"""Shows text as text. A name may hold Markdown or HTML, so every sentence that can hold one comes through here."""

import re
from collections.abc import Iterable
from contextlib import AbstractContextManager
from html import escape

import streamlit as st

from core.words import counted
from pages.backend import jobs
from pages.render import direction, markup

_OPEN_NOTICES = 5  # More would push the answer off a phone's screen.
_OPEN_CHARACTERS = 400  # So would more than these, which are some nine lines there.
_SHORT_NOTICE = 90  # Characters: two lines, which a cut would hardly shorten.
# Enough to mean something, up to a colon or a full stop that is neither in a quotation nor after an initial.
_OPENING = re.compile(r"(?:“[^”]*”|[^“]){10,}?(?=: |(?<=\w{3})\. [A-Z])")
_JOINER = "\u2060"  # Invisible. Streamlit makes links, emoji and arrows even of escaped text, but not across this.
_JOINTS = re.compile(
    r"""
      (?<=[:@])(?=\S)       # in an address or an :emoji:
    | (?<=www)(?=\.)        # in an address without its scheme
    | (?<=[-<>~])(?=[-=>])  # in an arrow, a dash or a sign such as <=
    """,
    re.IGNORECASE | re.VERBOSE,
)
_MARKS = re.compile(
    r"""
      [\\`*_{}\[\]<>\#|~$&!]  # anywhere
    | ^[-+]                   # a bullet
    | (?<=\d)[.)](?=[ ])      # a numbered item
    """,
    re.VERBOSE,
)


def title(name: str, subtitle: str = "") -> None:
    st.html(markup.masthead(name, subtitle))


def lead(sentence: str) -> None:
    _paragraph("lead", sentence)


def say(sentence: str) -> None:
    _paragraph("say", sentence)


def aside(sentence: str) -> None:
    _paragraph("aside", sentence)


def copyable(label: str, content: str, wrap: bool = False) -> None:
    """Shows text with a copy button, under its label."""
    aside(label)
    st.code(direction.in_text(content), language=None, wrap_lines=wrap)


def assumed(sentences: Iterable[str]) -> None:
    _paragraph("assumed", " ".join(sentences))


def _paragraph(kind: str, words: str) -> None:
    if words:
        st.html(markup.paragraph(kind, words))


def section(heading: str, content: str) -> None:
    """Markup under its heading, or nothing without any."""
    if content:
        st.header(heading, anchor=False)
        st.html(content)


def spinner(doing: str) -> AbstractContextManager[object]:
    """A spinner that says how long the queue of jobs is."""
    return st.spinner(jobs.status(doing))


def notices(lines: Iterable[str], routine: Iterable[str] = ()) -> None:
    """Shows a list of notices.

    Past the first few they fold away, as the routine ones always do. If they are long, each shows its gist.
    """
    shown = list(lines)
    folded = list(routine)
    if len(shown) > _OPEN_NOTICES + 1:  # Folding a single line would save no room.
        folded = shown[_OPEN_NOTICES:] + folded
        shown = shown[:_OPEN_NOTICES]
    if not shown and not folded:
        return
    gists = list(map(_gist, shown)) if sum(map(len, shown)) > _OPEN_CHARACTERS else shown
    cut = [line for line, gist in zip(shown, gists, strict=True) if line != gist]
    label = counted(len(folded), "more note")
    if cut:
        label = f"These in full, and {label}" if folded else "These in full"
    st.html(markup.notices(gists, label, cut + folded))


def bullets(lines: Iterable[str]) -> None:
    """A list in which every line matters, so none is folded away."""
    st.html(markup.notices(lines))


def _gist(notice: str) -> str:
    """The opening of a notice, before its list of cases or its second sentence."""
    opening = _OPENING.match(notice)
    return f"{opening[0]}…" if opening and len(notice) > _SHORT_NOTICE else notice


def error(message: str) -> None:
    st.error(markdown(message))


def warning(message: str) -> None:
    st.warning(markdown(message))


def markdown(text: str) -> str:
    """Escapes text for the places that read Markdown."""
    one_line = direction.in_text(" ".join(text.split()))
    unlinked = _JOINTS.sub(_JOINER, one_line)
    return _MARKS.sub(r"\\\g<0>", unlinked)


def plotly(text: str) -> str:
    """Escapes text for Plotly's titles, ticks, legends and hover text, which read some HTML and `%{…}`."""
    return escape(direction.in_text(text), quote=False).replace("%{", "&#37;{").replace("$", "&#36;")
