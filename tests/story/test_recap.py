import random
from dataclasses import replace

import numpy as np
import pytest

from core import examples, limits
from core.errors import InputError
from core.odds import Settings, forecast
from core.odds.history import for_history
from core.odds.move_by_move import Track, timelines
from core.readers.moves import read_moves
from core.situation import Situation
from core.sources import Source
from core.story import recap_engine, recap_words
from core.story.recap import recap, replayed, told
from core.tournament import Kind
from core.tournament.model import Stake
from scripts.corpus import ROOT
from tests.helpers import pgn_game, read, read_real, round_robin
from tests.story import recap_samples as samples

FEW = Settings(simulations=4000)


def load(text, **options):
    tournament = read(text, **options).tournament
    return tournament, dict(read_moves(tournament, [Source("file", text.encode())]))


def test_the_move_that_lost_the_title():
    tournament, moves = load(samples.event())
    story = recap(tournament, moves, 3, FEW)
    costliest = story.moves[0]
    assert (tournament.labels[costliest.player], costliest.ply, costliest.name) == ("Ash", 13, "7. Bb3")
    assert costliest.before > 0.7 and costliest.after < 0.2
    assert costliest.fen.startswith("r1bqk2r/2ppbppp/p1n2n2/1p2p3/B3P3/")
    assert [move.name for move in story.moves] == ["7. Bb3", "3... a6"]
    assert story.notes[1] == "In round 3, Birch beat Ash. 1 game was drawn."
    assert (tournament.labels[story.swings[0].player], story.swings[0].after) in {("Birch", 1), ("Ash", 0)}


def test_a_draw_that_needed_another_board_is_not_said_to_have_won_the_event():
    story = recap(examples.tournament("candidates-2024"), {}, 14, FEW)
    assert "Gukesh drew with Nakamura in round 14 and came out of the round sure of first place" in str(story.notes)


def test_a_dip_within_the_noise_is_no_low_point():
    tournament, _ = load(samples.event())
    replay = replayed(tournament, None, FEW)
    first = replay.rounds[0]

    def story(lowest, runs=4000):
        before = replace(first.before, chances=np.full(4, 0.07), runs=runs)
        dipped = replace(first, before=before, after=replace(before, chances=np.full(4, lowest)))
        return next(recap_words.winners_stories(replace(replay, rounds=(dipped, replay.rounds[-1]))))

    assert story(0.06, runs=10**6).endswith("began at 7%.")
    assert story(0.04, runs=500).endswith("began at 7%.")
    assert story(0.02).endswith("It fell as low as 2% after round 1.")


def test_a_swing_that_settles_it_is_english():
    tournament, _ = load(samples.event())
    told = " ".join(recap_words.swing(tournament, own) for own in recap(tournament, None, 3, FEW).swings)
    assert ". The chance had been " in told
    assert "% before" not in told


def test_moves_are_in_clock_order():
    tournament, moves = load(samples.event())
    (line,) = recap(tournament, moves, 3, FEW).timelines
    slow, quick = sorted(moves)
    order = [(moment.game, moment.ply) for moment in line.moments]
    assert line.by_clock and order.index((quick, None)) < order.index((slow, 7))


def test_luck_counts_the_win_let_slip_and_the_loss_saved():
    tournament, moves = load(samples.event())
    luck = {tournament.labels[own.player]: own for own in recap(tournament, moves, 3, FEW).luck}
    assert {name: (own.let_slip, own.saved) for name, own in luck.items()} == {
        "Ash": (1, 0), "Birch": (0, 1), "Cedar": (0, 0), "Dogwood": (0, 0)
    }  # fmt: skip
    assert luck["Ash"].promised + luck["Birch"].promised == pytest.approx(1)
    assert 0.8 < luck["Birch"].promised < luck["Birch"].scored == 1


def test_a_round_under_way_ends_on_the_live_odds():
    tournament, moves = load(samples.event(last_result="*"))
    story = recap(tournament, moves, 3, FEW)
    assert story.notes[1].startswith("So far in round 3,")
    assert story.moves[0].name == "7. Bb3"
    assert story.timelines[0].chances[-2] == pytest.approx(forecast(tournament, FEW).win, abs=0.03)
    assert not [sentence for sentence in story.assumed if "in progress" in sentence]


def test_a_round_under_way_without_evaluations_says_what_its_odds_leave_out():
    tournament, moves = load(samples.event(evaluated=False, last_result="*"))
    left_out = "These odds do not use the positions in the games still being played."
    assert left_out in recap(tournament, moves, settings=FEW).assumed
    assert left_out not in recap(tournament, moves, 2, FEW).assumed


def wandering(rng, plies=40):
    evaluations = np.cumsum([rng.randint(-40, 40) for _ in range(plies)])
    situations = [
        Situation((39 - ply, 39 - ply), clocks=(6000 - 150 * ply, 6000 - 20 * ply), first_clocks=(6000, 6000))
        for ply in range(plies)
    ]
    return Track(np.arange(1, plies + 1), evaluations, plies, situations=situations)


