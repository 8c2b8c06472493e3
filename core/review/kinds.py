"""Kinds of mistake. One is named only where the board, a line and the evaluations all agree on it."""

import math
from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

import chess

from ..pgn.game import MATE, Line
from . import material, tactics
from .judgement import is_getting_mated, is_mating
from .tactics import LEAST_GAIN, Motif, Tactic
from .verdicts import Review, Verdict, for_side

_PLIES_FOLLOWED = 10  # As far as material is counted.
_LONGEST_MATE = 8  # In moves. A longer one is a won position played out, not a pattern to be seen.
_WHOLE_LINE = 5  # In plies. A shorter line stops before a fork or a pin has collected.
# The evaluation must bear the material out by this much, or the line may be a sacrifice that ends too soon.
_LEAST_CENTIPAWNS_PER_PAWN = 40
# A side that is well ahead may hand material back further on. So it is also counted as soon as a tactic has collected,
# and then the evaluation must bear out all of it.
_EARLY_PLIES = 3
_FULL_CENTIPAWNS_PER_PAWN = 100
_MOST_PAWNS = 2  # Where a line wins more, the pawn that it starts with is not the point.
_MOST_LOSS_FOR_PAWNS = 300  # In centipawns. Nor is it where the evaluation falls by more than a piece.

_Finder = Callable[[chess.Board, Line], Tactic | None]


class _Count(NamedTuple):
    """How far along a line material is counted, and what is then asked of the evaluation and of the tactic."""

    plies: int
    centipawns_per_pawn: int
    find: _Finder
    least_gain: int = LEAST_GAIN
    most_gain: float = math.inf
    most_loss: float = math.inf

    def proves(self, error: Verdict, pawns: int) -> bool:
        is_borne_out = self.centipawns_per_pawn * pawns <= error.loss <= self.most_loss
        return is_borne_out and self.least_gain <= pawns <= self.most_gain


_COUNTS = (
    _Count(_PLIES_FOLLOWED, _LEAST_CENTIPAWNS_PER_PAWN, tactics.opening_or_delayed),
    _Count(_EARLY_PLIES, _FULL_CENTIPAWNS_PER_PAWN, tactics.opening),
    _Count(_PLIES_FOLLOWED, _LEAST_CENTIPAWNS_PER_PAWN, tactics.free_pawn, 1, _MOST_PAWNS, _MOST_LOSS_FOR_PAWNS),
)


class MistakeKind(StrEnum):
    HANGING_PIECE = "hanging_piece"
    MISSED_FREE_PIECE = "missed_free_piece"
    ALLOWED_FORK = "allowed_fork"
    MISSED_FORK = "missed_fork"
    ALLOWED_PIN = "allowed_pin"
    MISSED_PIN = "missed_pin"
    ALLOWED_SKEWER = "allowed_skewer"
    MISSED_SKEWER = "missed_skewer"
    ALLOWED_DISCOVERED_ATTACK = "allowed_discovered_attack"
    MISSED_DISCOVERED_ATTACK = "missed_discovered_attack"
    TRAPPED_PIECE = "trapped_piece"
    MISSED_TRAP = "missed_trap"
    LOST_PAWN = "lost_pawn"
    MISSED_PAWN = "missed_pawn"
    ALLOWED_MATE = "allowed_mate"
    MISSED_MATE = "missed_mate"

    @property
    def label(self) -> str:
        return _LABELS[self]

    @property
    def advice(self) -> str:
        return _ADVICE[self]

    @property
    def is_missed(self) -> bool:
        """Whether the chance was the mover's own, and not one given to the opponent."""
        return self is MistakeKind.MISSED_MATE or self in _MISSED.values()


