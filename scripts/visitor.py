"""A visitor without a browser: Streamlit's own messages over a websocket."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol

_PATIENCE_SECONDS = 600


class _Timer(NamedTuple):
    interval: float
    due: float


@contextmanager
def visitor(port: int, cookie: str = "") -> Iterator[ClientConnection]:
    address, headers = f"ws://127.0.0.1:{port}/_stcore/stream", {"Cookie": cookie}
    with connect(
        address,
        subprotocols=[Subprotocol("streamlit")],
        additional_headers=headers,
        max_size=None,
        proxy=None,
        open_timeout=60,
        ping_interval=None,  # A browser sends none.
        max_queue=None,
    ) as socket:
        yield socket


def start(socket: ClientConnection, query: str = "", page: str = "") -> None:
    request = BackMsg()
    request.rerun_script.query_string = query
    request.rerun_script.page_name = page
    socket.send(request.SerializeToString())


def run(socket: ClientConnection, request: BackMsg) -> list[ForwardMsg]:
    """The messages of one run of a page, however long it has to queue."""
    socket.send(request.SerializeToString())
    messages: list[ForwardMsg] = []
    while True:
        message = ForwardMsg.FromString(socket.recv(_PATIENCE_SECONDS, decode=False))
        messages.append(message)
        if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            return messages


def _receive(socket: ClientConnection) -> ForwardMsg:
    message: ForwardMsg = ForwardMsg.FromString(socket.recv(120, decode=False))
    element = message.delta.new_element
    if element.HasField("exception"):
        raise RuntimeError(element.exception.message)
    return message


def view(socket: ClientConnection, query: str = "", page: str = "") -> str:
    """Runs a page, and returns its HTML and alerts. Raises on a traceback."""
    start(socket, query, page)
    shown = []
    while True:
        message = _receive(socket)
        element = message.delta.new_element
        shown += [element.html.body, element.alert.body]
        if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            return "".join(shown)


def watch(socket: ClientConnection, query: str, until: float) -> list[str]:
    """Leaves a page open, rerunning its fragments on their timers as a browser does. Returns the HTML of each run."""
    timers: dict[str, _Timer] = {}
    request = BackMsg()
    request.rerun_script.query_string = query
    runs = []
    while True:
        socket.send(request.SerializeToString())
        runs.append(_follow_run(socket, request, timers))
        fragment = min(timers, key=lambda name: timers[name].due)
        timer = timers[fragment]
        if timer.due > until:
            return runs
        time.sleep(max(0.0, timer.due - time.monotonic()))
        timers[fragment] = _Timer(timer.interval, timer.due + timer.interval)
        request.rerun_script.fragment_id = fragment
        request.rerun_script.is_auto_rerun = True


def _follow_run(socket: ClientConnection, request: BackMsg, timers: dict[str, _Timer]) -> str:
    shown = []
    while True:
        message = _receive(socket)
        element = message.delta.new_element
        shown.append(element.html.body)
        if message.HasField("navigation"):  # Only a whole run has it, and that sets the timers anew.
            timers.clear()
            request.rerun_script.page_script_hash = message.navigation.page_script_hash
        if message.HasField("auto_rerun"):
            interval = message.auto_rerun.interval
            timers.setdefault(message.auto_rerun.fragment_id, _Timer(interval, time.monotonic() + interval))
        if message.HasField("script_finished") and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            return "".join(shown)
