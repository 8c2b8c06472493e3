"""Everything that an engine tournament's games say, with what was detected on the way."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import chess
import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform

from .. import limits
from ..pgn import Game
from ..words import counted, listed
from .pairs import RANKED_MOVES, Pair, Thresholds, compare
from .rating_list import SCORES, Rating, rating_list


@dataclass(frozen=True)
class Study:
    results: Counter[str]
    seconds: float
    ratings: list[Rating]
    pairs: list[Pair]
    removed: dict[str, int]
    from_white: dict[str, bool]  # For each engine with scores as Black: whether they are from White's side.
    notices: list[str]

    @property
    def predicts(self) -> bool:
        return any(pair.ponder_hit for pair in self.pairs)

    @property
    def ranked(self) -> list[Pair]:
        return [
            pair for pair in self.pairs if pair.ranked and pair.a != pair.b and (pair.ponder_hit or not self.predicts)
        ]

    @property
    def summary(self) -> dict[str, str]:
        finished = sum(self.results[result] for result in SCORES)
        score = sum(self.results[result] * points for result, points in SCORES.items()) / max(finished, 1)
        return {
            "Games": f"{self.results.total():,}",
            "Programs": str(len({name for pair in self.pairs for name in (pair.a, pair.b)})),
            **{
                name: f"{self.results[result]:,}"
                for name, result in (("White wins", "1-0"), ("Black wins", "0-1"), ("Draws", "1/2-1/2"))
            },
            "White's score": f"{score:.1%}",
            "Thinking time": f"{self.seconds / 3600:,.1f} hours"
            if self.seconds >= 7200
            else f"{self.seconds / 60:.1f} minutes",
        }

    def families(self) -> list[str]:
        """The engines with ranked pairs, in an order that keeps the alike together."""
        names = sorted({name for pair in self.ranked for name in (pair.a, pair.b)})
        if len(names) < 3:
            return names
        distances = np.zeros((len(names), len(names))) + max(map(_distance, self.ranked))
        for pair in self.ranked:
            distances[names.index(pair.a), names.index(pair.b)] = _distance(pair)
        return [
            names[i]
            for i in leaves_list(linkage(squareform(distances, checks=False), "average", optimal_ordering=True))
        ]


def _distance(pair: Pair) -> float:
    return 1 - pair.ponder_hit.value if pair.ponder_hit else pair.eval_difference.value if pair.eval_difference else 0.0


def study(games: Sequence[Game], thresholds: Thresholds) -> Study:
    programs = {game.name(colour) for game in games for colour in chess.COLORS}
    limits.enforce(len(programs), limits.ENGINES, "programs", "Load one engine tournament at a time.")
    (pairs, removed), (ratings, groups) = compare(games, thresholds), rating_list(games)
    from_white = {
        game.name(chess.BLACK): game.black_scores_for_white for game in games if game.dialect and any(game.evaluations)
    }
    seconds = sum(seconds or 0 for game in games for seconds in game.spent)
    notices = _detected(games, from_white, thresholds) + _shortcomings(games, pairs, removed)
    if groups > 1:
        notices.append(f"The programs form {groups} groups that never meet, so ratings compare only within a group.")
    return Study(Counter(game.result for game in games), seconds, ratings, pairs, removed, from_white, notices)


def _detected(games: Sequence[Game], from_white: dict[str, bool], thresholds: Thresholds) -> list[str]:
    dialects = Counter(game.dialect for game in games if game.dialect)
    notices = (
        [f"The comments are in the style of {listed(name for name, _ in dialects.most_common())}."] if dialects else []
    )
    if from_white:
        usual = 2 * sum(from_white.values()) > len(from_white)
        others = [name for name, own in from_white.items() if own != usual]
        sides = ("the mover's side", "White's side")
        notices.append(
            f"Scores are from {sides[usual]}{f', but from {sides[not usual]} for {listed(others)}' if others else ''}."
        )
    if dialects and not thresholds.seconds:
        notices.append("Only moves of no time at all count as instant, which suits fast games.")
    return notices


def _shortcomings(games: Sequence[Game], pairs: list[Pair], removed: dict[str, int]) -> list[str]:
    if not any(value is not None for game in games for value in game.evaluations):
        return ["No move has an evaluation that can be read, so there are only the summary and the ratings."]
    notices = []
    if not any(foreseen is not None for game in games for foreseen in game.foreseen):
        notices.append(
            "The file does not say which moves the engines predicted, so there are no ponder hits. "
            "The evaluation difference is over all eligible moves."
        )
    elif blind := sum(pair.moves > 0 and not pair.ponder_hit for pair in pairs):
        notices.append(
            f"For {counted(blind, 'pair')} without predictions, the evaluation difference is over all eligible moves."
        )
    if not any(pair.ranked for pair in pairs):
        notices.append(
            f"No pair has {RANKED_MOVES} counted moves. The filter that removed most is: "
            f"{max(removed, key=removed.__getitem__)}."
        )
    return notices
