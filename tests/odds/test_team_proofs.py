import itertools
import random
from dataclasses import replace

import numpy as np
import pytest

from core.odds.proofs import contention
from core.story import guesses
from core.tournament import OVER_THE_BOARD, Guess, Result, teams
from core.tournament.progress import unseen_wins
from core.tournament.standings import standings
from scripts.swiss_samples import made_up_swiss
from tests.helpers import read_real
from tests.teams import league


def ranks(event):
    return np.array([rank for _, rank in sorted((row.player, row.rank) for row in standings(event))])


@pytest.mark.parametrize("rules", ["league", "olympiad"])
@pytest.mark.parametrize("seed", range(12))
def test_what_is_proved_holds_however_the_open_and_the_missing_boards_went(rules, seed):
    rng = random.Random(seed)
    whole = league(played=3, seed=seed, rules=rules)
    doubted = [(index, rng.randrange(2)) for index in rng.sample(range(6), 3)]
    event = whole
    for index, board in doubted:
        match = event.games[index]
        if rng.random() < 0.5:
            event = teams.with_board_result(event, index, board, Result.PENDING)
        else:
            event = teams.with_match(event, index, replace(match, boards=(match.boards[1 - board],)))
    proved = contention.teams_surely_ahead(event)
    for results in itertools.product(OVER_THE_BOARD, repeat=len(doubted)):
        ending = whole
        for (index, board), result in zip(doubted, results, strict=True):
            ending = teams.with_board_result(ending, index, board, result)
        final = ranks(ending)
        assert (final[:, None] < final)[proved].all()
    final = ranks(whole)
    assert (contention.teams_surely_ahead(whole) == (final[:, None] < final)).all()


def test_a_missing_board_keeps_the_title_open_and_is_named():
    event = league(played=3)
    for index in range(len(event.games)):
        for board in range(2):
            event = teams.with_board_result(event, index, board, Result.DRAW)
    event = teams.with_board_result(event, 0, 0, Result.WHITE_WINS)
    nobody = np.zeros(4, bool)
    assert contention.alive(event, nobody).sum() == 1
    event = teams.with_match(event, 0, replace(event.games[0], boards=event.games[0].boards[:1]))
    assert contention.alive(event, nobody).all()
    assert "Missing boards could change North – West in round 1" in guesses.sentences(event)[0]


def test_india_is_never_out_and_nobody_else_clinches(corpus):
    whole = read_real(corpus, "teams/olympiad_2024.pgn", teams=True).tournament
    nobody = np.zeros(len(whole.players), bool)
    india = whole.labels.index("India")
    for round in range(12):
        listed = tuple(match for match in whole.games if match.round <= round)
        for event in (whole.after_round(round), replace(whole, games=listed, byes=())):
            alive = contention.alive(event, nobody)
            assert alive[india]
            assert (alive.sum() == 1) == contention.is_over(event, alive) == (round == 11)


def test_a_late_entry_cannot_have_won_the_rounds_that_it_missed():
    event = made_up_swiss(20, 7, 7)
    listed = tuple(game for game in event.games if game.round > 4 or 0 not in game.pair)
    assert unseen_wins(replace(event, games=listed).with_guesses(Guess.WITHDRAWALS))[0] == 3
    top_boards = tuple(game for game in listed if game.round > 1 or game.white < 10)
    assert unseen_wins(replace(event, games=top_boards).with_guesses(Guess.WITHDRAWALS))[0] == 4
