"""A guess at how many games lie ahead of a position, fitted on pilot runs.

Nearly all long games pass through rare positions, with open lines, safe kings and promoted queens, and the moves that
lead there add little mobility when they are played. Resampling by this guess favours them in time. A poor guess costs
precision, never correctness, because the estimator divides it out again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .features import FEATURES

_PULL = 15.0  # In positions' worth of evidence: the weights stay near those two plies on unless the data object.
_NEWTON_STEPS = 3  # A rough fit will do, and each starts from weights that are nearly right.
_LARGEST_EXPONENT = 30  # Keeps exp() well inside what a 32-bit float holds.
_LARGEST_RATIO = 50  # To the mean: one freak position must not steer a whole step.
_HINDSIGHT = 0.7  # How far a position's guess is corrected by what became of its children.
_NEARNESS_PER_MOVE = 0.5  # Too few games end for a fit, so one with a move left counts as half ended, and so on.
_SHARE_FOR_ENDED = 0.7  # Of the effort. The games that end are harder to count than those that reach the last ply.


class Step(NamedTuple):
    """One ply of a pilot run: some positions, and the children that random moves made of them."""

    features: Ints  # (features, positions)
    parents: Ints  # (children,): each one's place among the positions.
    moves: Ints  # (children,): 0 where the game is over.


def fit(steps: Sequence[Step]) -> Floats:
    """Weights of shape (plies, features), such that a position with n moves has about n exp(weights · features)
    games ahead of it, times a constant. They are fitted backwards, each ply predicting the next (Poisson regression).
    """
    weights = np.zeros((len(steps), FEATURES), np.float32)
    games_ahead = _worth_at_the_end(steps[-1].moves)
    for ply in reversed(range(1, len(steps))):
        step = steps[ply]
        same_sides_next_ply = ply + 2
        if same_sides_next_ply < len(steps):
            weights[ply] = weights[same_sides_next_ply]
        weights[ply], surprise = _regress(step.features.take(step.parents, axis=1), games_ahead, prior=weights[ply])

        promise = weights[ply] @ step.features
        correction = 1 + _HINDSIGHT * _mean_of_children(surprise, step.parents, len(promise))
        games_ahead = np.asarray(steps[ply - 1].moves * np.exp(_bounded(promise - promise.mean())) * correction, float)
    return weights


def _worth_at_the_end(moves: Ints) -> Floats:
    """What each last position is worth to the two counts together: of games that end, and of all that get so far."""
    nearness = _NEARNESS_PER_MOVE ** (moves - moves.min())
    return np.asarray(_SHARE_FOR_ENDED * nearness / nearness.mean() + (1 - _SHARE_FOR_ENDED))


def _mean_of_children(values: Floats, parents: Ints, positions: int) -> Floats:
    """Average the children's values for each parent position. One without children gets 0."""
    children = np.bincount(parents, minlength=positions)
    return np.asarray(np.bincount(parents, values, positions) / np.maximum(children, 1))


def _regress(features: Ints, games_ahead: Floats, prior: Floats) -> tuple[Floats, Floats]:
    """Fit the weights by Newton's steps, and return them with each position's surprise.

    A surprise is the share by which the count exceeds the prediction, so that all positions count alike.
    """
    centred = features.astype(np.float32)
    centred -= centred.mean(axis=1, keepdims=True)
    curvature = (centred @ centred.T).astype(float) + _PULL * np.eye(FEATURES)

    def surprise(weights: Floats) -> Floats:
        ratio = games_ahead * np.exp(-_bounded(weights @ centred))
        return np.asarray(np.minimum(ratio / ratio.mean(), _LARGEST_RATIO) - 1, np.float32)

    weights = prior.copy()
    for _ in range(_NEWTON_STEPS):
        slope = centred @ surprise(weights) - _PULL * (weights - prior)
        weights += np.linalg.solve(curvature, slope)
    return weights, surprise(weights)


def _bounded(exponents: Floats) -> Floats:
    return np.clip(exponents, -_LARGEST_EXPONENT, _LARGEST_EXPONENT)
