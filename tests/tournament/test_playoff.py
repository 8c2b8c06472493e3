import random
from dataclasses import replace

import pytest

from core.tournament import OVER_THE_BOARD, PRESETS, Kind, Result, Speed, Stage, preset
from core.tournament.model import Ruling
from core.tournament.playoff import walk
from core.tournament.standings import first_place, standings
from tests.helpers import games, round_robin

PAIR = Stage(Speed.BLITZ, 2)
SUDDEN_DEATH = Stage(Speed.BLITZ, 1)
ARMAGEDDON = Stage(Speed.ARMAGEDDON, 1)


def played(text):
    """`0-1=W 1-0=D`"""
    return games(" ".join(f"1:{word}" for word in text.split()), kind=Kind.PLAYOFF)


def level_after_all(size, rules, playoff=""):
    event = round_robin(size, rules=rules)
    event = event.with_results(dict.fromkeys(range(len(event.games)), Result.DRAW))
    return replace(event, games=event.games + played(playoff))


def ranks(event):
    return [(standing.rank, standing.player) for standing in standings(event)]


@pytest.mark.parametrize(
    ("text", "winner"),
    [
        ("0-1=W", None),
        ("0-1=W 1-0=B", None),
        ("0-1=W 1-0=B 0-1=D", 0),
        ("0-1=W 1-0=B 0-1=W 1-0=W", 0),
        ("0-1=W 1-0=D 0-1=D 1-0=*", None),
        ("0-1=D 1-0=D 0-1=D 1-0=D 0-1=B", None),
        ("0-1=D 1-0=D 0-1=D 1-0=D 0-1=B 1-0=D", 1),
    ],
)
def test_a_stage_ends_only_when_the_lead_is_out_of_reach(text, winner):
    playoff = walk((0, 1), preset("title-match").stages, played(text))
    assert (playoff.fits, playoff.winner) == (True, winner)


def test_a_third_draw_wins_for_black_only_in_an_armageddon():
    draws = played("0-1=D 1-0=D 0-1=D")
    assert walk((0, 1), (PAIR, PAIR, ARMAGEDDON), draws).winner is None
    assert walk((0, 1), (PAIR, SUDDEN_DEATH), draws).winner is None
    assert walk((0, 1), (PAIR, ARMAGEDDON), draws).winner == 1


def test_a_drawn_armageddon_without_colours_decides_nothing():
    (game,) = played("0-1=D")
    playoff = walk((0, 1), (ARMAGEDDON,), [replace(game, colours_known=False)])
    assert (playoff.fits, playoff.winner) == (False, None)


def test_points_do_not_carry_over_to_the_next_stage():
    # 0 wins three duels of a knockout among eight and loses the final to 1, who had byes.
    playoff = walk(range(5), (SUDDEN_DEATH,), played("0-2=W 0-3=W 0-4=W 0-1=B"))
    assert playoff.ranking == ((1,), (0,), (4,), (3,), (2,))


def test_a_round_robin_leaves_its_leaders_to_play_on():
    playoff = walk(range(3), (PAIR, PAIR, SUDDEN_DEATH), played("0-1=D 1-2=W 2-0=B 0-1=W"))
    assert (playoff.level, playoff.contenders, playoff.beaten) == ((0, 1), (0, 1), ((2,),))
    assert [(game.white, game.black, game.colours_known) for game in playoff.owed(9)] == [(1, 0, True)]


def test_going_out_at_a_later_stage_places_a_player_higher():
    playoff = walk(range(3), (PAIR, PAIR), played("0-1=D 1-2=W 2-0=B 0-1=B 1-0=D"))
    assert playoff.ranking == ((1,), (0,), (2,))


def test_a_double_round_robin_is_not_over_after_one_cycle():
    first_cycle = played("0-1=D 2-0=W 1-2=W")
    assert walk(range(3), preset("tata-steel").stages, first_cycle).winner == 1
    assert walk(range(3), preset("uzchess").stages, first_cycle).contenders == (0, 1, 2)


