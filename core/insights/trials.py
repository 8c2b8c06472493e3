"""The engine's verdict on a move that is tried in a review.

The review's evaluations may come from a far deeper search. So a move that the review knows, of the game or of an
engine's line, keeps the review's verdict. For any other, the positions before and after it are both searched.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import chess

from ..errors import InputError
from ..pgn import Game
from ..pgn.game import Line, is_mate, mate_in
from ..review import analysis, judgement
from ..review.engines import Command
from ..review.judgement import Judgement
from ..review.verdicts import Review, for_side
from .attempts import how_drawn

_CACHED_SEARCHES = 256  # Each step along a line starts from the position that the last one searched.
_search = lru_cache(_CACHED_SEARCHES)(analysis.search)


class Trial(NamedTuple):
    """What is known of the last move on a board."""

    sentence: str
    evaluation: int | None = None  # For White. None for a checkmate, and without an engine.
    judgement: Judgement | None = None
    reply: chess.Move | None = None


def position(game: Game, ply: int, tried: Sequence[str]) -> chess.Board:
    """The board after `ply` moves of the game and then those tried, in UCI. Raises `InputError` if it has none."""
    if not tried or not 0 <= ply <= len(game.moves):
        raise InputError("There is no move to try here. Move a piece on the board.")
    board = game.board()
    for move in game.moves[:ply]:
        board.push(move)
    for uci in tried:
        try:
            board.push_uci(uci)
        except ValueError:
            raise InputError(f"{uci} is not legal here. Try another move.") from None
    return board


def judge(
    review: Review, board: chess.Board, engine: Command | None, nodes: int = analysis.NODES
) -> Iterator[Trial | None]:
    """Judge the last move on a board from `position`. Yields None between the searches, and last the verdict."""
    if board.is_checkmate():
        yield Trial("Checkmate.")
        return
    game = review.game
    moves = tuple(board.move_stack)
    drawn = how_drawn(board)
    trial = _as_in_the_game(review, moves) or _as_in_a_line(review, moves)
    if engine is None:
        if trial:
            yield _with_sequel(trial, board)
        else:
            yield Trial(f"It {drawn}.", 0) if drawn else Trial("There is no engine here to judge it.")
        return

    after = analysis.Found(0)
    if not drawn and not (trial and trial.reply):
        (after,) = _search(analysis.Search(engine, game.fen, game.chess960, moves, 1, nodes))
    if trial is None:
        yield None
        (before,) = _search(analysis.Search(engine, game.fen, game.chess960, moves[:-1], 1, nodes))
        trial = _as_searched(review, board, before, after)
    yield _with_sequel(trial._replace(reply=trial.reply or next(iter(after.line), None)), board)


def _as_in_the_game(review: Review, moves: Line) -> Trial | None:
    """The review's own verdict, if these are the game's moves and it judged the last."""
    game = review.game
    verdict = review.verdict_on(len(moves) - 1)
    if verdict is None or moves != game.moves[: len(moves)]:
        return None
    sentence = "As in the game."
    if verdict.judgement:
        sentence = f"{verdict.judgement.capitalize()}, as in the game."
    return Trial(sentence, review.evaluations[len(moves)], verdict.judgement, _stored_move(game, moves))


def _as_in_a_line(review: Review, moves: Line) -> Trial | None:
    """The line's own evaluation, if these moves follow one of the engine's."""
    game = review.game
    start = _start_of_line(game, moves, len(moves))
    if start is None or (evaluation := review.evaluations[start]) is None:
        return None
    if is_mate(evaluation):
        winner = evaluation > 0
        moves_made = sum(game.mover(ply) == winner for ply in range(start, len(moves)))
        evaluation = for_side(winner, min(abs(evaluation) + moves_made, mate_in(1)))
    sentence = "The engine's choice." if len(moves) == start + 1 else "It follows the engine's line."
    return Trial(sentence, evaluation, reply=_stored_move(game, moves))


def _start_of_line(game: Game, moves: Line, plies: int) -> int | None:
    """The latest position of the game whose stored line leads through these moves, and as far as so many plies."""
    for start in reversed(range(min(plies, len(game.lines)))):
        whole = game.moves[:start] + game.lines[start]
        if len(whole) >= plies and whole[: len(moves)] == moves:
            return start
    return None


def _stored_move(game: Game, moves: Line) -> chess.Move | None:
    """The engine's move after these, if one of its stored lines has it."""
    start = _start_of_line(game, moves, len(moves) + 1)
    return None if start is None else game.lines[start][len(moves) - start]


def _as_searched(review: Review, board: chess.Board, before: analysis.Found, after: analysis.Found) -> Trial:
    earlier = board.copy()
    move = earlier.pop()
    searched_best = next(iter(before.line), move)
    best = _stored_move(review.game, tuple(earlier.move_stack)) or searched_best
    if move == best:
        return Trial("The engine's choice.", after.evaluation)
    fault = None
    if move != searched_best:
        worth_before, worth_after = (for_side(earlier.turn, found.evaluation or 0) for found in (before, after))
        fault = judgement.judge(worth_before, worth_after, review.k)
    verdict = f"{fault.capitalize()}." if fault else "It gives little or nothing away."
    return Trial(f"{verdict} The engine chose {earlier.san(best)}.", after.evaluation, fault)


def _with_sequel(trial: Trial, board: chess.Board) -> Trial:
    """Add the draw that the move brings about, or else the reply to it."""
    if drawn := how_drawn(board):
        return Trial(f"{trial.sentence} The move {drawn}.", 0, trial.judgement)
    if trial.reply:
        return trial._replace(sentence=f"{trial.sentence} The best reply is {board.san(trial.reply)}.")
    return trial
