"""A published Grand Swiss in play, while visitors load the server: how late its moves are, and the peak memory."""

import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial

import httpx
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.sync.client import ClientConnection

from core import limits
from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from core.publishing.content import Broadcast
from core.publishing.store import Store
from core.readers import read_tournament
from core.sources import Source
from scripts import serving
from scripts.corpus import corpus_path
from scripts.stand_in import TOKEN, TOUR, Lichess, Tour
from scripts.visitor import run, visitor

from .audience import p95
from .crowd import large_tabs
from .measure import Figure, at_most, megabytes, watched_memory
from .reading import crosstable, made_up_rounds

Visit = Callable[[ClientConnection], str]  # It runs a page to its end, and returns what was shown.

_FILE = "data/events/grand_swiss_2025_lichess.pgn"
_ROUND = 9
_FIRST_PLY = 50  # From here a game ends with about every other move.
_LAST_PLY = 110  # After this few boards are left, so the round starts over.
_SECONDS_A_PLY = 3  # On every board at once, which is faster than a time scramble.
_FEWEST_MOVES = 20
_POLL_SECONDS = 0.2
_PATIENCE_SECONDS = 600
_SNAPSHOTS = 20
_REFUSAL = "too little memory"


class _OnAir:
    """A server that follows the stand-in's tour under a name, and a listener to it."""

    def __init__(self, tour: Tour, server: serving.Server, client: httpx.Client) -> None:
        self.server = server
        self._tour = tour
        self._client = client
        self._round = _ROUND
        self._ply = _FIRST_PLY

    def go_to(self, round: int, ply: int) -> float:
        """Puts every board at this ply, and returns the seconds until the listener's page has it."""
        self._round = round
        self._ply = ply
        self._tour.round(round).rewind(ply)
        start = time.monotonic()
        move = f", after {(ply + 1) // 2}{'.' if ply % 2 else '...'} "
        while True:
            page = self._client.get(f"{self.server.url}/e/swiss").text
            waited = time.monotonic() - start
            if move in page and f"ound {round}" in page:
                return waited
            if waited > _PATIENCE_SECONDS:
                raise RuntimeError("A move never reached the listener's page.")
            time.sleep(_POLL_SECONDS)

    def finish(self, round: int) -> None:
        self._tour.round(round).finish()

    def move(self) -> float:
        waited = self.go_to(self._round, self._ply + 1 if self._ply < _LAST_PLY else _FIRST_PLY)
        time.sleep(max(_SECONDS_A_PLY - waited, 0))
        return waited


@contextmanager
def _on_air() -> Iterator[_OnAir]:
    with Lichess() as lichess, tempfile.TemporaryDirectory() as folder:
        tour = lichess.add(corpus_path(_FILE).read_text(encoding="utf-8"), rounds=11)
        tour.rewind(_ROUND, _FIRST_PLY, paired_ahead=False)
        database = f"sqlite:///{folder}/events.db"
        Store(database).publish("swiss", Broadcast(TOUR), 0)
        settings = {"KIBITZ_DATABASE_URL": database, "KIBITZ_LICHESS_URL": lichess.url, "KIBITZ_LICHESS_TOKEN": TOKEN}
        with serving.app(settings) as server, httpx.Client(trust_env=False, timeout=60) as client:
            on_air = _OnAir(tour, server, client)
            on_air.go_to(_ROUND, _FIRST_PLY)
            on_air.move()
            yield on_air


def _shown(messages: list[ForwardMsg]) -> str:
    elements = [message.delta.new_element for message in messages]
    if any(element.HasField("exception") for element in elements):
        raise RuntimeError("A page ended in a traceback.")
    return "".join(element.html.body + element.alert.body for element in elements)


def _open(query: str, tab: ClientConnection) -> str:
    request = BackMsg()
    request.rerun_script.query_string = query
    return _shown(run(tab, request))


def _load(text: str, tab: ClientConnection) -> str:
    """Pastes the text into the loader, which reads it as it does a file."""
    request = BackMsg()
    request.rerun_script.query_string = ""
    elements = [message.delta.new_element for message in run(tab, request)]
    box = next(element.text_area for element in elements if element.text_area.label.startswith("Or paste"))
    button = next(element.button for element in elements if element.button.label == "Load the text")
    request.rerun_script.widget_states.widgets.add(id=box.id, string_value=text)
    request.rerun_script.widget_states.widgets.add(id=button.id, trigger_value=True)
    shown = _shown(run(tab, request))
    if "too large for a link" not in shown and _REFUSAL not in shown:
        raise RuntimeError("The crosstable was not read.")
    return shown


def _uploads() -> list[Visit]:
    rounds = made_up_rounds(limits.PLAYERS)
    text = crosstable(rounds, limits.PLAYERS).replace(";", " ; ")
    return [partial(_load, f"Open {number}\n{text}") for number in (1, 2)]


def _snapshots() -> list[Visit]:
    event = read_tournament([Source.from_path(corpus_path(_FILE))]).tournament
    scenarios = (Scenario(event, Settings(seed=seed), as_of=seed % 10) for seed in range(_SNAPSHOTS))
    return [partial(_open, f"t={links.pack(scenario)}") for scenario in scenarios]


def _large_tabs() -> list[Visit]:
    return [partial(_open, query) for query in large_tabs()]


def _under_load(load: str, visits: list[Visit]) -> Iterator[Figure]:
    """Memory is watched until every page has come to its end, with all the tabs still open."""
    with _on_air() as on_air, watched_memory(on_air.server.pid) as memory, ExitStack() as stack:
        crowd = stack.enter_context(ThreadPoolExecutor(len(visits)))
        pages = [crowd.submit(visit, stack.enter_context(visitor(on_air.server.port))) for visit in visits]
        waits: list[float] = []
        while not all(page.done() for page in pages) or len(waits) < _FEWEST_MOVES:
            waits.append(on_air.move())
        refused = sum(_REFUSAL in page.result() for page in pages)
    name = f"Wait (95th percentile) for {len(waits)} moves to reach the listener's page during {load}"
    yield at_most(name, p95(waits), 5, " s")
    name = f"Peak memory with the engine during {load}, of which {refused} were refused"
    yield at_most(name, max(memory), limits.MEMORY_MB, " MB")


def _growth() -> Figure:
    """Follows the last three rounds, each from its middle game to its last result."""
    sizes = []
    with _on_air() as on_air:
        for round in range(_ROUND, 12):
            for ply in range(_FIRST_PLY, _LAST_PLY, 5):
                on_air.go_to(round, ply)
            sizes.append(megabytes(on_air.server.pid))
            on_air.finish(round)
    return at_most(
        "Growth of the server for each round of a published Grand Swiss", (sizes[2] - sizes[0]) / 2, 10, " MB"
    )


_LOADS = {
    "two uploads of a crosstable of 3,000 players and 100 rounds": _uploads,
    "twenty snapshot links of a Grand Swiss": _snapshots,
    "twelve tabs on a 2,200-player Swiss": _large_tabs,
}


def figures() -> Iterator[Figure]:
    for load, visits in _LOADS.items():
        yield from _under_load(load, visits())
    yield _growth()
