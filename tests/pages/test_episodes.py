"""A published event's episodes, from the host's panel to what listeners get."""

import datetime
import html
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from unittest.mock import Mock

import pytest

from core import examples
from core.broadcasts.backups import BackupStore
from core.errors import InputError
from core.odds import Settings
from core.odds.models.fitted import Curves
from core.odds.opinions import Opinion, of_seats
from core.odds.scenario import Scenario
from core.publishing import episodes as stored_episodes
from core.publishing import episodes_stored
from core.publishing.database import Database
from core.publishing.store import Store
from core.story import sentences
from core.story.episodes import Episode
from core.tournament import Result
from pages.backend import cache
from pages.backend.events import episodes, event_views, following, published_forecasts
from pages.backend.routes import episodes as episode_routes
from pages.render import sections
from pages.render.listener import episode_page, page
from pages.render.pictures import table
from tests.helpers import HOSTILE, round_robin
from tests.odds.test_in_progress import knockout
from tests.pages.test_publish import open_event, sign_in
from tests.publishing import samples_3
from tests.publishing.samples_2 import KEPT_BROADCAST

QUICK = Settings(simulations=500)
SEASON = replace(round_robin(6, played=5, seed=1), guesses=frozenset())
ANNA = Opinion("Anna", of_seats({1: 2850}, SEASON))


@pytest.fixture
def store(database):
    return Store(database)


def publish(store, event, *opinions, name="cup"):
    versions = store.versions(name)
    store.publish(name, Scenario(event, QUICK, opinions=opinions), versions[0].number if versions else 0)
    following.forget()
    episodes.record_published(name)


def mark(store, title="", name="cup"):
    number = stored_episodes.mark(store, name, *episodes.to_freeze(name), title)
    episodes.forget()
    return number


def frozen(store, number, name="cup"):
    episode = next(each for each in stored_episodes.listing(store, name).episodes if each.number == number)
    return stored_episodes.view_of(store, name, episode)


def outputs(view):
    return episode_page.document(view, "http://127.0.0.1", "cup", None), table.png(view)


def live(name="cup"):
    latest = following.latest(name)
    return episodes.with_episodes(event_views.of(latest.scenario), name, latest)


def cells(view):
    return [(column.heading, column.whose, [column.text(seat) for seat in view.order]) for column in view.columns]


def test_an_episode_stays_as_it_was_whatever_comes_later(store, monkeypatch):
    publish(store, SEASON.after_round(2), ANNA)
    shown = live()
    mark(store, HOSTILE)
    before = outputs(frozen(store, 1))
    assert cells(frozen(store, 1)) == cells(shown)
    assert shown.headline in html.unescape(before[0])
    assert shown.opinion_notes[0] in before[0]
    assert "<b>x" not in before[0]

    corrected = SEASON.with_results({0: Result.BOTH_FORFEIT})
    publish(store, corrected.with_players({0: SEASON.players[0].renamed("Somebody Else")}))
    mark(store, "Spoiler")
    published_forecasts.clear()
    cache.results.clear()
    monkeypatch.delattr(Curves, "sides")  # Any forecast would fail.
    monkeypatch.setattr(sentences, "_headline", lambda *_: "Other words.")
    assert outputs(frozen(store, 1)) == before


@pytest.mark.parametrize(("name", "round"), [("club-league", 2), ("club-swiss", 0), ("candidates-2024", 14)])
def test_every_kind_of_event_can_be_frozen(store, name, round):
    publish(store, examples.tournament(name).after_round(round))
    _, shown = episodes.to_freeze("cup")
    mark(store)
    view = frozen(store, 1)
    assert (cells(view), view.caveats, view.phase) == (cells(shown), shown.caveats, shown.phase)
    assert all(outputs(view))


def test_an_episode_keeps_a_knockouts_bracket(store):
    publish(store, knockout())
    _, shown = episodes.to_freeze("cup")
    mark(store)
    assert sections.bracket(shown.last_rounds) in outputs(frozen(store, 1))[0]


def test_a_listeners_visit_leaves_a_database_open_to_the_release_that_wrote_it(store):
    store.publish("cup", Scenario(SEASON.after_round(1), QUICK), 0)
    store.set_fact("schema", "2")
    live()
    assert BackupStore(store).save("AbCd1234", KEPT_BROADCAST)
    assert (len(list(stored_episodes.recorded(store, "cup"))), store.fact("schema")) == (1, "2")
    mark(store)
    assert store.fact("schema") == "3"


def test_an_episode_of_version_3_shows_all_that_it_stored():
    episode = Episode(2, "", datetime.datetime(2026, 4, 1, tzinfo=datetime.UTC), "")
    forecast = episodes_stored.read_forecast(samples_3.FORMS["forecast"])
    text, _ = outputs(episodes_stored.read_view(samples_3.FORMS["episode"], episode, forecast))
    stored = ("Ash has qualified.", "75%", "A guess.", "A talking point.", "Since episode 1", "Kibitz scores 40.")
    assert [words for words in stored if words not in text] == []


def test_a_look_back_freezes_none_of_the_later_results(store):
    store.publish("cup", Scenario(SEASON, QUICK, as_of=1), 0)
    mark(store)
    assert frozen(store, 1).scenario.tournament.last_round == 1


