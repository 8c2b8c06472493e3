"""A guess at how many games lie ahead of a position, fitted on pilot runs.

Nearly all long games pass through positions full of promoted queens, and the pawn moves that lead there add no
mobility when they are played. Resampling by this guess favours them in time. A poor guess costs precision, never
correctness, because the estimator divides it out again.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from .bitboards import EAST, NORTH, RANKS, SOUTH, WEST, Boards, Direction, king_attacks
from .moves import Moves
from .positions import DIAGONAL, KINGS, KNIGHTS, PAWNS, STRAIGHT, THEM, US

FEATURES = 2 * 24 + 3
_PULL = 30.0  # In positions' worth of evidence: each ply's weights stay near the next ply's unless the data object.


class Step(NamedTuple):
    """One ply of a pilot run."""

    features: Ints  # (features, games)
    moves: Ints  # (games,): 0 where the game is over.
    parents: Ints  # (games,): each one's place in the step before.


def features(moves: Moves, their_moves: Ints) -> Ints:
    """Shape (features, games). For each side: its pieces, and its pawns on each rank by what stands in their way."""
    boards = moves.positions.boards
    queens, rows = boards[DIAGONAL] & boards[STRAIGHT], []
    for own, other, back, ranks in ((US, THEM, SOUTH, RANKS[1:7]), (THEM, US, NORTH, RANKS[6:0:-1])):
        side, shadow = boards[own], _fill(boards[PAWNS] & boards[other], back)
        pawns, home = boards[PAWNS] & side, ranks[0] | RANKS[0 if own == US else 7]
        free, stuck = pawns & ~shadow, pawns & back.shift(boards[PAWNS])
        kinds = (boards[KNIGHTS], boards[DIAGONAL], boards[STRAIGHT], queens, king_attacks(boards[KINGS] & side))
        rows += [kind & side for kind in kinds]
        rows += [some & rank for some in (pawns, free) for rank in ranks] + [stuck & rank for rank in ranks[:5]]
        rows += [
            pawns & shadow & (EAST.step(shadow) | WEST.step(shadow)),
            boards[KINGS] & side & home,
        ]
    table = np.empty((FEATURES, len(queens)), np.uint8)
    for row, board in zip(table, rows, strict=False):
        np.bitwise_count(board, out=row)
    table[-3:] = moves.count * ~moves.in_check, their_moves, moves.in_check
    return table


def _fill(boards: Boards, direction: Direction) -> Boards:
    for steps in (1, 2, 4):
        boards = boards | direction.shift(boards, steps)
    return boards


def fit(steps: Sequence[Step]) -> Floats:
    """Weights of shape (plies + 1, features), such that a position with n moves has about n exp(weights · features)
    games ahead of it, times a constant. They are fitted backwards, each ply predicting the next (Poisson regression).
    """
    weights = np.zeros((len(steps), FEATURES), np.float32)
    for ply in range(len(steps) - 2, 0, -1):
        after, prior = steps[ply + 1], weights[min(ply + 2, len(steps) - 1)]  # Two plies on, the same side moves.
        ahead = weights[ply + 1] @ after.features
        games = np.exp(ahead - ahead.max()) * (after.moves if ply + 2 < len(steps) else 1)
        weights[ply] = _regress(steps[ply].features.take(after.parents, axis=1), games, prior) if games.any() else prior
    return weights


def _regress(features: Ints, counts: Floats, prior: Floats) -> Floats:
    """Newton's steps on the ratio of count to prediction, so that every position has an equal say."""
    x = features.astype(np.float32)
    x -= x.mean(axis=1, keepdims=True)
    curvature, weights = (x @ x.T).astype(float) + _PULL * np.eye(len(x)), prior.copy()
    for _ in range(4):
        ratio = counts * np.exp(np.clip(-(weights @ x), -30, 30))
        surprise = np.minimum(ratio / ratio.mean(), 20) - 1
        weights += np.linalg.solve(curvature, x @ surprise.astype(np.float32) - _PULL * (weights - prior))
    return weights
