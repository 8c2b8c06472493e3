"""What a forecast says."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats
from .runs import Runs


@dataclass(frozen=True, eq=False)
class Swing:
    """How one of the next games bears on the title. Results are in the order White wins, draw, Black wins."""

    game: int  # Its place in `Tournament.games`.
    chances: Floats  # (results,)
    win_after: Floats  # (results, players)

    @property
    def size(self) -> float:
        """The share of the title odds that is expected to change hands."""
        win_before = self.chances @ self.win_after
        gains_and_losses = np.abs(self.win_after - win_before).sum(axis=1)
        return float(self.chances @ gains_and_losses / 2)  # What one gains, another loses.


@dataclass(frozen=True, eq=False)
class Odds:
    runs: int  # 0 where the odds are computed exactly.
    places: Floats  # (players, places)
    expected_score: Floats
    tie_for_first: float
    winning_scores: dict[float, float]
    swings: tuple[Swing, ...]  # The biggest first.
    alive: Bools  # False only on proof.
    convergence: dict[int, Floats] = field(default_factory=dict)  # Everyone's chance to win after so many runs.
    notices: tuple[str, ...] = ()
    final_scores: dict[tuple[float, float], float] = field(default_factory=dict)  # A match's.
    over: bool = False  # Known to be finished.
    presumed: int | None = None  # Who would have clinched first place if the tournament's guesses were facts.
    sample: Runs | None = field(default=None, repr=False)

    @property
    def win(self) -> Floats:
        return self.places[:, 0]

    @cached_property
    def win_error(self) -> Floats:
        return sampling_error(self.win, self.runs)

    @cached_property
    def champion(self) -> int | None:
        """The player who has clinched first place."""
        contenders = np.flatnonzero(self.alive)
        return int(contenders[0]) if len(contenders) == 1 else None

    def status(self, player: int) -> str | None:
        """`clinched` or `eliminated`, where that is proved."""
        if not self.alive[player]:
            return "eliminated"
        if player == self.champion:
            return "clinched"
        return None

    @cached_property
    def order(self) -> list[int]:
        """The players by their chance to win, then those still alive, then by their average place."""
        average_place = self.places @ np.arange(len(self.places))
        last_key_first = (average_place, ~self.alive, -self.win)
        return [int(player) for player in np.lexsort(last_key_first)]

    def top(self, places: int) -> Floats:
        """Everyone's chance to finish in one of the first so many places."""
        return np.asarray(self.places[:, :places].sum(axis=1))


def sampling_error(chance: Floats, runs: int) -> Floats:
    """The standard error of a chance counted over this many runs."""
    if not runs:
        return np.zeros_like(chance)
    variance = (chance * (1 - chance)).clip(0)  # Rounding can leave a chance just over 1.
    return np.asarray(np.sqrt(variance / runs))
