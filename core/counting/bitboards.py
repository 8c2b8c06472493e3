"""Arrays of bitboards: bit 0 is a1 and bit 63 is h8, and each element belongs to another game."""

from typing import NamedTuple

import chess
import numpy as np
from numpy.typing import NDArray

from ..arrays import Bools, Ints

Boards = NDArray[np.uint64]
ONE = np.uint64(1)
RANKS = [np.uint64(rank) for rank in chess.BB_RANKS]
DARK_SQUARES = np.uint64(chess.BB_DARK_SQUARES)


class Direction(NamedTuple):
    offset: int
    landing: np.uint64  # The squares that a step can reach without wrapping round the board's edge.

    @classmethod
    def of(cls, files: int, ranks: int) -> "Direction":
        return cls(
            files + 8 * ranks, np.uint64(sum(chess.BB_FILES[file] for file in range(8) if 0 <= file - files < 8))
        )

    def shift(self, boards: Boards, steps: int = 1) -> Boards:
        distance = np.uint64(abs(self.offset) * steps)
        return boards << distance if self.offset > 0 else boards >> distance

    def step(self, boards: Boards) -> Boards:
        moved = self.shift(boards)
        if self.offset % 8:
            moved &= self.landing
        return moved


# Each ray is followed by its opposite: two files and ranks, then two diagonals.
RAYS = [Direction.of(*way) for way in ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, -1), (-1, 1), (1, -1))]
NORTH, SOUTH, EAST, WEST, NORTH_EAST, SOUTH_WEST, NORTH_WEST, SOUTH_EAST = RAYS
JUMPS = [Direction.of(files, ranks) for files in (-2, -1, 1, 2) for ranks in (-2, -1, 1, 2) if abs(files) != abs(ranks)]


class Track:
    """The empty squares along one direction, ready for any pieces to slide on (Kogge and Stone's doubling)."""

    def __init__(self, direction: Direction, empty: Boards) -> None:
        self._direction, one = direction, empty & direction.landing
        two = one & direction.shift(one)
        self._runs = {1: one, 2: two, 4: two & direction.shift(two, 2)}  # The squares that end so many empty ones.

    def slide(self, pieces: Boards) -> Boards:
        """The squares that they attack, up to and with the first man in the way."""
        for steps, run in self._runs.items():
            further = self._direction.shift(pieces, steps)
            further &= run
            further |= pieces
            pieces = further
        return self._direction.step(pieces)


def knight_attacks(knights: Boards) -> Boards:
    east, west = EAST.step(knights), WEST.step(knights)
    near, far = east | west, EAST.step(east) | WEST.step(west)
    return NORTH.shift(near, 2) | SOUTH.shift(near, 2) | NORTH.shift(far) | SOUTH.shift(far)


def king_attacks(kings: Boards) -> Boards:
    beside = EAST.step(kings) | WEST.step(kings)
    row = beside | kings
    return beside | NORTH.shift(row) | SOUTH.shift(row)


def everywhere_if(condition: Bools) -> Boards:
    """A full board or an empty one."""
    return np.negative(condition, dtype=np.int64).view(np.uint64)


def nth_square(boards: Boards, n: Ints) -> NDArray[np.uint8]:
    """The n-th set square from a1, counting from 0, by halving the board."""
    square, left = np.zeros(len(boards), np.uint8), n.astype(np.uint8)
    for width in (32, 16, 8, 4, 2, 1):
        below = np.bitwise_count((boards >> square) & np.uint64((1 << width) - 1))
        higher = (left >= below).view(np.uint8)
        left -= below * higher
        square += higher * np.uint8(width)
    return square


def highest(boards: Boards) -> Boards:
    """The highest set square alone: as a float, that is the number without its mantissa."""
    return (boards.astype(np.float64).view(np.uint64) & np.uint64(0xFFF << 52)).view(np.float64).astype(np.uint64)
