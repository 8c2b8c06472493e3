"""Loads a tournament from uploads, pasted text or an example. A failure leaves the loaded one alone."""

import re
from dataclasses import replace

import streamlit as st

from core import examples
from core.errors import ChoiceNeeded
from core.publishing.content import Broadcast
from core.readers import Options
from core.sources import Source
from core.story import guesses
from core.tournament import Tournament
from core.tournament.doubts import AnswerNeeded
from pages.backend.events import following
from pages.backend.workspaces.event import FailedLoad, ShownEvent, Upload
from pages.backend.workspaces.kit import Work
from pages.render import markup

from ..editors import suggested_ratings
from ..event import address, state
from ..kit import downloads, text, uploads, visitor, widgets, workspace
from . import broadcast_picker, file_rows, loading, questions, reading, undo_load

RATINGS_HINT = "If this is a crosstable from Chess-Results, load its starting-rank page too, which has the ratings."
_WEB_ADDRESS = re.compile(rb"\s*(https?://|lichess\.org/)\S*\s*")
_ADDRESS_BYTES = 2000  # Ample for any address, so the rest of a large file is not searched.


def panel(with_reading: bool = True) -> None:
    """Shows the loader, and what the last load did. Without `with_reading`, the page shows that beside its answer."""
    with st.container():
        address.status()
    event = state.event()
    failure = visitor.workspace().event.failed_load
    # Above the form, which fills a phone's screen.
    with st.container():
        if failure:
            _explain(failure)
    with st.container(key="loader"):
        _mark_a_new_event(event.tournament)
        if state.shows_tools():
            _upload_panel(event)
    # In a container, so that the page below keeps its state when these come and go.
    with st.container():
        if failure and failure.tables.excerpts:
            file_rows.ask(failure.tables, lambda columns: _read(failure, reading.with_map(failure.options, columns)))
        _after_a_load(event)
    if with_reading:
        asked = guesses.questions(event.tournament)
        is_in_sight = visitor.session().page == "publish" and reading.decides_the_winner(asked, event.tournament)
        reading.show(asked, in_sight=int(is_in_sight))
        with st.container():
            suggested_ratings.offer(event.tournament)


def _mark_a_new_event(tournament: Tournament) -> None:
    """Marks the page when it draws another event.

    Streamlit leaves the last run's elements up until this one ends. Under the mark, app.css hides them.
    """
    session = visitor.session()
    session.drawing_event = hash((tournament.name, tournament.labels))
    is_new = session.drawn_event not in (None, session.drawing_event)
    st.html(markup.marker("new-event" if is_new else ""))


def _upload_panel(event: ShownEvent) -> None:
    shows_an_example = (state.loaded() is None or state.is_an_example()) and visitor.session().page != "publish"
    with uploads.panel(
        loading.PANEL,
        "This is an example. Load your own tournament" if shows_an_example else "Load your own tournament",
        "PGN, crosstable, FIDE report or spreadsheet",
        "Or paste it, a Lichess broadcast's address, or a list of players",
        _take,
        "Caruana, Fabiano 2795\nNakamura, Hikaru 2810\nGiri, Anish 2753",
    ):
        widgets.selectbox(
            "Or open an example",
            list(examples.TOURNAMENTS),
            format_func=examples.TOURNAMENTS.__getitem__,
            **widgets.bound("example", event.example if state.loaded() or shows_an_example else None, _open_example),
        )
        broadcast_picker.official(_follow)


def _after_a_load(event: ShownEvent) -> None:
    undo_load.conflicts()
    if "kept" in address.event_query():
        _offer_to_keep(event)
    failure = visitor.workspace().event.failed_load
    if event.upload and not (failure and isinstance(failure.error, ChoiceNeeded)):
        _offer_other_sections(event.upload)
    undo_load.offer()
    workspace.warn_if_lost(Work.SET_ASIDE)
    widgets.show_error("page")


def _offer_to_keep(event: ShownEvent) -> None:
    with st.container(gap=None, key="keep"):
        text.aside("This event is too large for a link, so it lasts only while this server runs.")
        with st.container(horizontal=True, vertical_alignment="center"):
            downloads.event(event.scenario.event, "Download", type="tertiary", icon=":material/download:")
            if visitor.session().page != "publish":
                st.page_link(
                    "pages/publish.py", label="Publish", icon=":material/campaign:", query_params=address.event_query()
                )


def _offer_other_sections(upload: Upload) -> None:
    def read_section(section: str) -> None:
        loading.load(upload.sources, replace(upload.options, event=section), upload.tables)

    if upload.loaded.sections:
        binding = widgets.bound(f"section {id(upload)}", upload.loaded.section, read_section)
        widgets.selectbox("Event or section", upload.loaded.sections, **binding)


def _open_example(name: str | None) -> None:
    if name:
        state.set_aside()
        state.keep(state.example(name))
        loading.close()


def _take(sources: tuple[Source, ...]) -> None:
    web_address = _web_address(sources[0])
    if web_address:
        broadcast_picker.paste(web_address, _follow)
    else:
        loading.load(sources, Options())


def _follow(broadcast: Broadcast) -> None:
    """Follows a broadcast. The broadcast that is followed already keeps its decisions."""
    source = state.followed()
    followed = following.broadcast_behind(source) if source else None
    if followed is None or followed.reference != broadcast.reference:
        state.set_aside()
        state.follow(broadcast)
    loading.close()


def _web_address(source: Source) -> str | None:
    content = source.content
    if isinstance(content, bytes) and _WEB_ADDRESS.fullmatch(content[:_ADDRESS_BYTES]):
        return content.decode(errors="replace")
    return None


def _explain(failure: FailedLoad) -> None:
    def read_event(event: str | None) -> None:
        loading.load(failure.sources, replace(failure.options, event=event), failure.tables)

    error = failure.error
    if isinstance(error, broadcast_picker.Pending):
        broadcast_picker.resume(error, _follow)
        return
    if isinstance(error, ChoiceNeeded):
        questions.which_event(error.choices, read_event)
        return
    if isinstance(error, AnswerNeeded):
        asked = error.doubt
        questions.buttons(
            asked, lambda answer: _read(failure, reading.with_answer(failure.options, asked.id, answer)), "page"
        )
    else:
        text.error(str(error))


def _read(failure: FailedLoad, options: Options) -> None:
    """Tries the files of a failed load again, with an answer."""
    if visitor.workspace().event.failed_load is not failure:
        return  # A second tap.
    upload = state.event().upload
    if upload and failure.sources == upload.sources:
        loading.read_again(failure.sources, options, failure.tables)
    else:
        loading.load(failure.sources, options, failure.tables)
