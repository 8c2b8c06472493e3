"""Moves tried on the review's board: the browser's requests, and the answers that go back."""

from typing import Any

from core.errors import InputError
from core.insights import trials
from core.review import engines
from core.review.verdicts import Review
from pages.backend import jobs
from pages.backend.workspaces.review import TriedLine

from ..kit import board, visitor
from . import game_frames


def on_request(request: object) -> None:
    match request:
        case {"game": str(game), "ply": int(ply), "moves": list(moves)}:
            visitor.workspace().review.tried = TriedLine(game, ply, [str(move) for move in moves])


def data(review: Review, identity: str) -> dict[str, Any]:
    """What the board needs to move pieces: each position's legal moves, and the answer to its latest request."""
    analysis = 0 if review.unfinished else hash((review.game.evaluations, review.game.lines))
    game = f"{identity} {review.k} {analysis}"  # Another win model or a closer look gives other verdicts.
    tried = visitor.workspace().review.tried
    answer = None
    if tried and tried.game == game:
        answer = tried.answer = tried.answer or _answer(review, tried)
    legal = [board.legal_moves(position) for position in review.game.positions()]
    return {"game": game, "legal": legal, "answer": answer}


def _answer(review: Review, tried: TriedLine) -> dict[str, Any] | None:
    try:
        position = trials.position(review.game, tried.ply, tried.moves)
    except InputError:
        return None
    try:
        *_, trial = jobs.in_turns(trials.judge(review, position, engines.find()))
    except InputError:
        trial = None
    trial = trial or trials.Trial("The engine could not judge it just now.")
    return {
        "ply": tried.ply,
        "moves": tried.moves,
        "frame": game_frames.of_trial(position, len(tried.moves), trial, review.k)._asdict(),
        "legal": board.legal_moves(position),
        "reply": trial.reply.uci() if trial.reply else None,
    }
