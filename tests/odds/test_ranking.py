"""Each simulated tie-break against the plain standings, on finished events."""

import datetime
from dataclasses import replace

import numpy as np
import pytest

from core.odds import Settings, dice
from core.odds.formats.round_robin_grid import OpenGrid
from core.odds.formats.swiss import Swiss
from core.odds.keys import ahead
from core.odds.ranking import tiebreak_key
from core.tournament import Player, Tiebreak
from core.tournament.standings import standings
from scripts.swiss_samples import made_up_swiss
from tests.helpers import games, round_robin


def swiss_cards(event):
    cards, _ = Swiss(event, Settings().game_model.strengths(event)).play(dice.generator(0), 1)
    return cards


def simulated_ranks(cards, tiebreak):
    return (ahead(tiebreak_key(cards, [tiebreak])).ravel() + 1).tolist()


def plain_ranks(event, tiebreak):
    by_player = sorted(standings(event, [tiebreak]), key=lambda standing: standing.player)
    return [standing.rank for standing in by_player]


def level(event):
    """With earlier points that bring everyone to one score, so that the tie-break alone decides."""
    best = max(event.scores)
    players = [
        replace(player, earlier_points=best - score) for player, score in zip(event.players, event.scores, strict=True)
    ]
    return replace(event, players=tuple(players))


def test_direct_encounter_is_applied_again_among_those_still_tied():
    # Among all four, the first two have 2 points and the others 1. Each pair's own game then parts them.
    played = games("1:0-1=W 1:2-3=W 2:2-0=B 2:1-3=W 3:0-3=B 3:1-2=W")
    event = level(replace(round_robin(4), games=played))
    grid = OpenGrid(event).filled(np.empty((0, 1), np.int8), np.empty((0, 1), bool))
    assert simulated_ranks(grid, Tiebreak.DIRECT_ENCOUNTER) == [1, 2, 3, 4]


def test_direct_encounter_does_not_part_a_group_that_has_not_all_met():
    event = level(replace(made_up_swiss(4, 1, 0), games=games("1:0-1=W 1:2-3=D")))
    assert simulated_ranks(swiss_cards(event), Tiebreak.DIRECT_ENCOUNTER) == [1, 1, 1, 1]


def test_the_average_rating_leaves_out_unrated_opponents():
    unrated = {seat: Player(f"Newcomer {seat}") for seat in range(0, 20, 4)}
    event = level(made_up_swiss(20, 5, 5).with_players(unrated))
    assert simulated_ranks(swiss_cards(event), Tiebreak.ARO_CUT1) == plain_ranks(event, Tiebreak.ARO_CUT1)


@pytest.mark.parametrize("year", [2025, 2027])
@pytest.mark.parametrize(
    "tiebreak", [Tiebreak.BUCHHOLZ, Tiebreak.BUCHHOLZ_CUT1, Tiebreak.SONNEBORN_BERGER, Tiebreak.WINS]
)
def test_unplayed_rounds_count_as_in_the_plain_standings(year, tiebreak):
    event = replace(made_up_swiss(60, 5, 5, unplayed=0.2), date=datetime.date(year, 1, 1))
    assert simulated_ranks(swiss_cards(event), tiebreak) == plain_ranks(event, tiebreak)


def test_direct_encounter_lifts_a_leader_whom_no_missing_game_could_catch():
    # The first beat all three. The second beat the third, and could be caught by the fourth.
    event = level(replace(made_up_swiss(4, 3, 0), games=games("1:0-1=W 2:0-2=W 3:0-3=W 3:1-2=W")))
    assert simulated_ranks(swiss_cards(event), Tiebreak.DIRECT_ENCOUNTER) == [1, 2, 2, 2]
