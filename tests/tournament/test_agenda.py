import random
from dataclasses import replace

import pytest

from core.tournament import OVER_THE_BOARD, Format, Guess, Result, Scoring, agenda, custom_rules, edits, preset
from core.tournament.agenda import Extra
from core.tournament.matches import matches
from core.tournament.schedule import rescheduled, with_schedule
from core.tournament.standings import standings
from tests.helpers import games, round_robin


def field(size, format, rounds, rules="world-cup"):
    return with_schedule(replace(round_robin(size, rules=rules), games=()), format, rounds)


@pytest.mark.parametrize("size", [4, 5, 8, 11])
def test_entering_what_is_offered_takes_a_knockout_to_a_winner_and_a_third_place(size):
    event = field(size, Format.KNOCKOUT, (size - 1).bit_length())
    rng = random.Random(size)
    while True:
        parts = agenda.parts(event)
        offered = [entry for entry in parts[agenda.next_part(event, parts)].values() if entry.game.pending]
        if not offered:
            break
        game, place = rng.choice(offered)
        event = edits.with_game(event, replace(game, result=rng.choice(OVER_THE_BOARD), colours_known=True), place)
    assert len(matches(event)) == size
    assert [standing.rank for standing in standings(event)[:4]] == [1, 2, 3, 4]


def test_entering_a_result_leaves_the_boards_in_their_order():
    event = rescheduled(round_robin(8, played=3))
    before = agenda.parts(event)[4]
    game, place = list(before.values())[2]
    after = agenda.parts(edits.with_game(event, replace(game, result=Result.DRAW), place))[4]
    assert list(after) == list(before)


def test_games_without_a_round_are_in_none():
    parts = agenda.parts(field(6, Format.ROUND_ROBIN, 5))
    assert {part: len(boards) for part, boards in parts.items() if boards} == {Extra.UNSCHEDULED: 15}


def test_correcting_a_result_does_not_make_its_round_known():
    event = replace(round_robin(3), games=games("1:0-1=W 2:1-2=W 3:2-0=W", round_known=False))
    corrected = edits.with_game(event, replace(event.games[0], result=Result.DRAW), 0)
    assert len(agenda.parts(corrected)[Extra.ROUND_UNKNOWN]) == 3


def test_a_summary_says_who_plays_off_and_names_no_points_that_have_changed():
    assert "top 2" in custom_rules.with_playoff_field(preset("tata-steel"), 2).summary
    assert "scores 3" not in edits.with_scoring(round_robin(rules="norway"), Scoring()).rules.summary


def test_a_withdrawal_from_a_round_robin_settles_that_guess():
    assert not edits.with_withdrawal(round_robin(played=1).with_guesses(Guess.WITHDRAWALS), 0, True).guesses
