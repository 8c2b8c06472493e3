from dataclasses import replace

import pytest

from core.errors import InputError
from core.ratings import board_prizes
from core.readers.updates import updated
from core.story import final_table, match_scores
from core.tournament import Format, Player, Result, Scoring, edits, preset, team_edits, teams
from core.tournament.event import Event
from tests.teams import league

WIN, DRAW, LOSS = Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS


def with_first(event, match):
    return edits.with_game(event, match, 0)


def one_board_missing():
    """The home team leads its first match 1–0, of two boards."""
    event = league(played=1)
    match = event.games[0]
    return teams.with_match(event, 0, replace(match, boards=(match.boards[0].with_result(WIN),)))


def test_a_match_ends_with_its_last_board_and_follows_a_correction():
    event = league()
    top, bottom = (board.pair for board in event.games[0].boards)
    results = []
    for pair, result in [(top, WIN), (bottom, DRAW), (bottom, WIN), (top, LOSS), (top, Result.PENDING)]:
        event = with_first(event, team_edits.with_board(event, event.games[0], pair, result))
        results.append(event.games[0].result)
    assert results == [Result.PENDING, WIN, DRAW, LOSS, Result.PENDING]


def test_a_score_settles_a_missing_board():
    event = one_board_missing()
    assert "Missing boards could change" in " ".join(final_table.doubts(event))
    assert match_scores.gap(event, event.games[0]).endswith("could change the result.")
    event = with_first(event, team_edits.with_score(event, event.games[0], 1, 1))
    assert (event.games[0].result, event.games[0].unlisted_points) == (DRAW, (0, 1))
    assert not teams.in_doubt(event)
    doubled = team_edits.with_game_points(event, Scoring(2, 1))
    assert teams.game_points(doubled, doubled.games[0]) == (2, 2)


@pytest.mark.parametrize("score", [(0.5, 1), (2, 1), (3, 0), (1.25, 0.75)])
def test_a_score_that_the_boards_rule_out_is_refused(score):
    event = one_board_missing()
    with pytest.raises(InputError, match="cannot end"):
        team_edits.with_score(event, event.games[0], *score)


def test_a_result_that_the_boards_rule_out_is_refused():
    event = one_board_missing()
    with pytest.raises(InputError, match="boards of this match"):
        with_first(event, replace(event.games[0], result=LOSS))


def test_the_usual_edits_keep_every_board_and_point():
    event = one_board_missing()
    event = with_first(event, team_edits.with_score(event, event.games[0], 2, 0))
    for edited in (
        with_first(event, edits.with_white(event.games[0], event.games[0].black)),
        edits.with_player_name(event, 0, "Pole"),
        team_edits.with_member_name(event, 0, "Amundsen"),
        edits.with_format(event, Format.SWISS),
        edits.with_preset(event, preset("olympiad")),
        edits.with_another_round(event),
        edits.with_withdrawal(event, 3, True),
    ):
        assert edited != event
        assert edited.scores == event.scores
        assert teams.total_game_points(edited) == teams.total_game_points(event)
        assert teams.individuals(edited).games == teams.individuals(event).games


def test_a_preset_keeps_the_events_own_match_points():
    event = edits.with_scoring(league(), Scoring(3, 1))
    assert "2, 1 or 0" not in event.rules.summary
    rules = edits.with_preset(event, preset("olympiad")).rules
    assert (rules.scoring, rules.tiebreaks) == (Scoring(3, 1), preset("olympiad").tiebreaks)


def test_a_team_is_rated_as_its_best_line_up():
    event = league()
    reserve = replace(event.squads.members[2], rating=2500)
    assert team_edits.with_rated(event, {2: reserve}).players[0].rating == 2400
    assert team_edits.with_board_count(event, 3).players[0].rating == 2270


def carried(as_read, corrected, later):
    update = updated(Event(as_read).edited(lambda _: corrected), later)
    return update.event.tournament, update.conflicts


def test_corrections_are_carried_board_by_board_into_a_later_file():
    as_read = league()
    top = as_read.games[0].boards[0].pair
    corrected = with_first(as_read, team_edits.with_board(as_read, as_read.games[0], top, WIN))
    corrected = team_edits.with_member_name(corrected, 0, "Amundsen")
    later = teams.with_board_result(as_read, 0, 1, DRAW)
    merged, left_behind = carried(as_read, corrected, later)
    assert [board.result for board in merged.games[0].boards] == [WIN, DRAW]
    assert (merged.games[0].result, merged.squads.members[0].name, left_behind) == (WIN, "Amundsen", ())

    merged, left_behind = carried(as_read, corrected, teams.with_board_result(later, 0, 0, LOSS))
    assert (merged.games[0].result, len(left_behind)) == (LOSS, 1)


def test_a_settled_board_is_carried():
    as_read = one_board_missing()
    corrected = with_first(as_read, team_edits.with_score(as_read, as_read.games[0], 1, 1))
    assert carried(as_read, corrected, as_read)[0].games[0] == corrected.games[0]


def test_board_prizes_go_by_performance_among_those_who_played_enough():
    event = league(8, played=7)
    medallists = board_prizes.medallists(event)
    people = teams.individuals(event)
    regulars = {member for member in people.field if len(people.games_of(member)) >= 5}
    assert {medallist.member for medallist in medallists} <= regulars
    for board in (1, 2, 3):
        of_board = [medallist for medallist in medallists if medallist.board == board]
        ratings = [medallist.performance.rating for medallist in of_board]
        assert len(of_board) == min(3, len([member for member in regulars if member % 3 + 1 == board]))
        assert ratings == sorted(ratings, reverse=True)
        assert {medallist.member % 3 + 1 for medallist in of_board} == {board}


def test_a_larger_squad_competes_on_the_boards_it_played():
    event = league(played=3)
    squads = event.squads
    extra = len(squads.members)
    rosters = ((extra, *squads.rosters[0]), *squads.rosters[1:])
    event = replace(event, squads=replace(squads, rosters=rosters, members=(*squads.members, Player("Sub"))))
    assert {medallist.board for medallist in board_prizes.medallists(event)} == {1, 2}
    assert "played most" in board_prizes.method(event)
