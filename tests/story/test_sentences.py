"""Sentences that must stay true when they are read out alone."""

from dataclasses import replace

import numpy as np

from core import examples
from core.odds import Settings, forecast
from core.story import final_table, sentences
from core.tournament import Format, Guess, Kind, Player, Tournament
from core.tournament.schedule import with_schedule
from core.tournament.standings import standings
from tests.helpers import games, round_robin
from tests.views import show_notes

QUICK = Settings(simulations=300)
SEMI_FINALS = "1:0-3=W 1:3-0=D 1:1-2=W 1:2-1=D"


def event_of(size, format, rounds, text, rules="shared", playoff=""):
    listed = games(text) + games(playoff, kind=Kind.PLAYOFF)
    return with_schedule(replace(round_robin(size, rules=rules), games=listed, rounds=rounds), format, rounds)


def told(event):
    odds = forecast(event, QUICK)
    return sentences.headline(event, odds), sentences.footnote(event, odds, QUICK)


def test_a_final_may_be_longer_than_the_matches_before_it():
    event = event_of(4, Format.KNOCKOUT, 2, f"{SEMI_FINALS} 2:0-1=W 2:1-0=D", "world-cup")
    assert told(event) == ("Ash wins the event.", "The event is over.")
    headline, footnote = told(event.with_guesses(Guess.MATCH_LENGTH))
    assert headline == "Ash wins if the final is a match of 2 games."
    assert footnote.startswith("If the assumptions hold")


def test_a_playoff_shows_the_length_of_a_final():
    event = event_of(4, Format.KNOCKOUT, 2, f"{SEMI_FINALS} 2:0-1=D 2:1-0=D", "world-cup", "2:0-1=W 2:1-0=D")
    assert told(event.with_guesses(Guess.MATCH_LENGTH)) == ("Ash wins the event.", "The event is over.")


def test_a_round_robin_may_have_another_cycle():
    event = event_of(3, Format.ROUND_ROBIN, 3, "1:0-1=W 2:2-0=B 3:1-2=D")
    assert told(event)[1] == "The event is over."
    assert told(event.with_guesses(Guess.LENGTH))[1] == "Unless everyone meets again, the event is over."


def test_the_score_of_a_later_stage_is_not_given_as_the_whole_playoffs():
    event = event_of(2, Format.MATCH, 2, "1:0-1=D 2:1-0=D", "candidates", "2:0-1=W 2:1-0=W 2:0-1=W")
    assert told(event)[0].startswith("Ash leads this stage of the play-off, 1–0.")


def test_a_playoff_is_under_way_between_its_stages():
    event = event_of(2, Format.MATCH, 2, "1:0-1=D 2:1-0=D", "candidates", "2:0-1=W 2:1-0=W")
    assert told(event.with_guesses(Guess.RULES))[0].startswith("The play-off is under way.")


def test_the_notes_of_a_match_count_games():
    match = event_of(2, Format.MATCH, 6, "1:0-1=W 2:1-0=D").with_guesses(Guess.LENGTH)
    notes = " ".join(show_notes(match, forecast(match, QUICK), None))
    assert "Over 6 games, the likeliest winning score" in notes
    assert "in game 3," in notes
    assert "round" not in notes


def test_the_top_score_of_an_event_that_may_go_on_is_no_forecast():
    match = event_of(2, Format.MATCH, 2, "1:0-1=D 2:1-0=D").with_guesses(Guess.LENGTH)
    assert sentences.finish(match, forecast(match, QUICK)) == "The top score so far is 1."


def test_a_mover_who_has_won_or_is_out():
    event = event_of(3, Format.ROUND_ROBIN, 3, "1:0-1=W 2:2-0=B 3:1-2=*")
    odds = forecast(event, QUICK)
    notes = show_notes(event, odds, np.array([0.4, 0.3, 0.3]))
    assert "Ash was at 40% before round 2, and is now sure of first place." in notes
    close = event_of(3, Format.ROUND_ROBIN, 3, "1:0-1=D 2:2-0=B 3:1-2=*")
    notes = show_notes(close, forecast(close, QUICK), np.array([0.3, 0.1, 0.9]))
    assert "Cedar was at 90% before round 2, and is now out of the race." in notes


def test_the_noise_of_the_runs_names_no_favourite():
    event = Tournament("Open", tuple(Player(f"P{seat}", 2000) for seat in range(100)), (), 3, Format.SWISS)
    assert sentences.headline(event, forecast(event, Settings(simulations=500))).startswith(
        "There is no clear favourite."
    )


def standing(event):
    return final_table.headline(event, standings(event))


def test_a_match_and_a_knockout_have_no_table_to_top():
    match = replace(round_robin(2), games=games("1:0-1=W"), rounds=4, format=Format.MATCH)
    assert standing(match) == "Ash is ahead, 1–0."
    knockout = replace(
        round_robin(4), games=games("1:0-3=W 1:1-2=W"), rounds=2, format=Format.KNOCKOUT, match_games=(1,)
    )
    assert standing(knockout) == "Ash and Birch are still in the knockout."
    assert standing(examples.tournament("candidates-2024").after_round(1)) == "Everyone is level."


def test_the_notes_have_no_sign_that_cannot_be_read_out():
    event = examples.tournament("club-swiss").after_round(5)
    notes = " ".join(show_notes(event, forecast(event, Settings(simulations=3000))))
    assert "and to under 1% otherwise." in notes
    assert not {"<", ">"} & set(notes)
