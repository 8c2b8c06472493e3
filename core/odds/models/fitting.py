"""Fits the `fitted` model to a table of results.

The table has the columns date, event, white, black, white_elo, black_elo, result and speed.
"""

import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.optimize import minimize

from ...arrays import Floats, Ints
from ...tournament import Speed
from .fitted import KNOTS, Curves, Fitted

FOLDS = 5
_SEGMENTS = len(KNOTS) - 3  # The first and the last segment hold too few games for slopes of their own.
# Most of the table is famous players' collections, which leave out much. Whole round robins do not, and they are
# what is most often forecast. This gives them about half the say.
_COMPLETE_WEIGHT = 15.0
_SMOOTHING = 30.0  # In log likelihood per squared step: thin rating bands borrow from their neighbours.
_ELITE = np.interp(KNOTS, [2200, 2700], [0, 1])  # Form has one variance up to 2200 and another from 2700.


def read_results(path: Path) -> pd.DataFrame:
    """The table, with `outcome` (0, 1 or 2), `edition` (event and year), its `fold`, and whether it is `complete`."""
    games = pd.read_csv(path, dtype={"round": str})
    edition = games["event"] + " " + games["date"].str[:4]
    return games.assign(
        outcome=games["result"].map({"1-0": 0, "1/2-1/2": 1, "0-1": 2}),
        edition=edition,
        fold=[zlib.crc32(event.encode()) % FOLDS for event in games["event"]],
        complete=edition.map(games.groupby(edition)[["white", "black"]].apply(_is_round_robin)),
    )


def _is_round_robin(games: pd.DataFrame) -> bool:
    meetings = Counter(map(frozenset, games.to_numpy()))
    size = len(frozenset().union(*meetings))
    return size >= 6 and len(meetings) == size * (size - 1) // 2 and len(set(meetings.values())) == 1


def columns(games: pd.DataFrame) -> tuple[Floats, Floats, Ints]:
    return games["white_elo"].to_numpy(float), games["black_elo"].to_numpy(float), games["outcome"].to_numpy(int)


def log_loss(chances: Floats, outcomes: Ints) -> float:
    return float(-np.log(np.maximum(chances[np.arange(len(outcomes)), outcomes], 1e-12)).mean())


def fit(games: pd.DataFrame) -> Fitted:
    classical, rapid, blitz = (fit_curves(games[games["speed"] == speed]) for speed in list(Speed)[:3])
    return Fitted(classical, rapid, blitz, _fit_armageddon(games[games["speed"] == Speed.ARMAGEDDON], blitz))


def fit_curves(games: pd.DataFrame) -> Curves:
    """Maximum likelihood for the chances with form averaged in, in turns with the estimate of form's spread."""
    # Slopes of level per 400 points, the lowest margin and its steps, the first move as a + b × margin, the wild share.
    start = np.array([*[1.5] * _SEGMENTS, 0.4, *[0.1] * _SEGMENTS, 0.05, 0.1, 0.1])
    bounds = [*[(0.8, 4.0)] * _SEGMENTS, (0.1, 2.0), *[(0.0, 0.4)] * _SEGMENTS, (0.0, 1.0), (0.0, 0.5), (0.02, 0.4)]
    spread = (0.0,) * len(KNOTS)

    def curves(values: Floats) -> Curves:
        slopes, steps = values[:_SEGMENTS], values[_SEGMENTS : 2 * _SEGMENTS + 1]
        level = np.cumsum([0, *(np.pad(slopes, 1, mode="edge") * np.diff(KNOTS) / 400)])
        margin = np.pad(np.cumsum(steps), 1, mode="edge")
        return Curves(tuple(level), tuple(margin), tuple(values[-3] + values[-2] * margin), spread, float(values[-1]))

    def roughness(values: Floats) -> float:
        slopes, steps = values[:_SEGMENTS], values[_SEGMENTS + 1 : 2 * _SEGMENTS + 1]
        return float(_SMOOTHING * ((np.diff(slopes) ** 2).sum() + (np.diff(steps) ** 2).sum()))

    start = _maximise(games, curves, start, bounds, roughness)
    spread = _spread(games, curves(start))
    return curves(_maximise(games, curves, start, bounds, roughness))


def _fit_armageddon(games: pd.DataFrame, blitz: Curves) -> Curves:
    """So few games can only say how armageddon differs from blitz: in White's edge and in the draw margin."""

    def curves(values: Floats) -> Curves:
        first_move, margin = np.add(blitz.first_move, values[0]), np.multiply(blitz.margin, values[1])
        return replace(blitz, first_move=tuple(first_move), margin=tuple(margin))

    return curves(_maximise(games, curves, np.array([0.0, 1.0]), [(-1.0, 1.0), (0.3, 2.0)], lambda _: 0.0))


def _weights(games: pd.DataFrame) -> Floats:
    weights = np.where(games["complete"], _COMPLETE_WEIGHT, 1.0)
    return np.asarray(weights / weights.mean())


def _maximise(
    games: pd.DataFrame,
    curves: Callable[[Floats], Curves],
    start: Floats,
    bounds: list[tuple[float, float]],
    penalty: Callable[[Floats], float],
) -> Floats:
    # Ratings to the nearest ten make the table several times smaller, and the fit no different.
    cells = games.assign(weight=_weights(games)).round({"white_elo": -1, "black_elo": -1})
    cells = cells.groupby(["white_elo", "black_elo", "outcome"], as_index=False)[["weight"]].sum()
    (white, black, outcomes), weights = columns(cells), cells["weight"].to_numpy()

    def loss(values: Floats) -> float:
        chances = curves(values).chances(white, black)[np.arange(len(cells)), outcomes]
        return float(penalty(values) - weights @ np.log(np.maximum(chances, 1e-12))) / len(games)

    return np.asarray(minimize(loss, start, bounds=bounds, method="L-BFGS-B").x)


def _spread(games: pd.DataFrame, curves: Curves) -> tuple[float, ...]:
    """Form's deviation at each knot, from how a player's surprises at one event go together.

    Two games of one player have surprises u, v with E[uv] = variance × information × information. Games against the
    same opponent are pooled first, as they share that opponent's form too.
    """
    white, black, outcomes = columns(games)
    slopes, information = curves.evidence(*curves.lead_and_margin(white, black))
    surprise = slopes[np.arange(len(games)), outcomes]
    sides = pd.concat(
        games[["edition"]].assign(
            weight=_weights(games),
            player=games[own],
            opponent=games[other],
            rating=rating,
            surprise=sign * surprise,
            information=information,
        )
        for own, other, rating, sign in (("white", "black", white, 1), ("black", "white", black, -1))
    )
    sums = ["surprise", "information"]
    meetings = sides.groupby(["edition", "player", "opponent"])[sums].sum()
    by_event = ["edition", "player"]
    products = meetings.groupby(by_event).sum() ** 2 - (meetings**2).groupby(by_event).sum()
    products = products.mul(sides.groupby(by_event)["weight"].mean(), axis=0)
    elite = np.interp(sides.groupby(by_event)["rating"].mean(), KNOTS, _ELITE)
    design = np.stack([1 - elite, elite], axis=1)
    club, top = np.linalg.solve(design.T * products["information"].to_numpy() @ design, design.T @ products["surprise"])
    return tuple(np.sqrt(max(club, 0) * (1 - _ELITE) + max(top, 0) * _ELITE))