_LABELS = {
    MistakeKind.HANGING_PIECE: "Left a piece hanging",
    MistakeKind.MISSED_FREE_PIECE: "Missed a free piece",
    MistakeKind.ALLOWED_FORK: "Allowed a fork",
    MistakeKind.MISSED_FORK: "Missed a fork",
    MistakeKind.ALLOWED_PIN: "Allowed a pin",
    MistakeKind.MISSED_PIN: "Missed a pin",
    MistakeKind.ALLOWED_SKEWER: "Allowed a skewer",
    MistakeKind.MISSED_SKEWER: "Missed a skewer",
    MistakeKind.ALLOWED_DISCOVERED_ATTACK: "Allowed a discovered attack",
    MistakeKind.MISSED_DISCOVERED_ATTACK: "Missed a discovered attack",
    MistakeKind.TRAPPED_PIECE: "Let a piece be trapped",
    MistakeKind.MISSED_TRAP: "Missed trapping a piece",
    MistakeKind.LOST_PAWN: "Lost a pawn",
    MistakeKind.MISSED_PAWN: "Missed a free pawn",
    MistakeKind.ALLOWED_MATE: "Allowed a mate",
    MistakeKind.MISSED_MATE: "Missed a mate",
}
_ADVICE = {
    MistakeKind.HANGING_PIECE: "Before you move, ask what your opponent can take once you have.",
    MistakeKind.MISSED_FREE_PIECE: "After each of your opponent's moves, look at what it left unguarded.",
    MistakeKind.ALLOWED_FORK: (
        "Keep your pieces defended, and look for squares from which two of them can be hit at once."
    ),
    MistakeKind.MISSED_FORK: "Look at every check and every move that attacks two pieces at once.",
    MistakeKind.ALLOWED_PIN: "Take care when a piece stands on a line with your king or queen.",
    MistakeKind.MISSED_PIN: "Look for pieces on a line with the enemy king or queen, and attack a pinned piece again.",
    MistakeKind.ALLOWED_SKEWER: "Take care when your king or queen stands on an open line with a piece behind it.",
    MistakeKind.MISSED_SKEWER: "When you can attack the king or queen along a line, look at what stands behind it.",
    MistakeKind.ALLOWED_DISCOVERED_ATTACK: "Look through your opponent's pieces to the bishop, rook or queen behind.",
    MistakeKind.MISSED_DISCOVERED_ATTACK: "When one of your pieces blocks another's line, look at every move it has.",
    MistakeKind.TRAPPED_PIECE: "Before you move, check that each advanced piece still has a way back.",
    MistakeKind.MISSED_TRAP: "Look for enemy pieces that are short of squares, and attack them.",
    MistakeKind.LOST_PAWN: "Before you move, count the attackers and defenders of each pawn.",
    MistakeKind.MISSED_PAWN: "After each of your opponent's moves, look at which pawns it left unguarded.",
    MistakeKind.ALLOWED_MATE: "Before you move, look at every check that your opponent will have.",
    MistakeKind.MISSED_MATE: "When the enemy king is short of squares, look at every check first.",
}
_ALLOWED = {
    Motif.FREE_PIECE: MistakeKind.HANGING_PIECE,
    Motif.FORK: MistakeKind.ALLOWED_FORK,
    Motif.PIN: MistakeKind.ALLOWED_PIN,
    Motif.SKEWER: MistakeKind.ALLOWED_SKEWER,
    Motif.DISCOVERED_ATTACK: MistakeKind.ALLOWED_DISCOVERED_ATTACK,
    Motif.TRAPPED_PIECE: MistakeKind.TRAPPED_PIECE,
    Motif.PAWN: MistakeKind.LOST_PAWN,
}
_MISSED = {
    Motif.FREE_PIECE: MistakeKind.MISSED_FREE_PIECE,
    Motif.FORK: MistakeKind.MISSED_FORK,
    Motif.PIN: MistakeKind.MISSED_PIN,
    Motif.SKEWER: MistakeKind.MISSED_SKEWER,
    Motif.DISCOVERED_ATTACK: MistakeKind.MISSED_DISCOVERED_ATTACK,
    Motif.TRAPPED_PIECE: MistakeKind.MISSED_TRAP,
    Motif.PAWN: MistakeKind.MISSED_PAWN,
}


class Cause(NamedTuple):
    kind: MistakeKind
    tactic: Tactic | None = None  # A mate has none.


class Mate(NamedTuple):
    kind: MistakeKind
    moves: int


def kind_of(review: Review, verdict: Verdict) -> MistakeKind | None:
    """The kind of an error, or None for a move that was no error or whose kind is not proved."""
    cause = cause_of(review, verdict)
    return cause.kind if cause else None


def cause_of(review: Review, verdict: Verdict) -> Cause | None:
    if not verdict.judgement:
        return None
    mate = mate_at_stake(review, verdict)
    if mate and mate.moves <= _LONGEST_MATE:
        return Cause(mate.kind)
    if not is_borne_out(verdict, pawns=1):
        return None
    return _material_cause(review, verdict)


