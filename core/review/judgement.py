"""Lichess's arithmetic, from lila and scalachess. Evaluations here are from the mover's side."""

import math
from collections.abc import Sequence
from enum import StrEnum

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..arrays import Floats
from ..pgn.game import is_mate

LICHESS_K = 0.00368208
START = 15  # The usual position's evaluation.
CEILING = 1000


class Judgement(StrEnum):
    INACCURACY = "inaccuracy"
    MISTAKE = "mistake"
    BLUNDER = "blunder"


GLYPHS = {Judgement.INACCURACY: "?!", Judgement.MISTAKE: "?", Judgement.BLUNDER: "??"}
_DROPS = ((0.3, Judgement.BLUNDER), (0.2, Judgement.MISTAKE), (0.1, Judgement.INACCURACY))


def winning_chances(centipawns: float, k: float = LICHESS_K) -> float:
    """2/(1 + exp(-kx)) - 1: from -1 to 1."""
    return math.tanh(k * centipawns / 2)


def held(evaluation: int) -> int:
    return max(-CEILING, min(CEILING, evaluation))


def win_percent(evaluation: int, k: float = LICHESS_K) -> float:
    return 50 + 50 * winning_chances(held(evaluation), k)


def judge(before: int, after: int, k: float = LICHESS_K) -> Judgement | None:
    had_mate, gets_mated = is_mate(before) and before > 0, is_mate(after) and after < 0
    if not is_mate(before) and not is_mate(after):
        drop = winning_chances(before, k) - winning_chances(after, k)
        return next((judgement for least, judgement in _DROPS if drop >= least), None)
    if had_mate and gets_mated:
        return Judgement.BLUNDER
    if (gets_mated and not is_mate(before)) or (had_mate and not is_mate(after)):
        decided = after if had_mate else -before  # A mate matters less in a game that is decided anyway.
        return Judgement.INACCURACY if decided > 999 else Judgement.MISTAKE if decided > 700 else Judgement.BLUNDER
    return None


def move_accuracy(drop: float) -> float:
    """From the fall in the mover's win percentage."""
    return (
        100.0
        if drop <= 0
        else max(0.0, min(100.0, 103.1668100711649 * math.exp(-0.04354415386753951 * drop) - 3.166924740191411 + 1))
    )


def volatility(percents: Sequence[float]) -> Floats:
    """Each move's weight in an accuracy: how much the win percentage swings around it. `percents` has the start too."""
    moves = len(percents) - 1
    size = min(max(moves // 10, 2), 8, len(percents))
    deviations = sliding_window_view(np.array(percents), size).std(axis=1)
    return np.asarray(deviations[np.maximum(np.arange(moves) - size + 2, 0)].clip(0.5, 12))


def accuracy(scores: Sequence[float], weights: Sequence[float]) -> float:
    weighted = sum(score * weight for score, weight in zip(scores, weights, strict=True)) / sum(weights)
    return (weighted + len(scores) / sum(1 / max(score, 1) for score in scores)) / 2
