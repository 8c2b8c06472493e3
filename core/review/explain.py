"""An error in plain words, as far as the engine's lines prove them."""

from itertools import islice

import chess

from ..pgn import Game
from ..pgn.game import MATE, Line, is_mate
from ..words import counted
from .judgement import GLYPHS
from .verdicts import Review, Verdict

_VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_PLIES_SHOWN = 8


def move_name(game: Game, verdict: Verdict) -> str:
    """`55. Rf2??`"""
    return (
        f"{game.number(verdict.ply)} {game.sans[verdict.ply]}{GLYPHS[verdict.judgement] if verdict.judgement else ''}"
    )


def _position(game: Game, ply: int) -> chess.Board:
    return next(islice(game.positions(), ply, None))


def better_line(game: Game, ply: int) -> str:
    return _position(game, ply).variation_san(game.lines[ply][:_PLIES_SHOWN]) if game.lines[ply] else ""


def better_move(game: Game, ply: int) -> str:
    return _position(game, ply).san(game.lines[ply][0]) if game.lines[ply] else ""


def consequence(review: Review, error: Verdict) -> str:
    """`allows mate in 3`, `loses a rook`, or nothing."""
    game, ply, side = review.game, error.ply, 1 if error.mover else -1
    before, after = (side * (value or 0) for value in review.evaluations[ply : ply + 2])
    if is_mate(after) and after < 0:
        return f"allows mate in {MATE + after}"
    if is_mate(before) and before > 0:
        return f"misses mate in {MATE - before}"
    board = _position(game, ply)
    played, best = _material_won(board, (game.moves[ply], *game.lines[ply + 1])), _material_won(board, game.lines[ply])
    if played is None or (best is not None and _worth(best) <= _worth(played)):
        return ""
    # The evaluation must bear the material out, or the line may be a sacrifice that ends too soon.
    if _worth(played) < 0 and (best is None or _worth(best) >= 0) and error.loss >= -40 * _worth(played):
        return f"loses {_in_words({piece: -count for piece, count in played.items()})}"
    if best and _worth(best) > 0 and _worth(played) == 0 and error.loss >= 40 * _worth(best):
        return f"misses winning {_in_words(best)}"
    return ""


def _material_won(start: chess.Board, line: Line) -> dict[int, int] | None:
    """The mover's net gain of each piece once the captures stop, or None if the line ends first."""
    board, quiet = start.copy(stack=False), 0
    for ply, move in enumerate(line[: _PLIES_SHOWN + 2], 1):
        quiet = 0 if board.is_capture(move) or move.promotion or board.is_check() else quiet + 1
        board.push(move)
        if ply >= 5 and quiet >= 2 and not board.is_check():
            return {piece: _lead(board, piece, start.turn) - _lead(start, piece, start.turn) for piece in _VALUES}
    return None


def _lead(board: chess.Board, piece: int, colour: chess.Color) -> int:
    return board.pieces_mask(piece, colour).bit_count() - board.pieces_mask(piece, not colour).bit_count()


def _worth(material: dict[int, int]) -> int:
    return sum(_VALUES[piece] * count for piece, count in material.items())


def _in_words(material: dict[int, int]) -> str:
    minors = material[chess.KNIGHT] + material[chess.BISHOP]
    if not material[chess.QUEEN] and (material[chess.ROOK], minors) == (1, -1):
        return "the exchange"
    piece = max(piece for piece, count in material.items() if count > 0 and (minors > 0 or _VALUES[piece] != 3))
    if _worth(material) < _VALUES[piece] - 1:
        return "material"
    return (
        "the queen"
        if piece == chess.QUEEN
        else f"{material[piece]} {chess.piece_name(piece)}s"
        if material[piece] > 1
        else f"a {chess.piece_name(piece)}"
    )


def sentence(review: Review, error: Verdict) -> str:
    """`Blunder: it loses a rook. White's win chance falls from 55% to 9%. Rd1 was best.`"""
    what, better = consequence(review, error), better_move(review.game, error.ply)
    return (
        f"{str(error.judgement).capitalize()}{what and ': it ' + what}. "
        f"{'White' if error.mover else 'Black'}'s win chance "
        f"falls from {error.before:.0f}% to {error.after:.0f}%.{better and f' {better} was best.'}"
    )


def headline(review: Review) -> str:
    game, error = review.game, review.turning_point
    if not review.verdicts:
        return "This game has no evaluations yet."
    if not review.complete:
        return _so_far(review)
    if error is None:
        return "Neither side made an inaccuracy, a mistake or a blunder."
    what = consequence(review, error)
    return (
        f"The game turned on {move_name(game, error)}{what and ', which ' + what}: "
        f"{game.name(error.mover).partition(',')[0]}'s win chance fell from {error.before:.0f}% to {error.after:.0f}%."
    )


def _so_far(review: Review) -> str:
    judged, moves = ((len(plies) + 1) // 2 for plies in (review.verdicts, review.game.moves))
    reach = (
        f"it covers {judged} of the game's {counted(moves, 'move')}"
        if judged < moves
        else "every move has had a first look, but the suspected errors need a deeper one"
    )
    worst = max(review.errors, key=lambda error: error.drop, default=None)
    return f"This review is partial: {reach}." + (
        f" The worst error so far is {move_name(review.game, worst)}" if worst else ""
    )
