"""The 2024 Olympiad from its first round, board by board."""

import time
from collections.abc import Iterator

from core.odds import Settings, forecast
from core.odds.forecast import default_runs, forecasts
from core.readers import Options, read_tournament
from core.sources import Source
from scripts.corpus import corpus_path

from .measure import Figure, at_most, peak_megabytes

_RUNS = 10_000


def figures() -> Iterator[Figure]:
    path = corpus_path("data/teams/olympiad_2024.pgn")
    start = time.process_time()
    event = read_tournament([Source.from_path(path)], Options(teams=True)).tournament.after_round(0)
    first_table = next(forecasts(event, Settings()))
    name = f"CPU to read the Olympiad and count the first {first_table.runs} of {default_runs(event):,} runs"
    yield at_most(name, time.process_time() - start, 5, " s")

    start = time.process_time()
    forecast(event, Settings(simulations=_RUNS))
    yield at_most(f"CPU for {_RUNS:,} runs of the Olympiad from round 1", time.process_time() - start, 20, " s")
    memory = peak_megabytes("odds", str(path), "--after-round", "0", "--simulations", str(_RUNS))
    yield at_most("Peak memory to read and simulate the Olympiad", memory, 500, " MB")
