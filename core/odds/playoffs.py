"""Plays out the play-off for first place in many runs at once.

`members` is (seats, runs): who is tied in each run. `alive`, of the same shape, says which seats are still in.
"""

from functools import cached_property
from itertools import combinations

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..tournament import Tournament
from ..tournament.playoff import Playoff
from ..tournament.standings import before_tiebreaks, first_place
from . import dice
from .duels import chance_of_first, chances_as_it_stands, duel, games_to_play
from .keys import ahead, how_many
from .models.strengths import Strengths


class Playoffs:
    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._tournament = tournament
        self._strengths = strengths
        self._size = len(tournament.players)
        self._standing = first_place(tournament)
        self._stages = self._standing.stages if self._standing else tournament.rules.stages

    @cached_property
    def _everyone(self) -> tuple[Ints, Ints]:
        players = np.arange(self._size)
        return players[:, None], players[None, :]

    @cached_property
    def _duels(self) -> list[Floats]:
        """Each player's chance against each other, for each stage to start from. After the last come lots."""
        starts = range(len(self._stages) + 1)
        return [duel(self._strengths, *self._everyone, self._stages[start:]) for start in starts]

    @cached_property
    def _cuts(self) -> list[tuple[Ints, Ints]]:
        return [dice.cuts(self._strengths.chances_at(stage.speed, *self._everyone)) for stage in self._stages]

    @cached_property
    def _settled_rank(self) -> Ints:
        """The order that points and the play-offs so far have fixed, shape (players, 1)."""
        rank = np.zeros((self._size, 1), np.int32)
        for number, group in enumerate(before_tiebreaks(self._tournament)):
            rank[group] = number
        return rank

    def settle(self, places: Ints, tied: Ints, rng: np.random.Generator) -> None:
        """Moves each play-off's winner to the top of `places`, where the first `tied` places of a run are level."""
        if self._standing:
            places[:] = ahead(-(self._settled_rank * self._size + places))
            winners = self._winners_from(self._standing, len(tied), rng)
            winning_place = places[winners, np.arange(len(tied))]
        elif self._stages:
            winning_place = self._winning_places(places, tied, rng)
        else:
            return
        # Truth values as bytes, since this touches every run.
        is_winner = places == winning_place
        places += (places < winning_place).view(np.int8)
        places *= (~is_winner).view(np.int8)

    def _winning_places(self, places: Ints, tied: Ints, rng: np.random.Generator) -> Ints:
        if self._tournament.rules.playoff_field:
            tied = np.minimum(tied, self._tournament.rules.playoff_field)
        winning_place = np.zeros(len(tied), places.dtype)
        # Most ties are between two or three, and need no room for more.
        for runs in map(np.flatnonzero, (tied == 2, tied == 3, tied > 3)):
            if len(runs):
                tied_places = places.take(runs, axis=1)
                members = np.stack([at_place(tied_places, place) for place in range(tied[runs].max())])
                alive = np.arange(len(members))[:, None] < tied[runs]
                winning_place[runs] = self._winning_seat(members, alive, 0, rng)
        return winning_place

    def _winners_from(self, playoff: Playoff, runs: int, rng: np.random.Generator) -> Ints:
        """Each run's winner, once the regular games are over."""
        if playoff.winner is not None:
            return np.full(runs, playoff.winner)
        if len(playoff.level) == 2:
            first, second = playoff.level
            pair = Playoff(playoff.level, playoff.level, playoff.level, playoff.stages, playoff.games, playoff.points)
            return np.where(rng.random(runs) < chance_of_first(self._strengths, pair), first, second)
        members = np.repeat(np.array(playoff.level)[:, None], runs, axis=1)
        if playoff.games and not playoff.stages[0].decisive:
            seats = self._winning_seat(members, self._finish_stage(playoff, runs, rng), 1, rng)
        else:
            seats = self._winning_seat(members, np.ones(members.shape, bool), 0, rng)
        return np.asarray(members[seats, 0])

    def _finish_stage(self, playoff: Playoff, runs: int, rng: np.random.Generator) -> Bools:
        """Which seats lead after the rest of the stage under way."""
        halves = {player: np.full(runs, round(2 * points)) for player, points in playoff.points.items()}
        for game in games_to_play(playoff):
            chances = chances_as_it_stands(self._strengths, playoff.stages[0].speed, game)
            result = dice.halves(dice.roll(rng, runs), *dice.cuts(chances))
            halves[game.white] += result
            halves[game.black] += 2 - result
        return _leading(np.stack([halves[player] for player in playoff.level]))

    def _winning_seat(self, members: Ints, alive: Bools, stage: int, rng: np.random.Generator) -> Ints:
        if stage == len(self._stages):
            return np.asarray(np.where(alive, rng.random(alive.shape), -1).argmax(axis=0))
        seat = _duel(members, alive, self._duels[stage], rng)
        crowded = np.flatnonzero(how_many(alive) > 2)
        if not len(crowded):
            return seat
        members = members.take(crowded, axis=1)
        alive = alive.take(crowded, axis=1)
        if self._stages[stage].decisive:
            seat[crowded] = _knock_out(members, alive, self._duels[stage], rng)
        else:
            leaders = _round_robin(members, alive, self._cuts[stage], self._stages[stage].cycles, rng)
            seat[crowded] = self._winning_seat(members, leaders, stage + 1, rng)
        return seat


