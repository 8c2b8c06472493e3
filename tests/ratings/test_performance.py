from dataclasses import replace

import numpy as np
import pytest

from core.ratings.performance import best_performances, by_difference, performances, upsets
from core.ratings.systems import own_event
from core.tournament import Player, Result, Speed
from tests.helpers import expected, read_real, round_robin
from tests.ratings.test_systems import US_FILES


def test_only_played_games_against_rated_opponents_count():
    event = (
        round_robin()
        .with_results({0: Result.BLACK_WINS, 3: Result.WHITE_BY_FORFEIT, 5: Result.DRAW})
        .with_players({2: Player("New")})
    )
    result = performances(event)[0]
    assert (result.games, result.score, result.expected) == (1, 0, pytest.approx(1 / (1 + 10 ** (-60 / 400))))
    assert by_difference(performances(event)) == [3, 0]
    assert upsets(event) == [(1, 3, 0, 60)]


def test_performance_and_norm_level():
    result = performances(own_event(Player("Me", 2400), [(2400, 1)] * 7 + [(2401, 0)] * 2))[0]
    assert (result.average_opponent, result.rating, result.norm_level) == (2400, 2620, "GM")


@pytest.mark.parametrize(
    ("title", "sex", "performance", "level"),
    [
        ("GM", "", 2700, None),
        ("IM", "", 2599, None),
        ("IM", "", 2600, "GM"),
        ("FM", "m", 2450, "IM"),
        ("", "m", 2449, None),
        ("", "", 2449, None),
        ("", "f", 2449, "WGM"),
        ("WFM", "", 2250, "WIM"),
        ("WIM", "f", 2399, None),
        ("WGM", "f", 2450, "IM"),
    ],
)
def test_a_norm_level_is_for_a_title_that_the_player_could_still_earn(title, sex, performance, level):
    event = own_event(Player("Me", 2300, title=title, sex=sex), [(performance, 0.5)] * 9)
    assert performances(event)[0].norm_level == level


@pytest.mark.parametrize("speed", [Speed.RAPID, Speed.BLITZ])
def test_fast_games_reach_no_norm_level(speed):
    event = replace(own_event(Player("Me", 2400), [(2650, 0.5)] * 9), speed=speed)
    result = performances(event)[0]
    assert (result.rating, result.norm_level) == (2650, None)


def test_a_narrow_gap_is_no_upset():
    event = own_event(Player("Me", 2000), [(2014, 1), (2049, 1), (2050, 1), (2300, 0.5)])
    assert [upset.gap for upset in upsets(event)] == [50]


def test_one_lucky_game_is_not_among_the_best_performances():
    results = performances(own_event(Player("Me", 2000), [(2000, 1), (2000, 1), (2000, 0)]))
    assert results[3].rating == 2800
    assert best_performances(results) == [0]
    assert best_performances(performances(own_event(Player("Me", 2000), [(2000, 1), (2000, 0)])), most=2) == [2, 0]


def three_draws_in_ten(ratings, opponents):
    return np.full(len(ratings), 0.3)


@pytest.mark.parametrize(
    ("scores", "chance"),
    [
        ((1,), 0.35),
        ((1, 1, 1), 0.35**3),
        ((1, 0.5), 0.35**2 + 2 * 0.35 * 0.3),
        ((0, 0), 0.35**2),
    ],
)
def test_the_chance_of_so_extreme_a_score_among_equals(scores, chance):
    event = own_event(Player("Me", 1800), [(1800, score) for score in scores])
    assert performances(event, three_draws_in_ten)[0].chance == pytest.approx(chance)


def test_draws_leave_the_underdog_a_chance_to_win():
    event = own_event(Player("Me", 1800), [(2200, 1)])
    expected_score = 1 / 11
    assert performances(event, three_draws_in_ten)[0].chance == pytest.approx(expected_score / 10)


def test_a_chance_needs_a_share_of_draws_a_rating_and_a_game():
    games = [(1900, 1)]
    assert performances(own_event(Player("Me", 1800), games))[0].chance is None
    assert performances(own_event(Player("New"), games), three_draws_in_ten)[0].chance is None
    assert performances(round_robin(), three_draws_in_ten)[0].chance is None


@pytest.mark.parametrize("files", US_FILES)
def test_the_uschess_sample(corpus, files):
    event = read_real(corpus, *files).tournament
    results, seats = performances(event), {player.name: seat for seat, player in enumerate(event.players)}
    for row in expected(corpus, "uschess_crosstable.csv"):
        seat = seats[row["name"]]
        ours = (
            event.players[seat].rating,
            results[seat].games,
            event.scores[seat],
            results[seat].score,
            results[seat].expected,
            results[seat].difference,
        )
        assert ours == pytest.approx([float(value) for value in list(row.values())[2:8]], abs=1e-4)
    best, *_, worst = (results[seat] for seat in by_difference(results))
    assert (best.score, best.expected, worst.score, worst.expected) == pytest.approx((6, 1.945, 3.5, 6.276), abs=1e-3)
