"""What only one format has: a match's final scores, and a knockout's bracket."""

from html import escape

import plotly.graph_objects as go
import streamlit as st

from core.odds import Odds
from core.tournament import Tournament
from core.tournament.bracket import bracket
from core.tournament.model import EMPTY
from core.words import percent, points

from ..kit import charts, tables, text
from ..kit.tables import Cell

_DRAWN_ROUNDS = 3
_STAGES = {1: "Wins", 2: "Final", 4: "Semi-final", 8: "Quarter-final"}


def stage_name(players_left: int) -> str:
    return _STAGES.get(players_left, f"Last {players_left}")


def final_scores(tournament: Tournament, odds: Odds) -> None:
    names, colours = tournament.labels, charts.player_colours(tournament)
    scores = {score: chance for score, chance in odds.final_scores.items() if chance >= 0.002}
    labels = {score: f"{points(score[0])}–{points(score[1])}" for score in scores}
    level = "a play-off" if tournament.rules.playoff else "a drawn match"
    sentence = f"The likeliest final score, {names[0]} first, is {labels[max(scores, key=scores.__getitem__)]}."
    sentence += f" The chance of {level} is {percent(odds.tie_for_first)}." if 0 < odds.tie_for_first < 1 else ""
    bars = go.Bar(
        y=list(labels.values()),
        x=list(scores.values()),
        orientation="h",
        marker_color=[charts.GREY if one == other else colours[one < other] for one, other in scores],
        text=list(map(percent, scores.values())),
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    text.say(sentence)
    charts.show(
        charts.figure(
            [bars],
            {"tickformat": ".0%", "range": [0, 1.15 * max(scores.values())]},
            {"type": "category", "autorange": "reversed"},
            60 + 26 * len(scores),
        ),
        sentence,
    )


def knockout(tournament: Tournament, odds: Odds) -> None:
    """Three rounds of the bracket at a time, which is what a phone has room for."""
    leaves, rounds = bracket(tournament).leaves, tournament.rounds
    # Those who reach a round fill the places up to the number of its seats that are not byes.
    seats = [
        sum(max(leaves[start : start + 2**r]) != EMPTY for start in range(0, len(leaves), 2**r))
        for r in range(rounds + 1)
    ]
    reach = [odds.top(count) for count in seats]
    sections = {"The last rounds": (rounds, 0)}
    for top in range(rounds - _DRAWN_ROUNDS, 0, -_DRAWN_ROUNDS):
        for start in range(0, len(leaves), 2**top):
            if players := [player for player in leaves[start : start + 2**top] if player != EMPTY]:
                best = max(players, key=reach[top].__getitem__)
                sections[f"To the {stage_name(2 ** (rounds - top)).lower()}: {tournament.labels[best]}'s section"] = (
                    top,
                    start,
                )
    top, start = sections[
        st.selectbox("Part of the bracket", list(sections)) if len(sections) > 1 else "The last rounds"
    ]

    def seat(round: int, first: int) -> str:
        players = sorted(
            (p for p in leaves[first : first + 2**round] if p != EMPTY and reach[round][p] > 0),
            key=lambda p: -reach[round][p],
        )
        chances = {p: escape(percent(reach[round][p])) if players[1:] else "" for p in players[:2]}
        lines = "".join(f"<span><b>{escape(tournament.labels[p])}</b>{chance}</span>" for p, chance in chances.items())
        return f'<div class="seat"><div>{lines or "<span>Bye</span>"}</div></div>'

    def stage(round: int) -> str:
        holders = "".join(seat(round, first) for first in range(start, start + 2**top, 2**round))
        return f'<div class="stage"><small>{stage_name(2 ** (rounds - round))}</small>{holders}</div>'

    st.html(f'<div class="bracket">{"".join(map(stage, range(max(top - _DRAWN_ROUNDS, 0), top + 1)))}</div>')
    text.aside("Each seat shows its two likeliest holders.")
    ahead = [r for r in range(1, rounds + 1) if seats[r] < odds.alive.sum()] or [rounds]
    rows = (
        [tournament.labels[p], *(Cell(f"{100 * reach[r][p]:.0f}", shade=float(reach[r][p])) for r in ahead)]
        for p in tables.first(odds.order, "reach")
    )
    tables.show(
        "The chance to reach each round, in percent",
        ["To reach, in %", *(stage_name(2 ** (rounds - r)).partition("-")[0] for r in ahead)],
        rows,
        dense=True,
    )
    tables.more(odds.order, "reach")
