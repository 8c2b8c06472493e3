"""Final standings for a batch of runs at once.

Every array is (players, runs) and holds whole numbers, with points in halves. A *key* orders the players of each
run, the greatest first; each tie-break refines it. `core.tournament.tiebreaks` is the plain twin.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Ints
from ..tournament import Tiebreak
from . import dice

_SMALL_FIELD = 40  # Up to here, comparing everyone with everyone beats sorting.


class Meeting(NamedTuple):
    """One column of everyone's scorecard."""

    theirs: Ints  # The opponent's value of whatever was asked about.
    points: Ints
    games: Ints


class Cards(ABC):
    """Everyone's scorecard in every run."""

    score: Ints
    ratings: Ints
    all_play_all: bool

    @abstractmethod
    def meetings(self, values: Ints) -> Iterator[Meeting]: ...

    @abstractmethod
    def wins(self) -> Ints: ...

    @abstractmethod
    def of_runs(self, runs: Ints) -> "Cards": ...

    def opponents_scores(self) -> Iterator[Meeting]:
        return self.meetings(self.score)

    def buchholz_cut(self) -> Ints:
        """What Buchholz cut 1 leaves out."""
        return _least(self.opponents_scores())


def ahead(key: Ints) -> Ints:
    """How many players have a greater key."""
    if len(key) <= _SMALL_FIELD:
        count = np.zeros(key.shape, np.int8)
        for rival in key:
            count += (rival > key).view(np.int8)
        return count
    rows = np.ascontiguousarray(key.T)
    order = np.argsort(-rows, axis=1)
    ranked = np.take_along_axis(rows, order, axis=1)
    place = np.arange(len(key), dtype=np.int16) * (ranked != np.roll(ranked, 1, axis=1))
    counts = np.empty(rows.shape, np.int16)
    np.put_along_axis(counts, order, np.maximum.accumulate(place, axis=1), axis=1)
    return np.ascontiguousarray(counts.T)


def refine(key: Ints, values: Ints) -> Ints:
    """The same order, with its ties broken by `values`, which are not negative."""
    span = int(values.max()) + 1
    if (int(key.max()) + 1) * span >= (2**31 if len(key) <= _SMALL_FIELD else 2**63):
        key = len(key) - 1 - ahead(key)
    top = (int(key.max()) + 1) * span
    refined = np.multiply(key, span, dtype=np.int16 if top < 2**15 else np.int32 if top < 2**31 else np.int64)
    refined += values
    return np.asarray(refined)


def tiebreak_key(cards: Cards, tiebreaks: Sequence[Tiebreak]) -> Ints:
    key = cards.score
    for tiebreak in tiebreaks:
        if tiebreak is Tiebreak.DIRECT_ENCOUNTER:
            places = ahead(key)
            key, runs = len(key) - 1 - places, _with_ties(places)
            if len(runs):
                key[:, runs] = len(key) - 1 - ahead(_direct_encounter(cards.of_runs(runs), key.take(runs, axis=1)))
        else:
            key = refine(key, _VALUES[tiebreak](cards))
    return key


def places_by_lots(key: Ints, rng: np.random.Generator) -> Ints:
    """Each player's place from 0, with ties drawn by lot."""
    places = ahead(key)
    runs = _with_ties(places)
    if len(runs) > key.shape[1] / 4:
        return _draw_lots(places, rng)
    places[:, runs] = _draw_lots(places.take(runs, axis=1), rng)
    return places


def _with_ties(places: Ints) -> Ints:
    """The runs in which some place is shared."""
    total = len(places) * (len(places) - 1) // 2
    return np.flatnonzero(places.sum(axis=0, dtype=np.min_scalar_type(-total - 1)) != total)


def _draw_lots(places: Ints, rng: np.random.Generator) -> Ints:
    players, runs = places.shape
    bits = (players - 1).bit_length()
    wide = np.int32 if 2 * bits + 16 < 32 else np.int64
    # The low bits make each lot unique. Half the runs take the other half's lots upside down, so luck cancels out.
    lots = dice.roll(rng, players, (runs + 1) // 2).astype(wide) << bits | np.arange(players, dtype=wide)[:, None]
    lots = np.concatenate([lots, (dice.FACES << bits) - 1 - lots], axis=1)[:, :runs]
    return ahead(lots - (places.astype(wide) << bits + 16))


def _direct_encounter(cards: Cards, key: Ints) -> Ints:
    """Points among the tied, if they have all met, and again among any who are still tied (FIDE C.07, 6)."""
    points, met = np.zeros(key.shape, np.int16), np.zeros(key.shape, np.int16)
    for theirs, taken, games in cards.meetings(key):
        tied = (theirs == key).view(np.int8)
        points += tied * taken
        met += tied * (games > 0).view(np.int8)
    if not cards.all_play_all and met.any():
        size = _group_size(key)
        complete = met == size - 1
        points *= complete & (_group_size(refine(key, complete.view(np.int8))) == size)
    refined = refine(key, points)
    crowded = np.flatnonzero((met > 1).any(axis=0))
    if len(crowded):
        before, after = _group_size(key[:, crowded]), _group_size(refined[:, crowded])
        if len(again := crowded[((after > 1) & (after < before)).any(axis=0)]):
            refined[:, again] = len(key) - 1 - ahead(_direct_encounter(cards.of_runs(again), refined[:, again]))
    return refined


def _group_size(key: Ints) -> Ints:
    return len(key) - ahead(key) - ahead(-key)


def _total(terms: Iterator[Ints]) -> Ints:
    total = next(terms)
    for term in terms:
        total = total + term
    return total


def _least(meetings: Iterator[Meeting]) -> Ints:
    """The least value among real opponents, or 0 without any."""
    least = none = np.array(2**30, np.int32)
    for theirs, _, games in meetings:
        least = np.minimum(least, np.where(games > 0, theirs, none))
    return np.where(least == none, 0, least)


def _sonneborn_berger(cards: Cards) -> Ints:
    wide = np.int16 if int(cards.score.max()) ** 2 < 2**13 else np.int32
    return _total(np.multiply(theirs, points, dtype=wide) for theirs, points, _ in cards.opponents_scores())


def _buchholz(cards: Cards) -> Ints:
    return _total(np.multiply(theirs, games, dtype=np.int32) for theirs, _, games in cards.opponents_scores())


def _aro_cut1(cards: Cards) -> Ints:
    """Rounded to a whole number, halves up (FIDE C.07, 10.1). An unrated opponent is left out."""
    ratings = np.broadcast_to(cards.ratings[:, None], cards.score.shape)
    rated = [Meeting(theirs, points, games * (theirs > 0)) for theirs, points, games in cards.meetings(ratings)]
    total = _total(theirs * games for theirs, _, games in rated) - _least(iter(rated))
    games = np.maximum(_total(games for _, _, games in rated) - 1, 1)
    return np.asarray((2 * total + games) // (2 * games))


_VALUES: dict[Tiebreak, Callable[[Cards], Ints]] = {
    Tiebreak.WINS: lambda cards: cards.wins(),
    Tiebreak.SONNEBORN_BERGER: _sonneborn_berger,
    Tiebreak.BUCHHOLZ: _buchholz,
    Tiebreak.BUCHHOLZ_CUT1: lambda cards: _buchholz(cards) - cards.buchholz_cut(),
    Tiebreak.ARO_CUT1: _aro_cut1,
}
