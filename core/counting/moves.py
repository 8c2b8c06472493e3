"""Counts and samples the legal moves of many positions at once, with no move lists.

Moves are kept as one set of target squares for each of the eight rays and eight knight jumps. Within one direction
a target has only one origin, the nearest man behind it, so a set's size is its number of moves.
"""

from dataclasses import dataclass
from typing import NamedTuple

import chess
import numpy as np

from ..arrays import Bools, Floats, Ints
from .bitboards import (
    EAST,
    JUMPS,
    NORTH,
    NORTH_EAST,
    NORTH_WEST,
    ONE,
    RANKS,
    RAYS,
    SOUTH,
    SOUTH_EAST,
    SOUTH_WEST,
    WEST,
    Boards,
    Direction,
    Track,
    everywhere_if,
    highest,
    king_attacks,
    knight_attacks,
    nth_square,
)
from .positions import CASTLING, DIAGONAL, EN_PASSANT, KINGS, KNIGHTS, PAWNS, STRAIGHT, THEM, US, Positions

_PAWN_WAYS = (NORTH, NORTH_EAST, NORTH_WEST)
# The last three sets repeat the promotions, and count three times: four pieces in all.
_SETS = [*RAYS, *JUMPS, *_PAWN_WAYS]
_WEIGHTS = np.array([1] * 16 + [3] * 3, np.uint8)
_FORWARD = np.array([direction.offset > 0 for direction in _SETS])
# The rook, the squares that must be empty, and those that must be safe.
_CASTLES = {
    EAST: (chess.BB_H1, chess.BB_F1 | chess.BB_G1, chess.BB_E1 | chess.BB_F1 | chess.BB_G1),
    WEST: (chess.BB_A1, chess.BB_B1 | chess.BB_C1 | chess.BB_D1, chess.BB_C1 | chess.BB_D1 | chess.BB_E1),
}


def _behind(direction: Direction) -> Boards:
    """For each target, the squares from which this direction leads to it."""
    squares = ONE << np.arange(64, dtype=np.uint64)
    reach = direction.step(squares) if direction in JUMPS else Track(direction, ~(squares * 0)).slide(squares)
    return np.array([squares[reach & target != 0].sum() for target in squares], np.uint64)


_BEHIND = np.array([_behind(direction) for direction in _SETS])


class _Threats(NamedTuple):
    attacked: Boards
    checkers: Boards
    allowed: Boards  # Where a man other than the king may go: anywhere, between king and checker, or nowhere.
    unpinned: Boards
    movable: list[Boards]  # For each pair of opposite rays, our men that no pin keeps from moving along it.


