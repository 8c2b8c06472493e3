"""What may be proved and said while a fact is only guessed."""

from dataclasses import replace

import numpy as np
import pytest

from core.odds import Settings, forecast
from core.odds.scenario import Scenario
from core.story import guesses, sentences
from core.tournament import Format, Guess, Kind, Result, Speed, edits, preset
from core.tournament.schedule import rescheduled, with_schedule
from tests.helpers import games, round_robin
from tests.views import show_notes

QUICK = Settings(simulations=300)


def event_of(size, format, rounds, text, rules="shared", playoff=""):
    listed = games(text) + games(playoff, kind=Kind.PLAYOFF)
    return with_schedule(replace(round_robin(size, rules=rules), games=listed, rounds=rounds), format, rounds)


def told(event):
    odds = forecast(event, QUICK)
    return sentences.headline(event, odds), odds.over


SWISS = event_of(6, Format.SWISS, 2, "1:0-3=W 1:1-4=W 1:2-5=D 2:0-1=W 2:2-3=D 2:4-5=D", "fide-swiss")
LEVEL_MATCH = "1:0-1=D 2:1-0=D"


def test_a_swiss_of_unknown_length_has_only_a_leader():
    assert told(SWISS) == ("Ash wins with 2 points.", True)
    doubtful = SWISS.with_guesses(Guess.LENGTH)
    odds = forecast(doubtful, QUICK)
    assert told(doubtful) == ("Ash leads with 2 points.", False)
    assert odds.alive.all()
    assert [sentences.chance(odds, player) for player in (0, 1)] == ["ahead", "behind"]
    assert sentences.stage(doubtful) == "After round 2"
    assert "We do not know whether round 2 was the last." in show_notes(doubtful, odds, None)
    assert "Over 4 rounds, Ash would have" in told(replace(doubtful, rounds=4))[0]


def test_a_match_of_unknown_length_is_never_clinched():
    match = event_of(2, Format.MATCH, 4, "1:0-1=W 2:1-0=B 3:0-1=W", "title-match")
    assert told(match) == ("Ash wins the match, 3–0.", True)
    assert told(replace(match, rules=preset("shared"))) == ("Ash wins the match, 3–0.", True)
    assert told(match.with_guesses(Guess.LENGTH)) == ("Ash leads with 3 points.", False)


def test_a_round_robin_ends_with_its_cycle_and_says_so():
    event = event_of(3, Format.ROUND_ROBIN, 3, "1:0-1=W 2:2-0=B 3:1-2=D").with_guesses(Guess.LENGTH, Guess.RULES)
    assert told(event) == ("Ash wins with 2 points.", True)
    assert guesses.sentences(event, forecast(event, QUICK)) == ["We assume that everyone meets once."]
    assert told(event.with_guesses(Guess.FORMAT))[1] is False


def test_guessed_tiebreaks_put_nobody_out():
    event = event_of(4, Format.ROUND_ROBIN, 3, "1:0-1=W 1:2-3=D 2:0-2=B 2:1-3=W 3:0-3=W 3:1-2=W", "fide-swiss")
    event = edits.with_rules(event, preset("candidates-2018"))
    assert told(event) == ("Ash wins with 2 points, on tie-breaks.", True)
    doubtful = event.with_guesses(Guess.RULES)
    assert forecast(doubtful, QUICK).alive.tolist() == [True, True, False, False]
    assert told(doubtful)[0].endswith("Ash is ahead on the tie-breaks assumed here.")


def test_a_shared_first_place_is_over_only_if_the_rules_are_known():
    match = event_of(2, Format.MATCH, 2, LEVEL_MATCH)
    assert told(match) == ("Ash and Birch share first place with 1 point.", True)
    assert told(match.with_guesses(Guess.RULES)) == ("Ash and Birch finish level on 1 point.", False)


def test_a_playoff_from_its_first_game_to_its_last():
    def after(playoff):
        return event_of(2, Format.MATCH, 2, LEVEL_MATCH, "tata-steel", playoff)

    assert told(after(""))[0].endswith("chance to win the play-off.")
    assert told(after("2:0-1=B"))[0].startswith("Birch leads the play-off, 1–0. Birch has")
    assert told(after("2:0-1=B 2:1-0=D")) == ("Birch wins with 1 point, after a play-off.", True)
    assert told(after("2:0-1=B 2:1-0=D").with_guesses(Guess.RULES))[0].endswith("Birch leads the play-off, 1½–½.")
    misfit = after("2:0-1=B 2:1-0=D 2:0-1=W")
    assert told(misfit) == ("Ash and Birch finish level on 1 point. Who won the play-off is not known.", False)
    assert "do not fit the rules" in guesses.sentences(misfit)[0]


