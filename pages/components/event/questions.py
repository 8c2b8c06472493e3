"""What the loader asks when a file is ambiguous."""

from collections.abc import Callable, Sequence

import streamlit as st

from ..kit import tables, widgets

Columns = tuple[tuple[str, int], ...]  # Each role, and the column that has it.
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
_NEEDED_ROLES = {"name", "name2", "result"}
_LABEL_CHARACTERS = 30  # Enough to know a column by, in a narrow box.


def which_event(choices: Sequence[str], answer: Callable[[str | None], object]) -> None:
    st.info(f"There are {len(choices)} events or sections here. Choose one.")
    st.selectbox("Event or section", choices, index=None, **widgets.bound("which event", None, answer))


def which_columns(rows: list[list[str]], chosen: dict[str, int | None], answer: Callable[[Columns], None]) -> None:
    """`chosen` keeps the visitor's answers, by role, until they are complete."""
    labels = [f"{number}: {cell[:_LABEL_CHARACTERS]}" for number, cell in enumerate(rows[0], start=1)]
    columns = range(len(labels))
    with st.container(border=True):
        st.write("If this is a table of games, say which column is which.")
        header = [str(column + 1) for column in columns]
        tables.show("The file's first rows", header, rows, names=columns, scrolls=True)
        with st.container(horizontal=True):
            for role, question in _ROLES.items():
                binding = widgets.entry(chosen, role, None, key=f"column {role}")
                st.selectbox(question, columns, index=None, format_func=labels.__getitem__, width=160, **binding)

        answers = {role: column for role, column in chosen.items() if column is not None}
        is_complete = answers.keys() >= _NEEDED_ROLES
        all_differ = len(set(answers.values())) == len(answers)
        st.button(
            "Read with these columns",
            type="primary",
            disabled=not (is_complete and all_differ),
            on_click=answer,
            args=(tuple(answers.items()),),
        )
