"""The engine's share of a recap: the games that mattered most, and the better moves."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from .. import limits, pgn
from ..odds.move_by_move import FOLLOWED_BOARDS
from ..odds.replay import Replay
from ..review.analysis import NODES, Search, analyse, search
from ..review.engines import Command
from ..tournament import Tournament
from .recap_facts import NOTICEABLE, CostlyMove, Moves

_QUICK_NODES = 25_000  # Enough to find the errors that move odds, each of which then gets a deeper look.
_SECOND_TRY_NODES = 10 * NODES  # A second or two.


def games_that_mattered(tournament: Tournament, replay: Replay, moves: Moves) -> list[int]:
    """The finished games without evaluations on which most hung, as many as the engine's budget holds."""
    stakes = {}
    for round in replay.rounds:
        for session in round.sessions:
            change = abs(session.after.chances - session.before.chances)
            for index, pair, stake in zip(session.games[:FOLLOWED_BOARDS], session.pairs, session.stakes, strict=False):
                stakes[index] = stake + change[pair].sum()  # What might have moved, and what did.

    chosen = []
    plies_left = limits.RECAP_ENGINE_PLIES
    for index in sorted(stakes, key=stakes.__getitem__, reverse=True):
        game = moves.get(index)
        if game is None or game.evaluated or tournament.games[index].pending:
            continue
        if stakes[index] >= NOTICEABLE and len(game.moves) <= plies_left:
            chosen.append(index)
            plies_left -= len(game.moves)
    return chosen[: limits.RECAP_ENGINE_GAMES]


def evaluating(moves: Moves, games: Sequence[int], engine: Command) -> Iterator[tuple[float, Moves]]:
    """The share that is done, with all the games as far as they are evaluated."""
    evaluated = dict(moves)
    for done, index in enumerate(games):
        for progress in analyse(moves[index], engine, _QUICK_NODES):
            yield (done + progress.share) / len(games), evaluated
        evaluated = {**evaluated, index: progress.game}
    yield 1.0, evaluated


def finding_better_moves(moves: Moves, costly: Sequence[CostlyMove], engine: Command) -> Iterator[tuple[float, Moves]]:
    """The same, with the engine's line before each of these moves that has none."""
    lacking = [move for move in costly if not move.record.lines[move.position]]
    for done, move in enumerate(lacking):
        yield done / len(lacking), moves
        moves = {**moves, move.index: _with_line(moves[move.index], move.position, engine)}
    yield 1.0, moves


def _with_line(game: pgn.Game, position: int, engine: Command) -> pgn.Game:
    task = Search(engine, game.fen, game.chess960, game.moves[:position], positions=1, nodes=NODES)
    (found,) = search(task)
    if game.moves[position] in found.line[:1]:  # The file's engine saw more.
        (found,) = search(task._replace(nodes=_SECOND_TRY_NODES))
    lines = list(game.lines)
    lines[position] = found.line
    return replace(game, lines=tuple(lines))
