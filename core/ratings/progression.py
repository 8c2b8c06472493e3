"""What every rating system takes and gives. An unknown rating is NaN."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..tournament import Tournament


@dataclass(frozen=True, eq=False)
class Sides:
    """Every game played over the board, once from each side, in round order. Each array is (sides,)."""

    players: int
    round: Ints
    player: Ints
    opponent: Ints
    score: Floats
    rated: Bools

    @classmethod
    def of(cls, tournament: Tournament) -> "Sides":
        games = sorted((game for game in tournament.regular_games if game.played), key=lambda game: game.round)
        rows = [(g.round, p, g.opponent_of(p), 2 * g.share_of(p), g.rated) for g in games for p in (g.white, g.black)]
        round, player, opponent, halves, rated = np.array(rows, int).reshape(-1, 5).T
        return cls(len(tournament.players), round, player, opponent, halves / 2, rated == 1)

    def where(self, keep: Bools) -> "Sides":
        return Sides(
            self.players, self.round[keep], self.player[keep], self.opponent[keep], self.score[keep], self.rated[keep]
        )

    def total(self, values: Floats | None = None) -> Floats:
        """Each player's sum of `values`, or their number of games."""
        return np.bincount(self.player, values, self.players).astype(float)


@dataclass(frozen=True, eq=False)
class Progression:
    before: Floats  # (players,)
    after: Floats  # As the system would publish it.
    path: Floats  # (players, rounds), unrounded.
    k: Floats  # The points that one game is worth.
    sides: Sides  # The games that counted.
    opponent_rating: Floats  # (sides,): the figure that the system used.
    expected: Floats  # (sides,)
    notices: tuple[str, ...] = ()

    @property
    def change(self) -> Floats:
        """Before rounding."""
        return self.path[:, -1] - self.before if self.path.size else self.before * 0


def ratings_of(tournament: Tournament) -> Floats:
    return np.array([player.rating or np.nan for player in tournament.players], float)


def expected_score(rating: Floats, opponent: Floats) -> Floats:
    """Elo's logistic curve."""
    return np.asarray(1 / (1 + 10 ** ((opponent - rating) / 400)))


def rounded(values: Floats) -> Floats:
    """To whole numbers, halves away from zero."""
    return np.asarray(np.sign(values) * np.floor(np.abs(values) + 0.5 + 1e-9))


def known(value: float) -> float | None:
    return None if np.isnan(value) else float(value)
