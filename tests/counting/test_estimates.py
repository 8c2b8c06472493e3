import math

import chess
import numpy as np
import pytest

from core.counting import known, showcase
from core.counting.estimates import (
    METHODS,
    CountEstimate,
    Sums,
    estimate,
    guide_for,
    in_words,
    question,
    run_sizes,
    scientific,
    summarised_run,
)
from core.counting.runs import Question, run
from core.errors import InputError

# Games that end in mate on each ply (OEIS A079485).
MATES = (0, 0, 0, 0, 8, 347, 10828, 435767, 9852036, 400191963, 8790619155, 362290010907, 8361091858959)


def counted(asked, method, games, seed=0):
    guide = guide_for(asked, method, seed)
    runs = [summarised_run(asked, guide, seed, job) for job in enumerate(run_sizes(games))]
    return estimate([each.ended for each in runs]), estimate([each.reaching for each in runs])


def every_game(board, plies, product=1):
    """Each game's last position, its plies left, and Knuth's product of its choices."""
    if board.is_game_over() or plies == 0:
        yield board.copy(stack=False), plies, product
        return
    moves = list(board.legal_moves)
    for move in moves:
        board.push(move)
        yield from every_game(board, plies - 1, product * len(moves))
        board.pop()


def exact_count(products, games):
    """Give or take four standard errors of plain Knuth sampling, worked out from the exact products.

    A game is drawn once in `product` times and then counts `product`, so the mean square is the sum of the products.
    """
    count = len(products)
    standard_error = math.sqrt((sum(products) - count**2) / games)
    return pytest.approx(count, abs=4 * standard_error)


def as_number(found):
    return 0 if found.log10 is None else 10**found.log10


def test_ply_15_and_the_mates_match_the_exact_counts():
    runs = [run(Question(plies=15), 5_000, (0, number)) for number in range(20)]
    reaching = np.mean([np.exp(each.reaching[15]) for each in runs])
    # The products scatter by about twice their mean, so 100,000 are good to 0.7%. This is three times that.
    assert reaching == pytest.approx(float(known.REACHING[15]), rel=0.02)

    mates = np.mean([np.exp(each.mates[: len(MATES)]) for each in runs], axis=0)
    assert mates[:4].tolist() == [0, 0, 0, 0]
    # About one game in 10,000 mates on each later ply. That is 80 in all, good to 11%. This is three times that.
    shares_found = mates[5:] / MATES[5:]
    assert shares_found.mean() == pytest.approx(1, abs=0.33)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("fen", ["7k/5K2/8/6P1/8/8/1r6/8 w - - 0 1", "k7/2K5/8/8/8/8/8/1R6 w - - 147 90"])
def test_both_methods_agree_with_enumeration(method, fen):
    games = 32_000
    enumerated = list(every_game(chess.Board(fen), 4))
    ended_products = [product for board, _, product in enumerated if board.is_game_over()]
    reaching_products = [product for _, plies_left, product in enumerated if plies_left == 0]
    ended, reaching = counted(question(fen, 4), method, games)
    assert as_number(ended) == exact_count(ended_products, games)
    assert as_number(reaching) == exact_count(reaching_products, games)


def test_the_mates_on_each_ply_agree_with_enumeration():
    fen = "k7/2K5/8/8/8/8/8/1R6 w - - 0 1"
    games = 32_000
    mating_products = [[], [], [], []]
    for board, plies_left, product in every_game(chess.Board(fen), 3):
        if board.is_checkmate():
            mating_products[3 - plies_left].append(product)
    assert mating_products[1]
    assert mating_products[3]
    mates = np.exp(run(question(fen, 3), games, (0,)).mates)
    assert mates.tolist() == [exact_count(products, games) for products in mating_products]


def test_resampling_finds_the_reference_at_ply_40():
    reference = 60.161  # A log10, from an independent implementation.
    _, reaching = counted(Question(plies=40), "resampled", 24_000)
    low, high = reaching.interval
    assert low < reference < high
    assert high - low < math.log10(1.1 / 0.9)  # To be of use, it must be no looser than a tenth either way.
    assert reaching.trusted


def test_the_look_ahead_adds_no_noise_to_a_count_that_needs_no_sampling():
    _, reaching = counted(Question(plies=2), "resampled", 320)
    assert as_number(reaching) == pytest.approx(known.REACHING[2], rel=1e-9)


def test_the_interval_is_students_for_the_scatter_of_the_runs():
    found = estimate([Sums(100, math.log(count), -np.inf) for count in (900, 1100) * 8])
    # The standard error is 100 / √15, or 2.58%, and Student's t for 15 degrees of freedom is 2.131.
    margin = 2.131 * 0.0258 / math.log(10)
    assert found.interval == pytest.approx((3 - margin, 3 + margin), abs=1e-4)  # The rounding of those figures.


def test_the_stored_run_settles_where_knuths_stalls():
    resampled, knuth = (estimate(showcase.stored().ended[method]) for method in METHODS)
    assert resampled.log10 == pytest.approx(153.98, abs=0.1)  # A quarter either way; Knuth's is over ten times too low.
    assert resampled.trusted
    assert knuth.log10 < 153
    assert not knuth.trusted


def test_one_large_run_is_not_trusted():
    assert not estimate([Sums(100, count, -np.inf) for count in [10] * 15 + [15]]).trusted


def test_scientific():
    assert [scientific(log) for log in (2.0, 153.9999, 153.5)] == ["100", "1.0 × 10¹⁵⁴", "3.2 × 10¹⁵³"]
    assert [scientific(log) for log in (0.0, 0.4)] == ["1", "2.5"]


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


@pytest.mark.parametrize("error", [0.00002, 0.0])
def test_a_tiny_margin_does_not_read_as_exact(error):
    found = CountEstimate(math.log10(197_280), error=error, runs=16, trusted=True)
    assert in_words(found) == "about 197,280, give or take less than 0.01%"
