from collections import Counter
from dataclasses import replace

import pytest

from core.errors import InputError
from core.tournament import Format, Player, Result
from core.tournament.berger import berger
from core.tournament.schedule import with_schedule
from tests.helpers import round_robin


def test_berger_table_for_six_is_fides():
    table = [[(white + 1, black + 1) for white, black in boards] for boards in berger(6)]
    assert table[:3] == [[(1, 6), (2, 5), (3, 4)], [(6, 4), (5, 3), (1, 2)], [(2, 6), (3, 1), (4, 5)]]


@pytest.mark.parametrize("size", [3, 4, 7, 8, 14])
@pytest.mark.parametrize("cycles", [1, 2, 3])
def test_inferred_games_complete_the_schedule(size, cycles):
    whole = round_robin(size, cycles, played=2)
    event = with_schedule(whole, Format.ROUND_ROBIN, whole.rounds)
    assert set(Counter(game.pair for game in event.games).values()) == {cycles}
    assert len(event.games) == cycles * size * (size - 1) // 2
    assert max(Counter((game.round, player) for game in event.games for player in game.pair).values()) == 1
    assert event.scores == whole.scores


def test_a_second_cycle_swaps_colours():
    assert len({(game.white, game.black) for game in round_robin(6, 2).games}) == 30


def test_impossible_length():
    with pytest.raises(InputError, match="takes 3 or 6 rounds"):
        with_schedule(round_robin(), Format.ROUND_ROBIN, 4)


def test_after_round_forgets_later_results():
    assert round_robin(played=3).after_round(1) == round_robin(played=1)
    with pytest.raises(InputError, match="no round 4"):
        round_robin().after_round(4)


def test_forfeits_score_and_reverse():
    event = round_robin().with_results({0: Result.BLACK_BY_FORFEIT, 1: Result.BOTH_FORFEIT})
    assert event.scores == (0, 0, 0, 1)
    assert [result.reversed.shares for result in Result] == [result.shares[::-1] for result in Result]


def test_labels_tell_namesakes_apart():
    event = replace(round_robin(), players=tuple(map(Player, ["Svane, F", "Svane, R", "Gukesh D", "Wei Yi"])))
    assert event.labels == ("Svane F", "Svane R", "Gukesh", "Wei Yi")
