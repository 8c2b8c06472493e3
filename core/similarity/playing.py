"""Plays UCI engines against each other, and writes their games in CCRL's dialect."""

import datetime
import random
import textwrap
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

import chess
from chess.engine import INFO_ALL, Limit, PlayResult, SimpleEngine

from ..errors import InputError
from ..review import engines

OPENINGS = (
    "e4 e5 Nf3 Nc6 Bb5 a6", "e4 e5 Nf3 Nc6 Bc4 Bc5", "e4 e5 Nf3 Nc6 d4 exd4", "e4 e5 f4 exf4 Nf3 d5",
    "e4 c5 Nf3 d6 d4 cxd4", "e4 c5 Nf3 e6 d4 cxd4", "e4 c5 Nc3 Nc6 g3 g6", "e4 e6 d4 d5 Nc3 Bb4",
    "e4 e6 d4 d5 e5 c5", "e4 c6 d4 d5 e5 Bf5", "e4 d6 d4 Nf6 Nc3 g6", "e4 d5 exd5 Qxd5 Nc3 Qa5",
    "d4 d5 c4 e6 Nc3 Nf6", "d4 d5 c4 c6 Nf3 Nf6", "d4 d5 c4 dxc4 Nf3 Nf6", "d4 d5 Bf4 Nf6 e3 c5",
    "d4 Nf6 c4 e6 Nc3 Bb4", "d4 Nf6 c4 g6 Nc3 Bg7", "d4 Nf6 c4 g6 Nc3 d5", "d4 Nf6 c4 c5 d5 e6",
    "d4 f5 g3 Nf6 Bg2 g6", "c4 e5 Nc3 Nf6 g3 d5", "c4 c5 Nf3 Nf6 Nc3 Nc6", "Nf3 d5 g3 Nf6 Bg2 e6",
)  # fmt: skip
_HOPELESS, _HOPELESS_PLIES, _LONGEST_PLIES = 1000, 4, 300
_PATIENCE_SECONDS = 20


class Fixture(NamedTuple):
    number: int
    white: engines.Command
    black: engines.Command
    opening: tuple[str, ...]


def fixtures(commands: Sequence[engines.Command], games: int, seed: int) -> Iterator[Fixture]:
    """`games` for each pair. Each opening is a known line and a random pawn step each, and is played both ways."""
    rng, number = random.Random(seed), 0
    for pair in combinations(commands, 2):
        for game in range(games):
            if game % 2 == 0:
                board, opening = chess.Board(), rng.choice(OPENINGS).split()
                for ply in range(len(opening) + 2):
                    steps = [
                        san
                        for san in map(board.san, board.legal_moves)
                        if len(san) == 2 and san[1] in "36" and san[0] != "f"
                    ]
                    opening += (
                        [rng.choice(steps or [board.san(next(iter(board.legal_moves)))])] if ply == len(opening) else []
                    )
                    board.push_san(opening[ply])
            number += 1
            yield Fixture(number, pair[game % 2], pair[1 - game % 2], tuple(opening))


def play(seconds: float, fixture: Fixture) -> str:
    """One game as PGN. An engine that crashes or hangs loses it."""
    with ExitStack() as stack:
        players = {
            colour: _start(command, stack)
            for colour, command in ((chess.WHITE, fixture.white), (chess.BLACK, fixture.black))
        }
        white, black = (
            players[colour].id.get("name", "?").replace("\\", "/").replace('"', "'") for colour in chess.COLORS
        )
        words, result, ending = _moves(players, fixture.opening, seconds)
    tags = {
        "Event": "Kibitz engine match",
        "Site": "?",
        "Date": f"{datetime.date.today():%Y.%m.%d}",
        "Round": fixture.number,
        "White": white,
        "Black": black,
        "Result": result,
        "Termination": ending,
    }
    header = "".join(f'[{name} "{value}"]\n' for name, value in tags.items())
    return f"{header}\n{textwrap.fill(' '.join([*words, result]), 100, break_on_hyphens=False)}\n\n"


def _start(command: engines.Command, stack: ExitStack) -> SimpleEngine:
    try:
        stack.callback(engines.stop, engine := engines.start(command))
    except engines.FAILURES as error:
        raise InputError(f"{Path(command[0]).name} does not start as a UCI engine. Check the program.") from error
    return engine


def _moves(
    players: dict[chess.Color, SimpleEngine], opening: Sequence[str], seconds: float
) -> tuple[list[str], str, str]:
    board, words, leads, expected = chess.Board(), [], list[int](), None
    while not (outcome := board.outcome(claim_draw=board.halfmove_clock > 7)):
        number = f"{board.fullmove_number}. " if board.turn else ""
        if board.ply() < len(opening):
            words.append(f"{number}{opening[board.ply()]} {{book}}")
            board.push_san(opening[board.ply()])
            continue
        start = time.perf_counter()
        try:
            with engines.deadline(players[board.turn], seconds + _PATIENCE_SECONDS):
                reply = players[board.turn].play(board, Limit(time=seconds), info=INFO_ALL)
        except engines.FAILURES:
            reply = PlayResult(None, None)
        if not reply.move:
            return words, "0-1" if board.turn else "1-0", "abandoned"
        prediction = f"({board.san(expected)}) " if expected and board.is_legal(expected) else ""
        words.append(
            f"{number}{board.san(reply.move)} {{{prediction}{_score(reply)} {time.perf_counter() - start:.3f}s}}"
        )
        board.push(reply.move)
        expected, score = reply.ponder, reply.info.get("score")
        leads.append(score.white().score(mate_score=100_000) if score else 0)
        for side, result in ((1, "1-0"), (-1, "0-1")):
            if len(leads) >= _HOPELESS_PLIES and all(side * lead >= _HOPELESS for lead in leads[-_HOPELESS_PLIES:]):
                return words, result, "adjudication"
        if board.ply() >= _LONGEST_PLIES:
            return words, "1/2-1/2", "adjudication"
    return words, outcome.result(), "normal"


def _score(reply: PlayResult) -> str:
    if "score" not in reply.info:
        return "ERR/0"
    score, depth = reply.info["score"].relative, reply.info.get("depth", 0)
    mate = score.mate()
    return (
        f"{'+' if mate > 0 else '-'}M{abs(mate)}/{depth}"
        if mate
        else f"{score.score(mate_score=30_000) / 100:+.2f}/{depth}"
    )
