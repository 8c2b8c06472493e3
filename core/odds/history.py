"""The race as it looked after each round."""

from dataclasses import replace

from ..tournament import Tournament
from .forecast import default_runs
from .settings import Settings

_MOST_POINTS = 22


def for_history(tournament: Tournament, settings: Settings) -> Settings:
    """A tenth of the usual runs: enough for a chart."""
    runs = max(default_runs(tournament) // 10, 100)
    return replace(settings, simulations=min(settings.simulations or runs, runs))


def earlier_rounds(tournament: Tournament) -> list[int]:
    """The rounds to chart before the latest one, thinned out in a very long event."""
    rounds = range(tournament.current_round - 1, tournament.earliest_round - 1, -1)
    return sorted(rounds[:: len(rounds) // _MOST_POINTS + 1])
