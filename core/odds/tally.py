"""Keeps only the counts of each batch, so that memory stays flat."""

from dataclasses import replace

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..tournament import OVER_THE_BOARD, Tournament, legs
from .batch import Batch, next_games, next_rows
from .halves import WIN
from .models.strengths import Strengths
from .outlook import Odds, Swing
from .playoffs import at_place
from .race import left_out, within

# Round numbers of runs, about evenly spaced on a log scale: 100, 200, 300, 500, 700, 1000, ...
CHECKPOINTS: list[int] = [step * 10**power for power in range(2, 9) for step in (1, 2, 3, 5, 7)]
_SMALL_FIELD = 16  # Up to here, comparing bytes is several times faster than a histogram.
_BYTES_A_WORD = 8
_RESULTS = len(OVER_THE_BOARD)


class Tally:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self.runs = 0
        self._players = len(tournament.players)
        self._next_games = next_games(tournament)
        self._next_rows = next_rows(tournament)
        self._next_chances = strengths.chances_of([tournament.games[index] for index in self._next_games])
        self._ties_for_first = 0
        self._total_score = np.zeros(self._players, np.int64)  # In half points.
        # These count runs.
        self._places = np.zeros((self._players, self._players), np.int32)  # (players, places)
        self._wins_after = np.zeros((len(self._next_games), _RESULTS, self._players), np.int64)
        self._winning_scores = np.zeros(0, np.int64)  # By the score in half points.
        self._convergence: dict[int, Floats] = {}
        self._tournament = tournament
        self._left_out = left_out(tournament)
        self._made_it = np.zeros(self._players, np.int64)
        self._made_it_after = np.zeros_like(self._wins_after)
        has_table = tournament.closing_knockout and not legs.knockout_is_listed(tournament)
        self._table = Tally(legs.table(tournament).tournament, strengths) if has_table else None

    def add(self, batch: Batch) -> None:
        winners = at_place(batch.places, 0)  # (runs,)
        self._note_checkpoints(winners)  # First, since it adds to the earlier batches' counts.
        self._count_places(batch.places)
        next_results = batch.results[self._next_rows]
        self._count_wins_after(next_results, batch, winners)
        self._count_winning_scores(batch.score)
        if not self._tournament.asks_first_place:
            self._count_places_at_stake(next_results, batch)
        self._total_score += batch.score.sum(axis=1, dtype=np.int32)
        self._ties_for_first += int(np.count_nonzero(batch.tied > 1))
        self.runs += len(winners)
        if self._table and batch.table:
            self._table.add(batch.table)

    def _note_checkpoints(self, winners: Ints) -> None:
        earlier_wins = self._places[:, 0]
        for checkpoint in CHECKPOINTS:
            runs_short = checkpoint - self.runs
            if 0 < runs_short <= len(winners):
                wins = earlier_wins + np.bincount(winners[:runs_short], minlength=self._players)
                self._convergence[checkpoint] = wins / checkpoint

    def _count_places(self, places: Ints) -> None:
        if self._players <= _SMALL_FIELD:
            for counts, own_places in zip(self._places, places, strict=True):
                counts += [np.count_nonzero(own_places == place) for place in range(self._players)]
        else:
            row_starts = self._players * np.arange(self._players)[:, None]
            cells = places + row_starts
            np.add.at(self._places.reshape(-1), cells.ravel(), np.int32(1))

    def _count_wins_after(self, next_results: Ints, batch: Batch, winners: Ints) -> None:
        if self._players <= _SMALL_FIELD:
            self._wins_after += _runs_with_both(next_results, batch.places == 0)
            return
        # One histogram for each game, over the cells of a (players, results) table. A row goes from a win for White
        # to a loss, so the cell is White's half points back from the row's end.
        row_ends = _RESULTS * winners + WIN
        for counts, halves in zip(self._wins_after, next_results, strict=True):
            table = np.bincount(row_ends - halves, minlength=self._players * _RESULTS)
            counts += table.reshape(self._players, _RESULTS).T

    def _count_places_at_stake(self, next_results: Ints, batch: Batch) -> None:
        made_it = within(batch.places, self._tournament.stake.places, self._left_out)
        self._made_it += made_it.sum(axis=1)
        self._made_it_after += _runs_with_both(next_results, made_it)

    def _count_winning_scores(self, score: Ints) -> None:
        earlier = self._winning_scores
        self._winning_scores = np.bincount(score.max(axis=0), minlength=len(earlier))
        self._winning_scores[: len(earlier)] += earlier

    def odds(self) -> Odds:
        places = self._places / self.runs
        win = places[:, 0]
        odds = Odds(
            runs=self.runs,
            places=places,
            expected_score=self._total_score / self.runs / 2,
            tie_for_first=self._ties_for_first / self.runs,
            winning_scores={
                halves / 2: count / self.runs for halves, count in enumerate(self._winning_scores) if count
            },
            swings=self._swings(win),
            alive=np.ones(self._players, bool),
            convergence={**self._convergence, self.runs: win},
        )
        if not self._tournament.asks_first_place:
            odds = odds.racing(self._tournament.stake.places, self._left_out, self._made_it / self.runs)
        return replace(odds, table=self._table.odds()) if self._table and self._table.runs else odds

    def _swings(self, win: Floats) -> tuple[Swing, ...]:
        runs_with_result = self._wins_after.sum(axis=2, keepdims=True)

        def chances_after(counts: Ints, overall: Floats) -> Floats:
            counted = counts / np.maximum(runs_with_result, 1)
            return np.where(runs_with_result > 0, counted, overall)  # A result that no run produced says nothing new.

        parts = [chances_after(self._wins_after, win)]
        if not self._tournament.asks_first_place:
            parts.append(chances_after(self._made_it_after, self._made_it / self.runs))
        return tuple(map(Swing, self._next_games, self._next_chances, *parts))


def _runs_with_both(halves: Ints, succeeded: Bools) -> Ints:
    """In how many runs each game had each result and each player succeeded, shape (games, results, players).

    `halves` is (games, runs), and `succeeded` (players, runs).
    """
    had_result = (WIN - halves)[:, None, :] == np.arange(_RESULTS, dtype=np.int8)[:, None]
    together = _as_bits(had_result)[:, :, None, :] & _as_bits(succeeded)
    return np.asarray(np.bitwise_count(together).sum(axis=-1, dtype=np.int64))


def _as_bits(truths: Bools) -> Ints:
    """The last axis packed into words of 64 bits, and filled up with zeros."""
    packed = np.packbits(truths, axis=-1)
    filling = np.zeros((*packed.shape[:-1], -packed.shape[-1] % _BYTES_A_WORD), np.uint8)
    return np.concatenate([packed, filling], axis=-1).view(np.uint64)