def test_taps_at_once_make_one_episode_and_a_number_is_never_reused(store):
    publish(store, SEASON.after_round(1))
    version, view = episodes.to_freeze("cup")
    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(lambda _: stored_episodes.mark(store, "cup", version, view, "One"), range(4))) == {1}
    assert mark(store) == 1
    assert mark(store, "A rest day") == 2
    stored_episodes.set_removed(store, "cup", 2, True)
    assert mark(store, "A rest day") == 3
    assert [episode.number for episode in live().episodes] == [1, 3]


def test_a_damaged_episode_is_refused_and_spares_the_event(store, database):
    publish(store, SEASON.after_round(1))
    mark(store)
    stored_episodes.count_from_episode(store, "cup", True)
    with closing(sqlite3.connect(database.removeprefix("sqlite:///"))) as connection, connection:
        connection.execute(
            "UPDATE kibitz_episodes SET forecast = replace(forecast, ?, ?)", ('"chances":[', '"chances":[0,')
        )
    episodes.forget()
    with pytest.raises(InputError, match="do not fit its players"):
        frozen(store, 1)
    assert (live().episodes, live().since) == ((), None)


def test_versions_are_scored_without_any_episode_and_the_next_event_starts_afresh(store):
    publish(store, SEASON.after_round(0))
    publish(store, SEASON.after_round(2), ANNA)
    said = live()
    publish(store, SEASON)
    found = live().forecast_scores
    assert found.header == ("Published", "Kibitz", "Anna")
    winners = live().odds.alive
    assert found.rows[1][1:] == tuple(f"{own[winners].sum():.0%}" for own in (said.odds.win, said.opinions[0].chances))
    assert "How did we do?" in page.body(live(), "cup", "")
    mark(store)
    assert frozen(store, 1).forecast_scores == found

    next_season = replace(round_robin(6, played=5, seed=7), guesses=frozenset())
    publish(store, next_season.after_round(3))
    publish(store, next_season)
    assert [row[0] for row in live().forecast_scores.rows] == ["After round 3 of 5"]
    assert live().episodes == ()
    mark(store, "Two")
    mark(store, "Three")
    first, second = live().episodes
    assert (episodes.previous("cup", first), episodes.previous("cup", second)) == (None, first)


def test_an_episode_offers_to_catch_up_only_while_its_event_has_the_name(store, monkeypatch):
    def offers(number):
        text = episode_routes._look_up("cup", str(number)).page("http://site").plain.decode()
        return [words for words in ("Catch up", "latest results", "what is on air now") if words in text]

    publish(store, SEASON.after_round(2))
    mark(store)
    publish(store, SEASON)
    assert offers(1) == ["Catch up", "latest results"]
    publish(store, replace(round_robin(6, played=3, seed=7), name="Next Masters"))
    mark(store)
    assert (offers(1), offers(2)) == (["what is on air now"], ["Catch up", "latest results"])
    publish(store, SEASON)
    assert offers(1) == ["Catch up", "latest results"]
    monkeypatch.setattr(following, "latest", Mock(side_effect=InputError("Lichess is still sending this broadcast.")))
    assert offers(1) == ["what is on air now"]


def test_a_preview_stays_listed_when_the_field_grows(store):
    publish(store, replace(round_robin(4), name="Early entries"))
    mark(store)
    publish(store, round_robin(8, played=1))
    assert [episode.number for episode in live().episodes] == [1]


def test_a_failing_database_takes_nothing_off_the_page_and_marks_nothing(store, monkeypatch):
    publish(store, SEASON.after_round(1))
    mark(store)
    latest = following.latest("cup")
    shown = live()

    def fail(*_, **__):
        raise InputError("The event database is not answering.")

    monkeypatch.setattr(Database, "run", fail)
    episodes.forget()
    assert episodes.with_episodes(event_views.of(latest.scenario), "cup", latest).episodes == shown.episodes != ()
    with pytest.raises(InputError, match="not answering"):
        stored_episodes.mark(store, "cup", 1, shown, "Lost")


def test_a_host_marks_an_episode_and_change_counts_from_it(store, visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_HOST_PASSWORD", "sesame")
    publish(store, SEASON.after_round(1))
    panel = open_event(sign_in(visit("publish")), "cup").unfold("episodes")
    panel.widget("text_input", "Title, if").set_value("Opening night")
    panel.click("Mark episode 1")
    publish(store, SEASON.after_round(3))

    listener = visit("odds", event="cup")
    assert "Since episode" not in listener.text
    listener.set("selectbox", "Change and notes", 1).unfold("share", "notes")
    assert "Change is the percentage points gained or lost since episode 1." in listener.text
    assert any("\n- Since episode 1, rounds 2 and 3 have been played." in code.value for code in listener.app.code)
    assert "since episode 1" in listener.reload().text

    assert live().since is None
    panel.run().set("toggle", "Show listeners the change", True)
    body = page.body(live(), "cup", "")
    assert "Since episode 1, rounds 2 and 3" in body
    assert '<a href="cup/episodes/1">Episode 1: Opening night</a>' in body
    panel.click("Remove episode 1")
    assert "pisode 1" not in page.body(live(), "cup", "")
