"""What the benchmarks share: timing, peak memory, and a figure beside its target."""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

import psutil

from scripts.corpus import ROOT

_WATCH_SECONDS = 0.05


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    target: float
    unit: str = "×"
    at_least: bool = True

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    @property
    def measured(self) -> str:
        rounded = float(f"{self.value:.3g}")
        return f"{rounded:,g}{self.unit}"

    @property
    def wanted(self) -> str:
        return f"{'≥' if self.at_least else '≤'} {self.target:,g}{self.unit}"

    def __str__(self) -> str:
        return f"{'ok  ' if self.met else 'MISS'} {self.measured:>12}  {self.wanted:<10} {self.name}"


def at_most(name: str, value: float, target: float, unit: str) -> Figure:
    return Figure(name, value, target, unit, at_least=False)


def seconds(work: Callable[[], object], repeats: int = 3, clock: Callable[[], float] = time.perf_counter) -> float:
    """The best of a few tries, as the others measure the machine's other work."""

    def once() -> float:
        start = clock()
        work()
        return clock() - start

    return min(once() for _ in range(repeats))


def _with_children(pid: int) -> list[psutil.Process]:
    process = psutil.Process(pid)
    return [process, *process.children(recursive=True)]


def cpu_seconds(pid: int) -> float:
    """The CPU time of a server and its engines so far."""
    return float(sum(sum(process.cpu_times()[:4]) for process in _with_children(pid)))


def megabytes(pid: int) -> float:
    """The resident memory of a server and its engines."""
    resident = 0
    for process in _with_children(pid):
        with suppress(psutil.NoSuchProcess):
            resident += process.memory_info().rss
    return resident / 1e6


@contextmanager
def watched_memory(pid: int) -> Iterator[list[float]]:
    """Samples of `megabytes`, which are taken until the block ends."""
    samples = [megabytes(pid)]
    is_over = threading.Event()

    def watch() -> None:
        while not is_over.wait(_WATCH_SECONDS):
            samples.append(megabytes(pid))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        is_over.set()
        watcher.join()


def peak_megabytes(*command: str) -> float:
    """The peak resident memory of the largest process of one Kibitz command."""
    # A child starts from its parent's peak, so a small process stands between.
    probe = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    peak = subprocess.check_output(
        [sys.executable, "-c", probe, sys.executable, "-m", "core", *command], cwd=ROOT, env=os.environ
    )
    return int(peak) / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
