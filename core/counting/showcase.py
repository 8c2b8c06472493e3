"""The long run that the page opens on, and one random game to follow."""

import json
import random
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import chess

from .estimates import Sums
from .runs import Question

STORED = Path(__file__).with_name("long_run.json")


@dataclass(frozen=True)
class LongRun:
    """`python -m scripts.count_long_run` regenerates it."""

    seed: int
    ended: dict[str, list[Sums]]  # Each method's runs.
    products: dict[int, int]
    check_games: int
    check: list[float]  # Knuth's estimate of the games that reach each of the first plies.


@cache
def stored() -> LongRun:
    data = json.loads(STORED.read_text(encoding="utf-8"))
    ended = {method: [Sums(*sums) for sums in runs] for method, runs in data["ended"].items()}
    return LongRun(**data | {"ended": ended, "products": {int(power): n for power, n in data["products"].items()}})


def random_game(question: Question, seed: int) -> list[tuple[chess.Move, int]]:
    """Each move with the number that it was drawn from."""
    board, rng, played = chess.Board(question.fen), random.Random(seed), list[tuple[chess.Move, int]]()
    while len(played) < question.plies and not board.is_game_over():
        moves = list(board.legal_moves)
        played.append((rng.choice(moves), len(moves)))
        board.push(played[-1][0])
    return played
