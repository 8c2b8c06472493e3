"""What a player needs from a list of opponents, for a FIDE rating or for a performance."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace

from ..tournament import Player, Speed, Tournament
from .performance import performances
from .systems import own_event, rate

ME = 0  # The player's seat in `own_event`.


def score_for_rating(player: Player, opponents: Sequence[int], target: int, speed: Speed) -> float | None:
    """The least score that leaves a FIDE rating of at least `target`, if any does. FIDE must rate every game."""

    def reaches_target(event: Tournament) -> bool:
        return bool(rate(replace(event, speed=speed), "fide").after[ME] >= target)

    return _least_score(player, opponents, reaches_target)


def score_for_performance(opponents: Sequence[int], target: int) -> float | None:
    """The least score that is a performance of at least `target`, if any is."""

    def reaches_target(event: Tournament) -> bool:
        return (performances(event)[ME].rating or 0) >= target

    return _least_score(Player("Me"), opponents, reaches_target)


def _least_score(player: Player, opponents: Sequence[int], is_enough: Callable[[Tournament], bool]) -> float | None:
    """FIDE's arithmetic asks only for the total, so the points are shared out in any way."""

    def enough(score: float) -> bool:
        games = []
        for opponent in opponents:
            share = min(score, 1)
            games.append((opponent, share))
            score -= share
        return is_enough(own_event(player, games))

    scores = [half_points / 2 for half_points in range(2 * len(opponents) + 1)]
    first_enough = bisect_left(scores, True, key=enough)
    return scores[first_enough] if first_enough < len(scores) else None
