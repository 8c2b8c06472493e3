"""The race as it looked after each round."""

from dataclasses import replace

import numpy as np

from ..arrays import Floats
from ..tournament import Tournament
from .forecast import default_runs, forecast
from .settings import Settings


def earlier_chances(tournament: Tournament, settings: Settings, round: int) -> Floats:
    """Everyone's chance to win after an earlier round, from a tenth of the runs: enough for a chart."""
    runs = min(settings.simulations or np.inf, max(default_runs(tournament) // 10, 100))
    return forecast(tournament.after_round(round), replace(settings, simulations=int(runs))).win
