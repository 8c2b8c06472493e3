"""Each change is made as the editor makes it, and must outlast a download."""

from dataclasses import replace
from functools import partial

import pytest

from core.errors import InputError
from core.tournament import (
    Format,
    Game,
    Guess,
    Result,
    Scoring,
    Speed,
    Stage,
    custom_rules,
    edits,
    group_edits,
    leg_changes,
    preset,
)
from core.tournament.event import Event, reconciled
from core.tournament.stored_event import dump_event, load_event
from tests.helpers import round_robin
from tests.legs import rapid_and_blitz


def after(event, *changes):
    event = event if isinstance(event, Event) else Event(event)
    for change in changes:
        wanted = change(event.tournament)
        event = load_event(dump_event(event.edited(change)))
        assert (event.tournament.legs, event.tournament.scores) == (wanted.legs, wanted.scores)
    return event


def win_in(round):
    def edit(tournament):
        game = next(game for game in tournament.games if game.round == round)
        return edits.with_game(tournament, Game(round, game.white, game.black, Result.WHITE_WINS))

    return edit


def lengths(event):
    return [leg.rounds for leg in event.tournament.legs]


def test_a_stage_is_added_and_both_stages_change_their_lengths_around_its_games():
    event = after(round_robin(played=3), leg_changes.with_another_leg, win_in(4))
    event = after(event, partial(leg_changes.with_cycles, number=1, cycles=2))
    event = after(event, partial(leg_changes.with_cycles, number=0, cycles=2))
    assert lengths(event) == [6, 6]
    assert (event.tournament.last_round, event.tournament.legs[1].speed) == (7, Speed.RAPID)


def test_later_rounds_count_differently_without_adding_any():
    league = round_robin(6, played=5)
    event = after(league, leg_changes.with_later_rounds_apart, partial(leg_changes.with_start, number=1, round=5))
    assert (lengths(event), event.tournament.scores) == ([4, 1], league.scores)
    event = after(event, partial(leg_changes.with_leg, number=1, scoring=Scoring(2, 1)))
    assert sum(event.tournament.scores) == sum(league.scores) + 3
    assert after(event, partial(leg_changes.without_leg, number=1)).tournament.scores == league.scores


def test_a_stage_goes_with_its_games_only_if_the_host_knew_of_them():
    event = after(round_robin(played=3), leg_changes.with_another_leg, win_in(4))
    with pytest.raises(InputError, match="has new games"):
        after(event, partial(leg_changes.without_leg, number=1))
    assert lengths(after(event, partial(leg_changes.without_leg, number=1, games=1))) == [3]
    of_a_file = rapid_and_blitz(played=4)
    games = leg_changes.games_lost_with(of_a_file, 1)
    assert lengths(after(of_a_file, partial(leg_changes.without_leg, number=1, games=games))) == [3]


@pytest.mark.parametrize("guesses", [(), (Guess.RULES,)])
def test_the_tours_rules_name_their_points_only_while_those_hold(guesses):
    tour = edits.with_preset(round_robin(), preset("grand-chess-tour")).with_guesses(*guesses)
    longer = after(tour, partial(leg_changes.with_cycles, number=1, cycles=4))
    assert longer.tournament.rules.name == "grand-chess-tour"
    rescored = after(longer, partial(leg_changes.with_leg, number=1, scoring=Scoring(3, 1)))
    slower = after(longer, partial(leg_changes.with_speed, number=0, speed=Speed.CLASSICAL))
    for changed in (rescored, slower):
        assert changed.tournament.rules.summary == "a tie goes to 2 rapid games, then armageddon"


def test_a_playoff_is_told_in_its_order():
    rapid = Stage(Speed.RAPID, 2)
    words = custom_rules.playoff_words((rapid, rapid, Stage(Speed.ARMAGEDDON, 1)))
    assert words == "2 rapid games, then 2 more, then armageddon"


def test_the_final_keeps_its_length_when_more_go_through():
    longer_final = partial(leg_changes.with_match_games, number=1, games=4, own_round=2)
    more = partial(leg_changes.with_going_through, number=1, players=6)
    knockout = after(round_robin(8), leg_changes.with_knockout, longer_final, more).tournament.closing_knockout
    assert (knockout.format, knockout.rounds, knockout.match_games) == (Format.KNOCKOUT, 3, (2, 2, 4))


def test_groups_outlast_a_later_file_and_keep_those_who_have_met_together():
    entrants = edits.with_length(replace(round_robin(8), games=()), 7)
    event = after(entrants, leg_changes.with_knockout, partial(group_edits.with_group_count, count=2))
    assert "".join(player.group for player in event.tournament.players) == "ABBAABBA"
    event = after(event, partial(leg_changes.with_cycles, number=0, cycles=2), win_in(5))
    assert lengths(event) == [6, 2]
    assert len(event.tournament.regular_games) == 24
    (game,) = (game for game in event.tournament.games if game.played)
    moved = after(event, partial(group_edits.with_player_in, player=game.white, group="B")).tournament
    assert moved.players[game.black].group == "B"

    assert lengths(after(event, leg_changes.with_another_leg, win_in(7))) == [6, 3, 2]
    in_three = after(entrants, leg_changes.with_knockout, partial(leg_changes.with_group_count, count=3)).tournament
    assert (len(in_three.groups), in_three.closing_knockout.players) == (3, 3)

    later, conflicts = reconciled(replace(entrants, name="Later"), event.decisions, "the new file", entrants)
    assert not conflicts
    assert later.tournament.players == event.tournament.players
    assert lengths(after(event, partial(leg_changes.without_leg, number=1))) == [14]
