"""The most work that one visitor can start: a forecast with all the runs allowed, and the race's forecasts."""

import multiprocessing
import resource
import sys
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

from core import limits
from core.odds import Settings, forecast
from core.odds.forecast import bytes_of_forecast, most_runs
from core.odds.history import chances_so_far, earlier_rounds, for_history
from core.readers import read_tournament
from core.sources import Source
from core.tournament import Format, Game, Result, Tiebreak, Tournament, preset
from scripts.corpus import corpus_path
from scripts.swiss_samples import made_up_swiss

from .measure import Figure, at_most

_ROUND_ROBIN_ORDER = (Tiebreak.DIRECT_ENCOUNTER, Tiebreak.WINS, Tiebreak.SONNEBORN_BERGER, Tiebreak.KOYA)


def large_swiss() -> Tournament:
    return made_up_swiss(limits.PLAYERS, rounds=11, played=8)


def large_round_robin(players: int = 100, played: int = 50) -> Tournament:
    seats = list(range(players))
    games = []
    for round in range(1, players):
        for board in range(players // 2):
            game = Game(round, seats[board], seats[-1 - board])
            games.append(replace(game, result=Result.DRAW) if round <= played else game)
        seats.insert(1, seats.pop())
    event = made_up_swiss(players, rounds=players - 1, played=0)
    rules = replace(event.rules, tiebreaks=_ROUND_ROBIN_ORDER)
    return replace(event, format=Format.ROUND_ROBIN, games=tuple(games), rules=rules)


def large_knockout() -> Tournament:
    event = made_up_swiss(limits.PLAYERS, rounds=limits.KNOCKOUT_ROUNDS, played=0)
    return replace(event, format=Format.KNOCKOUT, rules=preset("world-cup"))


def cpu_with_race(event: Tournament, settings: Settings) -> float:
    start = time.process_time()
    forecast(event, settings)
    for round in earlier_rounds(event):
        deque(chances_so_far(event.after_round(round), for_history(event, settings)), maxlen=0)
    return time.process_time() - start


def _peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)


def _most_work(made_up: Callable[[], Tournament]) -> tuple[float, float, float]:
    """CPU seconds, the process's peak in megabytes, and what the forecasts added to it over their estimate."""
    event = made_up()
    before = _peak_megabytes()
    seconds = cpu_with_race(event, Settings(simulations=most_runs(event)))
    peak = _peak_megabytes()
    return seconds, peak, (peak - before) * 1e6 / bytes_of_forecast(event)


def figures() -> Iterator[Figure]:
    path = corpus_path("data/events/grand_swiss_2025_lichess.pgn")
    grand_swiss = read_tournament([Source.from_path(path)]).tournament.after_round(8)
    seconds = min(cpu_with_race(grand_swiss, Settings()) for _ in range(2))
    yield at_most("CPU for the Grand Swiss after round 8, with its race chart", seconds, 4, " s")

    events = {
        "Swiss of 3,000": large_swiss,
        "round robin of 100": large_round_robin,
        "knockout of 3,000": large_knockout,
    }
    for name, made_up in events.items():
        # A fresh process, so that its peak is this event's.
        with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as executor:
            seconds, peak, to_estimate = executor.submit(_most_work, made_up).result()
        yield at_most(f"CPU for a visitor's largest forecast of a {name}, with its race chart", seconds, 35, " s")
        yield at_most(f"Peak memory for the {name}", peak, 500, " MB")
        yield at_most(f"Memory added by the {name}, as a multiple of the job queue's estimate", to_estimate, 1.1, "×")
