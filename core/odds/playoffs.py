"""Play-offs: exact between two players, and simulated among more."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations

import numpy as np

from ..arrays import Bools, Floats, Ints
from ..tournament import Speed, Stage, Tournament
from ..tournament.standings import playoff_points, recorded_playoff
from . import dice
from .models.strengths import Strengths


def duel(strengths: Strengths, first: Ints, second: Ints, stages: Sequence[Stage]) -> Floats:
    """The chance that `first` wins a play-off against `second`. Lots decide the first colours, and any tie left."""
    chance: Floats = np.full(np.broadcast_shapes(first.shape, second.shape), 0.5)
    for stage in reversed(stages):
        as_white = strengths.chances_at(stage.speed, first, second)
        as_black = strengths.chances_at(stage.speed, second, first)[..., ::-1]
        if stage.speed is Speed.ARMAGEDDON:
            chance = (as_white[..., 0] + 1 - as_black[..., 2]) / 2
        elif stage.games == 1:
            (win, draw, _), (win_too, draw_too, _) = np.moveaxis(as_white, -1, 0), np.moveaxis(as_black, -1, 0)
            chance = (win + draw * win_too + win_too + draw_too * win) / (2 * (1 - draw * draw_too))
        else:
            leads = lead_chances([(as_white, as_black)[game % 2] for game in range(stage.games)])
            chance = leads[..., : stage.games].sum(axis=-1) + leads[..., stage.games] * chance
    return chance


def lead_chances(games: Sequence[Floats]) -> Floats:
    """From one player's (..., 3) chances in each game, the chance of each final lead, the greatest first."""
    leads: Floats = np.ones(1)
    for game in games:
        before, leads = leads, np.zeros((*game.shape[:-1], leads.shape[-1] + 2))
        for result in range(3):
            leads[..., result : result + before.shape[-1]] += before * game[..., result, None]
    return leads


