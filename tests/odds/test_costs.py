"""What a forecast is said to cost, and what it keeps for the next."""

import tracemalloc

from core.odds import Settings, forecast
from core.odds.forecast import bytes_of_forecast
from scripts.swiss_samples import made_up_swiss


def test_the_estimate_of_memory_covers_a_large_swiss_without_doubling_it():
    event = made_up_swiss(1500, 2, 0)
    tracemalloc.start()
    try:
        forecast(event, Settings(simulations=100))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < bytes_of_forecast(event) < 2 * peak
