"""The tactic that a line opens with. A pattern on the board counts only if the line goes on to collect by it."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

import chess

from ..pgn.game import Line
from . import material

LEAST_GAIN = 2  # In pawns: a piece for a pawn, or a rook for a piece.
_COLLECTING_PLIES = 5  # The tactic, a reply and the capture, with room for one check or trade in between.
_DELAYED_PLIES = 3  # A move, its reply and the capture.
_SLIDERS = (chess.BISHOP, chess.ROOK, chess.QUEEN)


class Motif(Enum):
    FREE_PIECE = auto()
    FORK = auto()
    PIN = auto()
    SKEWER = auto()
    DISCOVERED_ATTACK = auto()
    TRAPPED_PIECE = auto()
    PAWN = auto()


PLAIN_MOTIFS = (Motif.FREE_PIECE, Motif.FORK, Motif.PIN)  # Those that a club player sees at a glance.


class Tactic(NamedTuple):
    motif: Motif
    move: chess.Move
    san: str
    victims: tuple[chess.PieceType, ...]  # The piece attacked; those forked; or those on a line, the front one first.
    then: chess.Move | None = None  # The capture of a free piece, where another move comes first.

    @property
    def square(self) -> chess.Square:
        """The square on which a free piece or a pawn is taken."""
        return (self.then or self.move).to_square


class _Pin(NamedTuple):
    pinner: chess.Square
    pinned: chess.Square
    behind: chess.Square


def opening(board: chess.Board, line: Line) -> Tactic | None:
    """What the line's first move does, if that is a tactic that wins a piece."""
    if not line or not line[0]:
        return None
    if not _takes_a_piece(board, line[0]) and not any(_captures(board, line)):  # Then no tactic collects.
        return None
    finders = {
        Motif.FREE_PIECE: _free_piece,
        Motif.FORK: _forked,
        Motif.PIN: _pinned,
        Motif.SKEWER: _skewered,
        Motif.DISCOVERED_ATTACK: _discovered,
        Motif.TRAPPED_PIECE: _trapped,
    }
    for motif, find in finders.items():
        victims = find(board, line)
        if victims:
            return Tactic(motif, line[0], board.san(line[0]), victims)
    return None


def opening_or_delayed(board: chess.Board, line: Line) -> Tactic | None:
    return opening(board, line) or _delayed_capture(board, line)


def free_pawn(board: chess.Board, line: Line) -> Tactic | None:
    """The line's first move, if it takes a pawn that cannot be won back on its square."""
    if not line or not line[0] or board.piece_type_at(line[0].to_square) != chess.PAWN:
        return None
    if material.exchange(board, line[0]) < 1 and not _goes_unanswered(board, line):
        return None
    return Tactic(Motif.PAWN, line[0], board.san(line[0]), (chess.PAWN,))


def _delayed_capture(start: chess.Board, line: Line) -> Tactic | None:
    """A piece that falls a move later: it hung all along, or a trade takes its defender away."""
    if len(line) < _DELAYED_PLIES or not all(line[:_DELAYED_PLIES]):
        return None
    first, reply, capture = line[:_DELAYED_PLIES]
    if capture.to_square in (first.to_square, reply.to_square):
        return None
    board = _after(_after(start, first), reply)
    victims = _free_piece(board, (capture,))
    if not victims:
        return None
    hung_all_along = start.is_legal(capture) and _free_piece(start, (capture,))
    is_a_trade = start.is_capture(first) and reply.to_square == first.to_square
    was_attacked = start.is_attacked_by(start.turn, capture.to_square)
    is_quiet = not start.is_capture(first)  # Else what it takes may be the point.
    if (is_quiet and hung_all_along) or (is_a_trade and was_attacked):
        return Tactic(Motif.FREE_PIECE, first, start.san(first), victims, capture)
    return None


