"""A game with its moves, evaluations, clocks and comments.

An evaluation is a whole number of centipawns from White's side. Mate in n is `MATE - n`, negated for Black.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import chess

MATE, MOST_CENTIPAWNS = 100_000, 30_000
_BARE_ENDING, _ENOUGH_PLIES = 8, 200
Line = tuple[chess.Move, ...]


def mate_in(moves: int) -> int:
    """Negative `moves` are Black's."""
    return MATE - min(moves, 999) if moves > 0 else -MATE + min(-moves, 999)


def centipawns(value: float) -> int:
    return round(max(-MOST_CENTIPAWNS, min(MOST_CENTIPAWNS, value)))


def is_mate(evaluation: int) -> bool:
    return abs(evaluation) > MOST_CENTIPAWNS


def pawns(evaluation: int) -> str:
    """`+0.25`, or `#-3` for Black's mate in 3."""
    return f"#{'-' * (evaluation < 0)}{MATE - abs(evaluation)}" if is_mate(evaluation) else f"{evaluation / 100:+.2f}"


class Note(NamedTuple):
    """What the file says after a move."""

    comment: str = ""
    glyphs: tuple[int, ...] = ()
    variations: tuple[str, ...] = ()
    word: str = ""  # The move as it was written.


@dataclass(frozen=True, eq=False)
class Game:
    """`evaluations` and `lines` have an entry for each position, the start included; the others, for each move."""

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

    def board(self) -> chess.Board:
        return chess.Board(self.fen, chess960=self.chess960)

    def positions(self) -> Iterator[chess.Board]:
        """One board, at the start and after each move."""
        yield (board := self.board())
        for move in self.moves:
            board.push(move)
            yield board

    @cached_property
    def sans(self) -> tuple[str, ...]:
        board = self.board()
        return tuple(board.san_and_push(move) for move in self.moves)

    @cached_property
    def ends_in_mate(self) -> bool:
        *_, board = self.positions()
        return board.is_checkmate()

    @cached_property
    def _first_ply(self) -> int:
        return self.board().ply()

    def mover(self, ply: int) -> chess.Color:
        return (self._first_ply + ply) % 2 == 0

    def number(self, ply: int) -> str:
        """`12.` or `12...`"""
        return f"{(self._first_ply + ply) // 2 + 1}{'.' if self.mover(ply) else '...'}"

    def name(self, colour: chess.Color) -> str:
        side = "White" if colour else "Black"
        return name if (name := self.tags.get(side, "")).strip("?") else side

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
        """Whether the evaluations are enough, and go on long enough, to speak for the whole game.

        Engines skip their book, broadcasts often lack the last few, and Lichess stops at move 150.
        """
        known, plies = [ply for ply, value in enumerate(self.evaluations) if value is not None], len(self.moves)
        last = max(known, default=0)
        return len(known) >= min(0.6 * plies, _ENOUGH_PLIES) and last >= min(plies - _BARE_ENDING, _ENOUGH_PLIES)

    def without_lines(self) -> "Game":
        return replace(self, lines=((),) * len(self.lines))


def tagged_rating(tags: Mapping[str, str], colour: chess.Color) -> int | None:
    match = re.match(r"[0-9]{3,4}\b", tags.get("WhiteElo" if colour else "BlackElo", ""))
    return int(match[0]) if match else None


def time_control(tags: Mapping[str, str]) -> tuple[float, float] | None:
    """The seconds at the start and those added for each move, for a control of one period."""
    match = re.fullmatch(r"([0-9]{1,6})(?:\+([0-9]{1,4}(?:\.[0-9]+)?))?", tags.get("TimeControl", ""))
    return (float(match[1]), float(match[2] or 0)) if match else None


def time_spent(clocks: Sequence[float | None], tags: Mapping[str, str]) -> tuple[float | None, ...]:
    """From clock readings. A move on which time was added for a new period has none."""
    control = time_control(tags)
    stated = re.search(r"\+ ?([0-9]{1,3})\b", tags.get("TimeControl", ""))
    increment = control[1] if control else float(stated[1]) if stated else 0.0
    earlier = [control[0] - increment if control else None] * 2 + list(clocks)
    used = (None if a is None or b is None else a - b + increment for a, b in zip(earlier, clocks, strict=False))
    return tuple(None if seconds is None or seconds < -120 else max(seconds, 0.0) for seconds in used)
