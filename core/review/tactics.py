"""The tactic that a line opens with. A pattern on the board counts only if the line goes on to collect by it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import chess

from ..pgn.game import Line
from . import material

LEAST_GAIN = 2  # In pawns: a piece for a pawn, or a rook for a piece.
_COLLECTING_PLIES = 5  # The tactic, a reply and the capture, with room for one check or trade in between.
_SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)


class Motif(Enum):
    FREE_PIECE = auto()
    FORK = auto()
    PIN = auto()


class Tactic(NamedTuple):
    motif: Motif
    move: chess.Move
    san: str
    victims: tuple[chess.PieceType, ...]  # The piece taken; those forked; or the pinned one and the one behind it.


class _Pin(NamedTuple):
    pinner: chess.Square
    pinned: chess.Square
    behind: chess.Square


def opening(board: chess.Board, line: Line) -> Tactic | None:
    """What the line's first move does, if that is to take a free piece, to fork, or to make or use a pin."""
    if not line or not line[0]:
        return None
    for motif, find in ((Motif.FREE_PIECE, _free_piece), (Motif.FORK, _forked), (Motif.PIN, _pinned)):
        victims = find(board, line)
        if victims:
            return Tactic(motif, line[0], board.san(line[0]), victims)
    return None


def _free_piece(board: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    victim = board.piece_type_at(move.to_square)
    if not board.is_capture(move) or victim is None or victim == chess.PAWN:
        return ()
    if material.exchange(board, move) < LEAST_GAIN:
        return ()
    return (victim,)


def _forked(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    board = _after(start, move)
    attacked = board.attacks(move.to_square) & board.occupied_co[board.turn]
    targets = [square for square in attacked if _is_threatened(board, square, move.to_square)]
    newly_attacked = [square for square in targets if square not in start.attacks(move.from_square)]
    is_taken_at_once = any(reply.to_square == move.to_square for reply in line[1:2])
    if len(targets) < 2 or not newly_attacked or is_taken_at_once:
        return ()
    for capture in _captures(start, line):
        if capture.from_square == move.to_square and capture.to_square in targets:
            return tuple(sorted(_pieces(board, targets), reverse=True))
    return ()


def _is_threatened(board: chess.Board, square: chess.Square, attacker: chess.Square) -> bool:
    """Whether a piece is worth more than its attacker, or has no defender. Pawns do not count."""
    if board.piece_type_at(square) == chess.PAWN:
        return False
    if _value(board, square) > _value(board, attacker):
        return True
    defenders = board.attackers_mask(board.turn, square, board.occupied & ~chess.BB_SQUARES[attacker])
    return not defenders


def _pinned(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    board = _after(start, move)
    for pin in _pins(board):
        makes_or_uses_it = pin.pinned in board.attacks(move.to_square)
        if makes_or_uses_it and _collects(start, line, pin):
            return _pieces(board, [pin.pinned, pin.behind])
    return ()


def _pins(board: chess.Board) -> Iterator[_Pin]:
    """Against the side to move: a piece that cannot step aside without giving up a greater one."""
    ours = board.occupied_co[board.turn]
    for pinner in chess.SquareSet(board.occupied_co[not board.turn]):
        if board.piece_type_at(pinner) not in _SLIDERS:
            continue
        for pinned in board.attacks(pinner) & ours & ~board.pawns:
            behind = _behind(board, pinner, pinned)
            if behind is None or _value(board, behind) <= _value(board, pinned):
                continue
            if _is_threatened(board, behind, pinner):
                yield _Pin(pinner, pinned, behind)


def _behind(board: chess.Board, pinner: chess.Square, pinned: chess.Square) -> chess.Square | None:
    """The piece of its own side that `pinned` shields."""
    for square in chess.SquareSet(chess.ray(pinner, pinned) & board.occupied_co[board.turn]):
        if chess.between(pinner, square) & board.occupied == chess.BB_SQUARES[pinned]:
            return square
    return None


def _collects(start: chess.Board, line: Line, pin: _Pin) -> bool:
    """Whether the pinned piece falls where it stands, gives itself up for the pinner, or lets the one behind it go."""
    gives_itself_up = chess.Move(pin.pinned, pin.pinner) in line[1:2]
    for capture in _captures(start, line):
        if capture.to_square == pin.pinned or capture == chess.Move(pin.pinner, pin.behind):
            return True
        if gives_itself_up and capture.to_square == pin.pinner:
            return True
    return False


def _captures(start: chess.Board, line: Line) -> Iterator[chess.Move]:
    """The mover's, of pieces, soon after the first move."""
    board = _after(start, line[0])
    for move in line[1:_COLLECTING_PLIES]:
        takes_a_piece = board.is_capture(move) and board.piece_type_at(move.to_square) not in (None, chess.PAWN)
        if board.turn == start.turn and takes_a_piece:
            yield move
        board.push(move)


def _after(start: chess.Board, move: chess.Move) -> chess.Board:
    board = start.copy(stack=False)
    board.push(move)
    return board


def _value(board: chess.Board, square: chess.Square) -> int:
    return material.value(board.piece_type_at(square))


def _pieces(board: chess.Board, squares: list[chess.Square]) -> tuple[chess.PieceType, ...]:
    return tuple(piece for square in squares if (piece := board.piece_type_at(square)))
