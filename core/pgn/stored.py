"""A game's moves and evaluations as plain data: a link, a bundled example, a line of a journal.

Stored data outlives the code. Never rename a key or change what it means.
"""

from collections.abc import Sequence
from typing import Any

import chess

from .. import limits
from ..errors import InputError
from .game import MATE, Game, Line, Note, time_spent
from .reader import start_position

_TAGS = ("Event", "Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "TimeControl")


def to_data(game: Game) -> dict[str, Any]:
    """Without the comments and variations."""
    return {
        "tags": {name: game.tags[name] for name in _TAGS if name in game.tags},
        "fen": "" if game.fen == chess.STARTING_FEN else game.fen,
        "chess960": game.chess960,
        "moves": _text(game.moves),
        "evaluations": game.evaluations,
        "lines": {str(position): _text(line) for position, line in enumerate(game.lines) if line},
        "clocks": [clock and round(clock) for clock in game.clocks] if any(game.clocks) else [],
    }


def from_data(data: Any) -> Game:
    """Raises `InputError` for anything that `to_data` did not make."""
    try:
        tags = {name: str(data["tags"][name]).encode().decode() for name in _TAGS if name in data["tags"]}
        board = start_position({"FEN": data["fen"], "Variant": "chess960" * bool(data["chess960"])})
        fen, words, lines = board.fen(), data["moves"].split(), []
        limits.enforce(len(words), limits.PLIES, "plies", "Share a shorter game.")
        for position in range(len(words) + 1):
            lines.append(_play(board.copy(stack=False), data["lines"].get(str(position), "").split()[:30]))
            _play(board, words[position : position + 1])
        evaluations = tuple(
            None if value is None else max(-MATE, min(MATE, int(value))) for value in data["evaluations"]
        )
        clocks = tuple(None if clock is None else float(int(clock)) for clock in data["clocks"]) or (None,) * len(words)
        if (len(evaluations), len(clocks)) != (len(words) + 1, len(words)):
            raise ValueError("its parts differ in length")
        return Game(
            tags,
            fen,
            board.chess960,
            tuple(board.move_stack),
            (Note(),) * len(words),
            evaluations,
            tuple(lines),
            clocks,
            time_spent(clocks, tags),
        )
    except (KeyError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise InputError(f"This is not a whole Kibitz game ({str(error)[:80]}). Share it again.") from error


def _text(moves: Line) -> str:
    return " ".join(move.uci() for move in moves)


def _play(board: chess.Board, words: Sequence[str]) -> Line:
    return tuple(board.push_uci(word) for word in words)
