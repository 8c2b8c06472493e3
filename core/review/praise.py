"""Best moves that were hard to find: sound sacrifices, made while the game was still open."""

import chess

from . import material
from .tactics import LEAST_GAIN
from .verdicts import Review, Verdict

_LEAST_PERCENT = 45  # Afterwards. A side that is lost anyway throws pieces away, whatever it plays.
_DECIDED_PERCENT = 90  # A move earlier. With such a lead nearly anything wins, a sacrifice too.


def hard_to_find(review: Review) -> frozenset[int]:
    """The plies of those moves. Each was the engine's first choice, so a game without its lines has none."""
    candidates = {verdict.ply for verdict in review.verdicts if _is_candidate(review, verdict)}
    if not candidates:
        return frozenset()
    game = review.game
    plies = set()
    for ply, board in enumerate(game.positions()):
        if ply in candidates and _is_sacrifice(board, game.moves[ply]):
            plies.add(ply)
    return frozenset(plies)


def sentence(review: Review, ply: int) -> str:
    """For a ply that `hard_to_find` gives."""
    return f"Hard to find: {review.game.sans[ply]} offers material, and it is the engine's first choice."


def _is_candidate(review: Review, verdict: Verdict) -> bool:
    game = review.game
    if game.lines[verdict.ply][:1] != (game.moves[verdict.ply],):
        return False
    last = review.verdict_on(verdict.ply - 1)
    was_decided = last is not None and 100 - last.before >= _DECIDED_PERCENT
    return verdict.after >= _LEAST_PERCENT and not was_decided


def _is_sacrifice(board: chess.Board, move: chess.Move) -> bool:
    if board.is_check() or board.legal_moves.count() == 1:
        return False
    is_recapture = bool(board.move_stack) and board.peek().to_square == move.to_square
    return not is_recapture and material.exchange(board, move) <= -LEAST_GAIN
