"""How often the kinds of mistake hold under a deeper search, on a seeded sample of Lichess's games.

python -m scripts.check_kinds [--show] [--tuning]

The check shares no code with the labels: it has its own search, and its own count of material. It tests that the named
move is as good as any and wins material. The pattern's name is left to a reader of `--show`.

Rules are tuned on every second game, with `--tuning`, and scored on the others. A random sample holds too few of the
rare patterns, so a quick search picks out more errors to label. That favours the tactics that a quick search sees.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import chain, islice

import chess
from chess.engine import Limit, Score, SimpleEngine

from core.pgn import iter_games
from core.review import analysis, engines, explain
from core.review.judgement import Judgement
from core.review.kinds import Cause, MistakeKind, cause_of
from core.review.tactics import Motif
from core.review.verdicts import Review, Verdict
from core.sources import Source

from .corpus import corpus_path

FILES = ("db_2020-01.pgn", "db_2021-06.pgn", "db_2021-10.pgn", "db_2026-06.pgn", "export_user_2025.ndjson")
SEED = 1
SAMPLE = 320  # Errors that get the engine's lines, whatever a quick search says.
RARE = (Motif.PIN, Motif.SKEWER, Motif.DISCOVERED_ATTACK, Motif.TRAPPED_PIECE)
RARE_LABELS = 20  # Checked of each rare pattern, allowed and missed together.
COMMON_LABELS = 12
QUICK_NODES = 2_000
DEEP_NODES = 5 * analysis.NODES
AS_GOOD = 100  # In centipawns. A named move within a pawn of the best stands.
LEAST_COST = 100  # In centipawns: what the error must still cost.
LEAST_MATERIAL = 2
FIRST_COUNT = 6  # In plies. Material is counted from here, once two plies pass without a capture.
MATE = 10_000
BOUNDS = ("lowerbound", "upperbound")
VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
PAWN_KINDS = (MistakeKind.LOST_PAWN, MistakeKind.MISSED_PAWN)  # They are asked for half the cost and material.

Mistake = tuple[Review, Verdict]


def mistakes(tuning: bool) -> list[Mistake]:
    """The mistakes and blunders that the files' evaluations show in half of the games, shuffled."""
    games = iter_games([Source.from_path(corpus_path(f"data/lichess/{name}")) for name in FILES], [])
    found = []
    for game in islice(games, 1 if tuning else 0, None, 2):
        if game.evaluated:
            review = Review(game)
            found += [(review, error) for error in review.errors if error.judgement is not Judgement.INACCURACY]
    random.Random(SEED).shuffle(found)
    return found


def with_lines(command: engines.Command, review: Review, error: Verdict) -> Mistake:
    return Review(analysis.with_lines(review.game, command, [error.ply])), error


def quick_cause(command: engines.Command, review: Review, error: Verdict) -> Cause | None:
    game = review.game
    fen = game.board_before(error.ply).fen()
    found = analysis.search(analysis.Search(command, fen, game.chess960, (game.moves[error.ply],), 2, QUICK_NODES))
    lines = list(game.lines)
    lines[error.ply : error.ply + 2] = [own.line for own in found]
    return cause_of(Review(replace(game, lines=tuple(lines))), error)


class Quotas:
    """How many more labels of each pattern are to be checked. The mates' pattern is None."""

    def __init__(self) -> None:
        self.left = {motif: RARE_LABELS if motif in RARE else COMMON_LABELS for motif in (*Motif, None)}

    def wants(self, cause: Cause | None) -> bool:
        return cause is not None and self.left[pattern(cause)] > 0

    def take(self, candidates: Iterator[Mistake]) -> Iterator[tuple[Review, Verdict, Cause]]:
        for review, error in candidates:
            cause = cause_of(review, error)
            if cause and self.wants(cause):
                self.left[pattern(cause)] -= 1
                yield review, error, cause
            if not any(self.left.values()):
                return


def pattern(cause: Cause) -> Motif | None:
    return cause.tactic.motif if cause.tactic else None


@cache
def deep(command: engines.Command, fen: str, move: chess.Move | None = None) -> tuple[Score, list[chess.Move]]:
    """The score of the side to move and its line, with this first move or with the best."""
    moves = [move] if move else None

    def search(engine: SimpleEngine) -> tuple[Score, list[chess.Move]]:
        with engine.analysis(chess.Board(fen), Limit(nodes=DEEP_NODES), game=object(), root_moves=moves) as reports:
            # The last iteration is cut short, and gives only a bound and the stub of a line.
            *_, last = (info for info in reports if "pv" in info and info.keys().isdisjoint(BOUNDS))
        return last["score"].relative, last["pv"]

    return engines.with_engine(command, search)


