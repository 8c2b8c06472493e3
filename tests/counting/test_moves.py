import random
from collections import Counter

import chess
import numpy as np
import pytest
from scipy.stats import chisquare

from core.counting.moves import legal_moves
from core.counting.positions import EN_PASSANT, Positions

# The Chess Programming Wiki's perft positions, and en passant captures that are pinned or lift a check.
FENS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "rnbq1k1r/pp1Pbppp/2p5/8/2B5/8/PPP1NnPP/RNBQK2R w KQ - 1 8",
    "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10",
    "8/8/8/K1pP3r/8/8/8/7k w - c6 0 1",
    "8/8/8/2k5/2pPp3/8/8/4K3 b - d3 0 1",
    "r3k2r/1P4P1/8/2pP4/8/8/8/R3K2R w KQkq c6 0 1",
]


# A move or two from too little material, from seventy-five quiet moves, and from mate or stalemate.
ENDINGS = [
    "8/8/3k4/8/8/2n5/3R4/4K3 w - - 0 1",
    "8/5b2/3k4/8/8/2p5/3B4/4K3 w - - 0 1",
    "8/4b3/3k4/8/8/2p5/3B4/4K3 w - - 0 1",
    "8/8/3k4/8/8/2P5/3R4/4K3 w - - 147 100",
    "7k/5Q2/6K1/8/8/8/8/8 w - - 0 1",
]
GAMES = {6: 800, 30: 100, 400: 20}  # By their most plies. Short games stay near the hard cases.


def is_drawn(board):
    return board.is_insufficient_material() or board.halfmove_clock >= 150


def test_counts_and_endings_equal_python_chess():
    rng = random.Random(0)
    starts = [chess.Board(fen) for fen in FENS + ENDINGS]
    boards = []
    counts = []
    for plies in Counter(GAMES).elements():
        board = rng.choice(starts).copy()
        for _ in range(plies):
            moves = list(board.legal_moves)
            boards.append(board.copy(stack=False))
            counts.append(len(moves))
            if not moves or is_drawn(board):
                break
            board.push(rng.choice(moves))
    positions = Positions.of(boards)
    moves = legal_moves(positions)
    assert moves.count.tolist() == counts
    assert positions.drawn().tolist() == [is_drawn(board) for board in boards]
    assert moves.in_check.tolist() == [board.is_check() for board in boards]
    outcomes = {outcome.termination.name for outcome in map(chess.Board.outcome, boards) if outcome}
    assert outcomes == {"CHECKMATE", "STALEMATE", "INSUFFICIENT_MATERIAL", "SEVENTYFIVE_MOVES"}


def children(board):
    for move in board.legal_moves:
        child = board.copy(stack=False)
        child.push(move)
        yield child


def keys(positions):
    return list(map(tuple, np.vstack([positions.boards, positions.quiet_plies.astype(np.uint64)]).T.tolist()))


@pytest.mark.parametrize("fen", FENS)
def test_every_move_is_played_rightly_and_equally_often(fen):
    board = chess.Board(fen)
    rng = np.random.default_rng(1)
    played = Counter(keys(legal_moves(Positions.of([board])).play_random(rng, np.zeros(20_000, int))))
    assert set(played) == set(keys(Positions.of(list(children(board)))))
    assert chisquare(list(played.values())).pvalue > 0.001


def test_moves_in_random_games_lead_where_python_chess_does():
    rng = np.random.default_rng(2)
    boards = [chess.Board(fen) for fen in FENS]
    positions = Positions.of(boards)
    saw_a_double_step = False
    for _ in range(120):
        positions = legal_moves(positions).play_random(rng)
        options = [list(children(board)) or [None] for board in boards]
        alive = [game for game, own in enumerate(options) if own[0] is not None]
        boards = [options[game][keys(Positions.of(options[game])).index(keys(positions)[game])] for game in alive]
        positions = positions.take(np.array(alive))
        saw_a_double_step |= positions.boards[EN_PASSANT].any()
    assert boards
    assert saw_a_double_step
