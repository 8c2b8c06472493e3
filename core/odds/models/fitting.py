"""Fits the `fitted` model to a table of results.

The table has the columns date, event, white, black, white_elo, black_elo, result and speed.
"""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from ...arrays import Floats, Ints
from ...tournament import Speed
from .fitted import KNOTS, LEAST_CHANCE, Curves, Fitted

FOLDS = 5  # For testing on unseen events: each fit keeps four fifths of them.
_OUTCOMES = {"1-0": 0, "1/2-1/2": 1, "0-1": 2}
_SMALLEST_ROUND_ROBIN = 6  # Among fewer players, stray games can make a full crosstable by chance.
# Most of the table is famous players' collections, which leave out much. Whole round robins do not, and they are
# what is most often forecast. This gives them about half the say.
_COMPLETE_WEIGHT = 15.0
_SMOOTHING = 30.0  # In log likelihood per squared step: thin rating bands borrow from their neighbours.
_ELITE = np.interp(KNOTS, [2200, 2700], [0, 1])  # Form has one variance up to 2200 and another from 2700.
_SEGMENTS = len(KNOTS) - 3  # The first and the last segment hold too few games for slopes of their own.
_SLOPE_POINTS = 400  # Slopes are per so many rating points, which makes them about as big as the other unknowns.
_NO_SPREAD = (0.0,) * len(KNOTS)


class _Unknown(NamedTuple):
    """A number to be fitted. The bounds keep the model sane where games are few."""

    start: float
    least: float
    most: float


_LEVEL_SLOPE = _Unknown(1.5, 0.8, 4.0)
_LOWEST_MARGIN = _Unknown(0.4, 0.1, 2.0)
_MARGIN_STEP = _Unknown(0.1, 0.0, 0.4)  # Never down: stronger players draw no less.
_FIRST_MOVE_BASE = _Unknown(0.05, 0.0, 1.0)
_FIRST_MOVE_PER_MARGIN = _Unknown(0.1, 0.0, 0.5)
_WILD_SHARE = _Unknown(0.1, 0.02, 0.4)
_CURVE_UNKNOWNS = (
    *[_LEVEL_SLOPE] * _SEGMENTS,
    _LOWEST_MARGIN,
    *[_MARGIN_STEP] * _SEGMENTS,
    _FIRST_MOVE_BASE,
    _FIRST_MOVE_PER_MARGIN,
    _WILD_SHARE,
)
_ARMAGEDDON_EXTRA_FIRST_MOVE = _Unknown(0.0, -1.0, 1.0)
_ARMAGEDDON_MARGIN_FACTOR = _Unknown(1.0, 0.3, 2.0)


class _Shape:
    """Values for `_CURVE_UNKNOWNS`, by name."""

    def __init__(self, values: Floats) -> None:
        in_order = iter(values)
        self.slopes = np.fromiter(in_order, float, count=_SEGMENTS)
        self.lowest_margin = next(in_order)
        self.margin_steps = np.fromiter(in_order, float, count=_SEGMENTS)
        self.first_move_base = next(in_order)
        self.first_move_per_margin = next(in_order)
        self.wild = next(in_order)

    def curves(self, spread: tuple[float, ...]) -> Curves:
        rises = _with_outer_segments(self.slopes) * np.diff(KNOTS) / _SLOPE_POINTS
        level = np.cumsum([0, *rises])
        margin = _with_outer_segments(np.cumsum([self.lowest_margin, *self.margin_steps]))
        first_move = self.first_move_base + self.first_move_per_margin * margin
        return Curves(tuple(level), tuple(margin), tuple(first_move), spread, float(self.wild))

    def roughness(self) -> float:
        bends = (np.diff(self.slopes) ** 2).sum() + (np.diff(self.margin_steps) ** 2).sum()
        return float(_SMOOTHING * bends)


def _with_outer_segments(values: Floats) -> Floats:
    return np.pad(values, 1, mode="edge")


def read_results(path: Path) -> pd.DataFrame:
    """The table, with `outcome` (0, 1 or 2), `edition` (event and year), its `fold`, and whether it is `complete`."""
    games = pd.read_csv(path, dtype={"round": str})
    year = games["date"].str[:4]
    edition = games["event"] + " " + year
    is_complete = games.groupby(edition)[["white", "black"]].apply(_is_round_robin)
    return games.assign(
        outcome=games["result"].map(_OUTCOMES),
        edition=edition,
        fold=[zlib.crc32(event.encode()) % FOLDS for event in games["event"]],
        complete=edition.map(is_complete),
    )


def _is_round_robin(games: pd.DataFrame) -> bool:
    meetings = Counter(frozenset(pair) for pair in games.to_numpy())
    players = {player for pair in meetings for player in pair}
    all_have_met = len(meetings) == math.comb(len(players), 2)
    equally_often = len(set(meetings.values())) == 1
    return len(players) >= _SMALLEST_ROUND_ROBIN and all_have_met and equally_often


def columns(games: pd.DataFrame) -> tuple[Floats, Floats, Ints]:
    """White's ratings, Black's, and the outcomes."""
    return games["white_elo"].to_numpy(float), games["black_elo"].to_numpy(float), games["outcome"].to_numpy(int)


def log_loss(chances: Floats, outcomes: Ints) -> float:
    return float(-_log_chances(chances, outcomes).mean())


