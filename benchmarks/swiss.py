"""The batched Swiss beside a full Dutch engine: its speed, and how far its odds are from that engine's."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.odds import Settings, forecast
from core.readers import read_tournament
from core.sources import Source
from core.tournament import Tournament
from core.tournament.standings import standings
from scripts import dutch
from scripts.corpus import corpus_path
from scripts.swiss_samples import made_up_swiss

from .measure import Figure, at_most, seconds

_RUNS, _DUTCH_RUNS = 10_000, 4_000


def dutch_places(event: Tournament, seed: int) -> Floats:
    """Each player's share of first place, and of the top three."""
    ranks = np.array(
        [rank for rank, _, _ in sorted(standings(dutch.play_out(event, seed)), key=lambda row: row.player)]
    )
    level = (ranks[:, None] == ranks).sum(axis=1)
    return np.array([((top + 1 - ranks) / level).clip(0, 1) for top in (1, 3)])


def figures() -> Iterator[Figure]:
    event = read_tournament([Source.from_path(corpus_path("data/events/grand_swiss_2025_lichess.pgn"))]).tournament
    event = replace(event, games=(), players=tuple(sorted(event.players, key=lambda player: -(player.rating or 0))))
    ours = seconds(partial(forecast, event, Settings(simulations=_RUNS)), 2)
    yield at_most(f"Time for {_RUNS:,} runs of the Grand Swiss, from its start", ours, 10, " s")
    yield Figure(
        "Speed of the Grand Swiss, as a multiple of the speed with a Dutch engine",
        seconds(partial(dutch.play_out, event, 0), 1) * _RUNS / ours,
        100,
    )
    small, large = (
        seconds(partial(forecast, made_up_swiss(size, 9, 0), Settings(simulations=1000)), 2) for size in (100, 1000)
    )
    yield at_most("Time for a Swiss of 1,000 players, as a multiple of the time for 100", large / small, 15, "×")

    club = replace(event, players=event.players[::6], rounds=5)
    with ProcessPoolExecutor() as executor:
        theirs = np.mean(list(executor.map(partial(dutch_places, club), range(_DUTCH_RUNS), chunksize=50)), axis=0)
    odds = forecast(club, Settings("draw-odds", 200_000))
    for name, own, other in zip(("to win", "of the top three"), (odds.win, odds.top(3)), theirs, strict=True):
        noise = 100 * np.sqrt(other.max() * (1 - other.max()) / _DUTCH_RUNS)
        yield at_most(
            f"Largest difference from the Dutch engine in a chance {name} (noise ±{noise:.1f})",
            100 * np.abs(own - other).max(),
            3,
            " pts",
        )
