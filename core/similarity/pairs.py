"""Ponder hits and evaluation difference for each pair of engines."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median
from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..pgn import Game
from ..pgn.game import is_mate
from ..resampling import resampled

RANKED_MOVES = 50
FILTERS = (
    "drawn or unfinished game",
    "no prediction",
    "instant move",
    "no evaluation",
    "mate score",
    "lopsided position",
)
_RESAMPLES = 1000
_ROUNDS_TO_A_SECOND, _FAST_SECONDS = 0.4999, 2


@dataclass(frozen=True)
class Thresholds:
    """Both moves must take longer than `seconds`, and both evaluations be inside `pawns`."""

    seconds: float
    pawns: float = 9.0
    draws: bool = False

    def __post_init__(self) -> None:
        if not (self.seconds >= 0 and self.pawns > 0):
            raise InputError("The time of an instant move must be 0 or more, and the largest evaluation above 0.")


class Measure(NamedTuple):
    value: float
    interval: tuple[float, float] | None  # 95%, from resampling games, if there are several.


class Pair(NamedTuple):
    a: str
    b: str
    games: int
    moves: int
    ponder_hit: Measure | None
    eval_difference: Measure | None  # In pawns; over all counted moves where there are no predictions.

    @property
    def ranked(self) -> bool:
        return self.moves >= RANKED_MOVES


def usual_seconds(games: Sequence[Game]) -> float:
    """KCEC rounds times to seconds, which would leave nothing of fast games."""
    times = [seconds for game in games for seconds in game.spent if seconds]
    return 0.0 if times and median(times) < _FAST_SECONDS else _ROUNDS_TO_A_SECOND


def compare(games: Sequence[Game], thresholds: Thresholds) -> tuple[list[Pair], dict[str, int]]:
    """The pairs, the most alike first, and how many moves each filter removed."""
    by_pair, removed = defaultdict(list), Counter[str]()
    for game in games:
        by_pair[min(names := [game.name(colour) for colour in chess.COLORS]), max(names)].append(game)
    pairs = []
    for (a, b), own in by_pair.items():
        predicts = any(foreseen is not None for game in own for foreseen in game.foreseen)
        rows = np.array([_count(game, thresholds, predicts, removed) for game in own])
        moves, hits, differences = rows[rows[:, 0] > 0].T
        pairs.append(
            Pair(
                a,
                b,
                len(own),
                int(moves.sum()),
                _ratio(hits, moves) if predicts else None,
                _ratio(differences / 100, hits),
            )
        )
    pairs.sort(
        key=lambda p: (
            -(p.ponder_hit.value if p.ponder_hit else 0),
            p.eval_difference.value if p.eval_difference else np.inf,
        )
    )
    return pairs, {name: removed[name] for name in FILTERS}


def _count(game: Game, thresholds: Thresholds, predicts: bool, removed: Counter[str]) -> tuple[int, int, int]:
    """The counted moves, the hits among them, and the hits' summed change in evaluation."""
    moves = hits = differences = 0
    decisive = game.result in ("1-0", "0-1") or (thresholds.draws and game.result == "1/2-1/2")
    for ply in range(len(game.moves)):
        foreseen = game.foreseen[ply] if game.foreseen else None
        values = [value for value in game.evaluations[ply : ply + 2] if value is not None]
        faults = (
            not decisive,
            predicts and foreseen is None,
            # A file without times cannot show a move to be instant.
            any(
                seconds is not None and seconds <= thresholds.seconds
                for seconds in game.spent[max(ply - 1, 0) : ply + 1]
            ),
            len(values) < 2,
            any(map(is_mate, values)),
            any(abs(value) >= 100 * thresholds.pawns for value in values),
        )
        if any(faults):
            removed[FILTERS[faults.index(True)]] += 1
            continue
        moves += 1
        if foreseen or not predicts:
            hits, differences = hits + 1, differences + abs(values[1] - values[0])
    return moves, hits, differences


def _ratio(tops: Floats, bottoms: Floats) -> Measure | None:
    """From each game's sums."""
    if not bottoms.sum():
        return None
    tops, bottoms = tops[bottoms > 0], bottoms[bottoms > 0]
    resamples = resampled(len(tops), _RESAMPLES)
    low, high = np.percentile(resamples @ tops / (resamples @ bottoms), [2.5, 97.5])
    return Measure(float(tops.sum() / bottoms.sum()), (float(low), float(high)) if len(tops) > 1 else None)