def _log_chances(chances: Floats, outcomes: Ints) -> Floats:
    """From chances of shape (games, 3), the log chance of what happened in each game."""
    of_outcome = chances[np.arange(len(outcomes)), outcomes]
    return np.asarray(np.log(np.maximum(of_outcome, LEAST_CHANCE)))


def fit(games: pd.DataFrame) -> Fitted:
    def played_at(speed: Speed) -> pd.DataFrame:
        return games[games["speed"] == speed]

    blitz = fit_curves(played_at(Speed.BLITZ))
    return Fitted(
        classical=fit_curves(played_at(Speed.CLASSICAL)),
        rapid=fit_curves(played_at(Speed.RAPID)),
        blitz=blitz,
        armageddon=_fit_armageddon(played_at(Speed.ARMAGEDDON), blitz),
    )


def fit_curves(games: pd.DataFrame) -> Curves:
    """Maximum likelihood for the chances with form averaged in, in turns with the estimate of form's spread."""

    def best_values(spread: tuple[float, ...], start: Floats | None = None) -> Floats:
        return _maximise(
            games,
            _CURVE_UNKNOWNS,
            curves=lambda values: _Shape(values).curves(spread),
            penalty=lambda values: _Shape(values).roughness(),
            start=start,
        )

    without_form = best_values(_NO_SPREAD)
    spread = _spread(games, _Shape(without_form).curves(_NO_SPREAD))
    with_form = best_values(spread, start=without_form)
    return _Shape(with_form).curves(spread)


def _fit_armageddon(games: pd.DataFrame, blitz: Curves) -> Curves:
    """So few games can only say how armageddon differs from blitz: in White's edge and in the draw margin."""

    def curves(values: Floats) -> Curves:
        extra_first_move, margin_factor = values
        first_move = np.add(blitz.first_move, extra_first_move)
        margin = np.multiply(blitz.margin, margin_factor)
        return replace(blitz, first_move=tuple(first_move), margin=tuple(margin))

    unknowns = (_ARMAGEDDON_EXTRA_FIRST_MOVE, _ARMAGEDDON_MARGIN_FACTOR)
    return curves(_maximise(games, unknowns, curves, penalty=lambda _: 0.0))


def _weights(games: pd.DataFrame) -> Floats:
    weights = np.where(games["complete"], _COMPLETE_WEIGHT, 1.0)
    return np.asarray(weights / weights.mean())


def _maximise(
    games: pd.DataFrame,
    unknowns: Sequence[_Unknown],
    curves: Callable[[Floats], Curves],
    penalty: Callable[[Floats], float],
    start: Floats | None = None,
) -> Floats:
    """The values whose curves give these games the greatest log likelihood, less the penalty."""
    # Ratings to the nearest ten make the table several times smaller, and the fit no different.
    rounded = games.assign(weight=_weights(games)).round({"white_elo": -1, "black_elo": -1})
    cells = rounded.groupby(["white_elo", "black_elo", "outcome"], as_index=False)[["weight"]].sum()
    white, black, outcomes = columns(cells)
    weights = cells["weight"].to_numpy()

    def loss(values: Floats) -> float:
        log_likelihood = weights @ _log_chances(curves(values).chances(white, black), outcomes)
        return float(penalty(values) - log_likelihood) / len(games)

    if start is None:
        start = np.array([unknown.start for unknown in unknowns])
    bounds = [(unknown.least, unknown.most) for unknown in unknowns]
    return np.asarray(minimize(loss, start, bounds=bounds, method="L-BFGS-B").x)


def _spread(games: pd.DataFrame, curves: Curves) -> tuple[float, ...]:
    """Form's deviation at each knot, from how a player's surprises at one event go together.

    Two games of one player have surprises u, v with E[uv] = variance × information × information. Games against the
    same opponent are pooled first, as they share that opponent's form too.
    """
    sides = _from_each_side(games, curves)
    entry = ["edition", "player"]  # One player at one event.
    meetings = sides.groupby([*entry, "opponent"])[["surprise", "information"]].sum()
    # The square of a sum, less the squares, leaves the products of different meetings.
    products = meetings.groupby(entry).sum() ** 2 - (meetings**2).groupby(entry).sum()
    products = products.mul(sides.groupby(entry)["weight"].mean(), axis=0)

    elite = np.interp(sides.groupby(entry)["rating"].mean(), KNOTS, _ELITE)
    mix = np.stack([1 - elite, elite], axis=1)  # (entries, 2): how much of each of the two variances applies.
    information = (mix.T * products["information"].to_numpy()) @ mix
    club_variance, elite_variance = np.linalg.solve(information, mix.T @ products["surprise"])
    variance = max(club_variance, 0) * (1 - _ELITE) + max(elite_variance, 0) * _ELITE
    return tuple(np.sqrt(variance))


def _from_each_side(games: pd.DataFrame, curves: Curves) -> pd.DataFrame:
    """Two rows for each game, with how far its result surprised in that player's favour."""
    white, black, outcomes = columns(games)
    slopes, information = curves.evidence(*curves.lead_and_margin(curves.sides(white), curves.sides(black)))
    surprise = slopes[np.arange(len(games)), outcomes]
    shared = games[["edition"]].assign(weight=_weights(games), information=information)
    as_white = shared.assign(player=games["white"], opponent=games["black"], rating=white, surprise=surprise)
    as_black = shared.assign(player=games["black"], opponent=games["white"], rating=black, surprise=-surprise)
    return pd.concat([as_white, as_black])
