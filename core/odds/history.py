"""The race as it looked after each round."""

from dataclasses import replace

from ..tournament import Tournament
from .forecast import default_runs
from .settings import Settings

_MOST_POINTS = 22  # Each point of the chart is a forecast of its own.
_SMOOTH_RUNS = 5_000  # From here the sampling error is under a percentage point, which a chart hardly shows.
_FEWEST_RUNS = 100  # With fewer, one run is worth more than a percentage point.


def for_history(tournament: Tournament, settings: Settings) -> Settings:
    """A tenth of the usual runs, or a third where those are few: enough for a chart."""
    usual = default_runs(tournament)
    a_tenth = usual // 10
    a_third = usual // 3
    runs = max(a_tenth, min(a_third, _SMOOTH_RUNS), _FEWEST_RUNS)
    if settings.simulations:
        runs = min(runs, settings.simulations)
    return replace(settings, simulations=runs)


def earlier_rounds(tournament: Tournament) -> list[int]:
    """The rounds to chart before the latest one, thinned out in a very long event."""
    rounds = range(tournament.earliest_round, tournament.current_round)
    stride = len(rounds) // _MOST_POINTS + 1
    return sorted(rounds[::-stride])  # Counted back from the end, so that the newest is kept.
