"""A position as plain numbers, which are several times as quick to keep as a copy of its board."""

from dataclasses import dataclass

import chess


@dataclass(slots=True, init=False)
class Snapshot:
    """A board's fields, without the moves that led to it."""

    pawns: chess.Bitboard
    knights: chess.Bitboard
    bishops: chess.Bitboard
    rooks: chess.Bitboard
    queens: chess.Bitboard
    kings: chess.Bitboard
    promoted: chess.Bitboard
    black: chess.Bitboard
    white: chess.Bitboard
    turn: chess.Color
    castling_rights: chess.Bitboard
    ep_square: chess.Square | None
    halfmove_clock: int
    fullmove_number: int

    def __init__(self, board: chess.Board) -> None:
        _copy_fields(board, self)
        self.black, self.white = board.occupied_co

    def board(self, chess960: bool) -> chess.Board:
        board = chess.Board(None, chess960=chess960)
        _copy_fields(self, board)
        board.occupied_co = [self.black, self.white]
        board.occupied = self.black | self.white
        return board


def _copy_fields(source: chess.Board | Snapshot, target: chess.Board | Snapshot) -> None:
    target.pawns = source.pawns
    target.knights = source.knights
    target.bishops = source.bishops
    target.rooks = source.rooks
    target.queens = source.queens
    target.kings = source.kings
    target.promoted = source.promoted
    target.turn = source.turn
    target.castling_rights = source.castling_rights
    target.ep_square = source.ep_square
    target.halfmove_clock = source.halfmove_clock
    target.fullmove_number = source.fullmove_number
