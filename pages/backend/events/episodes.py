"""A published event's episodes: what they add to its view, and the record of its forecasts that is kept meanwhile."""

import threading
from collections.abc import Hashable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, TypeVar

import cachetools
import streamlit as st

from core.arrays import Floats
from core.errors import InputError
from core.odds import Settings, reasons
from core.odds.forecast import bytes_of_forecast
from core.publishing import episodes
from core.publishing.episodes import EpisodeList
from core.publishing.store import Store, event_name
from core.readers.same_event import is_dated_apart, is_same_event, shares_its_players
from core.story import forecast_scores, surprises
from core.story.episodes import Comparison, Episode, PublishedForecast, Since, as_in_source
from core.story.forecast_scores import ForecastScores
from core.story.notes import EventPhase
from core.story.view import EventView, counted_from
from core.tournament import Tournament
from core.tournament.event import Event

from .. import cache
from ..workspaces.event import ShownEvent, tournament_bytes
from . import database, event_views, following, live_rounds, published_recaps, shows
from .forecasts import forecaster

Label = TypeVar("Label")
LATEST_ROUND = 0  # In place of the number of the episode that change counts from.
_FRESH_SECONDS = 2  # However many listen, the database is asked about an event no more often than this.
_CACHED_EVENTS = 100
_RETRY_SECONDS = 60
_REMEMBERED_OCCASIONS = 1_000

_last_listed: cachetools.LRUCache[Hashable, EpisodeList] = cachetools.LRUCache(_CACHED_EVENTS)
_recorded: cachetools.LRUCache[Hashable, bool] = cachetools.LRUCache(_REMEMBERED_OCCASIONS)
_failed_lately: cachetools.TTLCache[Hashable, bool] = cachetools.TTLCache(_CACHED_EVENTS, _RETRY_SECONDS)
_lock = threading.Lock()


class Listed(NamedTuple):
    """A name's episodes. Trouble is returned and not raised, so that it is cached and shared too."""

    listing: EpisodeList  # With trouble, the last that could be read.
    trouble: str = ""


@st.cache_resource(ttl=_FRESH_SECONDS, max_entries=_CACHED_EVENTS, show_spinner=False, hash_funcs={Store: id})
def _listed(store: Store, name: str) -> Listed:
    try:
        listing = episodes.listing(store, name)
    except InputError as error:
        with _lock:
            return Listed(_last_listed.get((store, name), EpisodeList()), str(error))
    with _lock:
        _last_listed[store, name] = listing
    return Listed(listing)


def listed(name: str) -> Listed:
    try:
        return _listed(database.store(), name)
    except InputError as error:
        return Listed(EpisodeList(), str(error))


def forget() -> None:
    """Empties the cache after a write, so that this replica shows it at once."""
    _listed.clear()


def with_episodes(view: EventView, name: str, latest: ShownEvent, since: int | None = None) -> EventView:
    """Adds the episodes, the change since one, and at the end the forecasts' scores. It records the host's forecast.

    `since` is an episode's number, `LATEST_ROUND`, or None for the host's choice.
    """
    name = event_name(name)
    is_the_hosts = live_rounds.is_the_hosts(view.scenario, latest.scenario) and latest.scenario.as_of is None
    with suppress(InputError):  # The odds matter more than their episodes.
        if is_the_hosts:
            _record(name, view, latest)
        store = database.store()
        listing = listed(name).listing
        on_air = tuple(episode for episode in listing.episodes if not episode.is_removed)
        view = replace(view, episodes=_of_this_event(store, name, on_air, latest.tournament))
        if view.scenario.as_of is not None or view.scenario.has_what_ifs:
            return view
        by_number = {episode.number: episode for episode in view.episodes}
        if since is None and listing.counts_from_episode:
            since = max(by_number, default=LATEST_ROUND)
        if since and since in by_number and (start := _since(store, name, by_number[since], latest.tournament)):
            view = counted_from(view, start)
        if is_the_hosts and forecast_scores.outcome(view.tournament, view.odds) is not None:
            scores = _scores(store, name, latest.version, latest.tournament, latest.scenario.settings)
            view = replace(view, forecast_scores=scores)
    return view


def previous(name: str, episode: Episode) -> Episode | None:
    """The episode before this one, of the same event. Raises `InputError` if the database fails."""
    store = database.store()
    forecast = _forecast(store, name, episode)
    earlier = tuple(each for each in listed(name).listing.episodes if each.number < episode.number)
    on_air = tuple(each for each in earlier if not each.is_removed)
    return max(_of_this_event(store, name, on_air, forecast.tournament), default=None) if forecast else None


def is_of_event_on_air(name: str, episode: Episode) -> bool:
    """Whether the name is known still to have the episode's event, since a host may give it to the next one."""
    on_air = tuple(each for each in listed(name).listing.episodes if not each.is_removed)
    try:
        return episode in _of_this_event(database.store(), name, on_air, following.latest(name).tournament)
    except InputError:
        return False


