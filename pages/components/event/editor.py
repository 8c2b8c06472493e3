"""Corrections to the loaded tournament: its results and ratings."""

from dataclasses import replace
from typing import Any

import pandas as pd
import streamlit as st

from core import limits
from core.readers import with_rating_list
from core.sources import Source
from core.tournament import Kind, Result, Tournament

from ..kit import downloads, widgets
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
_RATINGS = {"rating": "Rating", "rapid": "Rapid", "blitz": "Blitz", "k": "FIDE K"}


def panel(tournament: Tournament) -> None:
    box = st.expander("Correct results, ratings or rules", icon=":material/edit:", key="editor", on_change="rerun")
    if not box.open:
        return
    with box:
        widgets.show_error("editor")
        results_tab, ratings_tab, rules_tab = st.tabs(["Results", "Ratings", "Format and rules"])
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
    now = next((game.round for game in tournament.games if game.pending), rounds[-1])
    round = st.selectbox("Round", rounds, index=rounds.index(now))
    names = tournament.labels
    games = {
        index: f"{names[game.white]} – {names[game.black]}"
        + (f" ({game.kind})" if game.kind is not Kind.REGULAR else "")
        for index, game in enumerate(tournament.games)
        if game.round == round
    }
    index = st.selectbox("Game", list(games), format_func=games.__getitem__)
    st.selectbox(
        "Result",
        list(RESULT_NAMES),
        format_func=RESULT_NAMES.__getitem__,
        **widgets.bound(
            f"result {index}",
            tournament.games[index].result,
            lambda new: state.edit(tournament.with_results({index: new})),
            place,
        ),
    )


def ratings(tournament: Tournament, place: str = "page") -> None:
    """Typed into a grid, or pasted as a list."""

    def take_list() -> None:
        reading = with_rating_list(
            tournament, Source.from_text(st.session_state[f"{place} rating list"], "the pasted list")
        )
        state.edit(reading.tournament, reading.notices)

    def take_grid() -> None:
        fields = {title: name for name, title in _RATINGS.items()}
        players = {}
        for row, cells in st.session_state[key]["edited_rows"].items():
            changes: dict[str, Any] = {fields[title]: value and int(value) for title, value in cells.items()}
            players[int(row)] = replace(tournament.players[int(row)], **changes)
        state.edit(tournament.with_players(players))

    widgets.show_error("ratings")
    with st.form(f"{place} ratings", border=False):
        st.text_area(
            "Paste names and ratings, one player a line",
            key=f"{place} rating list",
            placeholder=f"{tournament.labels[0]} 2500",
        )
        st.form_submit_button("Use these ratings", on_click=widgets.attempt, args=("ratings", take_list))
    key = f"{place} rating grid {hash(tournament.players)}"
    grid = {
        title: pd.array([getattr(player, name) for player in tournament.players], "Int64")
        for name, title in _RATINGS.items()
    }
    st.data_editor(
        pd.DataFrame({"Player": [player.name for player in tournament.players], **grid}),
        hide_index=True,
        disabled=["Player"],
        column_config={
            title: st.column_config.NumberColumn(min_value=1, max_value=limits.RATING, step=1, format="%d")
            for title in grid
        },
        placeholder="",
        key=key,
        on_change=widgets.attempt,
        args=("ratings", take_grid),
        alt="Each player's ratings, to edit",
    )


def k_factor(tournament: Tournament, player: int) -> None:
    def change(k: int | None) -> None:
        state.edit(tournament.with_players({player: replace(tournament.players[player], k=k)}))

    st.number_input(
        "This player's K",
        1,
        800,
        None,
        placeholder="By rating and age",
        **widgets.bound(f"k {player}", tournament.players[player].k, change),
    )
