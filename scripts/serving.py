"""A running app on loopback and a browser to look at it, for the tests, the benchmarks and the screenshot."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from .prepare import BROWSERS, ROOT

STREAMLIT = (sys.executable, "-m", "streamlit", "run", "server.py")
APP_ALONE = (*STREAMLIT[:-1], "app.py")  # As Community Cloud runs it.
# Unless a stand-in is given, a request goes to a port of this machine on which nothing listens.
_NO_SERVICES = {"KIBITZ_LICHESS_URL": "http://127.0.0.1:1", "KIBITZ_CHESSCOM_URL": "http://127.0.0.1:1"}
# Tests and benchmarks take their figures from this example, which has seven rounds left to simulate.
EXAMPLE = "candidates-2026"


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    log: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


@contextmanager
def listening(
    command: Sequence[object],
    port: int,
    folder: Path = ROOT,
    settings: Mapping[str, str] | None = None,
    stop: int = signal.SIGTERM,
) -> Iterator[Server]:
    """Runs a command until the block ends, entering once it accepts connections."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("KIBITZ_")} | dict(
        settings or {}
    )
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            list(map(str, command)), cwd=folder, env=environment, stdout=log, stderr=log, stdin=subprocess.DEVNULL
        )
        try:
            deadline = time.monotonic() + 60
            while not _accepts(port):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command[0]} did not start:\n{Path(log.name).read_text()}")
                time.sleep(0.05)
            yield Server(port, process.pid, Path(log.name))
        finally:
            process.send_signal(stop)
            try:
                process.wait(10)
            except subprocess.TimeoutExpired:
                process.kill()


def _accepts(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def app(
    settings: Mapping[str, str] | None = None,
    command: Sequence[object] = STREAMLIT,
    folder: Path = ROOT,
    port: int | None = None,
) -> Iterator[Server]:
    """With the `port` of an earlier one, it is that server restarted."""
    port = port or free_port()
    options = (
        "--server.port",
        port,
        "--server.address",
        "127.0.0.1",
        "--server.headless",
        "true",
        "--browser.gatherUsageStats",
        "false",
    )
    # Never the events that whoever runs this has published.
    with tempfile.TemporaryDirectory() as scratch:
        usual = {"KIBITZ_DATABASE_URL": f"sqlite:///{scratch}/events.db", "KIBITZ_EXAMPLE": EXAMPLE, **_NO_SERVICES}
        settings = {**usual, **(settings or {})}
        with listening([*command, *options], port, folder, settings) as server:
            yield server


@contextmanager
def chromium() -> Iterator[Browser]:
    """The system's Chromium, or else Playwright's own. It can resolve no name, so it stays on loopback."""
    path = next(filter(None, map(shutil.which, BROWSERS)), None)
    flags = [
        "--disable-background-networking",
        "--disable-quic",
        "--disable-gpu",  # Without a graphics card, imitating one costs more than plain drawing.
        "--disable-software-rasterizer",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=flags)
