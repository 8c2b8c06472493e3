"""Many positions at once, each turned so that the side to move plays up the board.

Fivefold repetition is ignored. It takes at least 16 plies that keep returning to one position, each chosen from dozens
of moves, so it touches far less than a millionth of the games.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
import numpy as np

from ..arrays import Bools, Ints
from .bitboards import (
    DARK_SQUARES,
    EAST,
    NORTH,
    ONE,
    RANK_1,
    RANK_3,
    RANK_8,
    SOUTH,
    WEST,
    Boards,
    everywhere_if,
    only_if,
)

# The rows of `Positions.boards`.
US, THEM, PAWNS, KNIGHTS, DIAGONAL, STRAIGHT, KINGS, CASTLING, EN_PASSANT = range(9)
PROMOTION_CHOICES = 4  # Numbered from 0: a knight, a bishop, a rook or a queen.

_QUIET_PLIES_TO_DRAW = 150  # The 75-move rule, which needs no claim.
# The squares that a castling rook leaves and reaches.
_KINGSIDE_ROOK_MOVE = np.uint64(chess.BB_H1 | chess.BB_F1)
_QUEENSIDE_ROOK_MOVE = np.uint64(chess.BB_A1 | chess.BB_D1)


@dataclass(frozen=True)
class Positions:
    """One position for each of many games, as bitboards.

    `boards` is (9, games). A queen is in both `DIAGONAL` and `STRAIGHT`; `CASTLING` holds the rooks that may.
    """

    boards: Boards
    quiet_plies: Ints  # Since the last capture or pawn move.

    @classmethod
    def of(cls, boards: Sequence[chess.Board]) -> "Positions":
        by_game = np.array([_bitboards(board) for board in boards], np.uint64)
        quiet_plies = [min(board.halfmove_clock, _QUIET_PLIES_TO_DRAW) for board in boards]
        return cls(by_game.T.copy(), np.array(quiet_plies, np.int16))

    def take(self, games: Ints) -> "Positions":
        return Positions(self.boards.take(games, axis=1), self.quiet_plies.take(games))

    def drawn(self) -> Bools:
        """Whether each game is drawn by insufficient material or the 75-move rule."""
        drawn = self.quiet_plies >= _QUIET_PLIES_TO_DRAW
        minors_only = np.flatnonzero((self.boards[PAWNS] | self.boards[STRAIGHT]) == 0)
        knights = self.boards[KNIGHTS, minors_only]
        bishops = self.boards[DIAGONAL, minors_only]
        at_most_one_piece = np.bitwise_count(knights | bishops) <= 1
        bishops_of_one_colour = ((bishops & DARK_SQUARES) == 0) | ((bishops & ~DARK_SQUARES) == 0)
        drawn[minors_only] |= at_most_one_piece | ((knights == 0) & bishops_of_one_colour)
        return drawn

    def play(self, origin: Boards, target: Boards, promotion: Ints) -> "Positions":
        """The positions after one move in each game.

        `promotion` is one of the `PROMOTION_CHOICES`, should it be needed.
        """
        before = self.boards
        after = np.empty_like(before)
        untouched = ~(origin | target)
        moved_pawn = before[PAWNS] & origin
        moved_king = before[KINGS] & origin

        for kind in (PAWNS, KNIGHTS, DIAGONAL, STRAIGHT, KINGS):
            arrived = only_if((before[kind] & origin) != 0, target)
            np.bitwise_or(before[kind] & untouched, arrived, out=after[kind])
        # The sides change places: from here on the mover's men are `after[THEM]`.
        after[THEM] = (before[US] & untouched) | target
        after[US] = before[THEM] & untouched

        taken_en_passant = SOUTH.shift(target & before[EN_PASSANT] & after[PAWNS])
        after[US] ^= taken_en_passant
        after[PAWNS] ^= taken_en_passant
        after[EN_PASSANT] = NORTH.shift(moved_pawn) & SOUTH.shift(target) & RANK_3

        forfeited_by_king = everywhere_if(moved_king != 0) & RANK_1
        after[CASTLING] = before[CASTLING] & untouched & ~forfeited_by_king
        _move_castling_rook(after, moved_king, target)
        _promote(after, target, promotion)

        captured = before[THEM] & target
        is_quiet = (moved_pawn | captured) == 0
        quiet_plies = (self.quiet_plies + 1) * is_quiet  # Back to 0 otherwise, without a branch.
        turned = after.byteswap(inplace=True)  # A byte is a rank.
        return Positions(turned, quiet_plies)


def _bitboards(board: chess.Board) -> tuple[int, ...]:
    """A position's bitboards, in the order of the rows of `Positions.boards`."""
    if board.turn == chess.BLACK:
        board = board.mirror()
    return (
        board.occupied_co[chess.WHITE],
        board.occupied_co[chess.BLACK],
        board.pawns,
        board.knights,
        board.bishops | board.queens,
        board.rooks | board.queens,
        board.kings,
        board.clean_castling_rights(),
        chess.BB_EMPTY if board.ep_square is None else chess.BB_SQUARES[board.ep_square],
    )


def _move_castling_rook(after: Boards, moved_king: Boards, target: Boards) -> None:
    two_files_away = EAST.shift(moved_king, 2) | WEST.shift(moved_king, 2)
    games = np.flatnonzero(two_files_away & target & RANK_1)
    kingside = target[games] > moved_king[games]
    rook_move = np.where(kingside, _KINGSIDE_ROOK_MOVE, _QUEENSIDE_ROOK_MOVE)
    after[THEM, games] ^= rook_move
    after[STRAIGHT, games] ^= rook_move


def _promote(after: Boards, target: Boards, promotion: Ints) -> None:
    games = np.flatnonzero(after[PAWNS] & RANK_8)
    square = target[games]
    piece = promotion[games].astype(np.uint64)
    # The two bits of a piece's number say how it slides.
    slides_diagonally = piece & ONE
    slides_straight = piece >> ONE
    after[PAWNS, games] ^= square
    after[KNIGHTS, games] |= only_if(piece == 0, square)
    after[DIAGONAL, games] |= square * slides_diagonally
    after[STRAIGHT, games] |= square * slides_straight
