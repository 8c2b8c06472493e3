"""Each proof by itself, with no run that has seen anybody win."""

from dataclasses import replace

import numpy as np
import pytest

from core.odds.proofs import contention
from core.tournament import Format, Game, Player, Tournament, preset
from tests.helpers import games

# Too many endings to enumerate, so the proof is by flow.
LONG_DUEL = tuple(Game(round, 0, 1) for round in range(2, 18))


def event_with(earlier_points, listed, rules="shared", format=Format.ROUND_ROBIN):
    players = tuple(Player(f"Player {seat}", 2700, earlier_points=own) for seat, own in enumerate(earlier_points))
    return Tournament("Test", players, listed, max(game.round for game in listed), format, preset(rules))


def alive(event):
    nobody = np.zeros(len(event.players), bool)
    return contention.alive(event, nobody).tolist()


@pytest.mark.parametrize(("rules", "half_of_the_duel"), [("shared", 8), ("norway", 20)])
def test_a_leader_is_out_when_the_rivals_must_share_too_many_points(rules, half_of_the_duel):
    event = event_with([0, 0, half_of_the_duel, half_of_the_duel - 0.5], LONG_DUEL, rules)
    assert alive(event) == [True, True, True, False]
    event = event_with([0, 0, half_of_the_duel - 0.5], LONG_DUEL, rules)
    assert alive(event) == [True, True, False]


def test_an_armageddon_still_to_play_keeps_a_player_in():
    # The duel leaves someone on 20 or more. The draw brings 1, and its armageddon another half.
    event = event_with([0, 0, 18.5, 18], games("1:2-3=D") + LONG_DUEL, "norway")
    assert alive(event) == [True, True, True, False]


@pytest.mark.parametrize("format", [Format.ROUND_ROBIN, Format.SWISS])
@pytest.mark.parametrize(("rules", "runner_up_is_alive"), [("candidates-2018", False), ("candidates", True)])
def test_losing_a_tie_break_is_the_end_unless_a_playoff_comes_first(format, rules, runner_up_is_alive):
    # The first two finish on 2 points, and the first won their game.
    played = games("1:0-1=W 1:2-3=D 2:2-0=W 2:1-3=W 3:0-3=W 3:1-2=W")
    assert alive(event_with([0] * 4, played, rules, format)) == [True, runner_up_is_alive, False, False]


def test_in_a_swiss_whoever_can_draw_level_is_in():
    last_round_paired = event_with([3, 2, 1.5, 0], games("4:0-3=* 4:1-2=*"), format=Format.SWISS)
    assert alive(last_round_paired) == [True, True, False, False]
    assert alive(replace(last_round_paired, rounds=5)) == [True, True, True, False]
