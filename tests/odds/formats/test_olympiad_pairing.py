"""The Olympiad's pairing, on cases worked by hand. Teams are numbered by seed, from 0."""

import numpy as np
import pytest

from core.odds.formats.olympiad_pairing import pair_round
from core.odds.formats.swiss_history import History
from core.tournament import Format, Game, Player, Result, Tournament


def history_of(teams, *rounds):
    games = tuple(Game(round, *pair, Result.DRAW) for round, pairs in enumerate(rounds, 1) for pair in pairs)
    players = tuple(Player(f"Team {team}", 2700 - team) for team in range(teams))
    return History(Tournament("Olympiad", players, games, 11, Format.SWISS))


def paired(scores, *rounds):
    history = history_of(len(scores), *rounds)
    pairing = pair_round(history, np.array(scores)[:, None], np.arange(len(scores)), np.random.default_rng(0))
    assert pairing.legal.all()
    return {tuple(sorted(pair)) for pair in zip(pairing.white[:, 0], pairing.black[:, 0], strict=True)}


def test_the_top_half_meets_the_bottom_half():
    assert paired([0] * 60) == {(team, team + 30) for team in range(30)}


def test_a_team_that_has_met_its_opponent_tries_the_next_ones_down():
    assert paired([2] * 8, [(0, 4)], [(5, 0)]) == {(0, 6), (1, 4), (2, 5), (3, 7)}


def test_then_it_tries_its_own_half_from_the_bottom():
    assert paired([2] * 6, [(0, 3)], [(4, 0)], [(0, 5)]) == {(0, 2), (1, 4), (3, 5)}


def test_the_odd_team_floats_to_the_highest_whom_it_has_not_met():
    assert paired([4, 4, 4, 2, 2, 2, 2, 2], [(2, 3)]) == {(0, 1), (2, 4), (3, 6), (5, 7)}


def test_two_leaders_who_have_met_both_float():
    assert paired([4, 4, 2, 2, 2, 2, 2, 2], [(0, 1)]) == {(0, 2), (1, 3), (4, 6), (5, 7)}


def test_a_team_gives_way_so_that_the_rest_of_its_group_can_be_paired():
    assert paired([4, 4, 4, 4, 2, 2], [(1, 3)]) == {(0, 3), (1, 2), (4, 5)}


def test_only_a_colour_that_both_must_have_bars_a_match():
    scores = [4, 4, 4, 4, 0, 0]
    assert paired(scores, [(0, 4), (2, 5)]) == {(0, 2), (1, 3), (4, 5)}
    assert paired(scores, [(0, 4), (2, 5)], [(0, 5), (2, 4)]) == {(0, 3), (1, 2), (4, 5)}


def test_colours_force_no_float():
    assert paired([4, 4, 2, 2], [(0, 2), (1, 3)]) == {(0, 1), (2, 3)}
    assert (0, 1) in paired([4, 4, 2, 2, 0, 0], [(0, 4), (1, 5)], [(0, 5), (1, 4)])


@pytest.mark.parametrize(("teams", "rounds"), [(2, 1), (3, 3), (12, 7), (21, 9), (189, 11)])
def test_everyone_plays_once_a_round_and_never_a_rematch(teams, rounds):
    rng = np.random.default_rng(teams)
    runs = np.arange(40)
    history = history_of(teams).repeated(len(runs))
    score = np.zeros((teams, len(runs)), np.int16)
    meetings = np.zeros((teams, teams, len(runs)), int)  # A bye is a meeting with oneself.
    for _ in range(rounds):
        pairing = pair_round(history, score, np.arange(teams), rng)
        history.record(pairing)
        white, black, legal, bye = pairing
        assert legal.all()
        assert (np.sort(np.vstack([white, black, bye]), axis=0) == np.arange(teams)[:, None]).all()
        meetings[np.minimum(white, black), np.maximum(white, black), runs] += 1
        meetings[bye, bye, runs] += 1
        points = rng.integers(3, size=white.shape)
        score[white, runs] += points
        score[black, runs] += 2 - points
    assert meetings.max() == 1
