import math

import chess
import numpy as np
import pytest

from core.counting import known, showcase
from core.counting.estimates import METHODS, Sums, estimate, guide_for, question, run_sizes, scientific, summarised_run
from core.counting.runs import Question, run
from core.errors import InputError

# Games that end in mate on each ply (OEIS A079485).
MATES = (0, 0, 0, 0, 8, 347, 10828, 435767, 9852036, 400191963, 8790619155, 362290010907, 8361091858959)


def counted(asked, method, games, seed=0):
    guide = guide_for(asked, method, seed)
    runs = [summarised_run(asked, guide, seed, job) for job in enumerate(run_sizes(games))]
    return estimate([each.ended for each in runs]), estimate([each.reaching for each in runs])


def enumerated(board, plies):
    """The games that end within so many plies, and those that reach the last."""
    if board.is_game_over() or not plies:
        return np.array([board.is_game_over(), not plies], int)
    total = 0
    for move in board.legal_moves:
        board.push(move)
        total += enumerated(board, plies - 1)
        board.pop()
    return total


def test_ply_15_and_the_mates_match_the_exact_counts():
    runs = [run(Question(plies=15), 5_000, (0, number)) for number in range(20)]
    assert np.mean([np.exp(each.reaching[15]) for each in runs]) == pytest.approx(float(known.REACHING[15]), rel=0.01)
    mates = np.exp([each.mates[: len(MATES)] for each in runs])
    assert (mates[:, :4] == 0).all()
    assert (np.abs(mates.mean(axis=0) - MATES) <= 3.5 * mates.std(axis=0, ddof=1) / math.sqrt(20))[6:].all()


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("fen", ["7k/5K2/8/6P1/8/8/1r6/8 w - - 0 1", "k7/2K5/8/8/8/8/8/1R6 w - - 147 90"])
def test_both_methods_agree_with_enumeration(method, fen):
    for found, exact in zip(counted(question(fen, 4), method, 32_000), enumerated(chess.Board(fen), 4), strict=True):
        assert (10**found.log10 if found.log10 else 0) == pytest.approx(exact, rel=4 * (found.error or 0))


def test_resampling_finds_the_reference_at_ply_40():
    _, reaching = counted(Question(plies=40), "resampled", 24_000)
    assert reaching.interval[0] < 60.161 < reaching.interval[1] < 60.25
    assert reaching.trusted


def test_the_stored_run_settles_where_knuths_stalls():
    resampled, knuth = (estimate(showcase.stored().ended[method]) for method in METHODS)
    assert (resampled.log10, resampled.trusted) == (pytest.approx(153.98, abs=0.1), True)
    assert (knuth.log10 < 153, knuth.trusted) == (True, False)


def test_one_large_run_is_not_trusted():
    assert not estimate([Sums(100, count, -np.inf) for count in [10] * 15 + [15]]).trusted


def test_scientific():
    assert [scientific(log) for log in (2.0, 153.9999, 153.5)] == ["100", "1.0 × 10¹⁵⁴", "3.2 × 10¹⁵³"]


@pytest.mark.parametrize(
    ("fen", "plies", "message"),
    [
        ("nonsense", 9, "is not a FEN"),
        ("8/8/8/8/8/8/8/K7 w - - 0 1", 9, "missing king"),
        ("k7/1Q6/1K6/8/8/8/8/8 b - - 0 1", 9, "over \\(checkmate"),
        (chess.STARTING_FEN, 401, "1 to 400"),
    ],
)
def test_refusals(fen, plies, message):
    with pytest.raises(InputError, match=message):
        question(fen, plies)
