"""Runs a format's simulator in batches, and keeps only the counts."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from .. import limits
from ..errors import InputError
from ..tournament import Format, Tournament
from . import dice
from .batch import Batch, next_games
from .playoffs import at_place
from .proofs import alive_in_round_robin
from .results import Odds, Swing
from .round_robin import RoundRobin
from .settings import Model, Settings
from .strengths import Strengths, unrated_notices

DEFAULT_RUNS = 1_000_000
_DEFAULT_WORK = limits.VISITOR_WORK // 15
_CHECKPOINTS: list[int] = [step * 10**power for power in range(2, 9) for step in (1, 2, 3, 5, 7)]


def forecast(tournament: Tournament, settings: Settings | None = None, model: Model | None = None) -> Odds:
    """Everyone's chances. The same tournament and settings always give the same numbers."""
    return deque(forecasts(tournament, settings or Settings(), model, partial=False), maxlen=1)[0]


def forecasts(
    tournament: Tournament, settings: Settings, model: Model | None = None, partial: bool = True
) -> Iterator[Odds]:
    """The odds after each batch of runs, and last the finished odds with their proofs."""
    model = model or settings.game_model
    strengths = Strengths(tournament, model)
    if tournament.format not in (Format.ROUND_ROBIN, Format.MATCH):
        raise InputError(f"This is a {tournament.format} event, and odds need a round robin. Load one.")
    simulator = RoundRobin(tournament, strengths)
    runs, rng = settings.simulations or default_runs(tournament), dice.generator(settings.seed)
    tally = _Tally(tournament, strengths)
    while tally.runs < runs:
        tally.add(simulator.run(rng, min(simulator.batch_size, runs - tally.runs)))
        if partial:
            yield tally.odds()
    odds = tally.odds()
    alive = alive_in_round_robin(tournament, simulator, odds.win > 0)
    yield replace(odds, alive=alive, notices=tuple(unrated_notices(tournament, model)))


def cost_of_run(tournament: Tournament) -> int:
    """About how long one run takes, in the unit of `limits.VISITOR_WORK`."""
    return len(tournament.regular_games) + len(tournament.players) ** 2 // 2


def default_runs(tournament: Tournament) -> int:
    """A million, or a round number that an event this size finishes in a few seconds."""
    affordable = _DEFAULT_WORK // cost_of_run(tournament)
    return max((runs for runs in _CHECKPOINTS if runs <= min(affordable, DEFAULT_RUNS)), default=_CHECKPOINTS[0])


def most_runs(tournament: Tournament) -> int:
    """As many as a visitor may ask for."""
    return max(
        default_runs(tournament), min(limits.VISITOR_SIMULATIONS, limits.VISITOR_WORK // cost_of_run(tournament))
    )


class _Tally:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        size, self._next = len(tournament.players), next_games(tournament)
        games = [tournament.games[index] for index in self._next]
        self._chances = strengths.chances_of(games)
        self.runs = self._ties = 0
        self._places = np.zeros((size, size), np.int64)
        self._score = np.zeros(size, np.int64)
        self._wins_after = np.zeros((len(games), 3, size), np.int64)
        self._top_scores = np.zeros(0, np.int64)
        self._convergence: list[tuple[int, np.ndarray]] = []

    def add(self, batch: Batch) -> None:
        size, runs = batch.places.shape
        winner = at_place(batch.places, 0)
        for checkpoint in _CHECKPOINTS:
            if self.runs < checkpoint <= self.runs + runs:
                wins = self._places[:, 0] + np.bincount(winner[: checkpoint - self.runs], minlength=size)
                self._convergence.append((checkpoint, wins / checkpoint))
        for counts, places in zip(self._places, batch.places, strict=True):
            if size <= 16:  # Comparing bytes is several times faster than a histogram, up to here.
                counts += [np.count_nonzero(places == place) for place in range(size)]
            else:
                counts += np.bincount(places, minlength=size)
        by_result = 3 * winner + 2
        for counts, halves in zip(self._wins_after, batch.next_results, strict=True):
            counts += np.bincount(by_result - halves, minlength=3 * size).reshape(size, 3).T
        top_scores = np.bincount(batch.score.max(axis=0), minlength=len(self._top_scores))
        top_scores[: len(self._top_scores)] += self._top_scores
        self._top_scores = top_scores
        self._score += batch.score.sum(axis=1, dtype=np.int32)
        self._ties += int(np.count_nonzero(batch.tied > 1))
        self.runs += runs

    def odds(self) -> Odds:
        places = self._places / self.runs
        seen = self._wins_after.sum(axis=2, keepdims=True)
        # A result that no run produced says nothing new.
        wins_after = np.where(seen > 0, self._wins_after / np.maximum(seen, 1), places[:, 0])
        return Odds(
            runs=self.runs,
            places=places,
            expected_score=self._score / self.runs / 2,
            tie_for_first=self._ties / self.runs,
            winning_scores={halves / 2: count / self.runs for halves, count in enumerate(self._top_scores) if count},
            swings=tuple(sorted(map(Swing, self._next, self._chances, wins_after), key=lambda swing: -swing.size)),
            alive=np.ones(len(places), bool),
            convergence=dict([*self._convergence, (self.runs, places[:, 0])]),
        )
