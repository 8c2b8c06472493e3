import random
from dataclasses import replace

import pytest

from core.tournament import Format, Game, Result
from core.tournament.berger import berger
from core.tournament.schedule import rescheduled
from tests.helpers import games, round_robin


def drawn(size, cycles=1, swap_last_two=False, seed=0):
    """A whole event from the Berger tables, with its numbers drawn by lot."""
    holder = random.Random(seed).sample(range(size), size)
    table = berger(size)
    first_cycle = [*table[:-2], table[-1], table[-2]] if swap_last_two else table
    rounds = first_cycle + [[pair[::-1] for pair in boards] for boards in table] * (cycles - 1)
    return [
        Game(round, holder[white], holder[black], Result.DRAW)
        for round, boards in enumerate(rounds, 1)
        for white, black in boards
    ]


def owed(size, listed, cycles=1):
    event = rescheduled(replace(round_robin(size, cycles), games=tuple(listed)))
    return [game for game in event.games if game.inferred]


def boards(some):
    return {(game.round, game.white, game.black) for game in some}


@pytest.mark.parametrize("size", [5, 6, 9, 10, 14])
def test_two_rounds_fix_the_berger_order(size):
    whole = drawn(size, seed=size)
    inferred = owed(size, [game for game in whole if game.round <= 2])
    assert all(game.round_known and game.colours_known for game in inferred)
    assert boards(inferred) == boards(game for game in whole if game.round > 2)


@pytest.mark.parametrize("swap_last_two", [False, True])
@pytest.mark.parametrize("size", [4, 6, 7, 8])
def test_whatever_is_called_scheduled_is_the_real_game(size, swap_last_two):
    whole = drawn(size, 2, swap_last_two)
    for cut in range(len(whole)):
        inferred = owed(size, whole[:cut], 2)
        assert len(inferred) == len(whole) - cut
        assert boards(game for game in inferred if game.round_known and game.colours_known) <= boards(whole[cut:])
        assert {(game.round, game.pair) for game in inferred if game.round_known} <= {(g.round, g.pair) for g in whole}
    after_one_cycle = owed(size, whole[: len(whole) // 2], 2)
    assert all(game.round_known for game in after_one_cycle)


@pytest.mark.parametrize("rounds", [0, 1])
def test_nothing_is_scheduled_before_the_draw_shows(rounds):
    inferred = owed(8, [game for game in drawn(8) if game.round <= rounds])
    assert len(inferred) == 28 - 4 * rounds
    assert not any(game.round_known or game.colours_known for game in inferred)


def test_another_order_gives_a_second_cycles_colours_but_not_its_rounds():
    first_cycle = games("1:0-1=D 1:2-3=D 2:0-2=D 2:1-3=D 3:0-3=D 3:1-2=D")
    inferred = owed(4, first_cycle, 2)
    assert {(game.white, game.black) for game in inferred} == {(game.black, game.white) for game in first_cycle}
    assert all(game.colours_known and not game.round_known for game in inferred)


def test_the_last_two_players_of_a_round_must_meet_in_it():
    scheduled = [game for game in owed(6, games("1:0-1=D 1:2-3=D")) if game.round_known]
    assert [(game.round, game.pair, game.colours_known) for game in scheduled] == [(1, (4, 5), False)]


def test_a_withdrawn_player_is_owed_no_games():
    event = round_robin(6, played=2)
    event = rescheduled(event.with_players({5: replace(event.players[5], withdrawn=True)}))
    assert len(event.games_of(5)) == 2
    assert len(event.games) == 12


def test_a_match_is_scheduled_with_colours_in_turn():
    match = rescheduled(replace(round_robin(2, 4), games=games("1:1-0=W")))
    assert match.format is Format.MATCH
    assert [(game.round, game.white, game.round_known) for game in match.games] == [
        (1, 1, True),
        (2, 0, True),
        (3, 1, True),
        (4, 0, True),
    ]
