"""The one way in for a tournament: uploads, pasted text or an example. A failure leaves the loaded one alone."""

import re
from dataclasses import replace

import streamlit as st

from core import examples
from core.errors import ChoiceNeeded, ColumnsNeeded, InputError
from core.notices import Weight, weight_of
from core.odds.scenario import Scenario
from core.readers import Options, read_tournament
from core.services.lichess import reference
from core.sharing.content import Broadcast
from core.sources import Source
from core.tournament import Tournament

from .. import visitor
from ..kit import downloads, jobs, text, uploads, widgets
from . import address, questions, state
from .choices import Event, FailedLoad

RATINGS_HINT = "If this is a crosstable from Chess-Results, load its starting-rank page too, which has the ratings."
_WEB_ADDRESS = re.compile(rb"\s*(https?://|lichess\.org/)\S*\s*")
_ADDRESS_BYTES = 2000  # Ample for any address, so the rest of a large file is not searched.


def panel() -> None:
    """Shows the loader and how the last file was read."""
    with st.container():
        address.status()
    event = state.event()
    with uploads.panel(
        "tournament",
        "Load your own tournament",
        "PGN, crosstable, FIDE report or spreadsheet",
        "Or paste it, a Lichess broadcast's address, or names and ratings",
        _take,
        "Caruana, Fabiano 2795\nNakamura, Hikaru 2810\nGiri, Anish 2753",
    ):
        st.selectbox(
            "Or open an example",
            list(examples.TOURNAMENTS),
            index=None,
            format_func=examples.TOURNAMENTS.__getitem__,
            **widgets.bound("example", event.example, _open_example),
        )
    failure = visitor.current().event.failed_load
    if failure:
        _explain(failure)
    _show_notices(event.notices)
    if state.loaded() and not address.event_query():
        _offer_to_keep(event.tournament)
    _offer_other_spellings(event)
    widgets.show_error("page")


def _show_notices(notices: tuple[str, ...]) -> None:
    in_sight = [notice for notice in notices if weight_of(notice) > Weight.ROUTINE]
    routine = [notice for notice in notices if weight_of(notice) is Weight.ROUTINE]
    text.notices(in_sight, routine)


def _offer_to_keep(tournament: Tournament) -> None:
    with st.container(gap=None):
        text.aside("This event is too large for a link, so a reload loses it. Download or publish it to keep it.")
        with st.container(horizontal=True, vertical_alignment="center"):
            downloads.tournament(tournament, "Download", type="tertiary", icon=":material/download:")
            if visitor.current().page != "publish":
                st.page_link("pages/publish.py", label="Publish", icon=":material/campaign:")


def _offer_other_spellings(event: Event) -> None:
    def read_again(merge_names: bool) -> None:
        load(event.sources, replace(event.options, merge_names=merge_names))

    if event.merged_names:
        st.button("Keep those spellings apart", on_click=lambda: read_again(merge_names=False))
    elif not event.options.merge_names:
        st.button("Merge spellings again", on_click=lambda: read_again(merge_names=True))


def load(sources: tuple[Source, ...], options: Options) -> None:
    try:
        tournament, notices, merged_names = jobs.in_turn(lambda: read_tournament(sources, options))
    except InputError as error:
        # The traceback would keep all that the reader held in memory.
        visitor.current().event.failed_load = FailedLoad(error.with_traceback(None), sources, options)
        return
    settings = replace(state.event().scenario.settings, simulations=None)
    state.keep(Event(Scenario(tournament, settings), notices, sources, options, merged_names))
    _close()


def _close() -> None:
    visitor.current().event.failed_load = None
    uploads.clear("tournament")


def _open_example(name: str | None) -> None:
    if name:
        state.keep(state.example(name))
        _close()


def _take(sources: tuple[Source, ...]) -> None:
    web_address = _web_address(sources[0])
    if web_address:
        state.follow(Broadcast(reference(web_address)))
        _close()
        return

    before = state.event()
    load(sources, Options())
    if visitor.current().event.failed_load or not before.sources:
        return
    old = before.tournament
    new = state.event().tournament
    if _completes(old, new) or _completes(new, old):
        load(before.sources + sources, before.options)


def _web_address(source: Source) -> str | None:
    content = source.content
    if isinstance(content, bytes) and _WEB_ADDRESS.fullmatch(content[:_ADDRESS_BYTES]):
        return content.decode(errors="replace")
    return None


def _completes(players: Tournament, games: Tournament) -> bool:
    """Whether one load is a bare list of players, and the other games that lack ratings."""
    games_have_ratings = any(player.rating for player in games.players)
    return _is_bare_list(players) and not _is_bare_list(games) and not games_have_ratings


def _is_bare_list(tournament: Tournament) -> bool:
    return all(game.inferred for game in tournament.games)


def _explain(failure: FailedLoad) -> None:
    def read_event(event: str | None) -> None:
        load(failure.sources, replace(failure.options, event=event))

    def read_columns(columns: questions.Columns) -> None:
        load(failure.sources, replace(failure.options, columns=columns))

    error = failure.error
    if isinstance(error, ChoiceNeeded):
        questions.which_event(error.choices, read_event)
        return
    text.error(str(error))
    if isinstance(error, ColumnsNeeded) and error.rows:
        questions.which_columns(error.rows, failure.columns, read_columns)