def stages_left(stages: Sequence[Stage], games: int, players: int = 2) -> Sequence[Stage]:
    """What is left of a schedule after this many games have left the players level."""
    while len(stages) > 1 and games >= (length := stages[0].games if players == 2 else players * (players - 1) // 2):
        stages, games = stages[1:], games - length
    return stages


class Playoff:
    """Settles ties for first place."""

    def __init__(self, tournament: Tournament, strengths: Strengths) -> None:
        self._strengths, self._size = strengths, len(tournament.players)
        self._recorded = recorded_playoff(tournament)
        self._points = playoff_points(self._recorded)
        self._stages = stages_left(tournament.rules.playoff, len(self._recorded), len(self._points) or 2)
        self._opening_speed = tournament.rules.playoff[0].speed if tournament.rules.playoff else Speed.RAPID

    @cached_property
    def _everyone(self) -> tuple[Ints, Ints]:
        return np.arange(self._size)[:, None], np.arange(self._size)[None, :]

    @cached_property
    def _duels(self) -> list[Floats]:
        """For each stage to start from, each player's chance against each other."""
        return [duel(self._strengths, *self._everyone, self._stages[at:]) for at in range(len(self._stages) or 1)]

    @cached_property
    def _cuts(self) -> list[tuple[Ints, Ints]]:
        return [dice.cuts(self._strengths.chances_at(stage.speed, *self._everyone)) for stage in self._stages]

    def settle(self, places: Ints, tied: Ints, rng: np.random.Generator) -> None:
        """Moves each play-off's winner to the top of `places`, where the first `tied` places of a run are level."""
        if not self._stages and not self._recorded:
            return
        seat = np.zeros(len(tied), places.dtype)
        # Most ties are between two or three, and need no room for more.
        for runs in map(np.flatnonzero, (tied == 2, tied == 3, tied > 3)):
            if len(runs):
                before, size = places.take(runs, axis=1), tied[runs]
                members = np.stack([at_place(before, place) for place in range(size.max())])  # (seats, runs)
                level = np.arange(len(members))[:, None] < size
                alive = self._leaders_of_record(members, rng) if self._recorded else level
                seat[runs] = self._winning_seat(members, alive, 0, rng)
        winner = places == seat
        places += (places < seat).view(np.int8)
        places *= (~winner).view(np.int8)

    def _winning_seat(self, members: Ints, alive: Bools, stage: int, rng: np.random.Generator) -> Ints:
        if stage == len(self._duels) - 1:
            return _knock_out(members, alive, self._duels[stage], rng)
        seat = _duel(members, alive, self._duels[stage], rng)
        if len(crowded := np.flatnonzero(alive.sum(axis=0) > 2)):
            members, alive = members.take(crowded, axis=1), alive.take(crowded, axis=1)
            seat[crowded] = self._winning_seat(
                members, _round_robin(members, alive, self._cuts[stage], rng), stage + 1, rng
            )
        return seat

    def _leaders_of_record(self, members: Ints, rng: np.random.Generator) -> Bools:
        halves = np.array([2 * self._points.get(player, -1) for player in range(self._size)])[members]
        for game in self._recorded:
            if game.pending:
                chances = self._strengths.chances_at(self._opening_speed, np.array(game.white), np.array(game.black))
                result = dice.halves(dice.roll(rng, members.shape[1]), *dice.cuts(chances))
                halves += (members == game.white) * result + (members == game.black) * (2 - result)
        return np.asarray(halves == halves.max(axis=0))


def at_place(places: Ints, place: int) -> Ints:
    """Who holds this place in each run."""
    numbers = np.arange(len(places), dtype=places.dtype)[:, None]
    return np.asarray(((places == place) * numbers).sum(axis=0, dtype=places.dtype).astype(np.intp))


def _duel(members: Ints, alive: Bools, duels: Floats, rng: np.random.Generator) -> Ints:
    """The winning seat, in runs with one or two left."""
    seats, runs = np.arange(len(members), dtype=np.int16)[:, None], np.arange(members.shape[1])
    last, first = (alive * seats).max(axis=0), len(members) - 1 - (alive * seats[::-1]).max(axis=0)
    one, other = (members.take(seat * np.intp(len(runs)) + runs) for seat in (first, last))
    return np.asarray(last + (first - last) * (rng.random(len(runs)) < duels.take(one * len(duels) + other)))


def _round_robin(members: Ints, alive: Bools, cuts: tuple[Ints, Ints], rng: np.random.Generator) -> Bools:
    """Those who lead after a single round robin, with colours as even as they can be."""
    first, second = np.array(list(combinations(range(len(members)), 2))).T
    seat, size = alive.cumsum(axis=0, dtype=np.uint16), len(cuts[0])
    # (games, runs): who has White follows from the seats, and from one lot for the run.
    swapped = (seat[first] + seat[second] + dice.roll(rng, members.shape[1])) & 1 == 1
    board = np.where(swapped, members[second] * size + members[first], members[first] * size + members[second])
    result = dice.halves(dice.roll(rng, *swapped.shape), cuts[0].take(board), cuts[1].take(board))
    result, meet = np.where(swapped, 2 - result, result), alive[first] & alive[second]
    points = alive.astype(np.int16)
    for one, other, won, lost in zip(first, second, result * meet, (2 - result) * meet, strict=True):
        points[one] += won
        points[other] += lost
    return np.asarray(points == points.max(axis=0))


def _knock_out(members: Ints, alive: Bools, duels: Floats, rng: np.random.Generator) -> Ints:
    """The seat left after duels in an order drawn by lot. Winners join the back of the queue, which makes a bracket."""
    seat, crowded = _duel(members, alive, duels, rng), np.flatnonzero(alive.sum(axis=0) > 2)
    members, runs = members.take(crowded, axis=1), np.arange(len(crowded))
    queue = np.where(alive.take(crowded, axis=1), rng.random(members.shape), np.inf)
    while len(runs := runs[np.isfinite(queue[:, runs]).sum(axis=0) > 1]):
        one, other = np.argsort(queue[:, runs], axis=0)[:2]
        won = rng.random(len(runs)) < duels[members[one, runs], members[other, runs]]
        queue[np.where(won, one, other), runs] += 1
        queue[np.where(won, other, one), runs] = np.inf
    seat[crowded] = queue.argmin(axis=0)
    return seat
