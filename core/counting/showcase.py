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
    products: dict[int, int]  # As in `Summary`, over all of Knuth's runs.
    check_games: int  # The games behind `check`.
    check: list[float]  # Knuth's estimate of the games that reach each of the first plies.


@cache
def stored() -> LongRun:
    data = json.loads(STORED.read_text(encoding="utf-8"))
    ended = {}
    for method, runs in data["ended"].items():
        ended[method] = [Sums(*sums) for sums in runs]
    products = {int(power): games for power, games in data["products"].items()}  # JSON's keys are text.
    return LongRun(data["seed"], ended, products, data["check_games"], data["check"])


def random_game(question: Question, seed: int) -> list[tuple[chess.Move, int]]:
    """Each move with the number that it was drawn from."""
    board = chess.Board(question.fen)
    rng = random.Random(seed)
    played: list[tuple[chess.Move, int]] = []
    while len(played) < question.plies and not board.is_game_over():
        choices = list(board.legal_moves)
        move = rng.choice(choices)
        played.append((move, len(choices)))
        board.push(move)
    return played
