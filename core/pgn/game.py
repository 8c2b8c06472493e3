"""A game with its moves, evaluations, clocks and comments.

An evaluation is a whole number of centipawns from White's side. Mate in n is `MATE - n`, negated for Black.
"""

import re
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import chess
from cachetools import LRUCache

from .snapshots import Snapshot
from .time_controls import only_period, stated_increment

MATE = 100_000
MOST_CENTIPAWNS = 30_000  # Far under any mate, so that the size of an evaluation tells which it is.
_LONGEST_MATE = 999  # In moves. It keeps a damaged figure within the range of mates.
_EVALUATED_SHARE = 0.6  # Of a game's plies. Engines skip their book.
_BARE_ENDING = 8  # In plies. Broadcasts often lack the last few evaluations.
_ENOUGH_PLIES = 200  # Lichess stops evaluating at move 150, so a long game cannot be asked for all of them.
_MOST_SECONDS_GAINED = 120  # A lag or an unstated increment adds a little to a clock; a new period adds more.
_GAMES_CACHED = 8  # Games are worked on one at a time, by a few threads. A game's snapshots take about 30 kB.

_RATING = re.compile(r"[0-9]{3,4}\b")

Line = tuple[chess.Move, ...]


def mate_in(moves: int) -> int:
    """The evaluation of a mate in so many moves. Negative `moves` are Black's."""
    evaluation = MATE - min(abs(moves), _LONGEST_MATE)
    return evaluation if moves > 0 else -evaluation


def centipawns(value: float) -> int:
    return round(max(-MOST_CENTIPAWNS, min(MOST_CENTIPAWNS, value)))


def is_mate(evaluation: int) -> bool:
    return abs(evaluation) > MOST_CENTIPAWNS


def pawns(evaluation: int) -> str:
    """`+0.25`, or `#-3` for Black's mate in 3."""
    if not is_mate(evaluation):
        return f"{evaluation / 100:+.2f}" if evaluation else "0.00"
    moves = MATE - abs(evaluation)
    return f"#-{moves}" if evaluation < 0 else f"#{moves}"


class Note(NamedTuple):
    """What the file says after a move."""

    comment: str = ""
    glyphs: tuple[int, ...] = ()
    variations: tuple[str, ...] = ()
    word: str = ""  # The move as it was written.


@dataclass(frozen=True, eq=False)
class Game:
    """A game of chess with its moves.

    `evaluations` and `lines` have an entry for each position, the start included; the others, for each move.
    """

    tags: Mapping[str, str]
    fen: str
    chess960: bool
    moves: Line
    notes: tuple[Note, ...]
    evaluations: tuple[int | None, ...]
    lines: tuple[Line, ...]  # The engine's, where known.
    clocks: tuple[float | None, ...]  # Seconds left after the move.
    spent: tuple[float | None, ...]
    comment: str = ""
    # In a game between engines: how their comments are written, and whether each move was the expected one.
    dialect: str | None = None
    black_scores_for_white: bool = True
    foreseen: tuple[bool | None, ...] = ()
    only_moves: frozenset[int] = frozenset()  # Plies of moves that a glance misses, where all others are blunders.

    def board(self) -> chess.Board:
        return chess.Board(self.fen, chess960=self.chess960)

    def positions(self) -> Iterator[chess.Board]:
        """One board, at the start and after each move."""
        board = self.board()
        yield board
        for move in self.moves:
            board.push(move)
            yield board

    def board_before(self, ply: int) -> chess.Board:
        """A new board with the position after so many plies, and without the moves that led to it."""
        return self.snapshots()[ply].board(self.chess960)

    def snapshots(self) -> Sequence[Snapshot]:
        """Each position, the start included. Those of the latest few games are cached."""
        with _snapshots_lock:
            snapshots = _snapshots.get(self)
        if snapshots is None:
            snapshots = list(map(Snapshot, self.positions()))
            self.cache_snapshots(snapshots)
        return snapshots

    def cache_snapshots(self, snapshots: Sequence[Snapshot]) -> None:
        """Keep the positions from a reading of the moves, so that a review need not play them again."""
        with _snapshots_lock:
            _snapshots[self] = snapshots

    @cached_property
    def sans(self) -> tuple[str, ...]:
        return tuple(map(self.board().san_and_push, self.moves))

    @cached_property
    def ends_in_mate(self) -> bool:
        return self.board_before(len(self.moves)).is_checkmate()

    @cached_property
    def _first_ply(self) -> int:
        return self.board().ply()

    def mover(self, ply: int) -> chess.Color:
        return (self._first_ply + ply) % 2 == 0

    def number(self, ply: int) -> str:
        """`12.` or `12...`"""
        move_number = (self._first_ply + ply) // 2 + 1
        dots = "." if self.mover(ply) == chess.WHITE else "..."
        return f"{move_number}{dots}"

    def name(self, colour: chess.Color) -> str:
        return tagged_name(self.tags, colour)

    def rating(self, colour: chess.Color) -> int | None:
        return tagged_rating(self.tags, colour)

    @property
    def result(self) -> str:
        return self.tags.get("Result", "*")

    @property
    def title(self) -> str:
        return f"{self.name(chess.WHITE)} – {self.name(chess.BLACK)}"

    @cached_property
    def evaluated(self) -> bool:
        """Whether the evaluations are enough, and go on long enough, to speak for the whole game."""
        plies = len(self.moves)
        known = [ply for ply, evaluation in enumerate(self.evaluations) if evaluation is not None]
        are_enough = len(known) >= min(_EVALUATED_SHARE * plies, _ENOUGH_PLIES)
        reach_the_end = max(known, default=0) >= min(plies - _BARE_ENDING, _ENOUGH_PLIES)
        return are_enough and reach_the_end

    def without_lines(self) -> "Game":
        return replace(self, lines=tuple(() for _ in self.lines))


_snapshots: LRUCache[Game, Sequence[Snapshot]] = LRUCache(_GAMES_CACHED)
_snapshots_lock = threading.Lock()


def tagged_name(tags: Mapping[str, str], colour: chess.Color) -> str:
    side = "White" if colour else "Black"
    name = tags.get(side, "")
    return name if name.strip("?") else side


def tagged_rating(tags: Mapping[str, str], colour: chess.Color) -> int | None:
    tag = "WhiteElo" if colour else "BlackElo"
    match = _RATING.match(tags.get(tag, ""))
    return int(match[0]) if match else None


def time_spent(clocks: Sequence[float | None], tags: Mapping[str, str]) -> tuple[float | None, ...]:
    """The seconds spent on each move, from clock readings. A move on which time was added for a new period has none."""
    period = only_period(tags)
    increment = period.increment if period else stated_increment(tags)
    opening_clock = period.time - increment if period else None  # The first move earns no increment.

    clocks_before = [opening_clock, opening_clock, *clocks]  # The mover's last reading is two plies back.
    spent: list[float | None] = []
    for before, after in zip(clocks_before, clocks, strict=False):
        if before is None or after is None:
            spent.append(None)
            continue
        seconds = before - after + increment
        new_period = seconds < -_MOST_SECONDS_GAINED
        spent.append(None if new_period else max(seconds, 0.0))
    return tuple(spent)
