"""The engine's review beside Lichess's, and the reading of many games."""

import json
import time
from collections import deque
from collections.abc import Iterator

from core.cores import CORES
from core.pgn import read_games
from core.review import engines, summary
from core.review.analysis import analyse
from core.review.judgement import Judgement
from core.review.verdicts import Review
from core.sources import Source
from scripts.corpus import corpus_path

from .measure import Figure, at_most, seconds


def summarise(source: Source) -> None:
    reviews = [Review(game) for game in read_games([source])[0]]
    summary.by_player(reviews)


def figures() -> Iterator[Figure]:
    upload = Source.from_path(corpus_path("data/lichess/db_2026-06.pgn"))
    yield at_most("500 annotated games, read and summarised", seconds(lambda: summarise(upload), 1), 5, " s")

    export, engine = corpus_path("data/lichess/export_user_2025.ndjson"), engines.find()
    if not engine:
        raise SystemExit(engines.HOW_TO_GET_ONE)
    judged = [json.loads(line).get("analysis") for line in export.read_text(encoding="utf-8").splitlines()]
    pairs = [pair for pair in zip(read_games([Source.from_path(export)])[0], judged, strict=True) if pair[1]]
    blunders = found = plies = 0
    start, searching = time.perf_counter(), 0.0
    for game, theirs in pairs:
        done = deque(analyse(game, engine), maxlen=1)[0]
        ours = {error.ply for error in Review(done.game).errors if error.judgement is not Judgement.INACCURACY}
        marked = {ply for ply, move in enumerate(theirs) if move.get("judgment", {}).get("name") == "Blunder"}
        blunders, found, plies, searching = (
            blunders + len(marked),
            found + len(marked & ours),
            plies + len(game.moves),
            searching + done.seconds,
        )
    wall = time.perf_counter() - start
    yield Figure(
        f"Lichess's {blunders} blunders in {len(pairs)} games that we call a mistake or worse",
        100 * found / blunders,
        95,
        "%",
    )
    yield at_most("Engine review of 40 moves", 80 * wall / plies, 15, " s")
    yield Figure("Share of every core's wall time that is engine search", 100 * searching / wall / CORES, 90, "%")
