"""A visitor without a browser: Streamlit's own messages over a websocket."""

from collections.abc import Iterator
from contextlib import contextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection, connect
from websockets.typing import Subprotocol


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
    ) as socket:
        yield socket


def view(socket: ClientConnection, query: str = "", page: str = "") -> str:
    """Runs a page, and returns its HTML and alerts. Raises on a traceback."""
    request = BackMsg()
    request.rerun_script.query_string, request.rerun_script.page_name = query, page
    socket.send(request.SerializeToString())
    shown = []
    while True:
        message = ForwardMsg.FromString(socket.recv(120, decode=False))
        element = message.delta.new_element
        if element.HasField("exception"):
            raise RuntimeError(element.exception.message)
        shown += [element.html.body, element.alert.body]
        if message.HasField("script_finished") and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            return "".join(shown)
