import math
import statistics

import chess
import pytest

GAMES_OF_THREE_PLIES = 8902


def knuths_products():
    """For each first move and reply, the product of the three numbers of choices. All are equally likely."""
    board = chess.Board()
    for first in list(board.legal_moves):
        board.push(first)
        for reply in list(board.legal_moves):
            board.push(reply)
            yield 20 * 20 * board.legal_moves.count()
            board.pop()
        board.pop()


def test_count(kibitz, refusal):
    games = 4000
    # The sample covers the moves evenly, so it must do better than one standard error of independent games.
    independent_error = statistics.pstdev(knuths_products()) / math.sqrt(games)
    output = kibitz("count", "--plies", 3, "--games", games, "--method", "knuth")
    assert 10 ** output["log10_reaching"] == pytest.approx(GAMES_OF_THREE_PLIES, abs=independent_error)
    assert 0 < output["reaching_error"] < independent_error / GAMES_OF_THREE_PLIES
    assert (output["log10_ended"], output["ended_error"]) == (None, None)
    assert "not a FEN" in refusal("count", "--fen", "x")
