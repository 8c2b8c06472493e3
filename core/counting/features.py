"""What the look-ahead sees of a position: counts that foretell how many moves it will offer for the rest of the game.

The men matter most. Next come what opens lines (centre pawns that have left, pawns about to be taken) and a king in
the corner, where he meets few checks and blocks no piece.
"""

from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Ints
from .bitboards import NORTH, RANKS, SOUTH, Boards, Direction, either_side, king_attacks
from .moves import Moves
from .positions import CASTLING, DIAGONAL, KINGS, KNIGHTS, PAWNS, STRAIGHT, THEM, US

_FEATURES_PER_SIDE = 36  # The boards that `_piece_features`, `_pawn_features` and `_king_features` list.
_MOBILITY_FEATURES = 4  # Each side's moves, and whether a check cut them short.
FEATURES = 2 * _FEATURES_PER_SIDE + _MOBILITY_FEATURES

_FEWEST_FREE_MOVES = 12  # With fewer, a side that has its pieces was in check.

_CENTRE_FILES = np.uint64(chess.BB_FILE_D | chess.BB_FILE_E)
_BISHOP_FILES = np.uint64(chess.BB_FILE_C | chess.BB_FILE_F)
_MIDDLE_FILES = _CENTRE_FILES | _BISHOP_FILES
_MIDDLE = _MIDDLE_FILES & np.uint64(chess.BB_RANK_3 | chess.BB_RANK_4 | chess.BB_RANK_5 | chess.BB_RANK_6)
_RIM = np.uint64(chess.BB_FILE_A | chess.BB_FILE_H | chess.BB_BACKRANKS)


class _Side(NamedTuple):
    men: Boards
    opponents: Boards
    attacked: Boards  # By the opponents.
    backwards: Direction
    ranks: list[np.uint64]  # Starting from its own back rank.

    @property
    def far_half(self) -> np.uint64:
        return np.uint64(np.bitwise_or.reduce(self.ranks[len(self.ranks) // 2 :]))


def features(moves: Moves, their_moves: Ints) -> Ints:
    """The positions' features, shape (features, games)."""
    boards = moves.positions.boards
    our_targets = np.bitwise_or.reduce(moves.targets)
    sides = (
        _Side(boards[US], boards[THEM], moves.attacked, SOUTH, RANKS),
        _Side(boards[THEM], boards[US], our_targets, NORTH, RANKS[::-1]),
    )
    table = np.empty((FEATURES, len(their_moves)), np.uint8)
    counted = (
        squares
        for side in sides
        for listed in (_piece_features, _pawn_features, _king_features)
        for squares in listed(boards, side)
    )
    for row, squares in zip(table[:-_MOBILITY_FEATURES], counted, strict=True):
        np.bitwise_count(squares, out=row)

    # A check soon passes, so the other side's moves stand in for those that it cuts short.
    were_in_check = their_moves < _FEWEST_FREE_MOVES
    table[-_MOBILITY_FEATURES:] = (
        np.where(moves.in_check, their_moves, moves.count),
        np.where(were_in_check, moves.count, their_moves),
        moves.in_check,
        were_in_check,
    )
    return table


def _piece_features(boards: Boards, side: _Side) -> list[Boards]:
    """A side's pieces, and how well they stand, as boards whose squares are to be counted."""
    back_rank = side.ranks[0]
    knights = boards[KNIGHTS] & side.men
    diagonal_sliders = boards[DIAGONAL] & side.men
    straight_sliders = boards[STRAIGHT] & side.men
    queens = diagonal_sliders & straight_sliders
    bishops = diagonal_sliders ^ queens
    rooks = straight_sliders ^ queens
    behind_own_pawns = side.backwards.fill(boards[PAWNS] & side.men)
    return [
        *(knights, knights & back_rank, knights & _RIM, knights & _MIDDLE),
        *(bishops, bishops & back_rank, bishops & _RIM),
        *(rooks, rooks & behind_own_pawns),
        *(queens, queens & side.far_half, queens & _RIM),
        side.attacked & ~(side.men | side.opponents),
    ]


def _pawn_features(boards: Boards, side: _Side) -> list[Boards]:
    """A side's pawns by rank and file, by what stands in their way, and by what they can take."""
    _back_rank, *pawn_ranks, _promotion_rank = side.ranks
    second_rank, *_, sixth_rank, seventh_rank = pawn_ranks
    pawns = boards[PAWNS] & side.men
    their_pawns = boards[PAWNS] & side.opponents
    before_their_pawns = side.backwards.fill(their_pawns)
    opposed = pawns & before_their_pawns
    blocked = pawns & side.backwards.shift(side.men | side.opponents)
    can_take = pawns & either_side(side.backwards.shift(side.opponents))
    can_take_a_pawn = pawns & either_side(side.backwards.shift(their_pawns))
    return [
        *(pawns & rank for rank in pawn_ranks),
        pawns & _CENTRE_FILES,
        pawns & (_CENTRE_FILES & second_rank),
        pawns & _BISHOP_FILES,
        pawns & _MIDDLE,
        pawns & side.attacked,
        opposed,
        opposed & either_side(before_their_pawns),
        blocked & side.far_half,
        blocked & seventh_rank,
        can_take & (sixth_rank | seventh_rank),
        can_take_a_pawn,
    ]


def _king_features(boards: Boards, side: _Side) -> list[Boards]:
    """Where a side's king stands, and how near the attack has come."""
    back_rank, second_rank, *_ = side.ranks
    king = boards[KINGS] & side.men
    return [
        king & _CENTRE_FILES,
        king & _BISHOP_FILES,
        king & back_rank,
        king & second_rank,
        king_attacks(king) & side.attacked,
        boards[CASTLING] & side.men,
    ]
