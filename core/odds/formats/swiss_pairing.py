"""Pairs a Swiss round in many runs at once, close to FIDE's Dutch system (Handbook C.04.3).

Each score group's top half meets its bottom half, and an odd player floats down. Neighbouring boards then trade
opponents wherever that avoids a rematch or gives more players their colour. Left out: the float history, and the
Dutch system's exact order of trades. Arrays are (runs, players) or (runs, boards), and a board has an *upper* and a
*lower* player.
"""

import numpy as np

from ...arrays import Ints
from .swiss_history import History, Pairing

# What a board costs, the worst fault first.
_REMATCH = 1_000_000
_ABSOLUTE_CLASH = 2_000  # Both players must have the same colour.
_HALF_POINT = 20  # Times the square of the gap in scores. Last comes a lesser clash of colours, which costs 1.

_ABSOLUTE_CLAIM = 9  # To a colour. Stronger than any other, so only two such claims multiply to its square.
_REACH = 3  # In boards, for the trades that every board tries. Each step is another pass over them all.
_REPAIR_BOARDS = 24  # The window in which a faulty board looks for a trade. Few need it, so it can be wide.
_SPARE_REPAIRS = 60  # Attempts beyond one for each board. They must end, as a small field may have no legal pairing.
_COLOUR_REPAIRS = 3  # The attempts that also mend colours. The rest are kept for rematches.
_LAST_GREEDY_REPAIR = 10  # After this attempt, chance breaks the circles that the best trade can run in.
_BOARDS_PER_UNIT_OF_COST = 100  # So many that distance only decides between trades of equal cost.


def pair_round(history: History, score: Ints, seeds: Ints, rng: np.random.Generator) -> Pairing:
    """The next round among `seeds`, who are in order of rating."""
    order = seeds[np.argsort(-score[:, seeds], axis=1, kind="stable")]
    order, bye = _take_bye(history, order)
    boards = _Boards(history, score, order)
    boards.trade_with_neighbours()
    boards.repair(rng)
    white, black = boards.with_colours()
    return Pairing(white, black, legal=boards.cost < _REMATCH, bye=bye)


def _take_bye(history: History, order: Ints) -> tuple[Ints, Ints]:
    """Those who play, and in an odd field the one who does not: the lowest who has not yet had a free point."""
    runs, players = order.shape
    if players % 2 == 0:
        return order, np.empty((runs, 0), order.dtype)
    had_free_point = history.had_free_point.take(order + history.first_cell)
    from_the_bottom = np.flip(had_free_point, axis=1).argmin(axis=1, keepdims=True)
    bye_place = players - 1 - from_the_bottom
    places = np.arange(players - 1)
    other_places = places + (places >= bye_place)  # Adding the truth value steps over the bye.
    return np.take_along_axis(order, other_places, axis=1), np.take_along_axis(order, bye_place, axis=1)


def _fold(scores: Ints) -> tuple[Ints, Ints]:
    """For scores in falling order, the places in that order of each board's upper and lower player."""
    # Taken two at a time, a board with two scores is a floater and the top of the next group, and stands alone.
    top = scores[:, ::2]
    bottom = scores[:, 1::2]
    boards = np.arange(top.shape[1])
    starts_group = np.ones(top.shape, bool)
    starts_group[:, 1:] = top[:, :-1] != bottom[:, 1:]
    ends_group = np.roll(starts_group, -1, axis=1)

    group_start = np.maximum.accumulate(starts_group * boards, axis=1)
    ends = np.where(ends_group, boards + 1, len(boards))
    group_end = np.flip(np.minimum.accumulate(np.flip(ends, axis=1), axis=1), axis=1)
    # A group's players begin at place 2 × start, and its bottom half (end - start) places further on.
    return group_start + boards, group_end + boards


def _colour_claims(history: History) -> Ints:
    """For each cell, how strongly the player is due a colour: above 0 for White, and below for Black."""
    balance = history.colour_balance
    streak = history.colour_streak
    to_even_out = -balance.clip(-2, 2)
    to_alternate = -np.sign(streak)
    claim = 2 * to_even_out + to_alternate  # Evening out comes first.
    # Nobody may have a colour three times running, or three times more than the other.
    absolute = (np.abs(balance) > 1) | (np.abs(streak) > 1)
    return np.asarray(np.where(absolute, _ABSOLUTE_CLAIM * np.sign(claim), claim), np.int32)


