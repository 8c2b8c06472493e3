from dataclasses import replace

import numpy as np
import pytest

from core.odds import Settings, forecast
from core.odds.outlook import Swing
from core.odds.scenario import Scenario
from core.story.notes import EventPhase, phase
from core.story.view import EventView
from core.tournament import Format, Guess, Result
from core.tournament.model import Stake
from tests.helpers import games, read_real, round_robin
from tests.views import show_notes

EVENT = replace(round_robin(4), games=games("1:0-1=W 1:2-3=D 2:1-2=* 2:3-0=* 3:0-2=* 3:1-3=*"))


def odds_of(win):
    odds = forecast(EVENT, Settings(simulations=100))
    odds.places[:, 0] = win
    return odds


def test_the_stakes_are_told_from_each_players_side():
    win_after = np.array([[0.2, 0.1, 0.2, 0.5], [0.5, 0.1, 0.2, 0.2], [0.8, 0.05, 0.1, 0.05]])
    swing = Swing(3, np.array([0.25, 0.5, 0.25]), win_after)
    notes = show_notes(EVENT, replace(odds_of([0.5, 0.1, 0.2, 0.2]), swings=(swing,)), None)
    assert "Ash leads with 1 point." in notes
    assert "Ash goes to 80% by beating Dogwood, to 50% with a draw, and to 20% with a loss." in notes
    assert "Dogwood goes to 50% by beating Ash and to 20% with a draw, but is out with a loss." in notes


def test_the_biggest_mover_may_have_fallen_and_must_have_moved_a_point():
    odds = odds_of([0.5, 0.1, 0.2, 0.2])
    before = np.array([0.3, 0.4, 0.15, 0.15])
    assert "The biggest mover in round 1 is Birch, down from 40% to 10%." in show_notes(EVENT, odds, before)
    assert "The odds barely moved." in show_notes(EVENT, odds, odds.win + 0.005)


FINISHED = replace(round_robin(4), games=games("1:0-1=W 1:2-3=D 2:1-2=D 2:3-0=D 3:0-2=W 3:1-3=D"))
QUICK = Settings(simulations=300)


def notes_of(event):
    return show_notes(event, forecast(event, QUICK), None)


def test_each_round_has_its_moment():
    stages = [FINISHED.after_round(round) for round in range(4)]
    assert [phase(event, forecast(event, QUICK)) for event in stages] == list(EventPhase)


def test_a_match_of_unknown_length_has_no_last_round():
    match = replace(round_robin(2), format=Format.MATCH, rounds=2, games=games("1:0-1=D 2:1-0=*"))
    assert phase(match, forecast(match, QUICK)) is EventPhase.LAST_ROUND
    doubtful = match.with_guesses(Guess.LENGTH)
    assert phase(doubtful, forecast(doubtful, QUICK)) is EventPhase.MID_EVENT


def test_the_last_round_tells_the_paths_and_a_recap_the_result():
    assert any(note.startswith("With a win, Ash takes the title") for note in notes_of(FINISHED.after_round(2)))
    assert notes_of(FINISHED) == [
        "Ash wins with 2½ points.",
        "Dogwood finished on 1½.",
        "Of 3 games, Ash won 2, drew 1 and lost none.",
    ]


def test_the_notes_follow_the_stake():
    event = replace(FINISHED, stake=Stake(2, qualifying=True))
    for round in range(3):
        notes = " ".join(notes_of(event.after_round(round)))
        assert "qualif" in notes
        assert "to win" not in notes
        assert "winning score" not in notes


def test_what_ifs_and_games_in_progress_travel_with_the_odds():
    playing = list(EVENT.games)
    playing[3] = replace(playing[3], evaluation=50, ply=30)
    playing[4] = replace(playing[4], begun=True)
    scenario = Scenario(replace(EVENT, games=tuple(playing))).suppose(2, Result.BLACK_WINS)
    assert EventView(scenario, odds_of([0.25] * 4)).caveats == [
        "Supposed, not played: Cedar beats Birch.",
        "The odds include an engine's view of 1 game in progress.",
        "1 game in progress has no evaluation, and counts as not begun.",
    ]


@pytest.mark.parametrize("name", ["candidates_2024_lichess", "norway_2025_lichess_with_armageddon"])
def test_real_notes_take_about_a_minute_to_read(corpus, name):
    event = read_real(corpus, f"events/{name}.pgn").tournament
    for round in (0, event.rounds // 2, event.rounds - 1, event.rounds):
        assert 15 < len(" ".join(notes_of(event.after_round(round))).split()) < 150


def test_a_result_that_settles_it_is_not_told_as_a_chance(monkeypatch):
    monkeypatch.setattr("core.story.needs.MOST_WORDS", 0)
    event = replace(FINISHED, games=games("1:0-1=W 1:2-3=W 2:1-2=D 2:3-0=D 3:0-2=* 3:1-3=*"))
    (note,) = [note for note in notes_of(event) if "beating Cedar" in note]
    assert note.startswith("Ash makes sure of first place by beating Cedar, goes to ")
    assert note.endswith("with a draw, and is out with a loss.")


def test_a_view_knows_of_unseen_boards_without_reading_its_note():
    begun = replace(EVENT, games=tuple(replace(game, begun=game.round == 2) for game in EVENT.games))
    view = EventView(Scenario(begun), odds_of([0.25] * 4), live_chances={2: np.ones(3) / 3}, engine_note="Any words.")
    assert not view.lacks_first_evaluations
    assert replace(view, has_unseen_boards=True).lacks_first_evaluations
