"""Tie-breaks for a batch of runs at once. `core.tournament.tiebreaks` is the plain twin.

Every array is (players, runs) and holds whole numbers, with points in halves. The score is the first key (see `keys`),
and each tie-break refines it. Truth values serve as bytes, to mask and to count without a copy.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import reduce
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..tournament import Tiebreak
from .keys import ahead, compact, group_size, key_of_places, refine, runs_with_ties

_NO_OPPONENT = np.array(2**30, np.int32)  # More than any score or rating, so never the least.
# Sonneborn-Berger is at most the top score squared. This leaves sixteen bits room to spare.
_NARROW_SONNEBORN_BERGER = 2**13


class Meeting(NamedTuple):
    """One column of everyone's scorecard."""

    theirs: Ints  # The opponent's value of whatever was asked about.
    points: Ints
    games: Ints


class Cards(ABC):
    """Everyone's scorecard in every run."""

    score: Ints
    ratings: Ints  # (players,), with 0 for the unrated.
    all_play_all: bool

    @abstractmethod
    def meetings(self, values: Ints) -> Iterator[Meeting]:
        """The games against real opponents, with each opponent's entry in `values`."""

    @abstractmethod
    def wins(self) -> Ints: ...

    @abstractmethod
    def of_runs(self, runs: Ints) -> "Cards": ...

    def opponents_scores(self) -> Iterator[Meeting]:
        return self.meetings(self.score)

    def buchholz_cut(self) -> Ints:
        """What Buchholz cut 1 leaves out."""
        return _least(self.opponents_scores())


def tiebreak_key(cards: Cards, tiebreaks: Sequence[Tiebreak]) -> Ints:
    """The order by score, and then by these tie-breaks in turn."""
    key = cards.score
    for tiebreak in tiebreaks:
        if tiebreak is Tiebreak.DIRECT_ENCOUNTER:
            key = _by_direct_encounter(cards, key)
        else:
            key = refine(key, _VALUES[tiebreak](cards))
    return key


def _by_direct_encounter(cards: Cards, key: Ints) -> Ints:
    """It is costly, so only the runs with a tie go through it."""
    places = ahead(key)
    tied_runs = runs_with_ties(places)
    key = key_of_places(places)
    if len(tied_runs):
        key[:, tied_runs] = compact(_direct_encounter(cards.of_runs(tied_runs), key.take(tied_runs, axis=1)))
    return key


def _direct_encounter(cards: Cards, key: Ints) -> Ints:
    """Points among the tied, if they have all met, and again among any who are still tied (FIDE C.07, 6)."""
    points = np.zeros(key.shape, np.int16)
    rivals_met = np.zeros(key.shape, np.int16)
    for meeting in cards.meetings(key):
        tied = (meeting.theirs == key).view(np.int8)
        points += tied * meeting.points
        rivals_met += tied * (meeting.games > 0).view(np.int8)
    if not cards.all_play_all and rivals_met.any():
        points *= _whole_group_has_met(key, rivals_met)
    refined = refine(key, points)

    again = _runs_with_a_smaller_tie(key, refined, rivals_met)
    if len(again):
        refined[:, again] = compact(_direct_encounter(cards.of_runs(again), refined[:, again]))
    return refined


def _whole_group_has_met(key: Ints, rivals_met: Ints) -> Bools:
    size = group_size(key)
    met_all_rivals = rivals_met == size - 1
    group_is_alike = group_size(refine(key, met_all_rivals.view(np.int8))) == size
    return np.asarray(met_all_rivals & group_is_alike)


def _runs_with_a_smaller_tie(key: Ints, refined: Ints, rivals_met: Ints) -> Ints:
    """The runs in which a group was split and some of it is still level, which takes a group of three or more."""
    crowded = np.flatnonzero((rivals_met > 1).any(axis=0))
    if not len(crowded):
        return crowded
    before = group_size(key[:, crowded])
    after = group_size(refined[:, crowded])
    in_smaller_tie = (after > 1) & (after < before)
    return np.asarray(crowded[in_smaller_tie.any(axis=0)])


def _total(terms: Iterable[Ints]) -> Ints:
    return reduce(np.add, terms)


def _least(meetings: Iterable[Meeting]) -> Ints:
    """The least value among real opponents, or 0 without any."""
    least = _NO_OPPONENT
    for meeting in meetings:
        least = np.minimum(least, np.where(meeting.games > 0, meeting.theirs, _NO_OPPONENT))
    return np.where(least == _NO_OPPONENT, 0, least)


def _wins(cards: Cards) -> Ints:
    """FIDE C.07, 7.1."""
    return cards.wins()


def _sonneborn_berger(cards: Cards) -> Ints:
    """Each opponent's score, weighted by the points taken from them (FIDE C.07, 9.1)."""
    top_score = int(cards.score.max())
    dtype = np.int16 if top_score**2 < _NARROW_SONNEBORN_BERGER else np.int32
    return _total(np.multiply(meeting.theirs, meeting.points, dtype=dtype) for meeting in cards.opponents_scores())


def _buchholz(cards: Cards) -> Ints:
    """The sum of the opponents' scores (FIDE C.07, 8.1)."""
    return _total(np.multiply(meeting.theirs, meeting.games, dtype=np.int32) for meeting in cards.opponents_scores())


def _buchholz_cut1(cards: Cards) -> Ints:
    return _buchholz(cards) - cards.buchholz_cut()


def _aro_cut1(cards: Cards) -> Ints:
    """The opponents' average rating without the lowest (FIDE C.07, 10.1). An unrated opponent is left out."""
    ratings = np.broadcast_to(cards.ratings[:, None], cards.score.shape)
    rated = [Meeting(rating, points, games * (rating > 0)) for rating, points, games in cards.meetings(ratings)]
    total = _total(meeting.theirs * meeting.games for meeting in rated) - _least(rated)
    games = _total(meeting.games for meeting in rated) - 1
    return _divided_halves_up(total, np.maximum(games, 1))


def _divided_halves_up(total: Ints, count: Ints) -> Ints:
    return np.asarray((2 * total + count) // (2 * count))


_VALUES: dict[Tiebreak, Callable[[Cards], Ints]] = {
    Tiebreak.WINS: _wins,
    Tiebreak.SONNEBORN_BERGER: _sonneborn_berger,
    Tiebreak.BUCHHOLZ: _buchholz,
    Tiebreak.BUCHHOLZ_CUT1: _buchholz_cut1,
    Tiebreak.ARO_CUT1: _aro_cut1,
}