@pytest.mark.parametrize("text", ["0-1=W 1-0=D 0-1=B", "0-1=W 1-0=D 0-1=*", "0-1=D 1-0=D 0-1=W 1-0=W"])
def test_games_after_the_end_do_not_fit_and_prove_nothing(text):
    playoff = walk((0, 1), (PAIR, SUDDEN_DEATH), played(text))
    assert (playoff.fits, playoff.contenders) == (False, (0, 1))


def test_the_next_stage_may_be_listed_ahead():
    playoff = walk((0, 1), (PAIR, PAIR), played("0-1=W 1-0=* 0-1=* 1-0=*"))
    assert playoff.fits
    assert playoff.owed(1) == []


@pytest.mark.parametrize("rules", [rules for rules in PRESETS.values() if rules.playoff], ids=lambda rules: rules.name)
def test_playing_what_is_owed_always_fits_and_never_drops_the_winner(rules):
    rng = random.Random(rules.name)
    for _ in range(30):
        field = range(rng.choice([2, 2, 3, 4]))
        so_far = []
        states = [walk(field, rules.stages, so_far)]
        while states[-1].winner is None:
            game = rng.choice(states[-1].owed(1)[:2])
            so_far.append(game.with_result(rng.choices(OVER_THE_BOARD, (1, 3, 1))[0]))
            states.append(walk(field, rules.stages, so_far))
        assert all(state.fits and states[-1].winner in state.contenders for state in states)
        assert sorted(player for group in states[-1].ranking for player in group) == list(field)


def test_standings_rank_the_playoffs_winner_first():
    assert ranks(level_after_all(2, "tata-steel", "0-1=B 1-0=D")) == [(1, 1), (2, 0)]
    assert ranks(level_after_all(2, "tata-steel", "0-1=B")) == [(1, 0), (1, 1)]
    assert ranks(level_after_all(3, "tata-steel", "0-1=B 1-2=B 2-0=W")) == [(1, 2), (2, 1), (3, 0)]


def test_a_drawn_armageddon_in_a_round_robin_goes_to_black():
    event = level_after_all(4, "tata-steel-2018", "3-2=D 2-3=D 3-2=D")
    assert first_place(event).players == (2, 3)
    assert ranks(event)[:2] == [(1, 2), (2, 3)]


def test_only_the_top_two_on_tiebreaks_play_off_where_the_rules_say_so():
    # 0, 1 and 2 beat each other in a ring and finish on 2½; 3 and 4 differ, which parts them on Sonneborn-Berger.
    results = games("1:0-1=W 2:1-2=W 3:2-0=W 4:0-3=W 5:0-4=D 1:2-3=W 3:1-3=D 4:1-4=W 2:3-4=W 5:2-4=D")
    event = replace(round_robin(5, rules="tata-steel-2018"), games=results)
    assert first_place(event).players == (0, 2)
    assert first_place(replace(event, rules=preset("tata-steel"))).players == (0, 1, 2)


def test_a_playoff_for_a_lower_place_orders_that_place_alone():
    results = games("1:0-1=W 2:0-2=W 3:1-2=D") + played("1-2=B 2-1=W")
    event = replace(round_robin(3, rules="tata-steel"), games=results)
    assert ranks(event) == [(1, 0), (2, 2), (3, 1)]
    assert first_place(event).winner == 0


def test_the_host_settles_a_playoff_that_does_not_fit():
    event = level_after_all(3, "shared", "0-1=W")
    assert (first_place(event).fits, first_place(event).winner) == (False, None)
    ruled = replace(event, rulings=(Ruling(3, 1),))
    assert ranks(ruled)[0] == (1, 1)
    assert first_place(ruled.after_round(3)).winner is None


def test_a_playoff_between_players_who_are_not_level_proves_nothing():
    results = games("1:0-1=W 2:0-2=W 3:1-2=W") + played("0-1=B 1-0=W")
    event = replace(round_robin(3, rules="tata-steel"), games=results)
    assert (first_place(event).fits, first_place(event).contenders) == (False, (0, 1))
    assert ranks(replace(event, rulings=(Ruling(3, 1),))) == [(1, 1), (2, 0), (3, 2)]
