import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from core import examples
from core.errors import InputError
from core.review import analysis, engines, explain
from core.review.verdicts import Review
from scripts.corpus import ROOT
from tests.helpers import SCHOLARS_MATE, read_text

NODES = 1500


def evaluations(engine, disturb=lambda: None):
    analysis.search.cache_clear()
    progress = analysis.analyse(examples.game(), engine, NODES)
    next(progress)
    disturb()
    return list(progress)[-1].game.evaluations


def test_it_finds_the_blunder_and_caches(engine):
    game = read_text(SCHOLARS_MATE)[0][0]
    *_, done = analysis.analyse(game, engine, NODES)
    assert "3... Nf6??, which allows mate in 1" in explain.headline(Review(done.game))
    searches = analysis.search.cache_info().misses
    list(analysis.analyse(game, engine, NODES))
    assert analysis.search.cache_info().misses == searches


@pytest.mark.parametrize("blow", [signal.SIGKILL, signal.SIGSTOP], ids=["crash", "hang"])
def test_the_same_review_after_the_engine_fails_mid_game(engine, blow, monkeypatch):
    monkeypatch.setattr("core.limits.ENGINE_PATIENCE_SECONDS", 1.5)
    program = Path(engine[0]).resolve()  # The system reports a process's program with links followed.
    struck = []

    def strike():
        struck.extend(child for child in psutil.Process().children() if Path(child.exe()) == program)
        for child in struck:
            child.send_signal(blow)

    assert evaluations(engine) == evaluations(engine, strike)
    assert struck


def test_a_first_pass_finds_the_blunder_and_is_kept_by_game(engine):
    game = read_text(SCHOLARS_MATE)[0][0]
    *_, done = analysis.first_pass(game, engine)
    assert "3... Nf6??, which allows mate in 1" in explain.headline(Review(done.game))
    (again,) = analysis.first_pass(game, engine)
    assert again.game.evaluations == done.game.evaluations


def test_a_program_that_is_no_engine():
    with pytest.raises(InputError, match="keeps failing"):
        list(analysis.analyse(read_text(SCHOLARS_MATE)[0][0], (sys.executable, "-c", "pass")))


@pytest.mark.parametrize("ending", ["pass", "os.kill(os.getpid(), 9)"])
def test_engines_end_with_the_program(engine, ending):
    script = (
        f"import os; from core.review.engines import *; print(start({engine}).transport.get_pid(), flush=True); "
        f"{ending}"
    )
    pid = int(subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, timeout=30).stdout)
    try:
        process = psutil.Process(pid)
        ended = psutil.wait_procs([process], 1)[0] or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        ended = True
    assert ended


def test_a_missing_engine(monkeypatch):
    monkeypatch.setenv("KIBITZ_ENGINE", "no-such-engine")
    assert engines.find() is None