@dataclass(frozen=True)
class Moves:
    positions: Positions
    targets: Boards  # (sets, games)
    running: Ints  # (sets + 1, games): the moves in all earlier sets.
    in_check: Bools

    @property
    def count(self) -> Ints:
        return np.asarray(self.running[-1])

    def play_random(self, rng: np.random.Generator, games: Ints | None = None, lots: Floats | None = None) -> Positions:
        """One move, drawn uniformly, in each of these games (default: all). A game without any only changes sides.

        `lots`, from 0 to 1, replace the independent draws."""
        size, columns = self.targets.shape[1], np.arange(self.targets.shape[1]) if games is None else games
        positions, running = (
            (self.positions, self.running)
            if games is None
            else (self.positions.take(games), self.running.take(games, axis=1))
        )
        choice = ((rng.random(len(columns)) if lots is None else lots) * running[-1]).astype(running.dtype)
        which = (running[1:-1] <= choice).sum(axis=0, dtype=np.uint8).astype(np.intp)
        at = which * size + columns
        targets, nth = self.targets.take(at), choice - self.running.take(at)
        square = nth_square(targets, np.where(which < 16, nth, nth // 3))
        target = (ONE << square) & targets
        men = _BEHIND.take(which * 64 + square) & positions.boards[US] & everywhere_if(target != 0)
        origin = np.where(_FORWARD.take(which), highest(men), men & np.negative(men))
        return positions.play(origin, target, rng.integers(4, size=len(columns), dtype=np.uint8))


def legal_moves(positions: Positions) -> Moves:
    boards = positions.boards
    us, them = boards[US], boards[THEM]
    king, empty = boards[KINGS] & us, ~(us | them)
    tracks = [Track(ray, empty) for ray in RAYS]
    threats = _threats(boards, king, tracks)
    targets = np.empty((len(_SETS), len(us)), np.uint64)
    free, refuge = threats.allowed & ~us, king_attacks(king) & ~(us | threats.attacked)

    for index, (ray, track) in enumerate(zip(RAYS, tracks, strict=True)):
        sliders = boards[STRAIGHT if index < 4 else DIAGONAL] & threats.movable[index // 2]
        np.bitwise_or(track.slide(sliders) & free, ray.shift(king) & refuge, out=targets[index])
    knights = boards[KNIGHTS] & threats.unpinned
    for index, jump in enumerate(JUMPS, len(RAYS)):
        np.bitwise_and(jump.step(knights), free, out=targets[index])
    for extra, way in enumerate(_PAWN_WAYS, len(RAYS) + len(JUMPS)):
        index = RAYS.index(way)
        reached = way.step(boards[PAWNS] & threats.movable[index // 2]) & (empty if way is NORTH else them)
        if way is NORTH:
            reached |= NORTH.shift(reached & RANKS[2]) & empty
        else:
            _add_en_passant(targets[index], boards, way)
        reached &= free
        targets[index] |= reached
        targets[extra] = reached & RANKS[7]
    if (boards[CASTLING] & RANKS[0]).any():
        for way, (rook, between, path) in _CASTLES.items():
            hindrance = (~boards[CASTLING] & rook) | (~empty & between) | (threats.attacked & path)
            targets[RAYS.index(way)] |= way.shift(king, 2) * (hindrance == 0)

    running = np.zeros((len(_SETS) + 1, len(us)), np.int16)
    for index, counts in enumerate(np.bitwise_count(targets) * _WEIGHTS[:, None]):
        np.add(running[index], counts, out=running[index + 1])
    return Moves(positions, targets, running, threats.checkers != 0)


def _threats(boards: Boards, king: Boards, tracks: list[Track]) -> _Threats:
    us, them = boards[US], boards[THEM]
    pawns, knights = boards[PAWNS] & them, boards[KNIGHTS] & them
    attacked = (
        SOUTH_EAST.step(pawns) | SOUTH_WEST.step(pawns) | knight_attacks(knights) | king_attacks(boards[KINGS] & them)
    )
    checkers = (knight_attacks(king) & knights) | ((NORTH_EAST.step(king) | NORTH_WEST.step(king)) & pawns)
    lines, around = [], king_attacks(king)
    for pair in range(4):
        sliders = boards[STRAIGHT if pair < 2 else DIAGONAL] & them
        (attack, counter), (view, back) = (
            [tracks[2 * pair + way].slide(men) for way in (0, 1)] for men in (sliders, king)
        )
        checkers |= (view | back) & sliders
        # A check goes through the king, so the square behind him is no refuge.
        attacked |= (
            attack
            | counter
            | ((RAYS[2 * pair].shift(attack & king) | RAYS[2 * pair + 1].shift(counter & king)) & around)
        )
        # Where the king's view meets a slider's attack lie the squares that block a check, or one pinned man.
        lines.append((view & counter) | (back & attack))
    between = lines[0] | lines[1] | lines[2] | lines[3]
    checks = np.bitwise_count(checkers)
    allowed = everywhere_if(checks == 0) | (((between & ~(us | them)) | checkers) * (checks == 1))
    unpinned = us & ~between
    return _Threats(attacked, checkers, allowed, unpinned, [unpinned | (line & us) for line in lines])


def _add_en_passant(targets: Boards, boards: Boards, way: Direction) -> None:
    """It empties two squares at once, which pins do not cover. It is rare, so it is simply tried."""
    reached = way.step(boards[PAWNS] & boards[US]) & boards[EN_PASSANT]
    games = np.flatnonzero(reached)
    if not len(games):
        return
    target, own = reached[games], boards[:, games]
    them = own[THEM] ^ SOUTH.shift(target)
    occupied, king = (own[US] ^ (target >> np.uint64(way.offset))) | target | them, own[KINGS] & own[US]
    checkers = (knight_attacks(king) & own[KNIGHTS]) | ((NORTH_EAST.step(king) | NORTH_WEST.step(king)) & own[PAWNS])
    # On the king's rays, the nearest man must not be a slider of that kind. Looking back along a ray finds him.
    behind = _BEHIND[: len(RAYS), np.bitwise_count(king - ONE) % 64] & occupied  # A finished game may lose its king.
    nearest = np.where(_FORWARD[: len(RAYS), None], highest(behind), behind & np.negative(behind))
    checkers |= np.bitwise_or.reduce(nearest & own[[STRAIGHT] * 4 + [DIAGONAL] * 4])
    targets[games] |= target * (checkers & them == 0)
