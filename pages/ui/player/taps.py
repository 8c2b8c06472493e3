"""Opens the player whose name is tapped in a table, within the same visit."""

from pathlib import Path

import streamlit as st

from ..event import address
from ..kit import visitor

_JS = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")


def listen(player_page: st.Page, event_query: dict[str, str]) -> None:
    component = st.components.v2.component("taps", js=_JS)
    with st.container(key="taps"):  # Hidden, or a placeholder would push the page down while the script loads.
        name = component(data={"event": event_query}, key="name taps", on_tapped_change=lambda: None).get("tapped")
    if not isinstance(name, str):
        return
    visitor.workspace().player.name = name
    st.switch_page(player_page, query_params=address.write() | {"player": name})
