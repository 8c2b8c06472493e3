"""Tables as plain HTML: they fit a phone, suit a screen reader, and cost next to nothing to send."""

from collections.abc import Collection, Iterable, Sequence
from html import escape
from typing import Any, NamedTuple, TypeVar

import streamlit as st

from core.tournament import Tournament

Row = TypeVar("Row")
SHORT_LIST = 16


class Cell(NamedTuple):
    text: str
    note: str = ""
    shade: float = 0.0  # From 0 to 1.
    dot: str = ""  # A player's colour.
    strong: bool = False


def markup(
    caption: str,
    header: Sequence[str],
    rows: Iterable[Sequence[object]],
    names: Collection[int] = (0,),
    wide: Collection[int] = (),
    dense: bool = False,
    scrolls: bool = False,
) -> str:
    """`names` are the columns of text, and `wide` those that a phone leaves out."""
    classes = [" ".join(["name"] * (i in names) + ["wide"] * (i in wide)) for i in range(len(header))]
    head = "".join(
        f'<th scope="col" class="{c}">{escape(title)}</th>' for title, c in zip(header, classes, strict=True)
    )
    first = min(names, default=0)
    body = "".join(
        f"<tr>{''.join(_cell(cell, classes[i], i == first) for i, cell in enumerate(row))}</tr>" for row in rows
    )
    table = (
        f'<table class="kibitz{" dense" * dense}"><caption>{escape(caption)}</caption>'
        f"<thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>"
    )
    region = f'<div class="scrolls" tabindex="0" role="region" aria-label="{escape(caption)}">'
    return f"{region}{table}</div>" if scrolls else table


def show(
    caption: str, header: Sequence[str], rows: Iterable[Sequence[object]], names: Collection[int] = (0,), **options: Any
) -> None:
    st.html(markup(caption, header, rows, names, **options))


def _cell(value: object, classes: str, heads_row: bool) -> str:
    cell = value if isinstance(value, Cell) else Cell("–" if value is None else str(value))
    attributes = f' class="{classes}{" strong" * cell.strong}"' if classes or cell.strong else ""
    if cell.shade > 0.004:
        attributes += f' style="background:rgba(47,158,131,{0.7 * min(cell.shade, 1) ** 0.7:.2f})"'
    dot = f'<span class="dot" style="background:{cell.dot}"></span>' if cell.dot else ""
    content = dot + escape(cell.text) + (f" <small>{escape(cell.note)}</small>" if cell.note else "")
    return f'<th scope="row"{attributes}>{content}</th>' if heads_row else f"<td{attributes}>{content}</td>"


def number(value: float | None, style: str = "") -> str:
    return "–" if value is None or value != value else format(value, style).replace("-", "−")


def first(rows: Sequence[Row], key: str) -> Sequence[Row]:
    """The top of a long table, until the switch that `more` shows is on."""
    return rows if st.session_state.get(f"all {key}") else rows[:SHORT_LIST]


def more(rows: Sequence[object], key: str) -> None:
    if len(rows) > SHORT_LIST:
        st.toggle(f"Show all {len(rows):,}", key=f"all {key}")


def player(tournament: Tournament, seat: int) -> Cell:
    return Cell(tournament.players[seat].name, str(tournament.players[seat].rating or "unrated"))
