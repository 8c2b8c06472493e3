"""A team event in words, and its live boards."""

from dataclasses import replace

from core.odds.in_progress import in_progress
from core.review.live import Evaluation
from core.review.live_games import boards_to_evaluate, with_evaluations
from core.story import match_scores, stakes
from core.tournament import Format, Result, Stake, preset, stored, teams
from core.tournament.model import Position
from tests.teams import league

AFTER_E4 = Position("rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1", 1, "1. e4", (12, 28))


def under_way():
    """In round 2's last match, the home team has won on board 1, and board 2 is being played."""
    event = league(played=1)
    index = max(index for index, match in enumerate(event.games) if match.round == 2)
    top, second = event.games[index].boards
    boards = (top.with_result(Result.WHITE_WINS), replace(second, begun=True, position=AFTER_E4))
    return teams.with_match(event, index, replace(event.games[index], boards=boards)), index


def test_a_championship_is_for_medals_and_a_league_for_its_title():
    event = league(6)
    olympiad = replace(event, format=Format.SWISS, rules=preset("olympiad"))
    assert stakes.question(event) == "Who wins?"
    assert stakes.question(replace(event, stake=Stake(3))) == "Who finishes in the top 3?"
    assert stakes.question(replace(event, stake=Stake(4, relegation=True))) == "Who stays up?"
    assert stakes.question(olympiad) == "Who wins gold?"
    assert stakes.question(replace(olympiad, stake=Stake(3))) == "Who wins a medal?"


def test_relegation_is_stored():
    stake = Stake(4, relegation=True)
    assert stored.stake_from_wire(stored.stake_to_wire(stake)) == stake


def test_the_engine_gets_a_match_s_boards_and_its_word_goes_back_on_them():
    event, index = under_way()
    ((place, board),) = boards_to_evaluate(event, in_progress(event)).items()
    assert board.fen == AFTER_E4.fen
    evaluated = with_evaluations(event, {place: Evaluation(300, 1)})
    assert [board.evaluation for board in evaluated.games[index].boards] == [None, 300]
    assert evaluated.before_play() == event.before_play()
    assert not boards_to_evaluate(evaluated, [index])


def test_a_supposed_result_has_no_score():
    event, index = under_way()
    match = event.games[index]
    assert match_scores.score(event, match, match.black) == "0–1"
    assert match_scores.score(event, match.with_result(Result.DRAW), match.black) == ""
