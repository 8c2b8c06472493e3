import subprocess
import sys
import threading

import pytest

from core.errors import InputError
from pages.backend import jobs
from pages.render.pictures import table
from pages.ui.editors import editor
from pages.ui.loader import loading
from scripts.corpus import ROOT
from tests.helpers import pgn, round_robin


def test_a_jobs_error_reaches_whoever_waits():
    def refuse():
        raise InputError("No.")

    with pytest.raises(InputError, match="No"):
        jobs.in_turn(refuse)


def test_a_long_job_reports_after_each_turn(monkeypatch):
    monkeypatch.setattr(jobs, "_TURN_SECONDS", -1)
    assert list(jobs.in_turns(iter([0, 1, 2]))) == [0, 1, 2]


def test_reading_and_drawing_run_on_workers(visit, monkeypatch):
    threads = {}

    def watch(module, name):
        real = getattr(module, name)

        def watched(*arguments, **named):
            threads[name] = threading.current_thread().name
            return real(*arguments, **named)

        monkeypatch.setattr(module, name, watched)

    watch(loading, "read_event")
    watch(editor, "with_ratings_from")
    watch(table, "png")
    page = visit("odds").upload(pgn(round_robin(played=1), WhiteElo="", BlackElo="")).unfold("add ratings")
    page.widget("text_area", "Paste names").set_value("Ash 2700\nBirch 2000\nCedar 2000\nDogwood 2000")
    page.click("Use these ratings")
    page.open(share=True, notes=True, pictures=True).run()
    assert len(threads) == 3
    assert all(name.startswith(jobs._WORKER_NAME) for name in threads.values())


def test_numpy_starts_no_threads_of_its_own_in_the_app(monkeypatch):
    monkeypatch.delenv("OPENBLAS_NUM_THREADS", raising=False)
    program = "import pages, numpy, psutil; print(psutil.Process().num_threads())"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True).strip() == "1"
