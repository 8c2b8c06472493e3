"""The games to come, each with its chances and three buttons."""

from functools import cache, partial
from html import escape

import numpy as np
import streamlit as st

from core.odds import Odds
from core.odds.models.strengths import Strengths
from core.odds.outlook import Swing
from core.odds.scenario import Scenario
from core.pgn.game import pawns
from core.story import sentences
from core.tournament import OVER_THE_BOARD, Kind, Result, Tournament
from core.words import counted, percent

from ..event import state
from ..kit import text, widgets

_FIRST_BOARDS = 7
_LABELS = dict(zip(OVER_THE_BOARD, ("White wins", "Draw", "Black wins"), strict=True))


def banner(scenario: Scenario) -> None:
    if scenario.what_ifs:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.badge(f"What if: {counted(len(scenario.what_ifs), 'result')} fixed", color="orange")
            st.button("Reset", icon=":material/undo:", on_click=partial(state.change, what_ifs=()))


def games(scenario: Scenario, actual_odds: Odds, odds: Odds) -> None:
    """The order comes from the odds without what-ifs, so that a tap never moves a game from under the finger."""
    tournament = scenario.actual
    pending = {index: game for index, game in enumerate(tournament.games) if game.pending and game.kind is Kind.REGULAR}
    if not pending or (actual_odds.final_scores and actual_odds.champion is not None):
        return
    rounds = sorted({game.round for game in pending.values()})
    st.header("What if?", anchor=False)
    round = rounds[0]
    if len(rounds) > 1:
        now = max((pending[swing.game].round for swing in actual_odds.swings), default=round)
        round = st.selectbox(
            "Games of", rounds, rounds.index(now), "Round {}".format, label_visibility="collapsed", width=160
        )
    ranked = [swing.game for swing in actual_odds.swings if pending[swing.game].round == round]
    boards = ranked + [index for index, game in pending.items() if game.round == round and index not in ranked]
    first = "The game that" if len(ranked) == len(boards) else "Of the top boards, the game that"
    text.aside(
        "Tap a result to fix it, and again to let it go. The arrows show the title odds that it would leave."
        + (f" {first} matters most comes first." if ranked[1:] else "")
    )
    swings = {swing.game: swing for swing in odds.swings}
    strengths = cache(partial(Strengths, scenario.supposed, scenario.settings.game_model))
    for index in boards if st.session_state.get("all boards") else boards[:_FIRST_BOARDS]:
        game = pending[index]
        swing = swings.get(index)
        if swing is None and index not in dict(scenario.what_ifs):
            swing = Swing(index, strengths().chances_of([game])[0], np.empty((3, 0)))
        _board(scenario, index, swing)
    if len(boards) > _FIRST_BOARDS:
        st.toggle(f"Show all {len(boards)} games", key="all boards")
    if scenario.what_ifs:  # On a phone the table is out of sight by now.
        with st.bottom, st.container(horizontal=True, vertical_alignment="center", wrap=False):
            text.say(" · ".join(f"{tournament.labels[p]} {percent(float(odds.win[p]))}" for p in odds.order[:2]))
            st.button("Reset", icon=":material/undo:", key="reset below", on_click=partial(state.change, what_ifs=()))


def _board(scenario: Scenario, index: int, swing: Swing | None) -> None:
    tournament, game = scenario.actual, scenario.actual.games[index]
    white, black = (tournament.labels[player] for player in (game.white, game.black))

    def suppose(result: Result | None) -> None:
        state.view(state.event().scenario.suppose(index, result))

    number = sentences.game_number(tournament, index)
    with st.container(key=f"board-{index}"):
        if number:
            text.aside(f"Game {number}")
        st.html(
            f'<div class="versus"><span>{escape(white)} <small>White</small></span><span><small>Black</small> '
            f"{escape(black)}</span></div>"
        )
        if game.live and game.evaluation is not None:
            text.aside(f"● Live at move {game.ply // 2 + 1}. The engine says {pawns(game.evaluation)}.")
        st.segmented_control(
            text.markdown(f"{white} against {black}"),
            OVER_THE_BOARD,
            format_func=_LABELS.__getitem__,
            label_visibility="collapsed",
            width="stretch",
            **widgets.bound(f"what if {index}", dict(scenario.what_ifs).get(index), suppose),
        )
        if swing:
            st.html(f'<div class="thirds">{"".join(_outcome(tournament, swing, result) for result in range(3))}</div>')


def _outcome(tournament: Tournament, swing: Swing, result: int) -> str:
    """The result's chance, and the title odds that it would leave the two players it bears on most."""
    moved = np.ptp(swing.win_after, axis=0)
    players = [player for player in np.argsort(-moved)[:2] if moved[player] >= 0.015]
    title = "".join(
        f"<br>{escape(tournament.labels[p])} → {escape(percent(float(swing.win_after[result, p])))}" for p in players
    )
    return f"<div><b>{escape(percent(float(swing.chances[result])))} likely</b>{title}</div>"
