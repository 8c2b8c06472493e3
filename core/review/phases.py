"""Where the middlegame and the endgame start, by the rule of scalachess's Divider."""

from enum import StrEnum

import chess

from ..pgn import Game

_MIDDLEGAME_PIECES, _ENDGAME_PIECES, _HOME_RANK_MEN, _MIXED = 10, 6, 4, 150
_BLOCKS = [(0x0303 << (file + 8 * rank), rank + 1) for rank in range(7) for file in range(7)]


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"


def division(game: Game) -> tuple[int, int]:
    """How many plies come before the middlegame, and before the endgame."""
    middle = len(game.moves)
    for ply, board in enumerate(game.positions()):
        pieces = (board.occupied & ~board.pawns & ~board.kings).bit_count()
        if ply < middle and (pieces <= _MIDDLEGAME_PIECES or _developed(board) or _mixedness(board) > _MIXED):
            middle = ply
        if pieces <= _ENDGAME_PIECES:
            return middle, ply
    return middle, len(game.moves)


def _developed(board: chess.Board) -> bool:
    white, black = board.occupied_co[chess.WHITE] & chess.BB_RANK_1, board.occupied_co[chess.BLACK] & chess.BB_RANK_8
    return min(white.bit_count(), black.bit_count()) < _HOME_RANK_MEN


def _block_score(white: int, black: int, rank: int) -> int:
    """Points for a block of two by two squares, whose lower rank is `rank`: men far from home and in contact score."""
    if white and black:
        return {
            (1, 1): 5 + abs(4 - rank),
            (2, 1): 3 + rank,
            (3, 1): 4 + rank,
            (1, 2): 11 - rank,
            (1, 3): 12 - rank,
        }.get((white, black), 7)
    men, advance = white + black, rank if white else 8 - rank
    if men < 2:
        return men * (9 - advance)
    return 0 if advance < (3 if men == 2 else 2) else advance + (0 if men == 2 else 2)


_SCORES = [[[_block_score(white, black, rank) for black in range(5)] for white in range(5)] for rank in range(8)]


def _mixedness(board: chess.Board) -> int:
    white, black = board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK]
    return sum(_SCORES[rank][(white & block).bit_count()][(black & block).bit_count()] for block, rank in _BLOCKS)
