"""Taps on the odds page: a what-if in a very large Swiss, Share in large events, and a newcomer's replay."""

import tempfile
import time
from collections.abc import Iterator
from statistics import mean
from unittest.mock import patch

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest
from websockets.sync.client import ClientConnection

from core import examples
from core.odds.scenario import Scenario
from core.publishing.store import Store
from core.readers import read_tournament
from core.sources import Source
from core.tournament import OVER_THE_BOARD
from scripts import serving
from scripts.corpus import ROOT, corpus_path
from scripts.swiss_samples import made_up_swiss
from scripts.visitor import run, visitor

from .measure import Figure, at_most, cpu_seconds, seconds

_PLAYERS = 2_000
_LARGE_EVENTS = {
    "2025 Grand Swiss": "data/events/grand_swiss_2025_lichess.pgn",
    "2024 Olympiad": "data/teams/olympiad_2024.pgn",
    "2025 World Cup": "data/events/world_cup_2025_chessforge.pgn",
}


def _taps(app: AppTest) -> list[float]:
    """The CPU seconds for each result of the top board."""
    costs = []
    for result in OVER_THE_BOARD:
        board = next(group for group in app.segmented_control if str(group.key).startswith("what if"))
        costs.append(seconds(board.set_value(result).run, 1, time.process_time))
        if app.exception or not any(button.label == "Reset" for button in app.button):
            raise RuntimeError("The page did not show the what-if.")
    return costs


def _warm_what_if() -> Figure:
    event = made_up_swiss(_PLAYERS, rounds=9, played=7).after_round(6)  # Round 7 is paired.
    with (
        patch.object(PagesManager, "is_pages_directory_enabled", False),
        patch.object(examples, "tournament", return_value=event),
    ):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=300).run()
        _taps(app)
        cost = mean(_taps(app))
    return at_most(f"CPU for a what-if that was tried before, with {_PLAYERS:,} players", cost, 0.15, " s")


def _tap(pid: int, tab: ClientConnection, request: BackMsg, answer: str) -> float:
    """The server's CPU seconds for the run that follows a tap, which must show the `answer`."""
    before = cpu_seconds(pid)
    messages = run(tab, request)
    cost = cpu_seconds(pid) - before
    if not any(answer in message.delta.new_element.html.body for message in messages):
        raise RuntimeError("The page did not answer the tap.")
    return cost


def _first_share(name: str, path: str) -> Figure:
    """On a new server, to which the event is published."""
    event = read_tournament([Source.from_path(corpus_path(path))]).tournament
    with tempfile.TemporaryDirectory() as folder:
        database = f"sqlite:///{folder}/events.db"
        Store(database).publish("event", Scenario(event), 0)
        with serving.app({"KIBITZ_DATABASE_URL": database}) as server, visitor(server.port) as tab:
            request = BackMsg()
            request.rerun_script.query_string = "event=event"
            boxes = [message.delta.add_block.expandable for message in run(tab, request)]
            share = next(box for box in boxes if box.label == "Share")
            request.rerun_script.widget_states.widgets.add(id=share.id, bool_value=True)
            cost = _tap(server.pid, tab, request, "To embed")
    return at_most(f"CPU for the first opening of Share on the {name}", cost, 0.5, " s")


def _first_replay() -> Figure:
    with serving.app() as server, visitor(server.port) as tab:
        request = BackMsg()
        request.rerun_script.query_string = ""
        buttons = [message.delta.new_element.button for message in run(tab, request)]
        watch = next(button for button in buttons if button.label.startswith("Watch the last round"))
        request.rerun_script.widget_states.widgets.add(id=watch.id, trigger_value=True)
        cost = _tap(server.pid, tab, request, "4 games in progress")
    return at_most("CPU until the first replay of the example's last round shows its boards", cost, 1, " s")


def figures() -> Iterator[Figure]:
    yield _warm_what_if()
    for name, path in _LARGE_EVENTS.items():
        yield _first_share(name, path)
    yield _first_replay()