def at_place(places: Ints, place: int) -> Ints:
    """Who holds this place in each run."""
    numbers = np.arange(len(places), dtype=places.dtype)[:, None]
    holds_it = (places == place).view(np.int8)  # As bytes, to mask without a copy.
    return np.asarray((holds_it * numbers).sum(axis=0, dtype=places.dtype).astype(np.intp))


def _leading(points: Ints) -> Bools:
    return np.asarray(points == points.max(axis=0))


def _duel(members: Ints, alive: Bools, duels: Floats, rng: np.random.Generator) -> Ints:
    """The winning seat, in runs with one or two left."""
    seat_count, runs = members.shape
    seats = np.arange(seat_count, dtype=np.int16)[:, None]
    last_seat = (alive * seats).max(axis=0)
    first_seat = seat_count - 1 - (alive * seats[::-1]).max(axis=0)
    # Flat indexes and arithmetic in place of `where`, for speed.
    columns = np.arange(runs)
    first = members.take(first_seat * np.intp(runs) + columns)
    last = members.take(last_seat * np.intp(runs) + columns)
    first_wins = rng.random(runs) < duels.take(first * len(duels) + last)
    return np.asarray(last_seat + (first_seat - last_seat) * first_wins)


def _round_robin(members: Ints, alive: Bools, cuts: tuple[Ints, Ints], cycles: int, rng: np.random.Generator) -> Bools:
    """Play a round robin with colours as even as they can be, and return who leads it."""
    wins, holds = cuts
    field = len(wins)
    first, second = np.array(list(combinations(range(len(members)), 2))).T
    meet = alive[first] & alive[second]  # (games, runs), as the arrays below.
    # Who has White follows from the places among those still in, and from one lot for the run.
    number = alive.cumsum(axis=0, dtype=np.uint16)
    second_is_white = (number[first] + number[second] + dice.roll(rng, members.shape[1])) & 1 == 1
    points = alive.astype(np.int16)  # A start of one keeps those who are out from leading.
    as_listed = members[first] * field + members[second]  # In the flattened tables of cuts.
    to_swapped = members[second] * field + members[first] - as_listed
    for _ in range(cycles):
        board = as_listed + to_swapped * second_is_white  # Arithmetic in place of `where`, for speed.
        white_halves = dice.halves(dice.roll(rng, *board.shape), wins.take(board), holds.take(board))
        halves = white_halves + (2 - 2 * white_halves) * second_is_white
        for one, other, won, lost in zip(first, second, halves * meet, (2 - halves) * meet, strict=True):
            points[one] += won
            points[other] += lost
        second_is_white = ~second_is_white
    return _leading(points)


def _knock_out(members: Ints, alive: Bools, duels: Floats, rng: np.random.Generator) -> Ints:
    """The seat left after duels in an order drawn by lot. Winners join the back of the queue, which makes a bracket."""
    queue = np.where(alive, rng.random(members.shape), np.inf)
    runs = np.arange(members.shape[1])
    while len(runs):
        one, other, *_ = np.argsort(queue[:, runs], axis=0)
        one_wins = rng.random(len(runs)) < duels[members[one, runs], members[other, runs]]
        queue[np.where(one_wins, one, other), runs] += 1
        queue[np.where(one_wins, other, one), runs] = np.inf
        runs = runs[np.isfinite(queue[:, runs]).sum(axis=0) > 1]
    return np.asarray(queue.argmin(axis=0))
