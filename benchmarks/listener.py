"""The listener's page of a published Candidates, from one process on loopback."""

import asyncio
import statistics
import tempfile
import time
from collections.abc import Iterator
from typing import NamedTuple

import httpx
import psutil
from playwright.sync_api import Browser

from core import examples
from core.odds.batch import next_games
from core.odds.scenario import Scenario
from core.publishing.store import Store
from core.tournament import Result
from scripts import serving

from .measure import Figure, at_most

_SLOW_PHONE = {"offline": False, "latency": 150, "downloadThroughput": 1.6e6 / 8, "uploadThroughput": 750e3 / 8}
_LISTENERS = 2_000
_EVERY_SECONDS = 15
_VIEWS = 1_000


class Refresh(NamedTuple):
    wait: float
    is_news: bool


def slow_visit(browser: Browser, url: str) -> tuple[float, int]:
    """The seconds until the table is visible, and the bytes received until the network is quiet."""
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page = context.new_page()
        received: list[int] = []
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", lambda event: received.append(event["encodedDataLength"]))
        network.send("Network.enable")
        network.send("Network.emulateNetworkConditions", _SLOW_PHONE)
        start = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("() => document.querySelector('table.kibitz')?.offsetHeight", timeout=60_000)
        seconds = time.perf_counter() - start
        page.wait_for_load_state("networkidle")
        return seconds, sum(received)


async def refresh(port: int, tag: str, due: float) -> Refresh:
    """On a new connection, as a browser's has closed by then. Timed from when it was due, so that a backlog counts."""
    await asyncio.sleep(due - time.perf_counter())
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    headers = f"Host: 127.0.0.1:{port}\r\nAccept-Encoding: gzip\r\nIf-None-Match: {tag}\r\nConnection: close"
    writer.write(f"GET /e/candidates HTTP/1.1\r\n{headers}\r\n\r\n".encode())
    _, status, _ = (await reader.read()).split(maxsplit=2)
    writer.close()
    if status not in (b"200", b"304"):
        raise RuntimeError(f"A listener got status {status.decode()}.")
    return Refresh(time.perf_counter() - due, status == b"200")


async def crowd(port: int, tag: str) -> list[Refresh]:
    """One refresh by each listener, evenly spread."""
    start = time.perf_counter() + 0.5
    gap = _EVERY_SECONDS / _LISTENERS
    return await asyncio.gather(*(refresh(port, tag, start + gap * listener) for listener in range(_LISTENERS)))


def figures() -> Iterator[Figure]:
    event = examples.tournament("candidates-2026")
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/events.db"
        Store(url).publish("candidates", Scenario(event), 0)
        with serving.app({"KIBITZ_DATABASE_URL": url}) as server, httpx.Client(trust_env=False, timeout=60) as client:
            page = f"{server.url}/e/candidates"
            while client.get(page).status_code == httpx.codes.SERVICE_UNAVAILABLE:
                time.sleep(1)
            with serving.chromium() as browser:
                seconds, size = slow_visit(browser, page)
                yield at_most("Size of the listener's page, with all that it loads", size / 1000, 100, " kB")
                yield at_most("Wait for the listener's table at 1.6 Mbit/s and 150 ms", seconds, 1.5, " s")
                seconds, _ = slow_visit(browser, f"{server.url}/?event=candidates")
                yield at_most("Wait for the full app's table at 1.6 Mbit/s and 150 ms", seconds, 4, " s")

            process = psutil.Process(server.pid)
            before = sum(process.cpu_times()[:2])
            for _ in range(_VIEWS):
                tag = client.get(page).raise_for_status().headers["etag"]
            spent = sum(process.cpu_times()[:2]) - before
            yield at_most("CPU for a cached listener's page", 1000 * spent / _VIEWS, 10, " ms")

            Store(url).publish("candidates", Scenario(event.with_results({next_games(event)[0]: Result.DRAW})), 1)
            refreshes = asyncio.run(crowd(server.port, tag))
            if refreshes[0].is_news or not refreshes[-1].is_news:
                raise RuntimeError("The page did not change while the crowd was refreshing it.")
            p95 = statistics.quantiles([each.wait for each in refreshes], n=20)[-1]
            yield at_most(
                f"Wait (95th percentile) while {_LISTENERS:,} listeners refresh through a result", p95, 1, " s"
            )
