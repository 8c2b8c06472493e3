"""Keeps only the counts of each batch, so that memory stays flat."""

import numpy as np

from ..tournament import Tournament
from .batch import Batch, next_games
from .models.strengths import Strengths
from .outlook import Odds, Swing
from .playoffs import at_place

CHECKPOINTS: list[int] = [step * 10**power for power in range(2, 9) for step in (1, 2, 3, 5, 7)]


class Tally:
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
        for checkpoint in CHECKPOINTS:
            if self.runs < checkpoint <= self.runs + runs:
                wins = self._places[:, 0] + np.bincount(winner[: checkpoint - self.runs], minlength=size)
                self._convergence.append((checkpoint, wins / checkpoint))
        if size <= 16:  # Comparing bytes is several times faster than a histogram, up to here.
            self._places += [[np.count_nonzero(own == place) for place in range(size)] for own in batch.places]
        else:
            np.add.at(self._places.reshape(-1), (batch.places + size * np.arange(size)[:, None]).ravel(), 1)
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