class _Boards:
    """One round's boards, while players are traded between them."""

    def __init__(self, history: History, score: Ints, order: Ints) -> None:
        self._history = history
        self._first_cell = history.first_cell
        self._score = score.astype(np.int32).ravel()  # By cell.
        self._claims = _colour_claims(history)
        upper_places, lower_places = _fold(self._score.take(order + self._first_cell))
        self._upper = np.take_along_axis(order, upper_places, axis=1)
        self._lower = np.take_along_axis(order, lower_places, axis=1)
        self._count = self._upper.shape[1]
        self.cost = self._cost_of(self._first_cell, self._upper, self._lower)

    def _cost_of(self, first_cell: Ints, one: Ints, other: Ints) -> Ints:
        """What it costs to pair these players, in the runs that begin at `first_cell`."""
        cells = one + first_cell
        other_cells = other + first_cell
        clash = self._claims.take(cells) * self._claims.take(other_cells)  # Above 0 if both are due the same colour.
        gap = self._score.take(cells) - self._score.take(other_cells)
        # This is the hottest sum of a Swiss, and truth values as numbers spare it the choices.
        return np.asarray(
            self._history.have_met(cells, other) * np.int32(_REMATCH)
            + (clash == _ABSOLUTE_CLAIM**2) * np.int32(_ABSOLUTE_CLASH)
            + _HALF_POINT * gap * gap
            + (clash > 0)
        )

    def trade_with_neighbours(self) -> None:
        for distance in range(1, _REACH + 1):
            boards = np.arange(max(self._count - distance, 0))
            # Every other block of boards at a time, so that no board is in two trades at once.
            in_even_block = (boards // distance) % 2 == 0
            for near in (boards[in_even_block], boards[~in_even_block]):
                self._trade(near, near + distance)

    def _trade(self, near: Ints, far: Ints) -> None:
        """Each of the `near` boards swaps lower players with its `far` one, in the runs where that costs less."""
        from_near = self._lower.take(near, axis=1)
        from_far = self._lower.take(far, axis=1)
        near_cost = self._cost_of(self._first_cell, self._upper.take(near, axis=1), from_far)
        far_cost = self._cost_of(self._first_cell, self._upper.take(far, axis=1), from_near)
        old_cost = self.cost.take(near, axis=1) + self.cost.take(far, axis=1)
        runs, trades = np.nonzero(near_cost + far_cost < old_cost)
        for boards, newcomer, cost in ((near, from_far, near_cost), (far, from_near, far_cost)):
            self._lower[runs, boards[trades]] = newcomer[runs, trades]
            self.cost[runs, boards[trades]] = cost[runs, trades]

    def repair(self, rng: np.random.Generator) -> None:
        """Each run's worst board trades with a board further off, until no rematch is left."""
        if self._count < 2:
            return
        runs = np.arange(len(self.cost))
        for attempt in range(self._count + _SPARE_REPAIRS):
            worst = self.cost[runs].argmax(axis=1)
            too_costly = _ABSOLUTE_CLASH if attempt < _COLOUR_REPAIRS else _REMATCH
            faulty = self.cost[runs, worst] >= too_costly
            if not faulty.any():
                return
            runs = runs[faulty]
            noise = _REMATCH / 2 if attempt > _LAST_GREEDY_REPAIR else 0.0
            self._repair_boards(runs, worst[faulty], noise, rng)

    def _repair_boards(self, runs: Ints, worst: Ints, noise: float, rng: np.random.Generator) -> None:
        """In each of these runs, the worst board's lower player changes places with either player of another board.

        The options are (runs, options): each board of the window twice, once for each player whom it could give up.
        """
        rows = runs[:, None]
        window = self._window_around(worst)
        boards = np.hstack([window, window])
        given_up = np.hstack([self._lower[rows, window], self._upper[rows, window]])
        kept = np.hstack([self._upper[rows, window], self._lower[rows, window]])
        staying = self._upper[runs, worst]
        leaving = self._lower[runs, worst]
        cost_here = self._cost_of(self._first_cell[runs], staying[:, None], given_up)
        cost_there = self._cost_of(self._first_cell[runs], kept, leaving[:, None])

        distance = np.abs(boards - worst[:, None])
        price = cost_here + cost_there - self.cost[rows, boards] + distance / _BOARDS_PER_UNIT_OF_COST
        price += noise * rng.random(price.shape)
        price[distance == 0] = np.inf  # No board trades with itself.
        cheapest = price.argmin(axis=1)
        old_cost = self.cost[runs, worst]
        is_better = price[np.arange(len(runs)), cheapest] < old_cost
        # A rematch moves even for no gain, since the next attempt may mend it from there.
        trading = np.flatnonzero(is_better | (old_cost >= _REMATCH))

        option = (trading, cheapest[trading])
        there = (runs[trading], boards[option])
        here = (runs[trading], worst[trading])
        self._upper[there] = kept[option]
        self._lower[there] = leaving[trading]
        self.cost[there] = cost_there[option]
        self._lower[here] = given_up[option]
        self.cost[here] = cost_here[option]

    def _window_around(self, boards: Ints) -> Ints:
        width = min(_REPAIR_BOARDS, self._count)
        first = (boards - width // 2).clip(0, self._count - width)
        return np.asarray(first[:, None] + np.arange(width))

    def with_colours(self) -> tuple[Ints, Ints]:
        """White and Black. Between equal claims the upper player's wins; with none, colours alternate by board."""
        upper_claim = self._claims.take(self._upper + self._first_cell)
        lower_claim = self._claims.take(self._lower + self._first_cell)
        alternating = np.arange(self._count) % 2 == 0
        if_claims_are_equal = np.where(upper_claim == 0, alternating, upper_claim > 0)
        upper_has_white = np.where(upper_claim == lower_claim, if_claims_are_equal, upper_claim > lower_claim)
        white = np.where(upper_has_white, self._upper, self._lower)
        black = np.where(upper_has_white, self._lower, self._upper)
        return white, black
