"""Regenerates the long run that the counting page opens on."""

import json
from collections import Counter
from dataclasses import asdict

import numpy as np

from core.counting.estimates import METHODS, RUN_GAMES, Sums
from core.counting.known import REACHING
from core.counting.parallel import count
from core.counting.runs import Question, run
from core.counting.showcase import STORED, LongRun

SEED, RUNS, CHECK_GAMES = 0, 200, 1_000_000


def main() -> None:
    runs = {method: count(Question(), method, RUNS * RUN_GAMES, SEED) for method in METHODS}
    ended = {
        method: [Sums(r.ended.games, round(r.ended.total, 4), round(r.ended.squares, 4)) for r in own]
        for method, own in runs.items()
    }
    products = sum((Counter(each.products) for each in runs["knuth"]), Counter[int]())
    check = np.mean(
        [
            np.exp(run(Question(plies=len(REACHING) - 1), 10_000, (SEED, part)).reaching)
            for part in range(CHECK_GAMES // 10_000)
        ],
        axis=0,
    )
    long_run = LongRun(SEED, ended, dict(sorted(products.items())), CHECK_GAMES, check.tolist())
    STORED.write_text(json.dumps(asdict(long_run)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
