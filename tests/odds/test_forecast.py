from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.odds import plain_loop
from core import examples
from core.odds import MODELS, Settings, forecast, game_chances
from core.odds.scenario import Scenario
from core.story import guesses
from core.tournament import OVER_THE_BOARD, Player, Result
from core.tournament.event import Event
from tests.helpers import expected, read_real, round_robin
from tests.odds import plain

DRAW_ODDS, QUICK = Settings("draw-odds", 200_000), Settings(simulations=2000)
RULES = ["shared", "candidates", "candidates-2018", "tata-steel", "norway"]


def standard_error(chance, runs):
    return np.sqrt(chance * (1 - chance) / runs)


@pytest.mark.parametrize("rules", RULES[:4])
@pytest.mark.parametrize(("size", "cycles", "played"), [(4, 1, 0), (4, 2, 3), (6, 1, 3)])
def test_simulation_agrees_with_enumeration(rules, size, cycles, played):
    event = round_robin(size, cycles, rules, played)
    event = replace(event, rules=replace(event.rules, playoff=()))
    assert forecast(event, DRAW_ODDS).places == pytest.approx(plain.places(event), abs=0.005)


def test_simulation_agrees_with_a_plain_loop():
    event = round_robin(8, 2)
    assert forecast(event, DRAW_ODDS).win == pytest.approx(np.array(plain_loop(event, 6000)) / 6000, abs=0.02)


@given(
    st.integers(3, 12) | st.just(45),
    st.integers(1, 2),
    st.sampled_from(RULES),
    st.integers(0, 12),
    st.sampled_from(MODELS),
    st.integers(0, 99),
)
def test_chances_sum_to_one(size, cycles, rules, played, model, seed):
    odds = forecast(round_robin(size, cycles, rules, played, seed), Settings(model, 301, seed))
    assert odds.places.sum(axis=0) == pytest.approx(1)
    assert odds.places.sum(axis=1) == pytest.approx(1)
    assert odds.alive[odds.win > 0].all()


def test_a_seed_repeats_and_the_stated_error_is_the_real_scatter():
    event = round_robin(4)
    runs = 2000
    by_seed = [forecast(event, Settings("draw-odds", runs, seed)) for seed in range(60)]
    assert (forecast(event, Settings("draw-odds", runs, 0)).places == by_seed[0].places).all()
    error = standard_error(plain.places(event)[0, 0], runs)
    assert by_seed[0].win_error[0] == pytest.approx(error, rel=0.05)
    assert np.std([odds.win[0] for odds in by_seed]) == pytest.approx(error, rel=0.3)


def test_form_is_not_counted_twice():
    event = round_robin(4)
    event = event.with_players({i: replace(player, rating=1500 + 100 * i) for i, player in enumerate(event.players)})
    ratings, score = [player.rating for player in event.players], np.zeros(4)
    for game in event.games:
        win, draw, loss = game_chances(ratings[game.white], ratings[game.black])[0]
        score[[game.white, game.black]] += win + draw / 2, loss + draw / 2
    assert forecast(event, Settings(simulations=400_000)).expected_score == pytest.approx(score, abs=0.005)


def test_results_so_far_update_form():
    fresh = round_robin(8)
    wins = {
        i: OVER_THE_BOARD[2 * (g.black == 7) if 7 in g.pair else 1] for i, g in enumerate(fresh.games) if g.round < 7
    }
    event = fresh.with_results(wins)
    index, game = next((i, g) for i, g in enumerate(event.games) if 7 in g.pair and g.pending)
    now = next(swing.chances for swing in forecast(event, QUICK).swings if swing.game == index)
    before = game_chances(event.players[game.white].rating, event.players[game.black].rating)[0]
    assert now[2 * (game.black == 7)] > before[2 * (game.black == 7)] + 0.01


def test_a_swing_is_what_the_what_if_gives():
    event = round_robin(6, played=2)
    swing = forecast(event, DRAW_ODDS).swings[0]
    for result, win_after in zip(OVER_THE_BOARD, swing.win_after, strict=True):
        assert forecast(Scenario(event).suppose(swing.game, result).supposed, DRAW_ODDS).win == pytest.approx(
            win_after, abs=0.015
        )


def test_what_ifs_outlive_an_update_until_their_game_is_played():
    scenario = Scenario(round_robin()).suppose(0, Result.DRAW).suppose(5, Result.DRAW)
    assert scenario.of(Event(round_robin(played=1))).what_ifs == ((5, Result.DRAW),)


def test_unrated_players():
    event = round_robin().with_players({0: Player("New")})
    assert "New. We assume 2700, give or take 200" in forecast(event, QUICK).notices[0]
    unrated = event.with_players({i: Player(str(i)) for i in range(4)})
    odds = forecast(unrated, Settings(simulations=20_000))
    assert abs(odds.win - 0.25).max() < 0.03
    assert guesses.sentences(unrated, odds) == ["Nobody has a rating, so all players start as equals."]


@pytest.mark.parametrize("seed", range(8))
def test_eliminated_means_no_ending_wins(seed):
    event = round_robin(6, rules="candidates", played=3, seed=seed)
    can_tie = {
        p for finished, _ in plain.endings(event) for p in event.field if finished.scores[p] == max(finished.scores)
    }
    assert set(np.flatnonzero(forecast(event, Settings(simulations=1)).alive)) == can_tie


def test_a_sample_proves_nothing():
    odds = forecast(examples.tournament("candidates-2026"), Settings(simulations=10))
    assert odds.win.min() == 0
    assert odds.alive.all()


def test_2024_has_four_alive_before_the_last_round():
    assert forecast(examples.tournament("candidates-2024").after_round(13), QUICK).alive.sum() == 4


def test_2013_goes_to_carlsen_on_wins(corpus):
    event = read_real(corpus, "events/candidates_2013_pgnmentor.pgn", rules="candidates-2018").tournament
    assert event.labels[forecast(event, QUICK).champion] == "Carlsen"


@pytest.mark.parametrize(("round", "column"), [(0, "win_before_round_1"), (7, "win_after_round_7")])
def test_2026_matches_an_independent_simulator(corpus, round, column):
    event = read_real(corpus, "events/candidates_2026_lichess_after_r7.pgn", rules="shared").tournament
    runs = 1_000_000
    odds = forecast(event.after_round(round), Settings("draw-odds", runs))
    names = [player.name for player in event.players]
    for row in expected(corpus, "candidates_2026_odds.csv"):
        chance = float(row[column])
        tolerance = 3.5 * standard_error(chance, runs) + 5e-5
        assert odds.win[names.index(row["name"])] == pytest.approx(chance, abs=tolerance)


def test_norway_2025_has_its_official_scores_and_odds_after_every_round(corpus):
    event = read_real(corpus, "events/norway_2025_lichess_with_armageddon.pgn").tournament
    top = sorted(zip(event.scores, event.labels, strict=True), reverse=True)[:4]
    assert top == [(16, "Carlsen"), (15.5, "Caruana"), (14.5, "Gukesh"), (14, "Nakamura")]
    for round in range(event.rounds + 1):
        assert forecast(event.after_round(round), Settings(simulations=200)).win.sum() == pytest.approx(1)
