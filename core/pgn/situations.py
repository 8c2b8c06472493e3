"""Reads the material, the clocks and repetition from a game's moves."""

from typing import NamedTuple

import chess

from ..situation import Situation
from .game import Game

_WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_PLIES_TO_REPEAT = 4
_CLOCK_PLIES = 10  # A reading from further off says little of the clock.
_MOST_SECONDS = 3 * 3600  # More time than this is no more help.


class _Forces(NamedTuple):
    material: tuple[int, int]
    can_mate: tuple[bool, bool]

    @classmethod
    def on(cls, board: chess.Board) -> "_Forces":
        return cls(
            (_material(board, chess.WHITE), _material(board, chess.BLACK)),
            (not board.has_insufficient_material(chess.WHITE), not board.has_insufficient_material(chess.BLACK)),
        )


def situation_of(game: Game, board: chess.Board) -> Situation:
    """The situation on one of `game.positions()`."""
    return _situation(game, board, _Forces.on(board), _first_clocks(game, len(board.move_stack)))


def evaluated_situations(game: Game) -> dict[int, Situation]:
    """The situation after each move that has an evaluation, by its ply from 1."""
    if all(evaluation is None for evaluation in game.evaluations):
        return {}
    situations = {}
    counts = (0, 0)  # Of all pieces, and of pawns.
    for ply, board in enumerate(game.positions()):
        earlier_counts, counts = counts, (board.occupied.bit_count(), board.pawns.bit_count())
        if counts != earlier_counts:  # Only a capture or a promotion changes the forces.
            forces = _Forces.on(board)
        if ply <= _CLOCK_PLIES:
            first_clocks = _first_clocks(game, ply)
        if ply and game.evaluations[ply] is not None:
            situations[ply] = _situation(game, board, forces, first_clocks)
    return situations


def _situation(game: Game, board: chess.Board, forces: _Forces, first_clocks: tuple[int, int] | None) -> Situation:
    return Situation(
        material=forces.material,
        can_mate=forces.can_mate,
        repeated=board.halfmove_clock >= _PLIES_TO_REPEAT and board.is_repetition(2),
        clocks=_first_readings(game, range(len(board.move_stack))[::-1][:_CLOCK_PLIES]),
        first_clocks=first_clocks,
    )


def _first_clocks(game: Game, plies: int) -> tuple[int, int] | None:
    return _first_readings(game, range(min(plies, _CLOCK_PLIES)))


def _material(board: chess.Board, colour: chess.Color) -> int:
    return sum(worth * board.pieces_mask(piece, colour).bit_count() for piece, worth in _WORTH.items())


def _first_readings(game: Game, plies: range) -> tuple[int, int] | None:
    """White's and Black's first clocks among these moves, if both have one. A relay shows zero for a lost reading."""
    readings: dict[chess.Color, int] = {}
    for ply in plies:
        if clock := game.clocks[ply]:
            readings.setdefault(game.mover(ply), round(min(clock, _MOST_SECONDS)))
            if len(readings) == len(chess.COLORS):
                return readings[chess.WHITE], readings[chess.BLACK]
    return None
