"""What the loader asks when a file is ambiguous."""

from collections.abc import Callable, Sequence

import streamlit as st

from ..kit import tables, widgets

_ROLES = {
    "name": "White, or the player",
    "name2": "Black, or the opponent",
    "result": "Result",
    "round": "Round",
    "rating": "First player's rating",
    "rating2": "Second player's rating",
    "colour": "First player's colour",
    "date": "Date",
}


def which_event(choices: Sequence[str], answer: Callable[[str | None], object]) -> None:
    st.info(f"There are {len(choices)} events or sections here. Choose one.")
    st.selectbox("Event or section", choices, index=None, **widgets.bound("which event", None, answer))


def which_columns(rows: list[list[str]], answer: Callable[[tuple[tuple[str, int], ...]], None]) -> None:
    labels = [f"{place + 1}: {cell[:30]}" for place, cell in enumerate(rows[0])]
    with st.container(border=True):
        st.write("If this is a table of games, say which column is which.")
        tables.show(
            "The file's first rows", [str(n + 1) for n in range(len(labels))], rows, range(len(labels)), scrolls=True
        )
        with st.container(horizontal=True):
            chosen = {
                role: st.selectbox(
                    label,
                    range(len(labels)),
                    index=None,
                    format_func=labels.__getitem__,
                    key=f"column {role}",
                    width=160,
                )
                for role, label in _ROLES.items()
            }
        columns = {role: place for role, place in chosen.items() if place is not None}
        ready = {"name", "name2", "result"} <= columns.keys() and len(set(columns.values())) == len(columns)
        st.button(
            "Read with these columns",
            type="primary",
            disabled=not ready,
            on_click=answer,
            args=(tuple(columns.items()),),
        )
