"""Corrections to the loaded tournament: its format, length, rules and date."""

import datetime
import math
from dataclasses import replace

import streamlit as st

from core import limits
from core.readers.assembly.checks import summary
from core.tournament import PRESETS, Format, Scoring, Tournament, preset
from core.tournament.schedule import rounds_per_cycle, with_schedule

from ..kit import jobs, text, widgets
from . import state

_USUAL_SWISS_ROUNDS = 9  # A round robin's length would be too many for a Swiss of the same players.
_EARLIEST_DATE = datetime.date(1400, 1, 1)  # Before any recorded game of modern chess.


def show(tournament: Tournament) -> None:
    _format(tournament)
    _length(tournament)
    _rules(tournament)
    date(tournament, "Date of round 1")
    _scoring(tournament)


def _format(tournament: Tournament) -> None:
    def change(format: Format) -> None:
        _reschedule(tournament, format, _likely_rounds(tournament, format))

    st.selectbox(
        "Format",
        list(Format),
        format_func=lambda format: format.replace("-", " ").capitalize(),
        **widgets.bound("format", tournament.format, change, "editor"),
    )


def _likely_rounds(tournament: Tournament, format: Format) -> int:
    """A length that suits the format, and holds every round that the file lists."""
    listed_games = [game for game in tournament.games if not (game.inferred and game.pending)]
    listed_rounds = max((game.round for game in listed_games), default=1)
    players = len(tournament.players)
    if format is Format.ROUND_ROBIN:
        cycle = rounds_per_cycle(players)
        return math.ceil(listed_rounds / cycle) * cycle
    if format is Format.KNOCKOUT:
        return max(listed_rounds, math.ceil(math.log2(players)))
    return max(listed_rounds, min(tournament.rounds, _USUAL_SWISS_ROUNDS))


def _length(tournament: Tournament) -> None:
    def change(rounds: int) -> None:
        _reschedule(tournament, tournament.format, rounds)

    step = rounds_per_cycle(len(tournament.players)) if tournament.format is Format.ROUND_ROBIN else 1
    st.number_input(
        "Rounds in all",
        min_value=1,
        max_value=limits.ROUNDS,
        step=step,
        **widgets.bound("rounds", tournament.rounds, change, "editor"),
    )


def _reschedule(tournament: Tournament, format: Format, rounds: int) -> None:
    changed = jobs.in_turn(lambda: with_schedule(tournament, format, rounds))
    state.edit_rules(changed, (summary(changed),))


def _rules(tournament: Tournament) -> None:
    def change(name: str) -> None:
        state.edit_rules(replace(tournament, rules=preset(name)))

    st.selectbox("Rules", list(PRESETS), **widgets.bound("rules", tournament.rules.name, change, "editor"))
    text.aside(f"Under these rules {tournament.rules.summary}.")


def _scoring(tournament: Tournament) -> None:
    scoring = tournament.rules.scoring
    keys = {result: f"points {result} {scoring}" for result in ("win", "draw", "loss")}

    def change() -> None:
        points = {result: widgets.entered(key) for result, key in keys.items()}
        state.edit(tournament.with_scoring(Scoring(**points, armageddon_bonus=scoring.armageddon_bonus)))

    with st.form("scoring", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        for result, key in keys.items():
            st.number_input(
                f"Points for a {result}",
                min_value=0.0,
                max_value=float(limits.POINTS_FOR_A_GAME),
                value=float(getattr(scoring, result)),
                step=0.5,
                format="%g",
                key=key,
                width=130,
            )
        st.form_submit_button("Use these points", on_click=widgets.attempt, args=("editor", change))


def date(tournament: Tournament, label: str = "Event date") -> None:
    """It picks the edition of the rating and tie-break rules."""

    def change(day: datetime.date | None) -> None:
        state.edit(replace(tournament, date=day))

    st.date_input(
        label,
        value=None,
        min_value=_EARLIEST_DATE,
        max_value=datetime.date.max,
        format="YYYY-MM-DD",
        width=175,
        **widgets.bound(label, tournament.date, change),
    )
