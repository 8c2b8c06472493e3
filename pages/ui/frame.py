"""What surrounds every page: navigation, the style sheet, and messages in place of tracebacks."""

from pathlib import Path

import streamlit as st

from core.errors import InputError
from pages.backend import jobs, open_files
from pages.render import markup

from .event import address, host_draft, state
from .kit import internals, navigation, query, text, visitor, workspace
from .loader import no_event
from .player import taps
from .publish import sign_in

_UNLISTED = {"publish": "Publish", "embed": "Odds table"}
_APP_STYLE = Path(__file__).with_name("app.css").read_text(encoding="utf-8")
STYLE = markup.style(f"{markup.asset('views.css')}{_APP_STYLE}")


def run() -> None:
    internals.take_taps_in_order()
    internals.interrupt_only_when_drawing()
    open_files.raise_limit()
    jobs.cancel_with(internals.stop_if_unwanted)
    titles = navigation.PAGES | _UNLISTED
    pages = {stem: st.Page(navigation.script(stem), title=title, url_path=stem) for stem, title in titles.items()}
    home = st.Page(navigation.script("odds"), title=titles["odds"], url_path="home", default=True)
    page = st.navigation([home, *pages.values()], position="hidden")
    st.set_page_config(page_title=f"{page.title} · Kibitz", page_icon="♟️")
    st.html(STYLE)

    session = visitor.session()
    navigation.arrive(page.url_path)
    sign_in.restore()
    address.read()
    host = visitor.workspace().host
    host.signed_in = sign_in.signed_in()
    if host.signed_in:
        host_draft.autosave()
    event_query = address.write()
    workspace.keep()
    if page.url_path != "odds":  # The odds have two addresses. Their link is marked only if it leads to the open one.
        pages["odds"] = home

    def link(stem: str, label: str) -> None:
        st.page_link(pages[stem], label=label, query_params=event_query | query.of_page(stem))

    if page.url_path != "embed":
        with st.container(gap=None, key="navigation"):
            navigation.show(page.url_path or "odds", link)
            taps.listen(pages["player"], event_query)

    session.framed = True
    session.shown_errors.clear()
    try:
        page.run()
    except state.NoEvent:
        no_event.show()
    except InputError as error:
        text.error(str(error))
    finally:
        if not internals.is_cut_short():
            _finish(session)


def _finish(session: visitor.Session) -> None:
    session.drawn_event = session.drawing_event
    session.workspace.save()
    for place in session.shown_errors:
        session.errors.pop(place, None)


def begin() -> None:
    """Draws the frame if it is missing, as each page's first call.

    On a deep link after a restart, Streamlit runs the page without `app.py`.
    """
    session = visitor.session()
    if not session.framed:
        run()
        st.stop()
    session.framed = False
