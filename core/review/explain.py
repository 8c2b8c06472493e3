"""An error in plain words, as far as the engine's lines prove them."""

import math
from itertools import islice

import chess

from ..pgn import Game
from ..pgn.game import MATE
from ..tournament.naming import surname
from ..words import counted
from . import material
from .judgement import GLYPHS, is_getting_mated, is_mating
from .verdicts import Review, Verdict, costliest, for_side

_PLIES_SHOWN = 8  # Four moves of a better line, which a reader can follow without a board.
# The evaluation must bear the material out by this much, or the line may be a sacrifice that ends too soon.
_LEAST_CENTIPAWNS_PER_PAWN = 40


def move_name(game: Game, verdict: Verdict) -> str:
    """`55. Rf2??`"""
    glyph = GLYPHS[verdict.judgement] if verdict.judgement else ""
    return f"{game.number(verdict.ply)} {game.sans[verdict.ply]}{glyph}"


def better_line(game: Game, ply: int) -> str:
    """The engine's line in place of this move, or nothing."""
    line = game.lines[ply]
    if not line:
        return ""
    return _position_before(game, ply).variation_san(line[:_PLIES_SHOWN])


def better_move(game: Game, ply: int) -> str:
    """The engine's move in place of this one, or nothing."""
    line = game.lines[ply]
    if not line:
        return ""
    return _position_before(game, ply).san(line[0])


def _position_before(game: Game, ply: int) -> chess.Board:
    return next(islice(game.positions(), ply, None))


def consequence(review: Review, error: Verdict) -> str:
    """`allows mate in 3`, `loses a rook`, or nothing."""
    before = for_side(error.mover, review.evaluations[error.ply] or 0)
    after = for_side(error.mover, review.evaluations[error.ply + 1] or 0)
    if is_getting_mated(after):
        return f"allows mate in {_moves_to_mate(after)}"
    if is_mating(before):
        return f"misses mate in {_moves_to_mate(before)}"
    return _material_consequence(review.game, error)


def _moves_to_mate(evaluation: int) -> int:
    return MATE - abs(evaluation)


def _material_consequence(game: Game, error: Verdict) -> str:
    board = _position_before(game, error.ply)
    refutation = game.lines[error.ply + 1]
    played = material.won(board, (game.moves[error.ply], *refutation))
    best = material.won(board, game.lines[error.ply])
    if played is None:
        return ""
    played_worth = material.worth(played)
    best_worth = 0 if best is None else material.worth(best)

    loses_needlessly = played_worth < 0 and best_worth >= 0
    if loses_needlessly and _is_borne_out(error, pawns=-played_worth):
        return f"loses {material.in_words(material.for_opponent(played))}"
    misses_a_gain = played_worth == 0 and best_worth > 0
    if best is not None and misses_a_gain and _is_borne_out(error, pawns=best_worth):
        return f"misses winning {material.in_words(best)}"
    return ""


def _is_borne_out(error: Verdict, pawns: int) -> bool:
    return error.loss >= _LEAST_CENTIPAWNS_PER_PAWN * pawns


def sentence(review: Review, error: Verdict) -> str:
    """`Blunder: it loses a rook. White's win chance falls from 55% to 9%. Rd1 was best.`"""
    text = str(error.judgement).capitalize()
    what = consequence(review, error)
    if what:
        text += f": it {what}"
    side = chess.COLOR_NAMES[error.mover].capitalize()
    text += f". {side}'s win chance falls {_from_to(error)}."
    better = better_move(review.game, error.ply)
    if better:
        text += f" {better} was best."
    return text


def headline(review: Review) -> str:
    """What to say first about a game."""
    if not review.verdicts:
        return "This game has no evaluations yet."
    if not review.complete:
        return _partial_headline(review)
    error = review.turning_point
    if error is None:
        return "Neither side made an inaccuracy, a mistake or a blunder."

    text = f"The game turned on {move_name(review.game, error)}"
    what = consequence(review, error)
    if what:
        text += f", which {what}"
    mover = surname(review.game.name(error.mover))
    return f"{text}: {mover}'s win chance fell {_from_to(error)}."


def _partial_headline(review: Review) -> str:
    judged = _whole_moves(len(review.verdicts))
    played = _whole_moves(len(review.game.moves))
    if judged < played:
        reach = f"it covers {judged} of the game's {counted(played, 'move')}"
    else:
        reach = "every move has had a first look, but the suspected errors need a deeper one"
    text = f"This review is partial: {reach}."
    worst = costliest(review.errors)
    if worst is not None:
        text += f" The worst error so far is {move_name(review.game, worst)}"  # Its glyph ends the sentence.
    return text


def _whole_moves(plies: int) -> int:
    return math.ceil(plies / 2)


def _from_to(error: Verdict) -> str:
    return f"from {error.before:.0f}% to {error.after:.0f}%"
