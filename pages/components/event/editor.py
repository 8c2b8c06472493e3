"""Corrections to the loaded tournament: its results and ratings."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core import limits
from core.readers import with_rating_list
from core.sources import Source
from core.tournament import Game, Kind, Result, Tournament

from .. import visitor
from ..kit import downloads, jobs, widgets
from . import rules_editor, state

RESULT_NAMES = {
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "½-½",
    Result.BLACK_WINS: "0-1",
    Result.WHITE_BY_FORFEIT: "White wins by forfeit",
    Result.BLACK_BY_FORFEIT: "Black wins by forfeit",
    Result.BOTH_FORFEIT: "Both forfeit",
    Result.PENDING: "Not played yet",
}
_PLAYER_FIELDS = {"Rating": "rating", "Rapid": "rapid", "Blitz": "blitz", "FIDE K": "k"}  # By the grid's headings.


def panel(tournament: Tournament) -> None:
    box = st.expander("Correct results, ratings or rules", icon=":material/edit:", key="editor", on_change="rerun")
    if not box.open:
        return
    with box:
        widgets.show_error("editor")
        results_tab, ratings_tab, rules_tab = widgets.tabs(["Results", "Ratings", "Format and rules"], "editor tab")
        with results_tab:
            results(tournament)
        with ratings_tab:
            ratings(tournament, "editor")
        with rules_tab:
            rules_editor.show(tournament)
        downloads.tournament(tournament, "Download this tournament")


def results(tournament: Tournament, place: str = "editor") -> None:
    rounds = sorted({game.round for game in tournament.games})
    if not rounds:
        st.write("No game has been paired yet.")
        return
    choices = visitor.current().event.editor
    open_round = next((game.round for game in tournament.games if game.pending), rounds[-1])
    round = widgets.select("Round", {round: str(round) for round in rounds}, choices, "round", default=open_round)
    games = {index: _pairing(tournament, game) for index, game in enumerate(tournament.games) if game.round == round}
    index = widgets.select("Game", games, choices, "game")

    def correct(result: Result) -> None:
        state.edit(tournament.with_results({index: result}))

    st.selectbox(
        "Result",
        list(RESULT_NAMES),
        format_func=RESULT_NAMES.__getitem__,
        **widgets.bound(f"result {index}", tournament.games[index].result, correct, place),
    )


def _pairing(tournament: Tournament, game: Game) -> str:
    names = f"{tournament.labels[game.white]} – {tournament.labels[game.black]}"
    return names if game.kind is Kind.REGULAR else f"{names} ({game.kind})"


def ratings(tournament: Tournament, place: str = "page") -> None:
    """Pasted as a list, or typed into a grid."""
    widgets.show_error("ratings")
    _rating_list(tournament, place)
    _rating_grid(tournament, place)


def _rating_list(tournament: Tournament, place: str) -> None:
    choices = visitor.current().event.editor
    key = widgets.prefilled(f"{place} rating list", choices.rating_list)

    def take_list() -> None:
        choices.rating_list = widgets.entered(key)
        pasted = Source.from_text(choices.rating_list, "the pasted list")
        reading = jobs.in_turn(lambda: with_rating_list(tournament, pasted))
        state.edit(reading.tournament, reading.notices)

    with st.form(f"{place} ratings", border=False):
        st.text_area("Paste names and ratings, one player a line", key=key, placeholder=f"{tournament.labels[0]} 2500")
        st.form_submit_button("Use these ratings", on_click=widgets.attempt, args=("ratings", take_list))


def _rating_grid(tournament: Tournament, place: str) -> None:
    key = f"{place} rating grid {hash(tournament.players)}"  # Once its edits are taken, the grid starts afresh.

    def take_edits() -> None:
        players = {}
        for row, cells in widgets.entered(key)["edited_rows"].items():
            seat = int(row)
            players[seat] = replace(tournament.players[seat], **_changed_fields(cells))
        state.edit(tournament.with_players(players))

    grid = pd.DataFrame({"Player": [player.name for player in tournament.players]})
    for heading, name in _PLAYER_FIELDS.items():
        grid[heading] = pd.array([getattr(player, name) for player in tournament.players], "Int64")
    number_column = st.column_config.NumberColumn(min_value=1, max_value=limits.RATING, step=1, format="%d")
    st.data_editor(
        grid,
        hide_index=True,
        disabled=["Player"],
        column_config=dict.fromkeys(_PLAYER_FIELDS, number_column),
        placeholder="",
        key=key,
        on_change=widgets.attempt,
        args=("ratings", take_edits),
        alt="Each player's ratings, to edit",
    )


def _changed_fields(cells: dict[str, float | None]) -> dict[str, Any]:
    return {_PLAYER_FIELDS[heading]: None if value is None else int(value) for heading, value in cells.items()}


def k_factor(tournament: Tournament, player: int) -> None:
    def change(k: int | None) -> None:
        changed = replace(tournament.players[player], k=k)
        state.edit(tournament.with_players({player: changed}))

    st.number_input(
        "This player's K",
        min_value=1,
        max_value=limits.K_FACTOR,
        value=None,
        placeholder="By rating and age",
        **widgets.bound(f"k {player}", tournament.players[player].k, change),
    )
