"""The ways that a match can end."""

import plotly.graph_objects as go

from core.odds import Odds
from core.story import sentences
from core.tournament import Tournament
from core.words import percent, points, spoken_percent
from pages.render import palette

from ..kit import charts, text

Score = tuple[float, float]
_LEAST_CHANCE = 0.002  # A rarer score would have no bar to see.
_ROOM_FOR_LABELS = 1.15  # The axis runs past the longest bar, whose label stands outside it.
_AXIS_HEIGHT = 60
_BAR_HEIGHT = 26


def final_scores(tournament: Tournament, odds: Odds) -> None:
    chances = {score: chance for score, chance in odds.final_scores.items() if chance >= _LEAST_CHANCE}
    likeliest = max(chances, key=chances.__getitem__)
    sentence = (
        f"{sentences.likeliest_of(tournament, 'final score')}, {tournament.labels[0]} first, is {_spelt(likeliest)}."
    )
    if 0 < odds.tie_for_first < 1:
        level_match = "a play-off" if tournament.rules.playoff else "a drawn match"
        sentence += f" The chance of {level_match} is {spoken_percent(odds.tie_for_first)}."
    text.say(sentence)

    colours = palette.player_colours(tournament)
    bars = go.Bar(
        y=[_spelt(score) for score in chances],
        x=list(chances.values()),
        orientation="h",
        marker_color=[_winners_colour(score, colours) for score in chances],
        text=[percent(chance) for chance in chances.values()],
        textposition="outside",
        cliponaxis=False,
        hoverinfo="skip",
    )
    chart = charts.figure(
        [bars],
        x={"heading": "Chance", "tickformat": ".0%", "range": [0, _ROOM_FOR_LABELS * chances[likeliest]]},
        y={"heading": "Final score", "type": "category", "autorange": "reversed"},
        height=_AXIS_HEIGHT + _BAR_HEIGHT * len(chances),
    )
    charts.show(chart, sentence)


def _spelt(score: Score) -> str:
    first, second = score
    return f"{points(first)}–{points(second)}"


def _winners_colour(score: Score, colours: list[str]) -> str:
    first, second = score
    if first == second:
        return palette.GREY
    return colours[0] if first > second else colours[1]
