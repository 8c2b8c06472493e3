"""An uploader and a box for pasting, which hand over what they are given."""

from collections.abc import Callable

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core import limits
from core.sources import Source

from . import widgets


def _turn(what: str) -> int:
    """Counts the loads. In a widget's key, it empties the widget after each one."""
    return int(st.session_state.get(f"{what} turn", 0))


def clear(what: str) -> None:
    st.session_state[f"{what} turn"] = _turn(what) + 1


def panel(
    what: str,
    title: str,
    files_label: str,
    text_label: str,
    take: Callable[[tuple[Source, ...]], None],
    placeholder: str = "",
) -> DeltaGenerator:
    """It closes at `clear`. An `InputError` from `take` is shown below it."""
    # A refused file leaves the uploader too, or it would spoil the next try. Refused text stays, to be corrected.
    files_key, text_key = f"{what} files {_turn(what + ' files')}", f"{what} text {_turn(what)}"

    def take_files() -> None:
        if files := st.session_state[files_key]:
            clear(what + " files")
            widgets.attempt(what, lambda: take(tuple(Source(file.name, file.getvalue()) for file in files)))

    def take_text() -> None:
        widgets.attempt(what, lambda: take((Source.from_text(st.session_state[text_key]),)))

    box = st.expander(title, icon=":material/upload_file:", key=f"{what} panel {_turn(what)}")
    box.file_uploader(files_label, accept_multiple_files=True, key=files_key, on_change=take_files)
    box.caption(f"Several files at once are fine. Zip a file that is over {limits.UPLOAD_BYTES // 10**6} MB.")
    with box.form(f"{what} paste", border=False):
        st.text_area(text_label, key=text_key, placeholder=placeholder)
        st.form_submit_button("Load the text", on_click=take_text)
    widgets.show_error(what)
    return box
