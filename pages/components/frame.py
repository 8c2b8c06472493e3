"""What surrounds every page: navigation, the style sheet, and messages in place of tracebacks."""

from pathlib import Path

import streamlit as st

from core.errors import InputError

from . import visitor
from .event import address
from .kit import text

PAGES = {
    "odds": "Odds",
    "head_to_head": "Head to head",
    "track_record": "Track record",
    "expected_score": "Expected score",
    "ratings": "Ratings",
    "review": "Game review",
    "win_model": "Win model",
    "engines": "Engines",
    "count": "How many games?",
}
_UNLISTED = {"publish": "Publish", "embed": "Odds table"}
_FOLDER = Path(__file__).parent
STYLE = f"<style>{(_FOLDER / 'style.css').read_text(encoding='utf-8')}</style>"


def run() -> None:
    titles = PAGES | _UNLISTED
    pages = {stem: st.Page(_FOLDER.parent / f"{stem}.py", title=title, url_path=stem) for stem, title in titles.items()}
    home = st.Page(_FOLDER.parent / "odds.py", title=PAGES["odds"], url_path="home", default=True)
    page = st.navigation([home, *pages.values()], position="hidden")
    st.set_page_config(page_title=f"{page.title} · Kibitz", page_icon="♟️")
    st.html(STYLE)
    visitor.current().page = page.url_path or "odds"
    st.session_state["page"], query = page.url_path, address.sync()
    if page.url_path != "embed":
        with st.container(horizontal=True, gap=None, vertical_alignment="center", key="navigation"):
            st.html('<span class="brand">Kibitz</span>', width="content")
            for stem in PAGES:
                st.page_link(home if stem == "odds" != page.url_path else pages[stem], query_params=query)
    st.session_state["framed"] = True
    try:
        page.run()
    except InputError as error:
        text.error(str(error))


def begin() -> None:
    """Each page's first call. On a deep link after a restart, Streamlit runs the page without `app.py`."""
    if not st.session_state.pop("framed", False):
        run()
        st.stop()
