"""An uploader and a box for pasting, which hand over what they are given."""

from collections.abc import Callable

import streamlit as st
from streamlit.typing import UploadedFile

from core import limits
from core.errors import InputError
from core.sources import Source, enforce_upload_limits

from . import internals, visitor, widgets
from .internals import DeltaGenerator

_MEGABYTE = 10**6


def clear(what: str) -> None:
    """Empties and closes the panel."""
    visitor.session().loads[what] += 1
    visitor.workspace().kit.refused_text.pop(what, None)


def _taken(file: UploadedFile) -> Source:
    internals.delete_upload(file.file_id)
    return Source(file.name, file.getvalue())


def panel(
    what: str,
    title: str,
    files_label: str,
    text_label: str,
    take: Callable[[tuple[Source, ...]], None],
    placeholder: str = "",
) -> DeltaGenerator:
    """Shows an upload panel. It closes at `clear`. An `InputError` from `take` is shown below it."""
    session = visitor.session()
    refused_text = visitor.workspace().kit.refused_text
    # A new key gives a new, empty widget.
    files_key = f"{what} files {session.uploads[what]}"
    text_key = f"{what} text {session.loads[what]}"
    panel_key = f"{what} panel {session.loads[what]}"
    form_key = f"{what} paste {session.loads[what]}"
    taken_texts: set[str] = set()  # A second tap before the page is drawn again reports the same text.

    def take_files() -> None:
        # A tap before the page is drawn again reports the same files, which have been taken and deleted.
        files = [file for file in widgets.entered(files_key) or () if isinstance(file, UploadedFile)]
        if files:
            session.uploads[what] += 1  # A refused file leaves the uploader too, or it would spoil the next try.
            sources = tuple(map(_taken, files))
            enforce_upload_limits(sources)
            take(sources)

    def take_text() -> None:
        pasted = widgets.entered(text_key)
        if not pasted.strip():
            raise InputError("The box is empty. Paste the text into it first.")
        if pasted not in taken_texts:
            refused_text[what] = pasted  # Until `take` accepts it and calls `clear`.
            take((Source.from_text(pasted),))
            taken_texts.add(pasted)

    box = st.expander(title, icon=":material/upload_file:", key=panel_key)
    box.file_uploader(
        files_label, accept_multiple_files=True, key=files_key, on_change=widgets.attempt, args=(what, take_files)
    )
    box.caption(f"Several files at once are fine. Zip a file that is over {limits.UPLOAD_BYTES // _MEGABYTE} MB.")
    with box.form(form_key, border=False):
        draft = refused_text.get(what, "")
        st.text_area(text_label, key=widgets.prefilled(text_key, draft), placeholder=placeholder)
        st.form_submit_button("Load the text", on_click=widgets.attempt, args=(what, take_text))
    widgets.show_error(what)
    return box
