"""The race: the leading players' chances after each round, ending at those of the odds table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..odds import Odds
from ..tournament import Tournament
from ..tournament.leg_names import leg_names
from ..tournament.legs import first_rounds
from ..words import ordinal, spoken_percent
from . import final_table, odds_table, relegation, stakes
from .vocabulary import round_label, round_name, round_word

_MOST_LINES = 8  # A whole Candidates. More lines cannot be told apart on a phone.
_ALSO_RAN = 1 / 10  # Of the favourite's chance.
_MOST_GRID_STEPS = 5
_GRID_STEPS = (1, 2, 5, 10, 25)  # In percent.


class Line(NamedTuple):
    player: int
    name: str
    chances: Floats  # At each point. In a fight against relegation, of going down.
    figure: str  # At its end: the chance now, or the final place.
    is_also_ran: bool


class Axis(NamedTuple):
    points: Sequence[float]  # Where each row of a history stands: a round's number, or minutes.
    ticks: dict[float, str]
    titles: dict[int, str]  # Of the rows whose figures a pointer may ask for.
    is_stepped: bool = False  # Whether a chance holds until the next point.
    legs: Sequence[tuple[str, float]] = ()  # Each stage's name, and the point from which its stretch of the lines runs.


@dataclass(frozen=True, eq=False)
class RaceChart:
    axis: Axis
    history: Floats  # (points, players): everyone's chance of what is at stake.
    lines: Sequence[Line]  # The likeliest first.
    grid: range  # Round percentages from 0, the last of them at or above the highest chance.
    caption: str
    description: str  # For one who cannot see it.


def race_chart(tournament: Tournament, odds: Odds, rounds: Sequence[int], history: Floats) -> RaceChart:
    """The chart of a `history` of shape (rounds, players), whose last round has these `odds`."""
    unit = round_word(tournament)
    titles = {
        row: f"After {round_name(tournament, round)}" if round else "At the start" for row, round in enumerate(rounds)
    }
    axis = Axis(
        rounds, {round: round_label(tournament, round) for round in rounds}, titles, legs=_legs(tournament, rounds)
    )
    return chart_of(tournament, odds, axis, history, f"The {stakes.followed_noun(tournament)} after each {unit}")


def _legs(tournament: Tournament, rounds: Sequence[int]) -> list[tuple[str, float]]:
    """The stages that the race has reached, once there are several."""
    starts = zip(leg_names(tournament), first_rounds(tournament), strict=True)
    reached = {max(first - 1, rounds[0]): name for name, first in starts if first <= rounds[-1]}
    return [(name, start) for start, name in reached.items()] if len(reached) > 1 else []


def chart_of(tournament: Tournament, odds: Odds, axis: Axis, history: Floats, caption: str) -> RaceChart:
    """The chart of any history that ends at these odds."""
    followed = stakes.followed(tournament, history)
    players = _drawn_players(tournament, odds, followed)
    ranks = final_table.ranks(tournament, odds) if odds.over else {}
    latest = followed[-1]

    def line(player: int) -> Line:
        if ranks:
            figure = ordinal(ranks[player]) if player in ranks else ""
        elif stakes.asks_relegation(tournament):
            figure = relegation.risk(odds, player)
        else:
            figure = odds_table.chance(tournament, odds, player)
        is_also_ran = bool(latest[player] < _ALSO_RAN * latest.max())
        return Line(player, tournament.labels[player], followed[:, player], figure, is_also_ran)

    lines = list(map(line, players))
    grid = _grid(float(followed[:, players].max()))
    return RaceChart(axis, history, lines, grid, caption, _description(lines[0], stakes.followed_noun(tournament)))


def _drawn_players(tournament: Tournament, odds: Odds, history: Floats) -> list[int]:
    """Today's favourites for the places, and those whose chance was ever highest, likeliest first."""
    order = stakes.followed_order(tournament, odds.race)
    favourites = order[: stakes.followed_places(tournament, odds.race)]
    peaks = history.max(axis=0)
    by_peak = [player for player in np.argsort(-peaks, kind="stable").tolist() if peaks[player]]
    return sorted(list(dict.fromkeys([*favourites, *by_peak]))[:_MOST_LINES], key=order.index)


def _grid(highest: float) -> range:
    reach = min(max(100 * highest, 1), 100)
    step = next(step for step in _GRID_STEPS if reach <= step * _MOST_GRID_STEPS)
    return range(0, step * math.ceil(reach / step) + 1, step)


def _description(favourite: Line, noun: str) -> str:
    chances = favourite.chances
    if len(chances) == 1:
        return f"{favourite.name}'s {noun} is {spoken_percent(chances[0])}."
    return f"{favourite.name}'s {noun} went from {spoken_percent(chances[0])} to {spoken_percent(chances[-1])}."
