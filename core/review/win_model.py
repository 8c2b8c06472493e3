"""Fits k in w(x) = 2/(1 + exp(-kx)) - 1 to results by least squares, with intervals from resampling games."""

import json
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..pgn import Game
from ..resampling import resampled
from ..words import counted, listed
from .judgement import LICHESS_K
from .sampling import BANDS, EDGES, GROUPS, SPEEDS, Block, Sample

STORED = Path(__file__).with_name("win_model.json")
ENOUGH_GAMES, FEWEST_GAMES = 200, 20  # 200 games pin k down to about a quarter.
ALL = "all"
_RESAMPLES, _FOLDS = 400, 5
_KS = np.geomspace(0.0001, 0.05, 600)
_SHOWN_EDGES = [0, 30, 70, 120, 180, 250, 330, 420, 520, 650, 800, 1000, 1500]


class Estimate(NamedTuple):
    band: str
    speed: str
    k: float
    interval: tuple[float, float]  # 95%.
    games: int
    rating: float  # The players' mean.


@dataclass(frozen=True)
class Fit:
    overall: Estimate
    positions: int
    blocks: list[Estimate]  # Each band, each speed, and each pair of them.
    removed: dict[str, int]
    observed: list[tuple[float, float, int]]  # A mean lead, the leader's mean result, and the positions.
    error: float  # The mean squared error on games left out of the fit.
    lichess_error: float


def fit(sample: Sample) -> Fit:
    games, removed = sample.games.total(), {reason: count for reason, count in sample.removed.most_common() if count}
    if games < FEWEST_GAMES:
        causes = (
            f" Removed: {listed((f'{count:,} {reason}' for reason, count in removed.items()), 9)}." if removed else ""
        )
        raise InputError(
            f"That leaves {counted(games, 'game')}, and a fit needs {FEWEST_GAMES}.{causes} Widen the filters, or "
            "load more games with evaluations."
        )
    everything = list(sample.tables)
    choices = [
        *((band, ALL) for band in BANDS),
        *((ALL, speed) for speed in SPEEDS),
        *((b, s) for b in BANDS for s in SPEEDS),
    ]
    members = {
        (band, speed): [b for b in everything if band in (ALL, b[0]) and speed in (ALL, b[1])]
        for band, speed in choices
    }
    blocks = [
        _estimate(sample, name, own)
        for name, own in members.items()
        if sum(sample.games[b] for b in own) >= FEWEST_GAMES
    ]
    table = _table(sample, everything)
    folds = np.arange(GROUPS) % _FOLDS == np.arange(_FOLDS)[:, None]
    unseen = sum(
        _errors(table[:, fold], np.array([k])).sum()
        for fold, k in zip(folds, _best(~folds @ _errors(table, _KS)), strict=True)
    )
    positions, coarse = table[0].sum(), np.add.reduceat(table.sum(axis=1), EDGES.searchsorted(_SHOWN_EDGES), axis=1)
    observed = [
        (float(lead / count), float(result / count), int(count)) for count, lead, result, _ in coarse.T[:-1] if count
    ]
    lichess = _errors(table, np.array([LICHESS_K])).sum()
    return Fit(
        _estimate(sample, (ALL, ALL), everything),
        int(positions),
        blocks,
        removed,
        observed,
        float(unseen / max(positions, 1)),
        float(lichess / max(positions, 1)),
    )


def _table(sample: Sample, blocks: Sequence[Block]) -> Floats:
    return np.asarray(np.sum([sample.tables[block] for block in blocks], axis=0), float)


def _errors(table: Floats, ks: Floats) -> Floats:
    """The sum of squared errors, shape (groups, ks)."""
    positions, leads, results, squares = table
    curves = np.tanh(np.outer(leads.sum(axis=0) / np.maximum(positions.sum(axis=0), 1), ks) / 2)
    return np.asarray(positions @ curves**2 - 2 * results @ curves + squares.sum(axis=1, keepdims=True))


def _best(errors: Floats) -> Floats:
    """For each row, the k of least error, by a parabola through the best three on the grid."""
    at = errors.argmin(axis=1).clip(1, len(_KS) - 2)
    left, middle, right = (errors[np.arange(len(errors)), at + step] for step in (-1, 0, 1))
    shift = ((left - right) / 2 / np.maximum(left - 2 * middle + right, 1e-12)).clip(-1, 1)
    return np.asarray(_KS[at] * (_KS[1] / _KS[0]) ** shift)


def _estimate(sample: Sample, name: Block, blocks: Sequence[Block]) -> Estimate:
    table = _table(sample, blocks)
    errors = _errors(table, _KS)[table[0].any(axis=1) | (not table[0].any())]
    resamples = resampled(len(errors), _RESAMPLES)
    low, high = np.percentile(_best(resamples @ errors), [2.5, 97.5])
    games = sum(sample.games[block] for block in blocks)
    k = _best(errors.sum(axis=0, keepdims=True))[0]
    return Estimate(
        *name, float(k), (float(low), float(high)), games, sum(sample.ratings[b] for b in blocks) / 2 / games
    )


@cache
def stored() -> Fit:
    """The fit to Lichess games of all levels that `python -m scripts.fit_win_model` regenerates."""
    data = json.loads(STORED.read_text(encoding="utf-8"))
    return Fit(
        **data | {"overall": Estimate(*data["overall"]), "blocks": [Estimate(*block) for block in data["blocks"]]}
    )


@cache
def k_for_rating(rating: float) -> float:
    """A straight line through the bands' log k, held level outside the ratings that they cover."""
    bands = [block for block in stored().blocks if block.speed == ALL and block.band != "unrated"]
    ratings, certainty = (
        [band.rating for band in bands],
        [1 / math.log(band.interval[1] / band.interval[0]) for band in bands],
    )
    line = np.polyfit(ratings, np.log([band.k for band in bands]), 1, w=certainty)
    return float(np.exp(np.polyval(line, np.clip(rating, min(ratings), max(ratings)))))


def k_for_players(game: Game) -> float:
    """Lichess's constant for a game without ratings."""
    ratings = [rating for colour in (True, False) if (rating := game.rating(colour))]
    return k_for_rating(sum(ratings) / len(ratings)) if ratings else LICHESS_K
