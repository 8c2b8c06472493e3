"""What a forecast says."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats


@dataclass(frozen=True, eq=False)
class Swing:
    """How one of the next games bears on the title. Results are in the order White wins, draw, Black wins."""

    game: int  # Its place in `Tournament.games`.
    chances: Floats  # (results,)
    win_after: Floats  # (results, players)

    @property
    def size(self) -> float:
        """The share of the title odds that is expected to change hands."""
        return float(self.chances @ np.abs(self.win_after - self.chances @ self.win_after).sum(axis=1) / 2)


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

    @property
    def win(self) -> Floats:
        return self.places[:, 0]

    @cached_property
    def win_error(self) -> Floats:
        return sampling_error(self.win, self.runs)

    @cached_property
    def champion(self) -> int | None:
        """The player who has clinched first place."""
        return int(self.alive.argmax()) if self.alive.sum() == 1 else None

    def status(self, player: int) -> str | None:
        """`clinched` or `eliminated`, where that is proved."""
        return "eliminated" if not self.alive[player] else "clinched" if self.champion == player else None

    @cached_property
    def order(self) -> list[int]:
        """The players by their chance to win, then by their average place."""
        average_place = self.places @ np.arange(len(self.places))
        return [int(player) for player in np.lexsort((average_place, ~self.alive, -self.win))]

    def top(self, places: int) -> Floats:
        return np.asarray(self.places[:, :places].sum(axis=1))


def sampling_error(chance: Floats, runs: int) -> Floats:
    """The standard error of a chance counted over this many runs."""
    return np.sqrt((chance * (1 - chance)).clip(0) / runs) if runs else np.zeros_like(chance)
