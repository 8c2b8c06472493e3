"""Cached forecasts, which all visitors share. A question about a published event goes to that event's own cache."""

import threading
from collections.abc import Generator, Hashable
from contextlib import AbstractContextManager
from dataclasses import replace
from operator import attrgetter, itemgetter
from weakref import WeakValueDictionary, ref

import cachetools
import numpy as np
from scipy.sparse import csr_array

from core.arrays import Floats
from core.odds import Odds, Settings
from core.odds.forecaster import Forecaster
from core.odds.models.strengths import Strengths
from core.story import needs
from core.tournament import Result, Tournament

from .. import cache, jobs, memory
from ..workspaces.event import tournament_bytes
from .published_forecasts import forecaster_of
from .simulation import QueuedForecaster, Simulation, bytes_with_runs

_PAUSED_SIMULATIONS = 2  # Kept, with their batches, for the run that follows a tap.
_FINISHED_KEYS = 2_000

_lock = threading.Lock()
_simulations: WeakValueDictionary[Hashable, Simulation] = WeakValueDictionary()  # All that anyone still holds.
_unfinished: cachetools.LRUCache[Hashable, Simulation] = cachetools.LRUCache(_PAUSED_SIMULATIONS)
_has_finished: cachetools.LRUCache[Hashable, bool] = cachetools.LRUCache(_FINISHED_KEYS)  # It outlasts the runs.
_this_thread = threading.local()


class SharedForecaster(QueuedForecaster):
    """Caches each forecast for all visitors."""

    def with_runs(self, tournament: Tournament, settings: Settings) -> Odds:
        if published := forecaster_of(tournament, settings):
            return published.with_runs(tournament, settings)
        _simulation(tournament, settings).finished()  # Outside the cache, whose waiting callers cannot leave.
        return _finished_simulation(tournament, settings).finished()

    def progress(self, tournament: Tournament, settings: Settings) -> Generator[Odds, None, None]:
        """Yields the odds so far, if this is the first forecast of its kind."""
        if published := forecaster_of(tournament, settings):
            yield from published.simulation(tournament, settings).progress()
        elif cache.key(tournament, settings) not in _has_finished:
            yield from _simulation(tournament, settings).progress()

    def odds(self, tournament: Tournament, settings: Settings) -> Odds:
        published = forecaster_of(tournament, settings)
        return published.odds(tournament, settings) if published else _odds(tournament, settings)

    def filtered(self, actual: Tournament, supposed: Tournament, settings: Settings) -> Odds:
        return _filtered(actual, supposed, settings).odds()

    def live_chances(self, tournament: Tournament, settings: Settings) -> dict[int, Floats]:
        published = forecaster_of(tournament, settings)
        return published.live_chances(tournament, settings) if published else _live_chances(tournament, settings)

    def chances_after(self, tournament: Tournament, settings: Settings, round: int) -> Floats:
        if published := forecaster_of(tournament, settings):
            return published.chances_after(tournament, settings, round)
        return _chances_after(tournament, settings, round)

    def chances(self, tournament: Tournament, settings: Settings) -> Floats:
        return _chances(tournament, settings)


forecaster = SharedForecaster()


def workers_for(tournament: Tournament, settings: Settings) -> AbstractContextManager[None]:
    """Gives the block's jobs to the published events' workers, if this is such an event."""
    return jobs.for_published(forecaster_of(tournament, settings) is not None)


def _simulation(tournament: Tournament, settings: Settings) -> Simulation:
    key = cache.key(tournament, settings)
    with _lock:
        simulation = _simulations.setdefault(key, Simulation(tournament, settings))
        if not simulation.result:
            _unfinished[key] = simulation
    # A page asks several times, and has a thread for one run. So no other visitor can make it simulate twice.
    _this_thread.simulation = simulation
    return simulation


@cache.runs.cached(lambda simulation: bytes_with_runs(simulation.result))
def _finished_simulation(tournament: Tournament, settings: Settings) -> Simulation:
    simulation = _simulation(tournament, settings)
    with _lock:
        _unfinished.pop(cache.key(tournament, settings), None)
        _has_finished[cache.key(tournament, settings)] = True
    return simulation


def _drop_unfinished() -> None:
    with _lock:
        _unfinished.clear()


memory.clear_when_short(_drop_unfinished)


@cache.results.cached(bytes_with_runs)
def _odds(tournament: Tournament, settings: Settings) -> Odds:
    return Forecaster.odds(forecaster, tournament, settings)


class _SparseOdds:
    """Odds whose table of places is stored without its zeros.

    With 2,000 players the whole table takes 32 MB, so that each what-if would push the last one out of the cache.
    """

    def __init__(self, odds: Odds) -> None:
        self._places = csr_array(odds.places)
        self._rest = replace(odds, places=np.empty((0, 0)))
        self._in_use = ref(odds)  # Visitors who look at the same time share one table.
        parts = (self._places.data, self._places.indices, self._places.indptr)
        self.size = bytes_with_runs(self._rest) + sum(part.nbytes for part in parts)

    def odds(self) -> Odds:
        odds = self._in_use() or replace(self._rest, places=self._places.toarray())
        self._in_use = ref(odds)
        return odds


@cache.results.cached(attrgetter("size"))
def _filtered(actual: Tournament, supposed: Tournament, settings: Settings) -> _SparseOdds:
    return _SparseOdds(Forecaster.filtered(forecaster, actual, supposed, settings))


@cache.copied
def _live_chances(tournament: Tournament, settings: Settings) -> dict[int, Floats]:
    return Forecaster.live_chances(forecaster, tournament, settings)


@cache.copied
def _chances_after(tournament: Tournament, settings: Settings, round: int) -> Floats:
    return Forecaster.chances_after(forecaster, tournament, settings, round)


# Cached apart from `_chances_after`, since a new result leaves the earlier rounds as they were.
@cache.copied
def _chances(tournament: Tournament, settings: Settings) -> Floats:
    return Forecaster.chances(forecaster, tournament, settings)


@cache.copied
def chances_of_games(tournament: Tournament, settings: Settings, games: tuple[int, ...]) -> dict[int, Floats]:
    """White wins, draw and Black wins, for each of these places in the tournament's games."""

    def work_out() -> dict[int, Floats]:
        strengths = settings.game_model.strengths(tournament)
        return {index: strengths.chances_in_either_colour(tournament.games[index]) for index in games}

    return jobs.in_turn(work_out)


@cache.copied
def verdicts_after(tournament: Tournament, games: tuple[int, ...]) -> dict[tuple[int, Result, int], str]:
    return needs.verdicts_after(tournament, games)


def strengths_of_people(tournament: Tournament, settings: Settings) -> Strengths:
    """The players' strengths, by their seats in `rated_field`."""
    strengths, _size = _sized_strengths(tournament, settings)
    return strengths


@cache.results.cached(itemgetter(1))
def _sized_strengths(tournament: Tournament, settings: Settings) -> tuple[Strengths, int]:
    """The strengths with their bytes, which are mostly those of the event that they hold."""
    return jobs.in_turn(lambda: settings.game_model.strengths(tournament).people), tournament_bytes(tournament)
