"""Counts and samples the legal moves of many positions at once, with no move lists.

Moves are kept as one set of target squares for each of the eight rays and eight knight jumps. Within one direction
a target has only one origin, the nearest man behind it, so a set's size is its number of moves. Three more sets, one
for each way that a pawn moves, repeat the promotions, to stand for the other three pieces that it may become.
"""

from dataclasses import dataclass
from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Bools, Floats, Ints
from .bitboards import (
    EAST,
    JUMPS,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    ONE,
    RANK_1,
    RANK_3,
    RANK_8,
    RAYS,
    SQUARES,
    WEST,
    Boards,
    Direction,
    EmptyRay,
    everywhere_if,
    king_attacks,
    nearest_behind,
    nth_square,
    only_if,
    squares_behind,
)
from .positions import CASTLING, EN_PASSANT, KINGS, KNIGHTS, PAWNS, PROMOTION_CHOICES, THEM, US, Positions
from .threats import SLIDERS, Threats, find_threats, safe_after_en_passant

_PAWN_CAPTURES = (NORTH_EAST, NORTH_WEST)
_PAWN_WAYS = (NORTH, *_PAWN_CAPTURES)
_OTHER_PROMOTIONS = PROMOTION_CHOICES - 1

_PLAIN_SETS = (*RAYS, *JUMPS)
_SETS = (*_PLAIN_SETS, *_PAWN_WAYS)
_SET_OF = {direction: row for row, direction in enumerate(_PLAIN_SETS)}
_PROMOTION_SET_OF = {way: row for row, way in enumerate(_PAWN_WAYS, start=len(_PLAIN_SETS))}

_MOVES_PER_TARGET = np.array([1] * len(_PLAIN_SETS) + [_OTHER_PROMOTIONS] * len(_PAWN_WAYS), np.uint8)  # (sets,)
_ASCENDS = np.array([direction.ascends for direction in _SETS])  # (sets,)
_BEHIND = np.array([squares_behind(direction) for direction in _SETS])  # (sets, squares)


class _Castle(NamedTuple):
    way: Direction
    rook: chess.Bitboard
    must_be_empty: chess.Bitboard
    must_be_safe: chess.Bitboard


_CASTLES = (
    _Castle(EAST, chess.BB_H1, chess.BB_F1 | chess.BB_G1, chess.BB_E1 | chess.BB_F1 | chess.BB_G1),
    _Castle(WEST, chess.BB_A1, chess.BB_B1 | chess.BB_C1 | chess.BB_D1, chess.BB_C1 | chess.BB_D1 | chess.BB_E1),
)


