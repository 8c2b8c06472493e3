"""Corrections to the loaded tournament: its format, length, rules and date."""

import datetime
from dataclasses import replace

import streamlit as st

from core import limits
from core.readers.assembly.checks import summary
from core.tournament import PRESETS, Format, Scoring, Tournament, preset
from core.tournament.schedule import rounds_per_cycle, with_schedule

from ..kit import text, widgets
from . import state


def show(tournament: Tournament) -> None:
    def reschedule(format: Format, rounds: int) -> None:
        changed = with_schedule(tournament, format, rounds)
        state.edit_rules(changed, (summary(changed),))

    def change_format(format: Format) -> None:
        listed = max((game.round for game in tournament.games if not (game.inferred and game.pending)), default=1)
        cycle = rounds_per_cycle(len(tournament.players))
        reschedule(
            format,
            -(-listed // cycle) * cycle
            if format is Format.ROUND_ROBIN
            else max(
                listed,
                (len(tournament.players) - 1).bit_length() if format is Format.KNOCKOUT else min(tournament.rounds, 9),
            ),
        )

    def change_scoring() -> None:
        points = {name: st.session_state[f"points {name} {scoring}"] for name in ("win", "draw", "loss")}
        state.edit(tournament.with_scoring(Scoring(**points, armageddon_bonus=scoring.armageddon_bonus)))

    scoring, step = tournament.rules.scoring, rounds_per_cycle(len(tournament.players))
    st.selectbox(
        "Format",
        list(Format),
        format_func=lambda format: format.replace("-", " ").capitalize(),
        **widgets.bound("format", tournament.format, change_format, "editor"),
    )
    st.number_input(
        "Rounds in all",
        1,
        limits.ROUNDS,
        step=step if tournament.format is Format.ROUND_ROBIN else 1,
        **widgets.bound("rounds", tournament.rounds, lambda rounds: reschedule(tournament.format, rounds), "editor"),
    )
    st.selectbox(
        "Rules",
        list(PRESETS),
        **widgets.bound(
            "rules",
            tournament.rules.name,
            lambda name: state.edit_rules(replace(tournament, rules=preset(name))),
            "editor",
        ),
    )
    text.aside(f"Under these rules {tournament.rules.summary}.")
    date(tournament, "Date of round 1")
    with st.form("scoring", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        for name in ("win", "draw", "loss"):
            st.number_input(
                f"Points for a {name}",
                0.0,
                10.0,
                float(getattr(scoring, name)),
                0.5,
                "%g",
                key=f"points {name} {scoring}",
                width=130,
            )
        st.form_submit_button("Use these points", on_click=widgets.attempt, args=("editor", change_scoring))


def date(tournament: Tournament, label: str = "Event date") -> None:
    """It picks the edition of the rating and tie-break rules."""
    st.date_input(
        label,
        None,
        datetime.date(1400, 1, 1),
        datetime.date.max,
        format="YYYY-MM-DD",
        width=175,
        **widgets.bound(label, tournament.date, lambda day: state.edit(replace(tournament, date=day))),
    )
