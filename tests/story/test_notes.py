from dataclasses import replace

import numpy as np

from core.odds import Settings, forecast
from core.odds.outlook import Swing
from core.story.notes import talking_points
from tests.helpers import games, round_robin

EVENT = replace(round_robin(4), games=games("1:0-1=W 1:2-3=D 2:1-2=* 2:3-0=* 3:0-2=* 3:1-3=*"))


def odds_of(win):
    odds = forecast(EVENT, Settings(simulations=100))
    odds.places[:, 0] = win
    return odds


def test_the_stakes_are_told_from_each_players_side():
    win_after = np.array([[0.2, 0.1, 0.2, 0.5], [0.5, 0.1, 0.2, 0.2], [0.8, 0.05, 0.1, 0.05]])
    swing = Swing(3, np.array([0.25, 0.5, 0.25]), win_after)
    notes = talking_points(EVENT, replace(odds_of([0.5, 0.1, 0.2, 0.2]), swings=(swing,)), None)
    assert "Ash leads with 1 point." in notes
    assert "Ash goes to 80% by beating Dogwood, to 50% with a draw, and to 20% with a loss." in notes
    assert "Dogwood goes to 50% by beating Ash, to 20% with a draw, and to 5% with a loss." in notes


def test_the_biggest_mover_may_have_fallen_and_must_have_moved_a_point():
    odds = odds_of([0.5, 0.1, 0.2, 0.2])
    assert "Biggest mover: Birch, from 40% to 10%." in talking_points(EVENT, odds, np.array([0.3, 0.4, 0.15, 0.15]))
    assert "Nobody's odds moved by as much as a point." in talking_points(EVENT, odds, odds.win + 0.005)