def _record(name: str, view: EventView, latest: ShownEvent) -> None:
    """Records each version's forecast. Of a broadcast it records one during each round, and each between rounds."""
    if view.scenario.has_what_ifs or latest.scenario.has_what_ifs or view.scenario.opinions != latest.scenario.opinions:
        return
    tournament = view.scenario.actual
    is_moving = latest.broadcast is not None and view.is_round_under_way and not view.odds.race.settled
    occasion = (latest.version, tournament.current_round, is_moving or cache.digest(tournament.before_play()))
    store = database.store()
    key = (store, name, occasion)
    with _lock:
        if key in _recorded or key in _failed_lately:
            return
    try:
        episodes.record(store, name, occasion, view.as_published())
    except InputError:
        with _lock:
            _failed_lately[key] = True  # Or every look at the odds would wait for a database that is down.
    else:
        with _lock:
            _recorded[key] = True


def record_published(name: str) -> None:
    """Records the forecast that has just gone on air, whether or not anyone looks at it."""
    with suppress(InputError):
        latest = following.latest(name)
        view = event_views.of(latest.scenario, latest.boards)
        if latest.scenario.as_of is None:
            _record(name, view, latest)


def to_freeze(name: str) -> tuple[int, EventView]:
    """The published version's number, and all that an episode keeps of its view. Raises `InputError` without one."""
    following.forget()
    forget()
    latest = following.latest(name, wait=True)
    view = event_views.of(latest.scenario, latest.boards, wait=True, is_followed=False)
    view = with_episodes(shows.with_show(view, name), name, latest)
    view = replace(view, recap=published_recaps.of(view, name, latest))
    return latest.version, with_surprises(event_views.with_race(view))


def with_surprises(view: EventView) -> EventView:
    """Adds the reasons for a preview's surprises, which take a few forecasts to measure."""
    scenario = view.scenario
    if view.phase is not EventPhase.PREVIEW or scenario.has_what_ifs:
        return view
    told = surprises.surprises(scenario.actual, view.odds, scenario.settings, _chances_without)
    return replace(view, surprises=tuple(told))


@cache.results.cached(lambda chances: chances.nbytes)
def _chances_without(tournament: Tournament, settings: Settings, reason: reasons.Reason | None) -> Floats:
    steps = reasons.chances_without(tournament, settings, reason)
    return forecaster.run_in_steps(steps, bytes_of_forecast(tournament)).copy()


@cache.results.cached(lambda forecast: tournament_bytes(forecast.tournament) if forecast else 0)
def _forecast(store: Store, name: str, episode: Episode) -> PublishedForecast | None:
    return episodes.forecast_of(store, name, episode)


@cache.results.cached(lambda since: 2 * tournament_bytes(since.comparison.now) if since else 0)
def _since(store: Store, name: str, episode: Episode, tournament: Tournament) -> Since | None:
    forecast = _forecast(store, name, episode)
    return Since(episode, Comparison(forecast, tournament)) if forecast else None


@cache.results.cached(lambda _: 0)
def _of_this_event(store: Store, name: str, on_air: tuple[Episode, ...], now: Tournament) -> tuple[Episode, ...]:
    forecasts = ((episode, _forecast(store, name, episode)) for episode in reversed(on_air))
    return tuple(_about(now, ((episode, forecast) for episode, forecast in forecasts if forecast)))[::-1]


@cache.results.cached(lambda _: 0)
def _scores(store: Store, name: str, version: int, tournament: Tournament, settings: Settings) -> ForecastScores | None:
    """`version` is only part of the cache's key."""
    published = list(_about(tournament, ((forecast, forecast) for forecast in episodes.recorded(store, name))))
    return forecast_scores.forecast_scores(tournament, forecaster.odds(tournament, settings), published[::-1])


def _about(now: Tournament, newest_first: Iterable[tuple[Label, PublishedForecast]]) -> Iterator[Label]:
    """Those that are about this event, since a host may give its name to the next one."""
    later = as_in_source(now)
    is_this_event = True
    for label, forecast in newest_first:
        earlier = as_in_source(forecast.tournament)
        if not shares_its_players(earlier, later):
            continue
        if forecast.results:
            is_this_event = is_same_event(Event(earlier), later) or _is_corrected(forecast, now)
        # A preview fits any event of the same players, so it goes with the results that were published next.
        if is_this_event and (forecast.results or not is_dated_apart(earlier, later)):
            yield label


def _is_corrected(forecast: PublishedForecast, now: Tournament) -> bool:
    """Whether it is the same event with more corrections than a later file would bring, as a small one may have."""
    earlier = forecast.tournament
    is_billed_alike = (earlier.name, earlier.date) == (now.name, now.date)
    return is_billed_alike and 2 * Comparison(forecast, now).standing_results >= forecast.results
