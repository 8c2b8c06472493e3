"""The news since an episode, and the scores of published forecasts."""

import datetime
from dataclasses import replace

import numpy as np

from core.odds import Settings, forecast
from core.odds.forecaster import Forecaster
from core.odds.scenario import Scenario
from core.story.episodes import Comparison, Episode, Since
from core.story.forecast_scores import forecast_scores
from core.story.view import counted_from, view_of
from core.tournament import Format, Kind, Result, preset
from core.tournament.model import Stake
from core.words import change
from tests.helpers import games, round_robin

QUICK = Settings(simulations=2_000)
EPISODE = Episode(2, "", datetime.datetime(2026, 4, 1, tzinfo=datetime.UTC), "")
FINISHED = replace(round_robin(4), games=games("1:0-1=W 1:2-3=D 2:1-2=W 2:3-0=D 3:0-2=W 3:1-3=D"), guesses=frozenset())


def view(event):
    return view_of(Scenario(event, QUICK), Forecaster())


def since(then, now):
    return counted_from(view(now), Since(EPISODE, Comparison(view(then).as_published(), now)))


def published(event, chances=None, **opinions):
    found = view(event).as_published()
    race = found.race if chances is None else replace(found.race, chances=np.array(chances))
    return replace(found, race=race, opinions={name: np.array(own) for name, own in opinions.items()})


def scores(event, *forecasts):
    return forecast_scores(event, forecast(event, QUICK), forecasts)


def test_the_notes_open_with_what_has_happened_since():
    found = since(FINISHED.after_round(0), FINISHED.after_round(2))
    assert found.show_notes()[:2] == [
        "Since episode 2, rounds 1 and 2 have been played.",
        "Ash beat Birch in round 1 and Birch beat Cedar in round 2.",
    ]
    assert found.news[2].startswith("In that time Ash scored 1½ in 2 games, Birch 1 in 2")
    assert found.change_note == "Change is the percentage points gained or lost since episode 2."
    assert any(note.startswith("The biggest mover since episode 2 is ") for note in found.show_notes())


def test_one_players_wins_name_them_once():
    event = replace(FINISHED, games=games("1:0-1=W 1:2-3=D 2:0-2=W 2:3-1=D 3:0-3=D 3:1-2=D"))
    assert (
        since(event.after_round(0), event.after_round(2)).news[1] == "Ash beat Birch in round 1 and Cedar in round 2."
    )


def test_change_follows_a_player_who_is_renamed_and_reseated():
    then = FINISHED.after_round(1)
    now = FINISHED.after_round(2)
    turned = tuple(replace(game, white=3 - game.white, black=3 - game.black) for game in now.games)
    now = replace(now, players=now.players[::-1], games=turned)
    now = now.with_players({3: now.players[3].renamed("The Champ")})
    found = since(then, now)
    column = next(column for column in found.columns if column.heading == "Change")
    assert column.text(3) == change(view(then).odds.win[0], found.odds.win[3])
    assert found.news[0] == "Since episode 2, round 2 has been played."
    assert not any("corrected" in sentence for sentence in found.news)


def test_a_knockouts_news_is_of_matches_and_not_of_their_games():
    played = games("1:0-3=B 1:3-0=B 1:1-2=W 1:2-1=D") + games("1:0-3=W 1:3-0=D", kind=Kind.PLAYOFF)
    cup = replace(FINISHED, games=played, rounds=2, format=Format.KNOCKOUT, rules=preset("candidates"))
    news = since(cup.after_round(0), cup).news
    assert news[1] == "Birch beat Cedar in the semi-finals and Ash beat Dogwood in the semi-finals."


def test_a_correction_is_told_as_one():
    then = FINISHED.after_round(1)
    news = since(then, then.with_results({0: Result.DRAW})).news
    assert news[0] == "No game has finished since episode 2."
    assert news[1] == "A result has been corrected: Ash drew with Birch in round 1."


def test_chances_of_other_places_give_news_but_no_change():
    now = replace(FINISHED.after_round(2), stake=Stake(2))
    found = since(FINISHED.after_round(0), now)
    assert found.news
    assert found.change_note == "Change is the percentage points gained or lost in round 2."
    assert found.before.tolist() == view(now).before.tolist()


def test_an_opinion_is_compared_only_on_the_forecasts_that_it_made():
    # Equal chances are off by 0.75. Kibitz is off by 1.0 and then 0.08, and Anna by 0.32.
    found = scores(
        FINISHED,
        published(FINISHED.after_round(0), [0.2, 0.6, 0.0, 0.0]),
        published(FINISHED.after_round(2), [0.8, 0.2, 0.0, 0.0], Anna=[0.6, 0.4, 0.0, 0.0]),
    )
    assert found.sentences == (
        "Before round 1 of 3, Kibitz gave Ash a 20% chance to win.",
        "Ash was Kibitz's favourite in its last forecast, after round 2 of 3.",
        "Over 2 forecasts, Kibitz scores 28 out of 100, where a blind guess scores 0.",
        "Kibitz beats Anna, 89 to 57, on the one forecast that both made.",
    )
    assert found.rows == (("Before round 1 of 3", "20%", "–"), ("After round 2 of 3", "80%", "60%"))


def test_a_rounds_last_forecast_counts_and_none_made_in_hindsight():
    start = FINISHED.after_round(0)
    found = scores(
        FINISHED,
        published(start, [0.1, 0.3, 0.3, 0.3]),
        published(start, [0.4, 0.2, 0.2, 0.2]),
        published(FINISHED),
        published(start, Anna=[1, 0, 0, 0]),
        published(FINISHED.after_round(2), Anna=[1, 0, 0, 0]),
    )
    assert (found.header, found.rows) == (("Published", "Kibitz"), (("Before round 1 of 3", "40%"),))


def test_nothing_is_scored_while_the_race_is_open_or_without_a_forecast():
    assert scores(FINISHED.after_round(2), published(FINISHED.after_round(0))) is None
    assert scores(FINISHED, published(FINISHED)) is None


def test_a_shared_win_is_half_each():
    shared = FINISHED.with_results({4: Result.DRAW, 5: Result.WHITE_WINS})
    found = scores(shared, published(shared.after_round(0), [0.5, 0.5, 0, 0]))
    assert found.sentences[0].endswith("Kibitz gave Ash and Birch a better than 99% chance to win between them.")
    assert "Kibitz scores 100 out of 100" in found.sentences[1]


def test_several_places_are_scored_on_the_forecasts_of_those_places():
    event = replace(FINISHED.with_results({5: Result.WHITE_WINS}), stake=Stake(2, qualifying=True))
    found = scores(event, published(FINISHED.after_round(0)), published(event.after_round(1), [0.9, 0.5, 0.3, 0.3]))
    assert found.sentences == (
        "After round 1 of 3, Kibitz gave Ash and Birch a 70% chance to qualify on average.",
        "For that forecast, Kibitz scores 56 out of 100, where a blind guess scores 0.",
    )
    assert "It leaves out 1 forecast with other places at stake." in found.notes
