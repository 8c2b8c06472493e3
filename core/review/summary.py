"""Many reviews together: by player, by phase and by time left. Partial reviews are left out."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import chess

from .judgement import Judgement
from .phases import Phase
from .verdicts import Review, Verdict

# Each band of the clock, and the seconds at which the next one starts.
_TIME_LEFT = {
    "Under 10 seconds": 10,
    "10 to 60 seconds": 60,
    "1 to 5 minutes": 5 * 60,
    "5 to 30 minutes": 30 * 60,
    "Over 30 minutes": math.inf,
}
_BLUNDERS_LISTED = 10  # A list to take in at a glance.


class Tally(NamedTuple):
    moves: int
    average_loss: float
    errors: dict[Judgement, int]

    @classmethod
    def of(cls, verdicts: Sequence[Verdict]) -> "Tally":
        average_loss = fmean(verdict.loss for verdict in verdicts)
        counts = Counter(verdict.judgement for verdict in verdicts)
        errors = {judgement: counts[judgement] for judgement in Judgement}
        return cls(len(verdicts), average_loss, errors)


class PlayerRow(NamedTuple):
    name: str
    games: int
    accuracy: float
    tally: Tally


def by_player(reviews: Sequence[Review]) -> list[PlayerRow]:
    """Those with most games first, then the most accurate."""
    accuracies: dict[str, list[int]] = defaultdict(list)
    verdicts: dict[str, list[Verdict]] = defaultdict(list)
    for review in _complete(reviews):
        for colour in chess.COLORS:
            accuracy = review.accuracy(colour)
            if accuracy is not None:
                name = review.game.name(colour)
                accuracies[name].append(accuracy)
                verdicts[name] += review.verdicts_on(colour)

    rows = [
        PlayerRow(name, games=len(by_game), accuracy=fmean(by_game), tally=Tally.of(verdicts[name]))
        for name, by_game in accuracies.items()
    ]
    return sorted(rows, key=lambda row: (row.games, row.accuracy), reverse=True)


def worst_blunders(reviews: Sequence[Review], most: int = _BLUNDERS_LISTED) -> list[tuple[int, Verdict]]:
    """Each with its game's place in `reviews`."""

    def drop(placed: tuple[int, Verdict]) -> float:
        _place, blunder = placed
        return blunder.drop

    blunders = []
    for place, review in enumerate(reviews):
        if review.complete:
            blunders += [(place, error) for error in review.errors if error.judgement is Judgement.BLUNDER]
    return sorted(blunders, key=drop, reverse=True)[:most]


def by_phase(reviews: Sequence[Review]) -> dict[str, Tally]:
    groups: dict[str, list[Verdict]] = {phase: [] for phase in Phase}
    for review in _complete(reviews):
        for verdict in review.verdicts:
            groups[verdict.phase].append(verdict)
    return _tallies(groups)


def by_time_left(reviews: Sequence[Review]) -> dict[str, Tally]:
    """Moves without a clock reading are left out."""
    groups: dict[str, list[Verdict]] = {band: [] for band in _TIME_LEFT}
    for review in _complete(reviews):
        for verdict in review.verdicts:
            seconds = review.game.clocks[verdict.ply]
            if seconds is not None:
                groups[_clock_band(seconds)].append(verdict)
    return _tallies(groups)


def _clock_band(seconds: float) -> str:
    return next(band for band, ceiling in _TIME_LEFT.items() if seconds < ceiling)


def _complete(reviews: Sequence[Review]) -> list[Review]:
    return [review for review in reviews if review.complete]


def _tallies(groups: dict[str, list[Verdict]]) -> dict[str, Tally]:
    return {name: Tally.of(verdicts) for name, verdicts in groups.items() if verdicts}
