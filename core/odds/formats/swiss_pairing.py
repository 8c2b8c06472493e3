"""Pairs a Swiss round in many runs at once, close to FIDE's Dutch system (Handbook C.04.3).

Each score group's top half meets its bottom half, and an odd player floats down. Neighbouring boards then trade
opponents wherever that avoids a rematch or gives more players their colour. Left out: the float history, and the
Dutch system's exact order of trades. Arrays are (runs, players) or (runs, boards).
"""

import numpy as np

from ...arrays import Bools, Ints

# What a board costs: a rematch is worst, then a third colour in a row, a gap in scores, and a lesser colour clash.
_REMATCH, _ABSOLUTE_CLASH, _HALF_POINT, _ABSOLUTE = 1_000_000, 2_000, 20, 9
_REACH, _WIDE_REACH, _REPAIRS = 3, 12, 60


class Pairer:
    """Remembers who has met, who has had which colours, and who has had a free point."""

    def __init__(self, players: int, runs: int) -> None:
        self._size, self._row = players, (np.arange(runs) * players)[:, None]
        self._words = -(-players // 8)
        self._met = np.zeros(runs * players * self._words, np.uint8)
        self._balance, self._streak = np.zeros((2, runs * players), np.int8)
        self.had_bye = np.zeros((runs, players), bool)

    def record(self, white: Ints, black: Ints, coloured: bool = True, played: Bools | None = None) -> None:
        """One round's games, in which nobody plays twice."""
        for own, other, side in ((white, black, 1), (black, white, -1)):
            at, other = own + self._row, np.broadcast_to(other, (len(self._row), other.shape[-1]))
            at, other = (at.ravel(), other.ravel()) if played is None else (at[played], other[played])
            self._met[at * self._words + (other >> 3)] |= (1 << (other & 7)).astype(np.uint8)
            if coloured:
                self._balance[at] += side
                self._streak[at] = side + side * (self._streak[at] * side > 0)

    def pair(self, score: Ints, seeds: Ints, rng: np.random.Generator) -> tuple[Ints, Ints, Bools, Ints]:
        """White, Black, which of those boards are legal, and who has the bye, for `seeds` in order of rating."""
        order = seeds[np.argsort(-score[:, seeds], axis=1, kind="stable")]
        order, bye = self._take_bye(order)
        self._score = score.astype(np.int32).ravel()
        absolute = (np.abs(self._balance) > 1) | (np.abs(self._streak) > 1)
        wish = -2 * self._balance.clip(-2, 2) - np.sign(self._streak)
        self._due = np.where(absolute, _ABSOLUTE * np.sign(wish), wish).astype(np.int32)  # Above 0 for White.
        upper, lower = (np.take_along_axis(order, half, axis=1) for half in _fold(self._score.take(order + self._row)))
        cost = self._cost(self._row, upper, lower)
        for distance in range(1, _REACH + 1):
            for phase in (0, 1):
                self._trade(upper, lower, cost, distance, phase)
        self._repair(upper, lower, cost, rng)
        own, theirs = self._due.take(upper + self._row), self._due.take(lower + self._row)
        # Between equal claims the higher player's wins; with none, colours alternate down the boards.
        white = np.where(own != theirs, own > theirs, np.where(own != 0, own > 0, np.arange(upper.shape[1]) % 2 == 0))
        return np.where(white, upper, lower), np.where(white, lower, upper), cost < _REMATCH, bye

    def _take_bye(self, order: Ints) -> tuple[Ints, Ints]:
        """The lowest player who has not yet had a free point."""
        if order.shape[1] % 2 == 0:
            return order, order[:, :0]
        place = order.shape[1] - 1 - self.had_bye.take(order + self._row)[:, ::-1].argmin(axis=1, keepdims=True)
        bye, kept = np.take_along_axis(order, place, axis=1), np.arange(order.shape[1] - 1)
        np.put(self.had_bye, bye + self._row, True)
        return np.take_along_axis(order, kept + (kept >= place), axis=1), bye

    def _cost(self, row: Ints, one: Ints, other: Ints) -> Ints:
        at, other_at = one + row, other + row
        met = (self._met.take(at * self._words + (other >> 3)) >> (other & 7).astype(np.uint8)) & 1
        clash = self._due.take(at) * self._due.take(other_at)
        gap = self._score.take(at) - self._score.take(other_at)
        return np.asarray(
            met * np.int32(_REMATCH)
            + (clash == _ABSOLUTE**2) * np.int32(_ABSOLUTE_CLASH)
            + _HALF_POINT * gap * gap
            + (clash > 0)
        )

    def _trade(self, upper: Ints, lower: Ints, cost: Ints, distance: int, phase: int) -> None:
        """Boards this far apart swap their lower players where that costs less. No board is in two trades."""
        boards = np.arange(max(upper.shape[1] - distance, 0))
        near = boards[boards // distance % 2 == phase]
        far = near + distance
        here, there, old_here, old_there = (array.take(side, axis=1) for array in (lower, cost) for side in (near, far))
        new_here, new_there = (
            self._cost(self._row, upper.take(near, axis=1), there),
            self._cost(self._row, upper.take(far, axis=1), here),
        )
        runs, better = np.nonzero(new_here + new_there < old_here + old_there)
        for side, player, price in ((near, there, new_here), (far, here, new_there)):
            lower[runs, side[better]], cost[runs, side[better]] = player[runs, better], price[runs, better]

    def _repair(self, upper: Ints, lower: Ints, cost: Ints, rng: np.random.Generator) -> None:
        """Each run's worst board trades either player with a board further off, until no rematch is left."""
        boards, runs = upper.shape[1], np.arange(len(upper))
        width = min(2 * _WIDE_REACH, boards)
        for attempt in range(_REPAIRS + boards if boards > 1 else 0):
            worst = cost[runs].argmax(axis=1)
            bad = cost[runs, worst] >= (_ABSOLUTE_CLASH if attempt < 3 else _REMATCH)
            runs, worst = runs[bad], worst[bad]
            if not len(runs):
                return
            rows, others = runs[:, None], (worst - width // 2).clip(0, boards - width)[:, None] + np.arange(width)
            one, other = upper[runs, worst][:, None], lower[runs, worst][:, None]
            given, kept = (
                np.hstack([lower[rows, others], upper[rows, others]]),
                np.hstack([upper[rows, others], lower[rows, others]]),
            )
            others = np.hstack([others, others])
            new_worst, new_other = self._cost(self._row[runs], one, given), self._cost(self._row[runs], kept, other)
            gain = (new_worst + new_other - cost[rows, others]) + np.abs(others - worst[:, None]) / 100
            # Late on, chance breaks the circles that the best trade can run in.
            gain += (attempt > 10) * rng.random(gain.shape) * _REMATCH / 2
            gain[others == worst[:, None]] = np.inf
            pick = np.arange(len(runs)), gain.argmin(axis=1)
            move = (gain[pick] < cost[runs, worst]) | (cost[runs, worst] >= _REMATCH)
            pick, at, board = (pick[0][move], pick[1][move]), runs[move], others[pick][move]
            upper[at, board], lower[at, board], cost[at, board] = kept[pick], other[move, 0], new_other[pick]
            lower[at, worst[move]], cost[at, worst[move]] = given[pick], new_worst[pick]


def _fold(scores: Ints) -> tuple[Ints, Ints]:
    """For scores in falling order, each board's two places in that order."""
    boards = np.arange(scores.shape[1] // 2)
    # Taken two at a time, a board with two scores is a floater and the top of the next group, and stands alone.
    top, bottom = scores[:, ::2], scores[:, 1::2]
    starts = np.ones(top.shape, bool)
    starts[:, 1:] = top[:, :-1] != bottom[:, 1:]
    first = np.maximum.accumulate(starts * boards, axis=1)
    end = np.minimum.accumulate(np.where(np.roll(starts, -1, axis=1), boards + 1, len(boards))[:, ::-1], axis=1)[
        :, ::-1
    ]
    return first + boards, end + boards
