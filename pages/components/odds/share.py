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

from ..event import address, state
from ..kit import downloads, jobs, query, text
from . import saved_page, share_image


def panel(scenario: Scenario, odds: Odds, before: Floats | None) -> None:
    box = st.expander("Share", icon=":material/share:", key="share", on_change="rerun")
    if not box.open:
        return
    tournament = scenario.supposed
    stage = sentences.stage(scenario.actual)
    if scenario.what_ifs:
        stage += ", with what-ifs"
    notes = talking_points(tournament, odds, before, bool(scenario.what_ifs))
    event_query = address.event_query()

    def picture() -> bytes:
        return jobs.in_turn(lambda: share_image.png(tournament, odds, stage))

    def web_page() -> str:
        return saved_page.html(scenario, stage, notes)

    with box:
        if state.followed():
            _copyable("This event, kept up to date:", _link(event_query))
        snapshot_query = _snapshot(scenario)
        st.page_link(
            "pages/publish.py",
            label="Publish under a short name, for the host",
            icon=":material/campaign:",
            query_params=event_query,
        )
        bullets = "\n".join(f"- {note}" for note in notes)
        _copyable("Show notes:", f"{tournament.name}. {stage}.\n{bullets}", wrap=True)
        with st.container(horizontal=True):
            downloads.button("Image", picture, "odds.png", "image/png", icon=":material/image:")
            downloads.button("Web page", web_page, "odds.html", "text/html", icon=":material/article:")
        _embed(event_query or snapshot_query)


def _link(event_query: dict[str, str], page: str = "") -> str:
    """To the event, with the visitor's view of it."""
    return address.link(page, **event_query, **query.of_page("odds"))


def _snapshot(scenario: Scenario) -> dict[str, str]:
    """Shows the link and returns its query, which is empty for an event that does not fit."""
    try:
        snapshot_query = {"t": links.pack(scenario)}
    except InputError as error:
        text.warning(str(error))
        return {}
    _copyable("A snapshot of what you see now, with your settings and what-ifs:", _link(snapshot_query))
    return snapshot_query


def _embed(event_query: dict[str, str]) -> None:
    if not event_query:
        return
    source = escape(_link({**event_query, "embed": "true"}, "embed"))
    _copyable(
        "To embed the table in your own site:",
        f'<iframe src="{source}" title="Tournament odds" width="100%" height="620" style="border:0"></iframe>',
    )


def _copyable(label: str, content: str, wrap: bool = False) -> None:
    text.aside(label)
    st.code(content, language=None, wrap_lines=wrap)


def game_panel(game: Game) -> None:
    box = st.expander("Share this game", icon=":material/share:", key="share game", on_change="rerun")
    if not box.open:
        return
    with box:
        try:
            code = links.pack_game(game)
        except InputError as error:
            text.warning(str(error))
            return
        _copyable("This link holds the moves and the evaluations:", address.link("review", g=code))
