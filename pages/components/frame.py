"""What surrounds every page: navigation, the style sheet, and messages in place of tracebacks."""

from pathlib import Path

import streamlit as st

from core.errors import InputError

from . import navigation, visitor
from .event import address, no_event, state
from .event.publishing import desk, sign_in
from .kit import query, text
from .player import taps

_UNLISTED = {"publish": "Publish", "embed": "Odds table"}
_FOLDER = Path(__file__).parent
_SHEETS = [(_FOLDER / name).read_text(encoding="utf-8") for name in ("views.css", "app.css")]
STYLE = f"<style>{''.join(_SHEETS)}</style>"


def run() -> None:
    titles = navigation.PAGES | _UNLISTED
    pages = {stem: st.Page(navigation.script(stem), title=title, url_path=stem) for stem, title in titles.items()}
    home = st.Page(navigation.script("odds"), title=titles["odds"], url_path="home", default=True)
    page = st.navigation([home, *pages.values()], position="hidden")
    st.set_page_config(page_title=f"{page.title} · Kibitz", page_icon="♟️")
    st.html(STYLE)

    visit = visitor.current()
    if visit.url_path != page.url_path:
        visit.kit.widgets_on_page.clear()
    visit.url_path = page.url_path
    sign_in.restore()
    address.read()
    visit.host.signed_in = sign_in.signed_in()
    if visit.host.signed_in:
        desk.keep_up()
    event_query = address.write()
    if page.url_path != "odds":  # The odds have two addresses. Their link is marked only if it leads to the open one.
        pages["odds"] = home

    def link(stem: str, label: str) -> None:
        st.page_link(pages[stem], label=label, query_params=event_query | query.of_page(stem))

    if page.url_path != "embed":
        with st.container(gap=None, key="navigation"):
            navigation.show(page.url_path or "odds", link)
            taps.listen(pages["player"], event_query)

    visit.framed = True
    try:
        page.run()
    except state.NoEvent:
        no_event.show()
    except InputError as error:
        text.error(str(error))
    visit.kit.drawn_event = visit.kit.drawing_event


def begin() -> None:
    """Each page's first call. On a deep link after a restart, Streamlit runs the page without `app.py`."""
    visit = visitor.current()
    if not visit.framed:
        run()
        st.stop()
    visit.framed = False
