"""Published events come first, visitors share their work, and all of it keeps to one memory budget."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace

import pytest

from core import checkpoints
from core.cores import CORES
from core.errors import InputError
from core.odds import Settings
from core.odds.forecast import forecast
from core.odds.scenario import Scenario
from core.publishing import links
from core.publishing.store import Store
from core.readers import read_tournament
from core.sources import Source
from core.tournament import Result
from pages.backend import cache, jobs, memory, store
from pages.backend.events import cached_scores, event_views, following, published_forecasts, recaps, simulation
from pages.backend.events.forecasts import _SparseOdds, forecaster
from scripts.swiss_samples import made_up_swiss
from tests.helpers import pgn, round_robin
from tests.story import recap_samples

PATIENCE = 30
SETTINGS = Settings(simulations=500)


def calls_of(monkeypatch, module, name):
    calls = []
    real = getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: calls.append(arguments) or real(*arguments))
    return calls


@contextmanager
def every_visitors_worker_busy():
    all_busy = threading.Barrier(CORES + 1)
    may_end = threading.Event()
    with ThreadPoolExecutor(CORES) as visitors:
        for _ in range(CORES):
            visitors.submit(jobs.in_turn, lambda: (all_busy.wait(PATIENCE), may_end.wait()))
        try:
            all_busy.wait(PATIENCE)
            yield
        finally:
            may_end.set()


@pytest.fixture
def publish(database):
    def published(event):
        store = Store(database)
        store.publish("cup", Scenario(event, SETTINGS), len(store.versions("cup")))
        following.forget()
        return following.latest("cup").scenario

    return published


def test_an_event_is_serialised_once_and_equal_events_have_one_key(monkeypatch):
    serialised = calls_of(monkeypatch, cache, "dumps")
    event = round_robin(played=1)
    live = replace(event, games=(*event.games[:-1], replace(event.games[-1], begun=True)))
    for _ in range(3):
        event_views.of(Scenario(live, SETTINGS))
    assert sum(tournament is live for (tournament,) in serialised) == 1
    assert sum(tournament is live.before_play() for (tournament,) in serialised) == 1
    assert cache.digest(live.before_play()) == cache.digest(event) != cache.digest(live)


def test_a_second_visitor_to_the_recap_reads_and_tells_nothing_again(visit, monkeypatch):
    monkeypatch.setattr("core.review.engines.find", lambda: None)
    first = visit("odds").upload(recap_samples.event()).go("recap")
    work = [calls_of(monkeypatch, recaps, name) for name in ("read_moves", "replays", "told")]
    second = visit("odds").upload(recap_samples.event()).go("recap")
    assert work == [[], [], []]
    assert second.workspace.recap.games is first.workspace.recap.games
    assert "The costliest move" in second.text


def test_a_published_event_gets_its_odds_while_visitors_hold_every_worker(publish):
    scenario = publish(round_robin(6, played=2))
    with ThreadPoolExecutor(1) as listener, every_visitors_worker_busy():
        view = listener.submit(lambda: event_views.with_needs(event_views.with_race(event_views.of(scenario))))
        assert view.result(PATIENCE).odds.runs == 500


def test_a_published_events_runs_outlast_every_visitors_cache(publish, monkeypatch):
    scenario = publish(round_robin(6, played=3))
    before = forecaster.with_runs(scenario.actual, SETTINGS)
    with monkeypatch.context() as patch:
        patch.setattr(memory, "BUDGET_BYTES", 0)
        assert not memory.make_room()
    assert forecaster.with_runs(round_robin(6, played=3), SETTINGS) is before


def test_a_published_event_keeps_only_its_latest_runs(publish):
    for played in range(1, 4):
        scenario = publish(round_robin(6, played=played))
        event_views.of(scenario)
    assert len(published_forecasts.forecaster_of(scenario.actual, SETTINGS)._simulations) == 1
    assert published_forecasts.forecaster_of(round_robin(6, played=2), SETTINGS) is None


def test_a_visitors_read_pauses_while_a_published_event_is_worked_on(monkeypatch):
    monkeypatch.setattr(jobs, "_PAUSE_SECONDS", PATIENCE)
    order = []
    has_begun = threading.Event()

    def read():
        has_begun.set()
        checkpoints.checkpoint()
        order.append("visitor")

    def published():
        has_begun.wait(PATIENCE)
        threading.Event().wait(0.1)
        order.append("published")

    with ThreadPoolExecutor(1) as visitor:
        for _ in jobs.in_turns(iter([1]), is_published=True):
            visitor.submit(jobs.cancellable, read, 0, bool)
            published()
    assert order == ["published", "visitor"]


def test_a_cancelled_read_ends_at_its_next_checkpoint():
    source = Source.from_text(pgn(round_robin(played=3)))
    has_ended = threading.Event()

    def read_for_ever():
        try:
            while True:
                read_tournament([source])
        finally:
            has_ended.set()

    def cancel():
        raise InputError("Cancelled.")

    with pytest.raises(InputError, match="Cancelled"):
        jobs.cancellable(read_for_ever, 0, cancel)
    assert has_ended.is_set()


def test_a_read_that_outgrows_the_budget_is_refused(monkeypatch):
    def read():
        monkeypatch.setattr(memory, "BUDGET_BYTES", 0)
        return read_tournament([Source.from_text(pgn(round_robin(played=3)))])

    with pytest.raises(memory.NoRoom, match="KIBITZ_MEMORY_MB"):
        jobs.cancellable(read, 0, bool)


def test_without_memory_a_visitors_forecast_is_refused_and_a_published_one_is_not(visit, publish, monkeypatch):
    event = round_robin(5, played=1)
    publish(event)
    monkeypatch.setattr(memory, "BUDGET_BYTES", 0)
    assert "chance" in visit("odds", event="cup").text
    visit.expect_error("too little memory")
    visit("odds", t=links.pack(Scenario(event.with_results({0: Result.DRAW}), Settings(seed=77))))


def test_large_idle_work_is_dropped_only_when_even_a_small_job_has_no_room(monkeypatch):
    store.clear()
    store.keep("large", "an event", {1: 50_000_000})
    store.keep("small", "an event", {2: 50_000})
    monkeypatch.setattr(store, "_NEW_SECONDS", 0)
    monkeypatch.setattr(memory, "has_room", lambda needed=0: "large" not in store._items)
    assert not memory.make_room(300_000_000)
    assert memory.make_room(40_000_000)
    assert list(store._items) == ["small"]


def test_a_shared_cache_keeps_to_its_bytes():
    made = []
    cached = cache.SharedCache(25_000).cached(len)(lambda size: made.append(size) or bytes(size))
    for size in (10_000, 10_001, 10_000, 10_002, 10_000, 10_001, 99_000, 99_000):
        cached(size)
    assert made == [10_000, 10_001, 10_002, 10_001, 99_000]


def test_a_large_events_what_if_is_cached_in_far_less_than_its_table_of_places():
    odds = forecast(made_up_swiss(300, rounds=5, played=4), Settings(simulations=20))
    stored = _SparseOdds(replace(odds, sample=None))
    assert stored.size < odds.places.nbytes / 4
    shown = stored.odds()
    assert (shown.places == odds.places).all() and shown.order == odds.order
    assert stored.odds() is shown


def test_a_page_never_simulates_twice_however_short_the_cache_is(monkeypatch):
    started = calls_of(monkeypatch, simulation, "forecasts")
    for _ in range(2):
        forecaster.with_runs(round_robin(7), SETTINGS)
        cache.runs.clear()
    assert len(started) == 1


@pytest.mark.parametrize(("setting", "megabytes"), [(None, 900), (" 2000 ", 2000), ("2 GB", 900), ("1", 600)])
def test_the_budget_is_a_setting(setting, megabytes):
    assert memory.budget_bytes(setting) == megabytes * 10**6


@pytest.mark.parametrize(
    "call",
    [
        lambda event: jobs.in_turn(int),
        cached_scores.standings,
        lambda event: forecaster.odds(event, SETTINGS),
        lambda event: recaps.replay(event, SETTINGS, None),
    ],
)
def test_a_job_may_neither_start_another_nor_call_a_cache(call):
    event = round_robin(played=1)
    call(event)  # So that it is cached, and would start no job.
    with pytest.raises(RuntimeError, match="A job may neither"):
        jobs.in_turn(lambda: call(event))
