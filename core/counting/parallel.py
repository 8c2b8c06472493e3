"""Runs on every core. Not for pages: a process pool would run the page again in each worker."""

import os
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from ..workers import in_order
from .estimates import Summary, guide_for, run_sizes, summarised_run
from .runs import Question


def count(question: Question, method: str, games: int, seed: int) -> list[Summary]:
    """The same on any number of cores."""
    jobs = enumerate(run_sizes(games))
    work, cores = partial(summarised_run, question, guide_for(question, method, seed), seed), os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as executor:
        return list(in_order(executor, work, jobs, 2 * cores))
