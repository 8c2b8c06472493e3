"""The replay of the example's last round, worked out once for all visitors."""

import threading
from collections.abc import Iterator
from itertools import islice

import streamlit as st

from core import examples
from core.broadcasts.replay import replay, step_times
from core.readers.moves import read_moves
from core.story.view import EventView

from .forecasts import forecaster


class ExampleReplay:
    """Works out each step when it is first asked for, so that the boards show at once."""

    def __init__(self) -> None:
        self._tournament = tournament = examples.tournament(examples.WITH_MOVES)
        last_round = tuple(index for index, game in enumerate(tournament.games) if game.round == tournament.rounds)
        self._games = dict(read_moves(tournament, examples.moves(), last_round))
        self.last_step = len(step_times(self._games.values())) - 1
        self._lock = threading.Lock()
        self._views: list[EventView] = []
        self._later_views = self._resumed()

    def view(self, step: int) -> EventView:
        while len(self._views) <= step:
            with self._lock:
                if len(self._views) <= step:
                    self._add_a_step()
        return self._views[step]

    def next_moment(self, step: int) -> int:
        """The first later step that has a new moment, or else the last."""
        told = len(self.view(step).moments)
        later = range(step, self.last_step)
        return next((each for each in later if len(self.view(each).moments) > told), self.last_step)

    def _add_a_step(self) -> None:
        try:
            self._views.append(next(self._later_views))
        except BaseException:  # A visitor's tap ends the generator in the middle of a step.
            self._later_views = self._resumed()
            raise

    def _resumed(self) -> Iterator[EventView]:
        views = replay(self._tournament, self._games, examples.LAST_ROUND_START.timestamp(), forecaster)
        return islice(views, len(self._views), None)


@st.cache_resource(max_entries=1, show_spinner=False)
def shared() -> ExampleReplay:
    return ExampleReplay()
