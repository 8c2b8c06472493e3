"""Tie-breaks for a batch of runs at once. `core.tournament.tiebreaks` is the plain twin.

Every array is (players, runs) and holds whole numbers, with points in halves. The score is the first key (see `keys`),
and each tie-break refines it. Truth values serve as bytes, to mask and to count without a copy.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from ..arrays import Bools, Ints
from ..tournament import Tiebreak
from .keys import ahead, compact, group_size, key_of_places, over_group, refine, runs_with_ties

# More than any score or rating, so that adding it puts a game behind others in the order of cutting.
# It is a power of two, so that a mask takes it off again.
_TIER = np.int32(2**20)
_NO_GAME = np.array(2 * _TIER)  # Cut last, and worth nothing.
# Sonneborn-Berger is at most the top score squared. This leaves sixteen bits room to spare.
_NARROW_SONNEBORN_BERGER = 2**13


class Meeting(NamedTuple):
    """One column of everyone's scorecard."""

    theirs: Ints  # The opponent's value of whatever was asked about.
    points: Ints
    games: Ints
    voluntary: Bools | bool = False  # A requested bye, an absence or a forfeit loss.


class Encounters(NamedTuple):
    """Each player's results against those who have the same key, averaged over repeated meetings (FIDE C.07, 6.1)."""

    points: Ints  # On a scale that keeps the averages whole.
    rivals_met: Ints
    win: int  # On the same scale.


class Cards(ABC):
    """Everyone's scorecard in every run."""

    score: Ints
    win: int
    all_play_all: bool  # Whether every pair meets, and as often as any other.

    @abstractmethod
    def pairings(self, values: Ints) -> Iterator[Meeting]:
        """The games against real opponents, forfeits included, with each opponent's entry in `values`."""

    @abstractmethod
    def opponents_scores(self) -> Iterator[Meeting]:
        """Every round on the card, as Buchholz and Sonneborn-Berger count it."""

    @abstractmethod
    def opponents_ratings(self) -> Iterator[Meeting]:
        """The games played over the board against rated opponents."""

    @abstractmethod
    def encounters(self, key: Ints) -> Encounters: ...

    @abstractmethod
    def rounds(self) -> Ints:
        """The length of each card."""

    @abstractmethod
    def wins(self) -> Ints:
        """Rounds that brought a win's points, played or not (FIDE C.07, 7.1)."""

    @abstractmethod
    def wins_with_black(self) -> Ints:
        """Over the board (FIDE C.07, 7.4)."""

    @abstractmethod
    def of_runs(self, runs: Ints) -> "Cards": ...


def tiebreak_key(cards: Cards, tiebreaks: Sequence[Tiebreak], of_teams: Mapping[Tiebreak, Ints] | None = None) -> Ints:
    """The order by score, and then by these tie-breaks in turn. `of_teams` has those that count game points."""
    key = cards.score
    for tiebreak in tiebreaks:
        if tiebreak is Tiebreak.DIRECT_ENCOUNTER:
            key = _by_direct_encounter(cards, key)
        elif of_teams and tiebreak in of_teams:
            key = refine(key, of_teams[tiebreak])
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
    """A compact key refined by the points among the tied, and again among any who are still tied (FIDE C.07, 6)."""
    encounters = cards.encounters(key)
    if cards.all_play_all:
        refined = refine(key, encounters.points)
        in_a_crowd = encounters.rivals_met > 1
    elif encounters.rivals_met.any():
        unmet = over_group(np.add, key, np.ones(key.shape, bool)) - 1 - encounters.rivals_met
        all_have_met = over_group(np.maximum, key, unmet) == 0
        refined = refine(key, np.where(all_have_met, encounters.points, _uncatchable_first(key, encounters, unmet)))
        in_a_crowd = (encounters.rivals_met > 0) & (encounters.rivals_met + unmet > 1)
    else:
        return key

    again = _runs_with_a_smaller_tie(key, refined, in_a_crowd)
    if len(again):
        refined[:, again] = compact(_direct_encounter(cards.of_runs(again), compact(refined[:, again])))
    return refined


def _uncatchable_first(key: Ints, encounters: Encounters, unmet: Ints) -> Ints:
    """Values that rank each group's leaders, for as long as no missing result could catch them, and level the rest.

    This is FIDE C.07, 6.3.
    """
    points = encounters.points
    best = points + unmet * encounters.win
    unranked = np.ones(key.shape, bool)
    while True:
        lead = over_group(np.maximum, key, points * unranked)
        can_reach_it = unranked & (best >= lead)
        uncatchable = can_reach_it & (over_group(np.add, key, can_reach_it) == 1)
        if not uncatchable.any():
            return np.where(unranked, 0, points + 1)
        unranked &= ~uncatchable


