"""A real Dask scheduler and two workers on loopback."""

import json
import os
import signal
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

from core import examples
from core.review import dumps
from scripts import serving
from scripts.corpus import ROOT
from tests.helpers import pgn_game
from tests.review.test_win_model import generated

DASK = (sys.executable, "-m", "dask")


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    port, folder = serving.free_port(), tmp_path_factory.mktemp("dask")
    address, quiet = (
        f"tcp://127.0.0.1:{port}",
        ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"),
    )
    settings = {"PYTHONPATH": str(ROOT), "KIBITZ_ENGINE": os.environ.get("KIBITZ_ENGINE", "")}
    with ExitStack() as stack:
        stack.enter_context(
            serving.listening([*DASK, "scheduler", "--port", port, *quiet], port, folder, settings, signal.SIGKILL)
        )
        workers = []
        for own in (serving.free_port(), serving.free_port()):
            command = [*DASK, "worker", address, "--no-nanny", "--nthreads", 1, "--worker-port", own, *quiet]
            workers.append(stack.enter_context(serving.listening(command, own, folder, settings, signal.SIGKILL)))
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=60)
        yield address, workers


@pytest.fixture(scope="module")
def games(tmp_path_factory):
    path, sans = tmp_path_factory.mktemp("games") / "games.pgn", examples.game().sans
    path.write_text("".join(pgn_game("A", "B", moves=" ".join(sans[:length])) for length in range(20, 30)))
    return path


def review(games, cache, *options):
    command = [sys.executable, "-m", "core", "review", games, "--nodes", "3000", "--json", *options]
    return subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, env=os.environ | {"XDG_CACHE_HOME": str(cache)})


def wait_for_a_game(process, cache):
    while not any(path.suffix != ".part" for path in cache.glob("kibitz/*/*")):
        assert process.poll() is None
        time.sleep(0.01)


@pytest.fixture(scope="module")
def local(engine, games, tmp_path_factory):
    return json.loads(review(games, tmp_path_factory.mktemp("cache")).communicate()[0])


def test_fit_equals_the_local_one(cluster, kibitz, tmp_path, monkeypatch):
    monkeypatch.setattr(dumps, "_PIECE_GAMES", 50)
    (file := tmp_path / "games.pgn").write_text(generated(0.003, 300).replace('[Event "E"]\n', ""))
    assert kibitz("fit", file, "--scheduler", cluster[0]) == kibitz("fit", file)


def test_a_lost_worker_loses_nothing(cluster, games, local, tmp_path):
    address, workers = cluster
    process = review(games, tmp_path, "--scheduler", address)
    wait_for_a_game(process, tmp_path)
    psutil.Process(workers[0].pid).kill()
    assert process.poll() is None
    assert json.loads(process.communicate(timeout=90)[0]) == local
    assert local["games"][0]["accuracy"]["white"]


def test_an_interrupted_review_resumes(games, local, tmp_path):
    with review(games, tmp_path) as process:
        wait_for_a_game(process, tmp_path)
        process.kill()
    resumed = json.loads(review(games, tmp_path).communicate()[0])
    assert resumed["games"] == local["games"]
    assert "Resumed" in resumed["notices"][0]
    assert not any(tmp_path.glob("kibitz/*"))


def test_no_scheduler(refusal, games, monkeypatch):
    monkeypatch.setattr("core.limits.CLUSTER_CONNECT_SECONDS", 0.2)
    assert "No Dask scheduler answers" in refusal("fit", games, "--scheduler", f"tcp://127.0.0.1:{serving.free_port()}")
