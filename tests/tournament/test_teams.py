from dataclasses import replace

import pytest

from core.errors import InputError
from core.tournament import Result, dumps, loads, preset, teams
from tests.helpers import round_robin
from tests.teams import league


def test_a_team_event_is_stored_whole():
    event = league(played=2)
    event = teams.with_match(event, 0, replace(event.games[0], boards=(), unlisted_points=(2, 0)))
    assert loads(dumps(event)) == event
    assert dumps(loads(dumps(event))) == dumps(event)


def test_a_match_has_a_result_once_its_last_board_has():
    event = teams.with_board_result(league(), 0, 0, Result.WHITE_WINS)
    assert event.games[0].pending
    assert event.current_round == 1
    assert teams.possible_results(event, event.games[0]) == {Result.WHITE_WINS, Result.DRAW}
    event = teams.with_board_result(event, 0, 1, Result.DRAW)
    assert teams.game_points(event, event.games[0]) == (1.5, 0.5)
    assert event.scores[event.games[0].white] == 2
    assert event.after_round(0).games[0].boards == league().games[0].boards


def test_a_missing_board_leaves_a_close_match_in_doubt_until_it_is_scored():
    event = teams.with_board_result(league(), 0, 0, Result.WHITE_WINS)
    event = teams.with_match(event, 0, replace(event.games[0], boards=event.games[0].boards[:1]))
    assert (event.games[0].result, teams.in_doubt(event)) == (Result.WHITE_WINS, [0])
    event = teams.with_match(event, 0, replace(event.games[0], unlisted_points=(0, 1)))
    assert (event.games[0].result, teams.in_doubt(event)) == (Result.DRAW, [])


def test_the_individuals_share_out_the_game_points():
    event = league(played=3)
    assert sum(teams.individuals(event).scores) == sum(teams.total_game_points(event)) == 12


def test_rules_for_teams_do_not_fit_individuals():
    with pytest.raises(InputError, match="for teams"):
        replace(round_robin(), rules=preset("olympiad"))
