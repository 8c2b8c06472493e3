"""Files to download, built only when asked for."""

from collections.abc import Callable
from typing import Any

import streamlit as st

from core.spreadsheets import Table, to_csv, to_workbook
from core.tournament import Tournament, dumps


def button(label: str, content: Callable[[], str | bytes], name: str, mime: str | None = None, **look: Any) -> None:
    st.download_button(label, content, name, mime, on_click="ignore", **look)


def table(name: str, rows: Callable[[], Table]) -> None:
    with st.container(horizontal=True):
        button("CSV", lambda: to_csv(rows()), f"{name}.csv", icon=":material/download:", key=f"{name} csv")
        button("Workbook", lambda: to_workbook(rows()), f"{name}.xlsx", icon=":material/download:", key=f"{name} xlsx")


def tournament(event: Tournament, label: str, **look: Any) -> None:
    button(label, lambda: dumps(event), "tournament.kibitz.json", "application/json", **look)
