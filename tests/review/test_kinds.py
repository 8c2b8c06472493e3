from dataclasses import replace

import chess

from core.review.kinds import Kind, kind_of
from core.review.verdicts import Review
from tests.helpers import pgn_game, read_text


def line(board, sans):
    board = board.copy()
    return tuple(board.push_san(san) for san in sans.split())


def reviewed(fen, played, evaluations, best="", refutation=""):
    game = read_text(pgn_game("A", "B", moves=played, FEN=fen))[0][0]
    after = game.board()
    after.push(game.moves[0])
    lines = (line(game.board(), best), line(after, refutation), *game.lines[2:])
    return Review(replace(game, evaluations=tuple(evaluations), lines=lines))


def test_a_hanging_piece():
    review = reviewed(chess.STARTING_FEN.replace("PPPPPPPP", "PPPP1PPP"), "1. Ba6", (0, -400), "d4", "Nxa6")
    assert kind_of(review, review.verdicts[0]) is Kind.HANGING_PIECE
