"""What a forecast says."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..tournament import Game, Tournament
from .race import Race, sampling_error
from .runs import Runs

_PODIUM = 3
_LEAST_WEIGHT = 1e-9  # Of a result that cannot happen, since a weight must be positive.
_NOISE_ERRORS = 4  # In standard errors. A round has some hundred chances to compare, so fewer would let noise through.


@dataclass(frozen=True, eq=False)
class Swing:
    """How one of the next games bears on the race. Results are in the order White wins, draw, Black wins."""

    game: int  # Its place in `Tournament.games`.
    chances: Floats  # (results,)
    win_after: Floats  # (results, players)
    made_it_after: Floats | None = None  # The same for other places, where those are at stake.

    @property
    def chances_after(self) -> Floats:
        """Everyone's chance of what is at stake after each result, shape (results, players)."""
        return self.win_after if self.made_it_after is None else self.made_it_after

    def chances_in_order(self, game: Game) -> Floats:
        """`chances_after`, in which neither of the game's players does better by a worse result.

        Only the noise of the runs can show that, so results that are out of order share their average.
        """
        from scipy.optimize import isotonic_regression  # Slow to import, and most commands never need it.

        after = self.chances_after.copy()
        weights = np.maximum(self.chances, _LEAST_WEIGHT)
        for player in game.pair:
            after[:, player] = isotonic_regression(after[:, player], weights=weights, increasing=player == game.black).x
        return after

    @property
    def size(self) -> float:
        """The share of a place that is expected to change hands."""
        before = self.chances @ self.chances_after
        gains_and_losses = np.abs(self.chances_after - before).sum(axis=1)
        return float(self.chances @ gains_and_losses / 2)  # What one gains, another loses.

    def size_beyond_noise(self, runs: int) -> float:
        """The part of `size` that chance alone would not give, if counted from so many runs. Exact odds have none."""
        if not runs:
            return self.size
        before = self.chances @ self.chances_after
        # A result that few runs had has noisy chances, even where the game bears on nothing.
        runs_after = np.maximum(runs * self.chances, 1)[:, None]
        variance = ((1 - self.chances)[:, None] * before * (1 - before)).clip(0) / runs_after
        error = np.sqrt(variance) + 1 / runs_after  # A chance near 0 or 1 may rest on a single run.
        beyond = (np.abs(self.chances_after - before) - _NOISE_ERRORS * error).clip(0)
        return float(self.chances @ beyond.sum(axis=1) / 2)


@dataclass(frozen=True, eq=False)
class Odds:
    runs: int  # 0 where the odds are computed exactly.
    places: Floats  # (players, places)
    expected_score: Floats
    tie_for_first: float
    winning_scores: dict[float, float]
    swings: tuple[Swing, ...]  # The one that matters most first.
    alive: Bools  # False only on proof.
    convergence: dict[int, Floats] = field(default_factory=dict)  # Everyone's chance to win after so many runs.
    notices: tuple[str, ...] = ()
    final_scores: dict[tuple[float, float], float] = field(default_factory=dict)  # A match's.
    over: bool = False  # Known to be finished.
    presumed: int | None = None  # Who would have clinched first place if the tournament's guesses were facts.
    sample: Runs | None = field(default=None, repr=False)
    bounds: tuple[Ints, Ints] | None = None  # Everyone's best and worst place, as far as they are proved.
    other_race: Race | None = None  # Where more than first place is at stake.
    table: "Odds | None" = field(default=None, repr=False)  # Of `legs.table`, until a closing knockout has a game.

    @property
    def best_place(self) -> Ints:
        return self.bounds[0] if self.bounds else np.zeros(len(self.places), int)

    @property
    def worst_place(self) -> Ints:
        return self.bounds[1] if self.bounds else np.full(len(self.places), len(self.places) - 1)

    @cached_property
    def race(self) -> Race:
        """The race for whatever is at stake."""
        if self.other_race:
            return self.other_race
        players = np.arange(len(self.places))
        return Race(
            places=1,
            chances=self.win.copy(),  # A view would keep the whole table of places in memory.
            alive=self.alive,
            through=players == self.champion,
            left_out=np.zeros(len(players), bool),
            average_place=self.places @ players,
            runs=self.runs,
            presumed=None if self.presumed is None else players == self.presumed,
        )

    def racing(self, places: int, left_out: Bools, chances: Floats) -> "Odds":
        """The odds with a race for these places, of which nothing is proved yet."""
        average_place = self.places @ np.arange(len(self.places))
        race = Race(places, chances, ~left_out, np.zeros_like(left_out), left_out, average_place, self.runs)
        return replace(self, other_race=race)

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

    def importance(self, game: Game, swing: Swing | None) -> tuple[float, ...]:
        """A key by which the game that matters most is the greatest.

        Where the runs show no clear effect on the race, it goes by its own players' prospects: of what is at
        stake, however slight, and then of a medal.
        """
        pair = list(game.pair)
        chances = self.race.chances[pair]
        podium = self.places[pair, :_PODIUM].sum(axis=1)
        effect = swing.size_beyond_noise(self.runs) if swing else 0.0
        is_open = self.race.alive[pair] & ~self.race.through[pair]
        in_doubt = float((chances * (1 - chances)).sum())
        medal_in_doubt = float((podium * (1 - podium)).sum())
        return effect, in_doubt, float(chances[is_open].sum()), bool(is_open.any()), medal_in_doubt

    def with_swings_ranked(self, tournament: Tournament) -> "Odds":
        def importance(swing: Swing) -> tuple[float, ...]:
            return self.importance(tournament.games[swing.game], swing)

        return replace(self, swings=tuple(sorted(self.swings, key=importance, reverse=True)))

    def top(self, places: int) -> Floats:
        """Everyone's chance to finish in one of the first so many places."""
        return np.asarray(self.places[:, :places].sum(axis=1))
