"""Odds for team events."""

import numpy as np
import pytest

from core.odds import Settings, forecast
from tests.teams import league


@pytest.mark.parametrize("model", ["fitted", "draw-odds"])
@pytest.mark.parametrize(("size", "played"), [(2, 0), (4, 0), (5, 2), (4, 3)])
def test_a_leagues_chances_sum_to_one(size, played, model):
    odds = forecast(league(size, played=played), Settings(model, 500))
    assert np.allclose(odds.places.sum(axis=0), 1)
    assert np.allclose(odds.places.sum(axis=1), 1)
