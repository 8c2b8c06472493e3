"""The recap of the 2024 Candidates, from the evaluations in its file."""

import resource
import subprocess
import sys
from collections.abc import Iterator

from scripts.corpus import ROOT, corpus_path

from .measure import Figure, at_most

_TRIES = 3


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _cpu_seconds(*command: str) -> float:
    """Of one Kibitz command, with Python's start and any engine."""
    before = _children_seconds()
    subprocess.run([sys.executable, "-m", "core", *command], cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    return _children_seconds() - before


def figures() -> Iterator[Figure]:
    games = str(corpus_path("data/events/candidates_2024_lichess.pgn"))
    least = min(_cpu_seconds("recap", games, "--no-engine") for _ in range(_TRIES))
    yield at_most("CPU for the whole recap of the 2024 Candidates, from its evaluations", least, 5, " s")