@pytest.mark.parametrize(("size", "playoff"), [(2, "1:0-1=B"), (2, "1:0-1=D 1:1-0=D 1:0-1=D"), (3, "1:0-1=W 1:1-2=D")])
@pytest.mark.parametrize("rules", ["candidates", "tata-steel", "uzchess", "world-cup"])
def test_odds_in_a_playoff_are_the_average_of_those_after_its_next_game(rules, size, playoff):
    event = round_robin(size, rules=rules)
    event = event.with_results(dict.fromkeys(range(len(event.games)), Result.DRAW))
    event = replace(event, games=event.games + games(playoff, kind=Kind.PLAYOFF))
    settings = Settings("draw-odds", 60_000)
    game = next(entry.game for entry in edits.entries(event) if entry.place is None)
    ratings = [np.array(event.players[player].rating) for player in (game.white, game.black)]
    chances = settings.game_model.chances(*ratings, Speed.BLITZ)
    after = [
        forecast(edits.with_game(event, game.with_result(result)), settings).win
        for result in (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)
    ]
    # Four standard errors of the difference between two samples of this size.
    assert forecast(event, settings).win == pytest.approx(chances @ after, abs=0.011)


def test_a_knockouts_playoff_puts_nobody_out_before_its_end():
    def alive(playoff, *guessed):
        event = event_of(4, Format.KNOCKOUT, 2, "1:0-3=D 1:3-0=D 1:1-2=W 1:2-1=D", "world-cup", playoff)
        return forecast(event.with_guesses(*guessed), QUICK).alive.tolist()

    assert alive("1:0-3=B") == [True, True, False, True]
    assert alive("1:0-3=D 1:3-0=D 1:0-3=D") == [True, True, False, True]
    assert alive("1:0-3=B 1:3-0=D") == [False, True, False, True]
    assert alive("1:0-3=B 1:3-0=D", Guess.RULES) == [True, True, False, True]
    assert alive("1:0-3=B 1:3-0=D", Guess.LENGTH) == [True] * 4


def test_a_later_round_shows_who_won_a_playoff_that_the_file_lacks():
    event = event_of(4, Format.KNOCKOUT, 2, "1:0-3=D 1:3-0=D 1:1-2=W 1:2-1=D 2:0-2=W 2:3-1=W 2:1-3=D", "world-cup")
    odds = forecast(event, QUICK)
    assert (odds.champion, odds.over) == (3, False)
    assert told(edits.with_game(event, games("2:2-0=D")[0])) == ("Dogwood wins the event.", True)


def test_a_withdrawal_decides_nothing_that_depends_on_how_it_is_scored():
    # Ash leads Birch by a half, thanks to a win over Dogwood, whom Birch never met.
    event = event_of(4, Format.ROUND_ROBIN, 3, "1:0-3=W 1:1-2=W 2:0-1=D 3:2-0=D")
    event = rescheduled(event.with_players({3: replace(event.players[3], withdrawn=True)}))
    assert told(event) == ("Ash wins with 2 points.", True)
    doubtful = event.with_guesses(Guess.WITHDRAWALS)
    assert told(doubtful) == ("Ash leads with 2 points.", False)
    assert "We assume that Dogwood withdrew" in guesses.sentences(doubtful)[0]


def test_missing_armageddons_are_named_and_keep_the_event_open():
    event = event_of(2, Format.MATCH, 2, "1:0-1=W 2:1-0=D", "norway")
    odds = forecast(event, QUICK)
    assert event.scores == (4, 1)
    assert "No armageddon result yet for Birch – Ash in round 2." in odds.notices[0]
    assert sentences.stage(event) == "During game 2 of 2"


def test_a_matchs_what_ifs_stop_counting_once_it_is_decided():
    match = event_of(2, Format.MATCH, 4, "1:0-1=W 2:1-0=B")
    white_wins_both = Scenario(match).suppose(2, Result.WHITE_WINS).suppose(3, Result.WHITE_WINS)
    assert white_wins_both.supposed.scores == (3, 0)
    only_the_last = Scenario(match).suppose(3, Result.WHITE_WINS)
    assert set(forecast(only_the_last.supposed).final_scores) == {(3, 0), (2.5, 0.5), (2, 2)}


def test_a_game_that_is_not_scheduled_is_never_the_one_that_matters():
    event = rescheduled(replace(round_robin(6), games=()))
    odds = forecast(event, QUICK)
    assert odds.swings == ()
    assert list(guesses.about_the_schedule(event)) == [
        "15 games are not yet scheduled. Where the colours are unknown, we toss a coin."
    ]


@pytest.mark.parametrize(
    "text",
    ["1:0-5=W", "1:0-5=W 1:1-6=W 1:2-7=W 1:3-8=W 1:4-9=W 2:0-1=D 2:2-5=D 2:6-7=D 2:8-9=D"],
    ids=["first", "second"],
)
def test_players_whose_game_is_not_entered_yet_still_play_the_round(text):
    event = event_of(10, Format.SWISS, 3, text).with_guesses(Guess.WITHDRAWALS)
    assert sentences.stage(event).startswith("During")
    assert forecast(event, QUICK).expected_score.sum() == pytest.approx(15)


def test_a_final_may_be_longer_than_the_matches_before_it():
    event = event_of(4, Format.KNOCKOUT, 2, "1:0-3=W 1:3-0=D 1:1-2=W 1:2-1=D 2:0-1=W 2:1-0=D", "world-cup")
    odds = forecast(event.with_guesses(Guess.MATCH_LENGTH), QUICK)
    assert (odds.alive.tolist(), odds.over, odds.presumed) == ([True, True, False, False], False, 0)
