"""Where the middlegame and the endgame start, by the rule of scalachess's Divider, the source of every number here."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import chess

from ..pgn import Game
from ..pgn.snapshots import Snapshot

# The most pieces, of both sides and without kings and pawns, with which each phase starts.
_MIDDLEGAME_PIECES = 10
_ENDGAME_PIECES = 6
_UNDEVELOPED_MEN = 4  # A side with fewer men on its back rank has developed.
_MIXED = 150  # Past this mixedness the armies have met.

_CORNER_BLOCK = chess.BB_A1 | chess.BB_B1 | chess.BB_A2 | chess.BB_B2
_BLOCKS_ACROSS = 7  # They overlap.
_ROW = [_CORNER_BLOCK << file for file in range(_BLOCKS_ACROSS)]
_ROW_SHIFTS = [chess.square(0, rank) for rank in range(_BLOCKS_ACROSS)]
_TWO_RANKS = chess.BB_RANK_1 | chess.BB_RANK_2
_ROWS_CACHED = 4096  # A move leaves most rows as they were, and openings repeat.


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"


class Division(NamedTuple):
    """How many plies come before each phase: all of them, if the game never gets there."""

    middlegame: int
    endgame: int

    def phase(self, ply: int) -> Phase:
        if ply < self.middlegame:
            return Phase.OPENING
        if ply < self.endgame:
            return Phase.MIDDLEGAME
        return Phase.ENDGAME


def division(game: Game) -> Division:
    never = len(game.moves)
    middlegame = never
    for ply, position in enumerate(game.snapshots()):
        if middlegame == never and _is_past_opening(position):
            middlegame = ply
        if _pieces(position) <= _ENDGAME_PIECES:
            return Division(middlegame, endgame=ply)
    return Division(middlegame, endgame=never)


def _is_past_opening(position: Snapshot) -> bool:
    return _pieces(position) <= _MIDDLEGAME_PIECES or _either_side_developed(position) or _mixedness(position) > _MIXED


def _pieces(position: Snapshot) -> int:
    return (position.knights | position.bishops | position.rooks | position.queens).bit_count()


def _either_side_developed(position: Snapshot) -> bool:
    white_at_home = (position.white & chess.BB_RANK_1).bit_count()
    black_at_home = (position.black & chess.BB_RANK_8).bit_count()
    return min(white_at_home, black_at_home) < _UNDEVELOPED_MEN


def _mixedness(position: Snapshot) -> int:
    """The points of every block of two by two squares. Men score when far from home and in contact."""
    return sum(
        _row_points(position.white >> shift & _TWO_RANKS, position.black >> shift & _TWO_RANKS, rank)
        for rank, shift in enumerate(_ROW_SHIFTS, start=1)
    )


@lru_cache(_ROWS_CACHED)
def _row_points(white: chess.Bitboard, black: chess.Bitboard, rank: int) -> int:
    """The points of the blocks on this rank and the next, whose men are given as if on the first two."""
    return sum(_block_points((white & block).bit_count(), (black & block).bit_count(), rank) for block in _ROW)


def _block_points(white_men: int, black_men: int, rank: int) -> int:
    """Lichess's points for how mixed the men of a block are. `rank` is the block's lower one, from 1."""
    if black_men == 0:
        return _unopposed_points(white_men, advance=rank)
    if white_men == 0:
        return _unopposed_points(black_men, advance=8 - rank)
    match white_men, black_men:
        case 1, 1:
            return 5 + abs(4 - rank)
        case 2, 1:
            return 3 + rank
        case 3, 1:
            return 4 + rank
        case 1, 2:
            return 11 - rank
        case 1, 3:
            return 12 - rank
        case _:  # Two of each.
            return 7


def _unopposed_points(men: int, advance: int) -> int:
    """The points for a block with men of one colour.

    `advance` is the block's nearer rank, counted from their own side.
    """
    match men:
        case 0:
            return 0
        case 1:
            return 9 - advance
        case 2:
            return advance if advance >= 3 else 0
        case _:
            return advance + 2 if advance >= 2 else 0
