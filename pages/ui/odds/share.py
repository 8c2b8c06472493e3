"""The Share panel: links, show notes, pictures, a report and an embed."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.errors import InputError
from core.odds.scenario import Scenario
from core.pgn import Game
from core.publishing import links
from core.review import analysis
from core.story import recap_words
from core.story.notes import EventPhase
from core.story.recap_facts import CostlyMove
from core.story.view import EventView
from pages.backend import config, jobs
from pages.backend.events import episodes, event_views, recaps
from pages.backend.workspaces.event import ShownEvent
from pages.backend.workspaces.recap import RecapChoices
from pages.render import markup
from pages.render.cells import SHORT_LIST
from pages.render.listener import page as listener_page

from ..event import address, show, state
from ..kit import downloads, query, text, visitor
from . import share_image

# In pixels, on a phone, where the words wrap most: the embed's title, headline and notes, and one row of its table.
_EMBED_WORDS = 340
_EMBED_ROW = 44


def panel(view: EventView) -> None:
    """Opens on the links. Notes and pictures may need every round's forecast, so each waits until it is asked for."""
    box = st.expander("Share", key="share", on_change="rerun")
    if not box.open:
        return
    view = show.added_to(view)
    event_query = address.event_query()
    lasting_query = {} if "kept" in event_query else event_query  # That one ends with the server's memory.
    look_back = partial(_looking_back, view, state.event(), visitor.workspace().recap)

    def web_page() -> str:
        whole = event_views.in_full(episodes.with_surprises(view))
        stories, _ = look_back()
        return jobs.in_turn(lambda: listener_page.saved(whole, whole.talking_points(stories)))

    with box:
        _followed_links(event_query)
        snapshot_query = _snapshot(view.scenario)
        _publish(event_query, is_the_only_way=not (lasting_query or snapshot_query))
        _notes_and_pictures(view, look_back)
        downloads.button("Web page", web_page, "odds.html", "text/html", icon=":material/download:")
        _embed(lasting_query or snapshot_query, len(view.order))


def _notes_and_pictures(view: EventView, look_back: Callable[[], tuple[list[str], CostlyMove | None]]) -> None:
    notes = st.expander("Show notes", icon=":material/notes:", key="notes", on_change="rerun")
    pictures = st.expander("Pictures", icon=":material/image:", key="pictures", on_change="rerun")
    if notes.open:
        with notes, text.spinner("Writing the notes"):
            told = episodes.with_surprises(view)
            stories, _ = look_back()
            bullets = "\n".join(f"- {note}" for note in jobs.in_turn(lambda: told.show_notes(stories)))
            label = f"Show notes, {view.phase.lower()}:"
            text.copyable(label, f"{view.tournament.name}. {view.stage}.\n{bullets}", wrap=True)
    if pictures.open:
        with pictures, text.spinner("Choosing the pictures"):
            _, costliest = look_back()
        with pictures:
            share_image.show(view, costliest)
    with st.container():
        if (notes.open or pictures.open) and state.followed() and view.live_chances:
            text.aside("The notes and pictures hold still while the table moves with the games.")
            st.button("Bring them up to date", icon=":material/refresh:")


def _publish(event_query: dict[str, str], is_the_only_way: bool) -> None:
    if not is_the_only_way:
        label = "Publish under a short name, for the host"
        st.page_link("pages/publish.py", label=label, icon=":material/campaign:", query_params=event_query)
    elif st.button("Publish this event", type="primary", icon=":material/campaign:"):
        st.switch_page("pages/publish.py")


def _looking_back(view: EventView, event: ShownEvent, choices: RecapChoices) -> tuple[list[str], CostlyMove | None]:
    """The winners' stories and the costliest move, as the Recap page has them. Only for an event that has ended."""
    scenario = view.scenario
    is_as_played = scenario.as_of is None and not scenario.has_what_ifs
    if not is_as_played or view.phase is not EventPhase.RECAP:
        return [], None
    replay = recaps.replay(event.tournament, scenario.settings, None)
    games = recaps.games(choices, event, replay)
    moves = recaps.recap(event.tournament, replay, games, None).moves
    stories = list(recap_words.winners_stories(replay))
    if not moves:
        return stories, None
    return [*stories, f"The costliest move: {recap_words.costly_move(event.tournament, moves[0])}"], moves[0]


def _followed_links(event_query: dict[str, str]) -> None:
    if "event" in event_query and config.routes_exist.is_set():
        text.copyable("For listeners, quick to open and kept up to date:", address.short_link(event_query["event"]))
        text.copyable("The same in the full app:", _link(event_query))
    elif state.followed():
        text.copyable("This event, kept up to date:", _link(event_query))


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
    text.copyable("A snapshot of what you see now, with your settings and what-ifs:", _link(snapshot_query))
    return snapshot_query


def _embed(event_query: dict[str, str], players: int) -> None:
    if not event_query:
        return
    source = _link({**event_query, "embed": "true"}, "embed")
    which = "the table as it changes, without your what-ifs," if state.followed() else "this snapshot of the table"
    text.copyable(
        f"To embed {which} in your own site:",
        markup.macro("parts.html", "iframe", source, _EMBED_WORDS + _EMBED_ROW * min(players, SHORT_LIST)),
    )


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
        text.copyable(_holds(game), address.link("review", g=code))


def _holds(game: Game) -> str:
    if analysis.is_first_pass(game):
        return "This link holds the moves and the first pass's evaluations, marked as such:"
    if game.evaluated:
        return "This link holds the moves and the evaluations:"
    if any(evaluation is not None for evaluation in game.evaluations):
        return "This link holds the moves, and evaluations for only some of them:"
    return "This link holds the moves, and no evaluations yet:"