def _free_piece(board: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    victim = board.piece_type_at(move.to_square)
    if not board.is_capture(move) or victim is None or victim == chess.PAWN:
        return ()
    if material.exchange(board, move) < LEAST_GAIN and not _goes_unanswered(board, line):
        return ()
    return (victim,)


def _goes_unanswered(board: chess.Board, line: Line) -> bool:
    """Whether best play takes nothing back for a capture, so that the piece only seemed defended."""
    if len(line) < _COLLECTING_PLIES:
        return False
    position = board.copy(stack=False)
    for move in line[:_COLLECTING_PLIES]:
        if position.turn != board.turn and position.is_capture(move):
            return False
        position.push(move)
    return True


def _forked(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    board = _after(start, move)
    attacked = board.attacks(move.to_square) & board.occupied_co[board.turn]
    targets = [square for square in attacked if _is_threatened(board, square, move.to_square)]
    newly_attacked = [square for square in targets if square not in start.attacks(move.from_square)]
    is_taken_at_once = any(reply.to_square == move.to_square for reply in line[1:2])
    if len(targets) < 2 or not newly_attacked or is_taken_at_once:
        return ()
    for position, capture in _captures(start, line):
        takes_a_target = capture.from_square == move.to_square and capture.to_square in targets
        if takes_a_target and material.exchange(position, capture) > 0:
            return tuple(sorted(_pieces(board, targets), reverse=True))
    return ()


def _is_threatened(board: chess.Board, square: chess.Square, attacker: chess.Square) -> bool:
    """Whether a piece is worth more than its attacker, or has no defender that can stay. Pawns do not count."""
    if board.piece_type_at(square) == chess.PAWN:
        return False
    if _value(board, square) > _value(board, attacker):
        return True
    defenders = board.attackers_mask(board.turn, square, board.occupied & ~chess.BB_SQUARES[attacker])
    must_flee = [piece for piece in board.attacks(attacker) if _value(board, piece) > _value(board, attacker)]
    return not chess.SquareSet(defenders).difference(must_flee)


def _pinned(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    move = line[0]
    board = _after(start, move)
    for pin in _pins(board):
        makes_it = start.piece_at(pin.pinner) != board.piece_at(pin.pinner)  # By castling too.
        uses_it = pin.pinned in board.attacks(move.to_square)
        if (makes_it or uses_it) and _collects(start, line, pin):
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
    pawn_attacks_it = start.piece_type_at(line[0].from_square) == chess.PAWN
    for _, capture in _captures(start, line):
        if capture.to_square == pin.pinned or capture == chess.Move(pin.pinner, pin.behind):
            return True
        if gives_itself_up and capture.to_square == pin.pinner:
            return True
        if pawn_attacks_it and capture.from_square == line[0].to_square:  # Another piece is thrown in its way.
            return True
    return False


def _skewered(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    """A piece that must step aside, and the lesser one behind it that then falls."""
    attacker = line[0].to_square
    board = _after(start, line[0])
    if board.piece_type_at(attacker) not in _SLIDERS:
        return ()
    for front in board.attacks(attacker) & board.occupied_co[board.turn]:
        behind = _behind(board, attacker, front)
        if behind is None or _value(board, behind) > _value(board, front):
            continue
        steps_aside = any(reply.from_square == front for reply in line[1:2])
        if steps_aside and _is_threatened(board, front, attacker) and _wins_by(start, line, attacker, behind):
            return _pieces(board, [front, behind])
    return ()


def _discovered(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    """The piece on which the move uncovers an attack, if that falls or the piece that moved wins another."""
    move = line[0]
    board = _after(start, move)
    for target in chess.SquareSet(board.occupied_co[board.turn]):
        for attacker in board.attackers(start.turn, target):
            is_uncovered = chess.between(attacker, target) & chess.BB_SQUARES[move.from_square]
            if not is_uncovered or attacker == move.to_square or not _is_threatened(board, target, attacker):
                continue
            second_targets = board.attacks(move.to_square)
            wins_another = any(_wins_by(start, line, move.to_square, square) for square in second_targets)
            if wins_another or _wins_by(start, line, attacker, target):
                return _pieces(board, [target])
    return ()


def _wins_by(start: chess.Board, line: Line, attacker: chess.Square, target: chess.Square) -> bool:
    """Whether the line soon makes this capture of a piece, and gains by it."""
    return any(
        (capture.from_square, capture.to_square) == (attacker, target) and material.exchange(position, capture) > 0
        for position, capture in _captures(start, line)
    )


def _trapped(start: chess.Board, line: Line) -> tuple[chess.PieceType, ...]:
    """A piece that the move attacks, that has no safe square, and that falls."""
    move = line[0]
    board = _after(start, move)
    if board.is_check():  # Then it lacks time, and not squares.
        return ()
    for square in board.attacks(move.to_square) & board.occupied_co[board.turn]:
        if board.is_pinned(board.turn, square) or not _is_threatened(board, square, move.to_square):
            continue
        escapes = list(board.generate_legal_moves(from_mask=chess.BB_SQUARES[square]))
        if all(material.exchange(board, escape) < 0 for escape in escapes) and _falls(line, square):
            return _pieces(board, [square])
    return ()


def _falls(line: Line, square: chess.Square) -> bool:
    """Whether the opponent's piece on this square is soon taken, there or wherever it runs."""
    for reply, move in zip(line[1:_COLLECTING_PLIES:2], line[2:_COLLECTING_PLIES:2], strict=False):
        if reply.from_square == square:
            square = reply.to_square
        if move.to_square == square:
            return True
    return False


def _captures(start: chess.Board, line: Line) -> Iterator[tuple[chess.Board, chess.Move]]:
    """The mover's, of pieces, soon after the first move. Each comes with the one board, set before it."""
    board = _after(start, line[0])
    for move in line[1:_COLLECTING_PLIES]:
        if board.turn == start.turn and _takes_a_piece(board, move):
            yield board, move
        board.push(move)


def _takes_a_piece(board: chess.Board, move: chess.Move) -> bool:
    pieces = board.occupied_co[not board.turn] & ~board.pawns
    return bool(move) and bool(pieces & chess.BB_SQUARES[move.to_square])


def _after(start: chess.Board, move: chess.Move) -> chess.Board:
    board = start.copy(stack=False)
    board.push(move)
    return board


def _value(board: chess.Board, square: chess.Square) -> int:
    return material.value(board.piece_type_at(square))


def _pieces(board: chess.Board, squares: list[chess.Square]) -> tuple[chess.PieceType, ...]:
    return tuple(piece for square in squares if (piece := board.piece_type_at(square)))