def lead(board: chess.Board, colour: chess.Color) -> int:
    signs = {colour: 1, not colour: -1}
    return sum(signs[piece.color] * VALUES.get(piece.piece_type, 0) for piece in board.piece_map().values())


def lead_after(start: chess.Board, line: list[chess.Move]) -> int:
    """For the side to move."""
    board = start.copy()
    leads = []
    for move in line:
        board.push(move)
        leads.append(lead(board, start.turn))
        if len(leads) >= FIRST_COUNT and len(set(leads[-3:])) == 1:
            break
    return leads[-1]


def objection(command: engines.Command, review: Review, error: Verdict, cause: Cause) -> str:
    """Why the label does not hold, or nothing."""
    before = review.board_before(error.ply)
    after = review.board_before(error.ply + 1)
    best, _ = deep(command, before.fen())
    if after.is_stalemate():
        return "" if cause.kind is MistakeKind.MISSED_MATE and best.is_mate() else "stalemate"
    reply, _ = deep(command, after.fen())
    if cause.tactic is None:
        winner, loser = (reply, -best) if cause.kind is MistakeKind.ALLOWED_MATE else (best, -reply)
        if not mates(winner):
            return "no mate found"
        return "mate either way" if mates(loser) else ""
    share = 0.5 if cause.kind in PAWN_KINDS else 1
    if centipawns(best) + centipawns(reply) < share * LEAST_COST:
        return "no error"

    board = before if cause.kind.is_missed else after
    top, line = deep(command, board.fen())
    score = top
    if line[0] != cause.tactic.move:
        score, line = deep(command, board.fen(), cause.tactic.move)
    if centipawns(top) - centipawns(score) > AS_GOOD:
        return "another move is stronger"
    if not mates(score) and lead_after(board, line) - lead(before, board.turn) < share * LEAST_MATERIAL:
        return "it wins too little"
    return ""


def mates(score: Score) -> bool:
    return (score.mate() or 0) > 0


def centipawns(score: Score) -> int:
    return score.score(mate_score=MATE)


def explanation(review: Review, error: Verdict) -> str:
    """The most that a review says of an error."""
    if cause_of(review, error):
        return "a kind"
    reply = explain.reply(review, error)
    if explain.consequence(review, error) or "winning" in reply:
        return "material or a long mate"
    return "only the reply" if reply else "nothing"


def report(command: engines.Command, labelled: Iterator[tuple[Review, Verdict, Cause]], show: bool) -> None:
    labels: Counter[MistakeKind] = Counter()
    held: Counter[MistakeKind] = Counter()
    objections: Counter[str] = Counter()
    for review, error, cause in labelled:
        fault = objection(command, review, error, cause)
        labels[cause.kind] += 1
        if fault:
            objections[fault] += 1
        else:
            held[cause.kind] += 1
        if show:
            move = explain.move_name(review.game, error)
            print(f"{review.board_before(error.ply).fen()}  {move} {explain.consequence(review, error)}  [{fault}]")

    print(f"  {held.total()} of {labels.total()} labels hold.")
    for kind in MistakeKind:
        print(f"  {kind.label}: {held[kind]} of {labels[kind]}")
    print(f"  Objections: {dict(objections)}", flush=True)


def report_explanations(title: str, sample: list[Mistake]) -> None:
    print(f"{title}, the explanations of {len(sample)}: {dict(Counter(explanation(*own) for own in sample))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--show", action="store_true", help="print each labelled position")
    parser.add_argument("--tuning", action="store_true", help="use the games on which rules may be tuned")
    arguments = parser.parse_args()
    command = engines.find()
    if command is None:
        raise SystemExit(engines.HOW_TO_GET_ONE)

    everything = mistakes(arguments.tuning)
    print(f"{len(everything):,} mistakes and blunders.")
    report_explanations("From the files alone", everything[:SAMPLE])
    report(command, Quotas().take(iter(everything)), arguments.show)

    sample = [with_lines(command, *own) for own in everything[:SAMPLE]]
    report_explanations("With the engine's lines", sample)
    quotas = Quotas()
    sifted = (with_lines(command, *own) for own in everything[SAMPLE:] if quotas.wants(quick_cause(command, *own)))
    report(command, quotas.take(chain(sample, sifted)), arguments.show)


if __name__ == "__main__":
    main()
