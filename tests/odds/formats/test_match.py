from dataclasses import replace

import numpy as np
import pytest

from core.errors import InputError
from core.odds import Settings, dice, forecast
from core.odds.formats.match import match_from_score
from core.odds.formats.round_robin import RoundRobin
from core.tournament import Kind, Result, preset
from tests.helpers import games, read_real, round_robin
from tests.odds import plain

DRAW_ODDS, QUICK = Settings("draw-odds"), Settings(simulations=20_000)


def test_it_agrees_with_a_brute_force_sum():
    event = round_robin(2, 8, played=2)
    odds = forecast(event, DRAW_ODDS)
    assert odds.places == pytest.approx(plain.places(event))
    assert (odds.runs, odds.win_error[0], sum(odds.final_scores.values())) == (0, 0, pytest.approx(1))
    assert max(odds.winning_scores) == 5


@pytest.mark.parametrize("rules", ["title-match", "norway"])
def test_it_agrees_with_simulation_when_form_is_uncertain(rules):
    event = round_robin(2, 10, rules, played=3, seed=1)
    event = event.with_players(
        {seat: replace(player, rating=1800 + 50 * seat) for seat, player in enumerate(event.players)}
    )
    batch = RoundRobin(event, Settings().game_model.strengths(event)).run(dice.generator(0), 200_000)
    odds = forecast(event)
    assert odds.win[0] == pytest.approx(np.mean(batch.places[0] == 0), abs=0.004)
    assert odds.swings[0].chances @ odds.swings[0].win_after == pytest.approx(odds.win, abs=1e-4)


def test_a_decided_match_and_a_recorded_playoff():
    assert forecast(match_from_score((2700, 2800), 14, (7.5, 3.5))).champion == 0
    level = round_robin(2, 2, "title-match").with_results({0: Result.DRAW, 1: Result.DRAW})
    assert forecast(level).champion is None
    for playoff, champion in (("2:0-1=B", None), ("2:0-1=B 2:1-0=W", None), ("2:0-1=B 2:1-0=W 2:0-1=D", 1)):
        assert forecast(replace(level, games=level.games + games(playoff, kind=Kind.PLAYOFF))).champion == champion
    with pytest.raises(InputError, match="cannot come from"):
        match_from_score((2700, 2700), 4, (3, 2))


def test_the_2024_match_after_game_11(corpus):
    event = replace(read_real(corpus, "events/wch_2024_lichess_after_g11.pgn").tournament, rules=preset("shared"))
    assert forecast(event, DRAW_ODDS).places == pytest.approx(plain.places(event))


@pytest.mark.parametrize(
    ("file", "winner"),
    [
        ("wch_2018_chessforge", "Carlsen"),
        ("wch_2021_chessforge", "Carlsen"),
        ("wch_2023_chessforge", "Ding"),
        ("uzchess_2025_lichess_with_playoffs", "Praggnanandhaa"),
        ("norway_2025_lichess_with_armageddon", "Carlsen"),
    ],
)
def test_decided_events(corpus, file, winner):
    event = read_real(corpus, f"events/{file}.pgn").tournament
    odds = forecast(event, QUICK)
    assert (event.labels[odds.champion], odds.win.max()) == (winner, 1)
    assert all(
        forecast(event.after_round(round), Settings(simulations=200)).win.sum() == pytest.approx(1)
        for round in range(event.rounds + 1)
    )


def test_a_tie_without_its_playoff_gives_the_playoffs_odds(corpus):
    odds = forecast(read_real(corpus, "events/tata_2025_pgntours.pgn").tournament, QUICK)
    assert (odds.alive.sum(), odds.tie_for_first) == (2, 1)
    assert 0.5 < odds.win.max() < 0.7
