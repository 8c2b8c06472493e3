from dataclasses import replace

import pytest

from core.tournament import Format, Player, Tournament, preset
from core.tournament.matches import matches
from core.tournament.model import Ruling
from core.tournament.standings import standings
from tests.helpers import games

SEMI_FINALS = "1:0-3=W 1:3-0=D 1:1-2=W 1:2-1=D"


def cup(results):
    players = tuple(Player(name) for name in ("Ash", "Birch", "Cedar", "Dogwood"))
    return Tournament("Cup", players, games(results), 2, Format.KNOCKOUT, preset("world-cup"), match_games=(2, 2))


@pytest.mark.parametrize(("for_third", "order"), [("2:2-3=W 2:3-2=D", [1, 0, 2, 3]), ("2:2-3=B 2:3-2=D", [1, 0, 3, 2])])
def test_the_winner_of_the_match_for_third_comes_third(for_third, order):
    table = standings(cup(f"{SEMI_FINALS} 2:0-1=B 2:1-0=D {for_third}"))
    assert [standing.player for standing in table] == order
    assert [standing.rank for standing in table] == [1, 2, 3, 4]


@pytest.mark.parametrize(("final", "winner"), [("2:0-1=D 2:1-0=D", 1), ("2:0-1=D 2:1-0=*", None)])
def test_a_ruling_counts_only_once_the_regular_games_have_ended_level(final, winner):
    event = replace(cup(f"{SEMI_FINALS} {final}"), rulings=(Ruling(2, 1),))
    assert matches(event)[-1].winner == winner