def mate_at_stake(review: Review, error: Verdict) -> Mate | None:
    """The mate that an error allows, or else the one that it misses."""
    before = for_side(error.mover, review.evaluations[error.ply] or 0)
    after = for_side(error.mover, review.evaluations[error.ply + 1] or 0)
    if is_getting_mated(after):
        return Mate(MistakeKind.ALLOWED_MATE, MATE - abs(after))
    if is_mating(before):
        return Mate(MistakeKind.MISSED_MATE, MATE - before)
    return None


def is_borne_out(error: Verdict, pawns: int) -> bool:
    """Whether the evaluation fell far enough for so much material to be the reason."""
    return error.loss >= _LEAST_CENTIPAWNS_PER_PAWN * pawns


def _material_cause(review: Review, error: Verdict) -> Cause | None:
    board = review.board_before(error.ply)
    after = review.board_before(error.ply + 1)
    move = review.game.moves[error.ply]
    best_line = material.with_next_capture(board, review.game.lines[error.ply])
    played_line = (move, *material.with_next_capture(after, _best_play(review, error.ply + 1)))
    for count in _COUNTS:
        if not count.proves(error, count.least_gain):
            continue
        cause = _counted_cause(count, error, board, after, played_line, best_line)
        if cause:
            return cause
    return None


def _counted_cause(
    count: _Count, error: Verdict, board: chess.Board, after: chess.Board, played_line: Line, best_line: Line
) -> Cause | None:
    refuting = count.find(after, played_line[1:])
    better = count.find(board, best_line)
    if not refuting and not better:  # As after most errors, which are spared the counting of material.
        return None

    move = played_line[0]
    played_gain = material.net(board, played_line[: 1 + count.plies])
    best_gain = material.net(board, best_line[: count.plies]) if best_line else 0
    cost = best_gain - played_gain
    # What the best move takes as well is no pay for a piece that this one drops.
    taken = material.taken(board, move)
    shared_gain = max(0, min(taken, best_gain))
    lost = min(cost, shared_gain - played_gain)
    forgone = min(cost, best_gain)

    allowed = None
    if refuting and count.proves(error, lost):
        allowed = _allowed(board, after, move, refuting, pay=taken - shared_gain)
    missed = None
    if better and count.proves(error, forgone):
        missed = _missed(played_line, better)
    if allowed and missed:
        return missed if best_gain > -played_gain else allowed
    return allowed or missed


def _allowed(before: chess.Board, after: chess.Board, move: chess.Move, tactic: Tactic, pay: int) -> Cause | None:
    """The tactic that a move allowed, unless it is only a trade.

    `pay` is what the error gained, in pawns. A capture that wins little more than that back is a trade.
    """
    if tactic.motif is Motif.FREE_PIECE and before.is_capture(move):
        if tactic.square == move.to_square:
            gain = material.exchange(after, tactic.move) - material.taken(before, move)
        else:
            gain = material.value(tactic.victims[0]) - pay
        if gain < LEAST_GAIN:
            return None
    if tactic.motif is Motif.PAWN and before.is_capture(move):  # Taking back is a trade.
        return None
    return Cause(_ALLOWED[tactic.motif], tactic)


def _missed(played_line: Line, tactic: Tactic) -> Cause | None:
    if tactic.motif in (Motif.FREE_PIECE, Motif.PAWN):
        movers_next_moves = played_line[:_WHOLE_LINE:2]
        takes_it_anyway = any(move.to_square == tactic.square for move in movers_next_moves)
        if takes_it_anyway:
            return None
    return Cause(_MISSED[tactic.motif], tactic)


def _best_play(review: Review, position: int) -> Line:
    """The engine's line from here. Without one, the moves really played, as long as the evaluations fault none."""
    game = review.game
    played: list[chess.Move] = []
    for ply in range(position, min(position + _PLIES_FOLLOWED, len(game.lines))):
        line = game.lines[ply]
        was_followed = line[:1] == game.moves[ply : ply + 1]
        if len(line) >= _WHOLE_LINE or (line and not was_followed):
            return (*played, *line)
        verdict = review.verdict_on(ply)
        if verdict is None or verdict.judgement:
            break
        played.append(game.moves[ply])
    return tuple(played)