@dataclass(frozen=True)
class Moves:
    positions: Positions
    targets: Boards  # (sets, games)
    earlier: Ints  # (sets + 1, games): the number of moves in all earlier sets.
    in_check: Bools
    attacked: Boards  # By the other side.

    @property
    def count(self) -> Ints:
        return np.asarray(self.earlier[-1])

    def play_random(
        self, rng: np.random.Generator, games: Ints | None = None, uniform: Floats | None = None
    ) -> Positions:
        """One move, drawn uniformly, in each of these games (default: all). A game without any only changes sides.

        The numbers in `uniform`, from 0 to 1, replace the independent draws.
        """
        if games is None:
            games = np.arange(len(self.count))
            positions = self.positions
            earlier = self.earlier
        else:
            positions = self.positions.take(games)
            earlier = self.earlier.take(games, axis=1)
        if uniform is None:
            uniform = rng.random(len(games))

        move_number = (uniform * earlier[-1]).astype(earlier.dtype)
        set_ends = earlier[1:-1]
        # A move's set is the count of those that end before it. Bytes keep the sum small.
        move_set = (set_ends <= move_number).sum(axis=0, dtype=np.uint8).astype(np.intp)

        cell = _flat_index(move_set, games, width=len(self.count))
        targets = self.targets.take(cell)
        number_in_set = move_number - self.earlier.take(cell)
        target_number = np.where(move_set < len(_PLAIN_SETS), number_in_set, number_in_set // _OTHER_PROMOTIONS)
        square = nth_square(targets, target_number)
        target = (ONE << square) & targets  # Empty where there is no move.

        behind = _BEHIND.take(_flat_index(move_set, square, width=SQUARES))
        ours_behind = behind & positions.boards[US] & everywhere_if(target != 0)
        origin = nearest_behind(ours_behind, _ASCENDS.take(move_set))
        promotion = rng.integers(PROMOTION_CHOICES, size=len(games), dtype=np.uint8)
        return positions.play(origin, target, promotion)


def _flat_index(rows: Ints, columns: Ints, width: int) -> Ints:
    """Flat indexes for `take`, which is quicker than indexing by row and column."""
    return rows * width + columns


def legal_moves(positions: Positions) -> Moves:
    boards = positions.boards
    us = boards[US]
    king = boards[KINGS] & us
    empty = ~(us | boards[THEM])
    tracks = {ray: EmptyRay(ray, empty) for ray in RAYS}
    threats = find_threats(boards, king, tracks)
    destinations = threats.allowed & ~us
    king_destinations = king_attacks(king) & ~(us | threats.attacked)

    targets = np.empty((len(_SETS), len(us)), np.uint64)
    for ray in RAYS:
        sliders = boards[SLIDERS[ray]] & threats.movable[ray]
        slides = tracks[ray].slide(sliders) & destinations
        np.bitwise_or(slides, ray.shift(king) & king_destinations, out=targets[_SET_OF[ray]])

    knights = boards[KNIGHTS] & threats.unpinned
    for jump in JUMPS:
        np.bitwise_and(jump.step(knights), destinations, out=targets[_SET_OF[jump]])

    for way in _PAWN_WAYS:
        reached = _pawn_targets(boards, way, empty, threats)
        reached &= destinations
        targets[_SET_OF[way]] |= reached
        targets[_PROMOTION_SET_OF[way]] = reached & RANK_8

    _add_en_passant(targets, boards)
    _add_castling(targets, boards, empty, threats)
    return Moves(positions, targets, _running_totals(targets), threats.checkers != 0, threats.attacked)


def _pawn_targets(boards: Boards, way: Direction, empty: Boards, threats: Threats) -> Boards:
    reached = way.step(boards[PAWNS] & threats.movable[way])
    if way in _PAWN_CAPTURES:
        reached &= boards[THEM]
        return reached
    reached &= empty
    double_steps = NORTH.shift(reached & RANK_3) & empty
    return reached | double_steps


def _add_en_passant(targets: Boards, boards: Boards) -> None:
    """Add the legal captures en passant.

    It empties two squares at once, which pins do not cover. It is rare, so it is simply tried.
    """
    pawns = boards[PAWNS] & boards[US]
    for way in _PAWN_CAPTURES:
        reached = way.step(pawns) & boards[EN_PASSANT]
        games = np.flatnonzero(reached)
        if len(games) == 0:
            continue
        target = reached[games]
        origin = target >> np.uint64(way.offset)
        is_legal = safe_after_en_passant(boards[:, games], origin, target)
        targets[_SET_OF[way], games] |= only_if(is_legal, target)


def _add_castling(targets: Boards, boards: Boards, empty: Boards, threats: Threats) -> None:
    our_rights = boards[CASTLING] & RANK_1
    if not our_rights.any():
        return
    king = boards[KINGS] & boards[US]
    for castle in _CASTLES:
        hindrances = ~our_rights & castle.rook
        hindrances |= ~empty & castle.must_be_empty
        hindrances |= threats.attacked & castle.must_be_safe
        targets[_SET_OF[castle.way]] |= only_if(hindrances == 0, castle.way.shift(king, 2))


def _running_totals(targets: Boards) -> Ints:
    """The running totals of moves, shape (sets + 1, games), from 0 up to each game's number of moves."""
    sets, games = targets.shape
    moves_by_set = np.bitwise_count(targets) * _MOVES_PER_TARGET[:, None]
    totals = np.zeros((sets + 1, games), np.int16)
    for row, moves in enumerate(moves_by_set):
        np.add(totals[row], moves, out=totals[row + 1])
    return totals
