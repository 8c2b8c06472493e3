"""Many reviews together: by player, by phase and by time left. Partial reviews are left out."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import NamedTuple

import chess

from .judgement import Judgement
from .phases import Phase
from .verdicts import Review, Verdict

_TIME_LEFT = {
    "Under 10 seconds": 10,
    "10 to 60 seconds": 60,
    "1 to 5 minutes": 300,
    "5 to 30 minutes": 1800,
    "Over 30 minutes": float("inf"),
}


class Tally(NamedTuple):
    moves: int
    average_loss: float
    errors: dict[Judgement, int]

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> "Tally":
        errors = {judgement: sum(verdict.judgement is judgement for verdict in verdicts) for judgement in Judgement}
        return cls(len(verdicts), fmean(verdict.loss for verdict in verdicts), errors)


class PlayerRow(NamedTuple):
    name: str
    games: int
    accuracy: float
    tally: Tally


def by_player(reviews: Sequence[Review]) -> list[PlayerRow]:
    """Those with most games first, then the most accurate."""
    accuracies, verdicts = defaultdict[str, list[int]](list), defaultdict[str, list[Verdict]](list)
    for review in (review for review in reviews if review.complete):
        for colour in chess.COLORS:
            if (accuracy := review.accuracy(colour)) is not None:
                accuracies[review.game.name(colour)].append(accuracy)
                verdicts[review.game.name(colour)] += [
                    verdict for verdict in review.verdicts if verdict.mover == colour
                ]
    rows = (PlayerRow(name, len(own), fmean(own), Tally.of(verdicts[name])) for name, own in accuracies.items())
    return sorted(rows, key=lambda row: (-row.games, -row.accuracy))


def worst_blunders(reviews: Sequence[Review], most: int = 10) -> list[tuple[int, Verdict]]:
    """Each with its game's place in `reviews`."""
    blunders = [
        (place, error)
        for place, review in enumerate(reviews)
        if review.complete
        for error in review.errors
        if error.judgement is Judgement.BLUNDER
    ]
    return sorted(blunders, key=lambda found: -found[1].drop)[:most]


def by_phase(reviews: Sequence[Review]) -> dict[str, Tally]:
    return _grouped(reviews, list(Phase), lambda review, verdict: verdict.phase)


def by_time_left(reviews: Sequence[Review]) -> dict[str, Tally]:
    def band(review: Review, verdict: Verdict) -> str | None:
        clock = review.game.clocks[verdict.ply]
        return None if clock is None else next(name for name, most in _TIME_LEFT.items() if clock < most)

    return _grouped(reviews, list(_TIME_LEFT), band)


def _grouped(
    reviews: Sequence[Review], names: Sequence[str], group: Callable[[Review, Verdict], str | None]
) -> dict[str, Tally]:
    groups = defaultdict(list)
    for review in (review for review in reviews if review.complete):
        for verdict in review.verdicts:
            groups[group(review, verdict)].append(verdict)
    return {name: Tally.of(groups[name]) for name in names if groups[name]}
