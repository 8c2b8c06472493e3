"""Puzzles as PGN: each starts from its position, with the solution as its moves and the game's move as a variation."""

from collections.abc import Iterable

import chess
import chess.pgn

from ..review import explain
from ..review.judgement import Judgement
from .puzzles import Puzzle

_CARRIED_TAGS = ("Site", "Date", "White", "Black", "Link")  # They lead back to the game.
_REFUTATION_PLIES = 4  # Enough to show what the move allowed.
_LINE_WIDTH = 100  # Well under the 255 characters that PGN allows.


def export(puzzles: Iterable[Puzzle]) -> str:
    chapters = (_chapter(puzzle, number) for number, puzzle in enumerate(puzzles, start=1))
    return "".join(f"{chapter.accept(chess.pgn.StringExporter(columns=_LINE_WIDTH))}\n\n" for chapter in chapters)


def _chapter(puzzle: Puzzle, number: int) -> chess.pgn.Game:
    board = puzzle.board()
    chapter = chess.pgn.Game()
    chapter.setup(board.copy(stack=False))
    chapter.headers.update(Event=f"Try again, puzzle {number}", SetUp="1", FEN=board.fen())
    for name in _CARRIED_TAGS:
        if name in puzzle.game.tags:
            chapter.headers[name] = " ".join(puzzle.game.tags[name].split())  # A tag holds one line.
    chapter.comments = [f"{chess.COLOR_NAMES[board.turn].capitalize()} to move."]
    chapter.add_line(puzzle.solution)

    is_blunder = puzzle.verdict.judgement is Judgement.BLUNDER
    what = explain.consequence(puzzle.review, puzzle.verdict)
    played = chapter.add_variation(
        puzzle.played,
        comment=f"Played in the game. It {what}." if what else "Played in the game.",
        nags=[chess.pgn.NAG_BLUNDER if is_blunder else chess.pgn.NAG_MISTAKE],
    )
    played.add_line(puzzle.game.lines[puzzle.ply + 1][:_REFUTATION_PLIES])
    return chapter
