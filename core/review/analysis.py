"""Evaluates a game with an engine.

The game is cut into fixed stretches, each searched backwards from an empty hash table with a limit on nodes. So the
result is the same on any number of cores, and in any order.
"""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import chess
from chess.engine import INFO_BASIC, INFO_PV, INFO_SCORE, EngineError, Limit, SimpleEngine

from ..pgn import Game
from ..pgn.game import Line, centipawns, mate_in
from ..workers import CORES
from . import engines
from .verdicts import Review

NODES = 100_000
DEEPER = 4
_STRETCH = 8
_SUSPECT_DROP = 4  # In win percentage: a little under an inaccuracy.
_LINE = 12
_PATIENCE_SECONDS, _SLOWEST_NODES_A_SECOND = 10.0, 20_000
_searchers = ThreadPoolExecutor(CORES, thread_name_prefix="engine")


class Search(NamedTuple):
    command: engines.Command
    fen: str
    chess960: bool
    moves: Line  # Up to the last position to search.
    positions: int
    nodes: int


class Found(NamedTuple):
    evaluation: int | None
    line: Line = ()
    seconds: float = 0.0  # By the engine's own clock.


class Progress(NamedTuple):
    game: Game
    share: float
    seconds: float


def analyse(game: Game, command: engines.Command, nodes: int = NODES) -> Iterator[Progress]:
    """The game with more evaluations each time; the last has them all, and a deeper look at the suspected errors."""
    count = len(game.moves) + 1
    found, seconds = [Found(None)] * count, 0.0

    def current() -> Game:
        return replace(
            game, evaluations=tuple(each.evaluation for each in found), lines=tuple(each.line for each in found)
        )

    def run(spans: list[range], nodes: int, start: float, share: float) -> Iterator[Progress]:
        nonlocal seconds
        searches = (
            Search(command, game.fen, game.chess960, game.moves[: span[-1]], len(span), nodes) for span in spans
        )
        futures = {_searchers.submit(search, each): span for each, span in zip(searches, spans, strict=True)}
        try:
            for done, future in enumerate(as_completed(futures), 1):
                found[futures[future].start : futures[future].stop] = future.result()
                seconds += sum(each.seconds for each in future.result())
                yield Progress(current(), start + share * done / len(spans), seconds)
        finally:
            for future in futures:
                future.cancel()

    yield from run([range(start, min(start + _STRETCH, count)) for start in range(0, count, _STRETCH)], nodes, 0, 0.6)
    suspects = sorted(
        (v for v in Review(current()).verdicts if v.judgement or v.drop >= _SUSPECT_DROP), key=lambda v: -v.drop
    )
    positions = sorted({verdict.ply + step for verdict in suspects[: max(3, count // 10)] for step in (0, 1)})
    yield from run([range(position, position + 1) for position in positions], DEEPER * nodes, 0.6, 0.39)
    yield Progress(current(), 1.0, seconds)


@lru_cache(maxsize=5_000)
def search(task: Search) -> tuple[Found, ...]:
    def backwards(engine: SimpleEngine) -> tuple[Found, ...]:
        board, session, found = chess.Board(task.fen, chess960=task.chess960), object(), []
        for move in task.moves:
            board.push(move)
        for _ in range(task.positions):
            found.append(_evaluate(engine, board, task.nodes, session))
            if board.move_stack:
                board.pop()
        return tuple(reversed(found))

    return engines.with_engine(task.command, backwards)


def _evaluate(engine: SimpleEngine, board: chess.Board, nodes: int, session: object) -> Found:
    if not any(board.legal_moves):
        return Found(None if board.is_check() else 0)
    position = board if all(board.move_stack) else board.copy(stack=False)  # UCI has no null move.
    last, seconds = None, 0.0
    with (
        engines.deadline(engine, _PATIENCE_SECONDS + nodes / _SLOWEST_NODES_A_SECOND),
        engine.analysis(position, Limit(nodes=nodes), game=session, info=INFO_BASIC | INFO_SCORE | INFO_PV) as search,
    ):
        for info in search:
            seconds = info.get("time", seconds)
            # The node limit cuts the last iteration short, leaving only a bound.
            if "score" in info and (last is None or not (info.get("lowerbound") or info.get("upperbound"))):
                last = info
        search.wait()
    if last is None:
        raise EngineError("it gave no evaluation")
    score = last["score"].white()
    mate = score.mate()
    return Found(
        mate_in(mate) if mate else centipawns(score.score(mate_score=30_000)),
        tuple(last.get("pv", ())[:_LINE]),
        seconds,
    )
