"""The Share panel: links, show notes, an image, a report and an embed."""

from html import escape

import streamlit as st

from core.arrays import Floats
from core.errors import InputError
from core.odds import Odds
from core.odds.scenario import Scenario
from core.pgn import Game
from core.sharing import links
from core.story import sentences
from core.story.notes import talking_points

from ..event import address
from ..kit import downloads, text
from . import saved_page, share_image


def panel(scenario: Scenario, odds: Odds, before: Floats | None) -> None:
    box = st.expander("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    tournament, query = scenario.supposed, st.session_state["address"]
    stage = sentences.stage(tournament) + (", with what-ifs" if scenario.what_ifs else "")
    notes = talking_points(tournament, odds, before)
    with box:
        if "following" in st.session_state:
            _copyable("This event, kept up to date:", address.link(**query))
        snapshot = {}
        try:
            snapshot = {"t": links.pack(scenario)}
            _copyable("A snapshot of what you see now, with your settings and what-ifs:", address.link(**snapshot))
        except InputError as error:
            text.warning(str(error))
        st.page_link(
            "pages/publish.py",
            label="Publish under a short name, for the host",
            icon=":material/campaign:",
            query_params=query,
        )
        _copyable(
            "Show notes:", "\n".join([f"{tournament.name}. {stage}.", *(f"- {note}" for note in notes)]), wrap=True
        )
        with st.container(horizontal=True):
            downloads.button(
                "Image",
                lambda: share_image.png(tournament, odds, stage),
                "odds.png",
                "image/png",
                icon=":material/image:",
            )
            downloads.button(
                "Web page",
                lambda: saved_page.html(scenario, stage, notes),
                "odds.html",
                "text/html",
                icon=":material/article:",
            )
        if query := query or snapshot:
            source = escape(address.link("embed", **query, embed="true"))
            _copyable(
                "To embed the table in your own site:",
                f'<iframe src="{source}" title="Tournament odds" width="100%" height="620" style="border:0"></iframe>',
            )


def _copyable(label: str, content: str, wrap: bool = False) -> None:
    text.aside(label)
    st.code(content, language=None, wrap_lines=wrap)


def game_panel(game: Game) -> None:
    box = st.expander("Share this game", icon=":material/share:", key="share game", on_change="rerun")
    if box.open:
        with box:
            try:
                _copyable(
                    "This link holds the moves and the evaluations:", address.link("review", g=links.pack_game(game))
                )
            except InputError as error:
                text.warning(str(error))