def test_each_moment_agrees_with_a_forecast_of_the_same_positions():
    tournament = round_robin(6, played=4)
    settings = Settings("draw-odds", 40_000)
    (round,) = replayed(tournament, 4, settings).rounds
    rng = random.Random(1)
    tracks = {index: wandering(rng) for index in round.sessions[0].games}
    (line,) = timelines(round, tracks)
    games = list(tournament.after_round(3).games)
    moments = 30 * len(tracks)
    for _, index, ply in line.moments[:moments]:
        evaluation, situation = int(tracks[index].evaluations[ply - 1]), tracks[index].situations[ply - 1]
        games[index] = replace(games[index], evaluation=evaluation, ply=ply, situation=situation)
    simulated = forecast(replace(tournament, games=tuple(games)), settings).win
    assert np.abs(simulated - line.chances[0]).max() > 0.05
    assert line.chances[moments] == pytest.approx(simulated, abs=0.015)


def knockout():
    return read((ROOT / "tests/readers/cases/knockout_third_place.pgn").read_bytes()).tournament


@pytest.mark.parametrize(
    ("event", "rounds"),
    [
        (lambda: round_robin(2, cycles=4, played=3), [1, 3]),
        (lambda: replace(round_robin(6, played=5), stake=Stake(2)), [1, 5]),
        (lambda: examples.tournament("club-swiss"), [6, 7]),
        (knockout, [1, 2]),
    ],
)
def test_the_odds_start_and_end_on_the_ordinary_ones(event, rounds):
    tournament = event()
    settings = Settings(simulations=400)
    rng = random.Random(2)
    tracks = {index: wandering(rng) for index, game in enumerate(tournament.games) if game.kind is Kind.REGULAR}
    for number in rounds:
        lines = timelines(replayed(tournament, number, settings).rounds[0], tracks)
        for chances, after in ((lines[0].chances[0], number - 1), (lines[-1].chances[-1], number)):
            ordinary = forecast(tournament.after_round(after), for_history(tournament, settings))
            assert chances == pytest.approx(ordinary.race.chances)
        for line in lines:
            assert line.chances.min() >= 0 and line.chances.max() <= 1
            assert line.chances.sum(axis=1) == pytest.approx(tournament.stake.places, rel=0.15)


def test_without_moves_it_says_what_it_lacks():
    story = recap(examples.tournament("candidates-2024"), settings=FEW)
    assert story.swings and not story.moves and not story.luck
    assert story.lacks[0].startswith("The games' moves are not here")
    assert "The race turned in round 13: from then on, Gukesh was the favourite." in story.notes


def test_an_order_that_is_a_guess_has_no_turning_point():
    tournament = round_robin(4, played=3)
    unordered = replace(tournament, games=tuple(replace(game, round_known=False) for game in tournament.games))
    story = recap(unordered, settings=FEW)
    assert "their order here is a guess" in story.lacks[0]
    assert not [note for note in story.notes if "round" in note]


def test_rounds_that_have_not_begun():
    assert recap(round_robin(), settings=FEW).notes[1].startswith("No game has begun")
    with pytest.raises(InputError, match="Choose one from 1 to 2"):
        recap(round_robin(played=2), round=3)


def test_moves_are_found_under_another_spelling_and_not_from_a_decider():
    tournament = read(samples.event()).tournament
    tags = {"Event": "Test Masters", "Round": 3}
    blitz = pgn_game("Ada Ash", "Birch, Ben", "0-1", "1. f3 { [%clk 0:05:00] } e5", **tags)
    sources = [Source("table", b"a,b\n1,2\n"), Source("games", (blitz + samples.event(ash="Ada Ash")).encode())]
    assert [game.sans[0] for _, game in read_moves(tournament, sources)] == ["e4", "e4"]


def test_the_engine_takes_the_game_that_mattered_within_its_budget(engine, monkeypatch):
    tournament, moves = load(samples.event(evaluated=False))
    replay = replayed(tournament, 3, FEW)
    (game,) = recap_engine.games_that_mattered(tournament, replay, moves)
    assert {tournament.labels[player] for player in tournament.games[game].pair} == {"Ash", "Birch"}
    *_, (_, evaluated) = recap_engine.evaluating(moves, [game], engine)
    assert told(tournament, replay, evaluated, 3).lacks[0].startswith("1 of the 2 games has evaluations")
    monkeypatch.setattr(limits, "RECAP_ENGINE_PLIES", 19)
    assert recap_engine.games_that_mattered(tournament, replay, moves) == []


def test_caruanas_last_round_cost_most_in_2024(corpus):
    tournament = read_real(corpus, "events/candidates_2024_lichess.pgn").tournament
    moves = dict(read_moves(tournament, [Source.from_path(corpus / "data/events/candidates_2024_lichess.pgn")]))
    story = recap(tournament, moves, settings=Settings(simulations=20_000))
    assert len(moves) == 56
    assert {(tournament.labels[move.player], move.game.round) for move in story.moves[:3]} == {("Caruana", 14)}
    assert "41. Ka1" in [move.name for move in story.moves[:3]]