def _runs_with_a_smaller_tie(key: Ints, refined: Ints, in_a_crowd: Bools) -> Ints:
    """The runs in which a group was split and some of it is still level, which takes a crowd of three or more."""
    crowded = np.flatnonzero(in_a_crowd.any(axis=0))
    if not len(crowded):
        return crowded
    before = group_size(key[:, crowded])
    after = group_size(refined[:, crowded])
    in_smaller_tie = (after > 1) & (after < before)
    return np.asarray(crowded[in_smaller_tie.any(axis=0)])


def _total(terms: Iterable[Ints]) -> Ints:
    return reduce(np.add, terms)


def _total_of_opponents(meetings: Iterable[Meeting]) -> Ints:
    return _total(np.multiply(meeting.theirs, meeting.games, dtype=np.int32) for meeting in meetings)


def _cut(meetings: Iterable[Meeting], count: int) -> Ints:
    """What a cut of so many games leaves out: voluntarily unplayed rounds first, and then the least (16.5)."""
    first_out = [_NO_GAME] * count
    for meeting in meetings:
        in_its_tier = np.where(meeting.voluntary, 0, _TIER) + meeting.theirs
        for game in range(min(count, int(meeting.games.max()))):
            has_game = meeting.games > game
            newcomer = in_its_tier if has_game.all() else np.where(has_game, in_its_tier, _NO_GAME)
            for place, holder in enumerate(first_out):
                first_out[place] = np.minimum(holder, newcomer)
                if place + 1 < count:
                    newcomer = np.maximum(holder, newcomer)
    return _total(value & (_TIER - 1) for value in first_out)


def _two_highest(meetings: Iterable[Meeting]) -> tuple[Ints, Ints]:
    """The opponents' values in two games, or 0 for a game that the card lacks."""
    highest = second = np.array(0)
    for meeting in meetings:
        for game in range(min(2, int(meeting.games.max()))):
            theirs = meeting.theirs * (meeting.games > game)
            second = np.maximum(second, np.minimum(highest, theirs))
            highest = np.maximum(highest, theirs)
    return highest, second


def _sonneborn_berger(cards: Cards) -> Ints:
    """Each opponent's score, weighted by the points taken from them (FIDE C.07, 9.1)."""
    top_score = int(cards.score.max())
    dtype = np.int16 if top_score**2 < _NARROW_SONNEBORN_BERGER else np.int32
    return _total(np.multiply(meeting.theirs, meeting.points, dtype=dtype) for meeting in cards.opponents_scores())


def _koya(cards: Cards) -> Ints:
    """The points against those who scored half or more (FIDE C.07, 9.2)."""
    has_half = (2 * cards.score >= cards.win * cards.rounds()).view(np.int8)
    return _total(np.multiply(meeting.theirs, meeting.points, dtype=np.int16) for meeting in cards.pairings(has_half))


def _buchholz(cards: Cards, cut: int = 0) -> Ints:
    """The sum of the opponents' scores (FIDE C.07, 8.1)."""
    meetings = list(cards.opponents_scores())
    total = _total_of_opponents(meetings)
    return total - _cut(meetings, cut) if cut else total


def _median_buchholz(cards: Cards) -> Ints:
    """Cut 1, and then without the highest of what is left."""
    meetings = list(cards.opponents_scores())
    cut = _cut(meetings, 1)
    highest, second = _two_highest(meetings)
    highest_left = np.where(cut == highest, second, highest)
    return np.asarray(_total_of_opponents(meetings) - cut - highest_left)


def _average_rating(cards: Cards, cut: int = 0) -> Ints:
    """The opponents' average rating (FIDE C.07, 10.1), or 0 without a rated one."""
    meetings = list(cards.opponents_ratings())
    total = _total_of_opponents(meetings)
    if cut:
        total = total - _cut(meetings, cut)
    games = _total(meeting.games.astype(np.int16) for meeting in meetings) - cut
    return _divided_halves_up(total, np.maximum(games, 1))


def _divided_halves_up(total: Ints, count: Ints) -> Ints:
    return np.asarray((2 * total + count) // (2 * count))


_VALUES: dict[Tiebreak, Callable[[Cards], Ints]] = {
    Tiebreak.WINS: lambda cards: cards.wins(),
    Tiebreak.WINS_WITH_BLACK: lambda cards: cards.wins_with_black(),
    Tiebreak.SONNEBORN_BERGER: _sonneborn_berger,
    Tiebreak.KOYA: _koya,
    Tiebreak.BUCHHOLZ: _buchholz,
    Tiebreak.BUCHHOLZ_CUT1: partial(_buchholz, cut=1),
    Tiebreak.BUCHHOLZ_CUT2: partial(_buchholz, cut=2),
    Tiebreak.BUCHHOLZ_MEDIAN1: _median_buchholz,
    Tiebreak.ARO: _average_rating,
    Tiebreak.ARO_CUT1: partial(_average_rating, cut=1),
}
