import pytest

from core.ratings.performance import by_difference, performances, upsets
from core.ratings.systems import own_event
from core.tournament import Player, Result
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


def test_a_clean_sweep_is_as_rare_as_its_wins_together():
    one, three = (performances(own_event(Player("Me", 1800), [(1900, 1)] * n))[0].chance for n in (1, 3))
    assert 0.2 < one < 0.36
    assert three == pytest.approx(one**3)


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
