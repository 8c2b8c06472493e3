"""A table as CSV and as a workbook, built only when asked for."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.spreadsheets import Table, to_csv, to_workbook
from core.tournament import Tournament, dumps


def table(name: str, rows: Callable[[], Table]) -> None:
    with st.container(horizontal=True):
        for label, suffix, write in (("CSV", "csv", to_csv), ("Workbook", "xlsx", to_workbook)):

            def content(write: Callable[[Table], bytes] = write) -> bytes:
                return write(rows())

            st.download_button(
                label,
                content,
                f"{name}.{suffix}",
                icon=":material/download:",
                key=f"{name} {suffix}",
                on_click="ignore",
            )


def tournament(event: Tournament, label: str, **look: Any) -> None:
    st.download_button(
        label, lambda: dumps(event), "tournament.kibitz.json", "application/json", on_click="ignore", **look
    )
