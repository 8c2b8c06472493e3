"""The app's name, one row of sections, and the pages of the open section."""

from collections.abc import Callable
from pathlib import Path

import streamlit as st

from pages.render import markup

from . import internals, visitor

# Each section opens on its first page. Four sections of four pages fit a phone.
SECTIONS = {
    "Event": {
        "odds": "Odds",
        "standings": "Standings",
        "recap": "Recap",
        "player": "Player",
    },
    "Elo": {
        "head_to_head": "Head to head",
        "expected_score": "Expected score",
        "ratings": "Ratings",
    },
    "Games": {
        "review": "Game review",
        "my_games": "My games",
        "engines": "Engines",
    },
    "Lab": {
        "track_record": "Track record",
        "win_model": "Win model",
        "count": "How many games?",
    },
}
PAGES = {stem: title for pages in SECTIONS.values() for stem, title in pages.items()}


def script(stem: str) -> Path:
    return Path(__file__).parents[2] / f"{stem}.py"


def switch(stem: str, parameters: dict[str, str]) -> None:
    """Takes the visitor to another page, with these parameters in its URL."""
    visitor.session().switched_to = stem, parameters
    st.switch_page(script(stem), query_params=parameters)


def has_switched_to(stem: str) -> bool:
    """Whether a `switch` has led to this page, and the visitor has not left it since."""
    switched_to = visitor.session().switched_to
    return switched_to is not None and switched_to[0] == stem


def arrive(url_path: str) -> None:
    """Notes which page is open.

    A second tap on a button that has led to a `switch` comes from the page that was left, and must not lead back there.
    """
    session = visitor.session()
    if session.switched_to and not has_switched_to(url_path):
        if internals.is_a_button_tap():
            switch(*session.switched_to)
        session.switched_to = None
    if session.url_path != url_path:
        session.widgets_on_page.clear()
    session.url_path = url_path


def show(open_stem: str, link: Callable[[str, str], None]) -> None:
    """Shows the navigation.

    `link` draws a link from a page's stem and a label. An unlisted page stands in the first section.
    """
    first_section = next(iter(SECTIONS))
    open_section = next((name for name, pages in SECTIONS.items() if open_stem in pages), first_section)
    with st.container(horizontal=True, gap=None, vertical_alignment="center", key="sections"):
        st.html(markup.brand(), width="content")
        for name, pages in SECTIONS.items():
            with st.container(width="content", key="open-section" if name == open_section else None):
                link(next(iter(pages)), name)
    with st.container(horizontal=True, gap=None, key="pages"):
        for stem, title in SECTIONS[open_section].items():
            with st.container(width="content", key="open-page" if stem == open_stem else None):
                link(stem, title)
