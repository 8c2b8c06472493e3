"""Many positions at once, each turned so that the side to move plays up the board."""

from collections.abc import Sequence
from dataclasses import dataclass

import chess
import numpy as np

from ..arrays import Bools, Ints
from .bitboards import DARK_SQUARES, EAST, NORTH, ONE, RANKS, SOUTH, WEST, Boards, everywhere_if

US, THEM, PAWNS, KNIGHTS, DIAGONAL, STRAIGHT, KINGS, CASTLING, EN_PASSANT = range(9)
_QUIET_PLIES = 150  # The 75-move rule, which needs no claim.


@dataclass(frozen=True)
class Positions:
    """`boards` is (9, games). A queen is in both `DIAGONAL` and `STRAIGHT`; `CASTLING` holds the rooks that may."""

    boards: Boards
    quiet_plies: Ints  # Since the last capture or pawn move.

    @classmethod
    def of(cls, boards: Sequence[chess.Board]) -> "Positions":
        rows = [
            (
                *(b.occupied_co[chess.WHITE], b.occupied_co[chess.BLACK], b.pawns, b.knights),
                *(b.bishops | b.queens, b.rooks | b.queens, b.kings, b.clean_castling_rights()),
                0 if b.ep_square is None else chess.BB_SQUARES[b.ep_square],
            )
            for b in (board if board.turn else board.mirror() for board in boards)
        ]
        return cls(
            np.array(rows, np.uint64).T.copy(),
            np.array([min(b.halfmove_clock, _QUIET_PLIES) for b in boards], np.int16),
        )

    def take(self, games: Ints) -> "Positions":
        return Positions(self.boards.take(games, axis=1), self.quiet_plies.take(games))

    def drawn(self) -> Bools:
        """By insufficient material or the 75-move rule."""
        drawn = self.quiet_plies >= _QUIET_PLIES
        bare = np.flatnonzero((self.boards[PAWNS] | self.boards[STRAIGHT]) == 0)
        knights, bishops = self.boards[KNIGHTS, bare], self.boards[DIAGONAL, bare]
        one_colour = (bishops & DARK_SQUARES == 0) | (bishops & ~DARK_SQUARES == 0)
        drawn[bare] |= (np.bitwise_count(knights | bishops) <= 1) | ((knights == 0) & one_colour)
        return drawn

    def play(self, origin: Boards, target: Boards, promotion: Ints) -> "Positions":
        """After one move in each game. `promotion` is 0 to 3: a knight, bishop, rook or queen, should it be needed."""
        old, new, left = self.boards, np.empty_like(self.boards), ~(origin | target)
        pawn = old[PAWNS] & origin
        for row in (PAWNS, KNIGHTS, DIAGONAL, STRAIGHT, KINGS):
            np.bitwise_or(old[row] & left, target * (old[row] & origin != 0), out=new[row])
        ours, theirs = new[THEM], new[US]  # The sides change places.
        ours[:], theirs[:] = (old[US] & left) | target, old[THEM] & left

        passed = SOUTH.shift(target & old[EN_PASSANT] & new[PAWNS])
        theirs ^= passed
        new[PAWNS] ^= passed
        new[EN_PASSANT] = NORTH.shift(pawn) & SOUTH.shift(target) & RANKS[2]

        king = old[KINGS] & origin
        new[CASTLING] = old[CASTLING] & left & ~(everywhere_if(king != 0) & RANKS[0])
        castled = np.flatnonzero((EAST.shift(king, 2) | WEST.shift(king, 2)) & target & RANKS[0])
        rook = np.where(
            target[castled] > origin[castled],
            np.uint64(chess.BB_H1 | chess.BB_F1),
            np.uint64(chess.BB_A1 | chess.BB_D1),
        )
        ours[castled] ^= rook
        new[STRAIGHT, castled] ^= rook

        promoted = np.flatnonzero(new[PAWNS] & RANKS[7])
        square, piece = target[promoted], promotion[promoted].astype(np.uint64)
        new[PAWNS, promoted] ^= square
        new[KNIGHTS, promoted] |= square * (piece == 0)
        new[DIAGONAL, promoted] |= square * (piece & ONE)
        new[STRAIGHT, promoted] |= square * (piece >> ONE)

        quiet = (pawn | (old[THEM] & target)) == 0
        return Positions(new.byteswap(inplace=True), (self.quiet_plies + 1) * quiet)
