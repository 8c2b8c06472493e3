"""A tap on the odds page of a very large Swiss, whose forecasts are cached."""

import time
from collections.abc import Iterator
from statistics import mean
from unittest.mock import patch

from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from core import examples
from core.tournament import OVER_THE_BOARD
from scripts.corpus import ROOT
from scripts.swiss_samples import made_up_swiss

from .measure import Figure, at_most, seconds

_PLAYERS = 2_000


def _taps(app: AppTest) -> list[float]:
    """The CPU seconds for each result of the top board."""
    costs = []
    for result in OVER_THE_BOARD:
        board = next(group for group in app.segmented_control if str(group.key).startswith("what if"))
        costs.append(seconds(board.set_value(result).run, 1, time.process_time))
        if app.exception or not any(button.label == "Reset" for button in app.button):
            raise RuntimeError("The page did not show the what-if.")
    return costs


def figures() -> Iterator[Figure]:
    event = made_up_swiss(_PLAYERS, rounds=9, played=7).after_round(6)  # Round 7 is paired.
    with (
        patch.object(PagesManager, "is_pages_directory_enabled", False),
        patch.object(examples, "tournament", return_value=event),
    ):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=300).run()
        _taps(app)
        cost = mean(_taps(app))
    yield at_most(f"CPU for a what-if that was tried before, with {_PLAYERS:,} players", cost, 0.15, " s")
