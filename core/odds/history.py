"""The race as it looked after each round."""

from dataclasses import replace

from ..tournament import Tournament
from .forecast import default_runs
from .settings import Settings

_MOST_POINTS = 22


def for_history(tournament: Tournament, settings: Settings) -> Settings:
    """A tenth of the usual runs, or a third where those are few: enough for a chart."""
    usual = default_runs(tournament)
    runs = max(usual // 10, min(usual // 3, 5_000), 100)
    return replace(settings, simulations=min(settings.simulations or runs, runs))


def earlier_rounds(tournament: Tournament) -> list[int]:
    """The rounds to chart before the latest one, thinned out in a very long event."""
    rounds = range(tournament.current_round - 1, tournament.earliest_round - 1, -1)
    return sorted(rounds[:: len(rounds) // _MOST_POINTS + 1])
