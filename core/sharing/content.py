"""What a link or a published version holds: inputs and a seed, never results."""

from dataclasses import dataclass, field, replace

from ..odds import Settings
from ..odds.forecast import most_runs
from ..odds.scenario import Scenario
from ..tournament import Rules


@dataclass(frozen=True)
class Broadcast:
    """A Lichess broadcast to follow, and what the host knows better than it."""

    reference: str
    settings: Settings = field(default_factory=Settings)
    rules: Rules | None = None
    rounds: int | None = None


Content = Scenario | Broadcast


def within_limits(scenario: Scenario) -> Scenario:
    """A link cannot start more work than its visitor could."""
    if scenario.settings.simulations is None:
        return scenario
    runs = min(scenario.settings.simulations, most_runs(scenario.tournament))
    return replace(scenario, settings=replace(scenario.settings, simulations=runs))
