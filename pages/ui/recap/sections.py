"""The recap page's sections, in screen order."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core import examples
from core.errors import InputError
from core.odds.in_progress import in_progress
from core.odds.replay import Replay, played_rounds
from core.odds.scenario import Scenario
from core.publishing import links
from core.story import stakes
from core.story.recap import Recap
from core.story.recap_facts import CostlyMove, Moves
from core.story.view import EventView
from core.story.vocabulary import round_title, terms
from core.tournament import Tournament
from pages.backend import jobs
from pages.backend.events import live_rounds
from pages.backend.events.recaps import SHOWN_MOVES
from pages.backend.workspaces.recap import WHOLE_EVENT, RecapChoices
from pages.render import diagram, recap_markup
from pages.render.sections import happened, happened_heading

from ..event import address, state
from ..kit import charts, query, tables, text, widgets
from . import chart


def round_picker(tournament: Tournament, choices: RecapChoices) -> int | None:
    """Shows the choice of round, and returns it, or None for the whole event."""
    options = {WHOLE_EVENT: "The whole event"}
    options |= {round: round_title(tournament, round) for round in played_rounds(tournament)}
    if choices.round not in options:
        choices.round = WHOLE_EVENT
    choices.round = query.keep("recap", choices.round, WHOLE_EVENT, query.one_of(options))
    return widgets.select("Recap of", options, choices, "round") or None


def share(scenario: Scenario, recap: Recap, round: int | None) -> None:
    """Shows the Share panel: a link to this recap, and its notes as text."""
    box = st.expander("Share", icon=":material/share:", key="share-recap", on_change="rerun")
    if not box.open:
        return
    with box:
        try:
            event_query = _lasting_query(scenario)
        except InputError as error:
            text.warning(str(error))
        else:
            round_query = {"recap": str(round)} if round else {}
            text.copyable("A link to this recap:", address.link("recap", **event_query, **round_query))
            if "t" in event_query and recap.moves and not examples.moves_of(scenario.event.reading):
                text.aside("A link holds the results. Whoever opens it may need the games' file for the moves.")
        bullets = [f"- {note}" for note in (*recap.notes, *recap.assumed)]
        text.copyable("Its notes:", "\n".join([scenario.tournament.name, *bullets]), wrap=True)


def _lasting_query(scenario: Scenario) -> dict[str, str]:
    """Names the event for longer than the server's memory lasts. Raises `InputError` if it does not fit in a link."""
    event_query = address.event_query()
    return {"t": links.pack(scenario)} if "kept" in event_query else event_query


def as_it_happened(scenario: Scenario, replay: Replay) -> None:
    """What was recorded live of the recap's last round, once that has ended."""
    source = state.followed()
    if not source or not replay.rounds or in_progress(replay.state):
        return
    number = replay.rounds[-1].number
    live_round = live_rounds.of_round(source, number, scenario.tournament.stake.places)
    view = EventView(scenario.after_round(number), replay.odds, live_round=live_round)
    text.section(happened_heading(view), happened(view))


def move_by_move(tournament: Tournament, recap: Recap, moves: Moves) -> None:
    charted = [(number, line) for number, line in enumerate(recap.timelines, 1) if chart.contenders(line)]
    if charted:
        st.header("Move by move", anchor=False)
    for number, timeline in charted:
        during = f"game {number} of each match" if len(recap.timelines) > 1 else "the round"
        about = f"The {stakes.odds_noun(tournament)} through {during}."
        text.aside(about)
        charts.show(jobs.in_turn(partial(chart.figure, tournament, timeline, moves)), about, key=f"session {number}")


def costly_moves(tournament: Tournament, moves: Sequence[CostlyMove]) -> None:
    if not moves:
        return
    st.header("The costliest moves", anchor=False)
    text.aside(f"By the {stakes.odds_noun(tournament)} that they cost, with the other boards as they stood.")
    shown = moves[:SHOWN_MOVES]
    codes = jobs.in_turn(lambda: {move.index: _code(move) for move in shown})

    def review(move: CostlyMove) -> str:
        code = codes[move.index]
        return address.link("review", g=code, ply=str(move.ply)) if code else ""

    st.html(diagram.PIECE_STYLE)
    st.html(recap_markup.moves_markup(tournament, shown, review))


def _code(move: CostlyMove) -> str:
    try:
        return links.pack_game(move.record)
    except InputError:  # It is too long for a link.
        return ""


def swings(tournament: Tournament, recap: Recap) -> None:
    if recap.swings:
        st.header("The biggest swings", anchor=False)
        st.html(recap_markup.swings_markup(tournament, recap.swings))
        words = terms(tournament)
        text.aside(
            f"The {words.player}'s {stakes.odds_noun(tournament)}, before and after. "
            f"Other {words.games} played at the same time are part of the change."
        )


def luck(tournament: Tournament, recap: Recap) -> None:
    if recap.luck:
        st.header("Luck", anchor=False)
        st.html(recap_markup.luck_markup(tournament, tables.first(recap.luck, "luck")))
        tables.more(recap.luck, "luck")
        text.aside(recap_markup.LUCK_NOTE)
