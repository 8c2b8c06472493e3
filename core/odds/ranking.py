"""Tie-breaks for a batch of runs at once. `core.tournament.tiebreaks` is the plain twin.

Every array is (players, runs) and holds whole numbers, with points in halves. The score is the first key (see `keys`),
and each tie-break refines it. Truth values serve as bytes, to mask and to count without a copy.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Protocol

import numpy as np

from ..arrays import Bools, Ints
from ..tournament import Tiebreak
from ..tournament.rules import ONLY_FOR_TEAMS
from . import line_tiebreaks
from .cards import CardColumn, Cards, EncounterScores, total
from .keys import ahead, compact, group_size, key_of_places, over_group, refine, runs_with_ties

# More than any score or rating, so that adding it puts a game behind others in the order of cutting.
# It is a power of two, so that a mask takes it off again.
_TIER = np.int32(2**20)
_NO_GAME = np.array(2 * _TIER)  # Cut last, and worth nothing.
# Sonneborn-Berger is at most the top score squared. This leaves sixteen bits room to spare.
_NARROW_SONNEBORN_BERGER = 2**13


class OfTeams(Protocol):
    def refined(self, key: Ints, tiebreak: Tiebreak) -> Ints:
        """The same order, with its ties broken by one of the tie-breaks that are only for teams."""


def tiebreak_key(cards: Cards, tiebreaks: Sequence[Tiebreak], of_teams: OfTeams | None = None) -> Ints:
    """The order by score, and then by these tie-breaks in turn."""
    key = cards.score
    for tiebreak in tiebreaks:
        counts_forfeits = tiebreak in cards.forfeits_count_in
        if tiebreak is Tiebreak.DIRECT_ENCOUNTER:
            key = by_direct_encounter(cards.line_by_line().seen_by(tiebreak) if counts_forfeits else cards, key)
        elif of_teams and tiebreak in ONLY_FOR_TEAMS:
            key = of_teams.refined(key, tiebreak)
        elif tiebreak in _USUAL and not counts_forfeits:
            key = refine(key, _USUAL[tiebreak](cards))
        else:
            key = refine(key, line_tiebreaks.values(cards.line_by_line(), tiebreak))
    return key


def by_direct_encounter(cards: Cards, key: Ints) -> Ints:
    """Refine the key by direct encounter. It is costly, so only the runs with a tie go through it."""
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
        unmet = _unmet(key, encounters)
        refined = refine(key, _standing_in_the_tie(key, encounters, unmet))
        in_a_crowd = (encounters.rivals_met > 0) & (encounters.rivals_met + unmet > 1)
    else:
        return key

    again = _runs_with_a_smaller_tie(key, refined, in_a_crowd)
    if len(again):
        refined[:, again] = compact(_direct_encounter(cards.of_runs(again), compact(refined.take(again, axis=1))))
    return refined


def by_one_table(cards: Cards, key: Ints) -> Ints:
    """A compact key refined by the points among the tied, just once."""
    encounters = cards.encounters(key)
    return compact(refine(key, _standing_in_the_tie(key, encounters, _unmet(key, encounters))))


def _unmet(key: Ints, encounters: EncounterScores) -> Ints:
    return np.asarray(over_group(np.add, key, np.ones(key.shape, bool)) - 1 - encounters.rivals_met)


def _standing_in_the_tie(key: Ints, encounters: EncounterScores, unmet: Ints) -> Ints:
    all_have_met = over_group(np.maximum, key, unmet) == 0
    return np.where(all_have_met, encounters.points, _uncatchable_first(key, encounters, unmet))


def _uncatchable_first(key: Ints, encounters: EncounterScores, unmet: Ints) -> Ints:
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
    before = group_size(key.take(crowded, axis=1))
    after = group_size(refined.take(crowded, axis=1))
    in_smaller_tie = (after > 1) & (after < before)
    return np.asarray(crowded[in_smaller_tie.any(axis=0)])


def _total_of_opponents(meetings: Iterable[CardColumn]) -> Ints:
    return total(np.multiply(meeting.theirs, meeting.games, dtype=np.int32) for meeting in meetings)


def _cut(meetings: Iterable[CardColumn], count: int) -> Ints:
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
    return total(value & (_TIER - 1) for value in first_out)


def _two_highest(meetings: Iterable[CardColumn]) -> tuple[Ints, Ints]:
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
    return total(np.multiply(meeting.theirs, meeting.points, dtype=dtype) for meeting in cards.opponents_scores())


def _buchholz(cards: Cards, cut: int = 0) -> Ints:
    """The sum of the opponents' scores (FIDE C.07, 8.1)."""
    meetings = list(cards.opponents_scores())
    scores = _total_of_opponents(meetings)
    return scores - _cut(meetings, cut) if cut else scores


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
    ratings = _total_of_opponents(meetings)
    if cut:
        ratings = ratings - _cut(meetings, cut)
    return line_tiebreaks.average(ratings, total(meeting.games.astype(np.int16) for meeting in meetings) - cut)


# These come straight from either kind of cards, and several times faster than line by line.
_USUAL: dict[Tiebreak, Callable[[Cards], Ints]] = {
    Tiebreak.WINS: lambda cards: cards.wins(),
    Tiebreak.WINS_WITH_BLACK: lambda cards: cards.wins_with_black(),
    Tiebreak.SONNEBORN_BERGER: _sonneborn_berger,
    Tiebreak.KOYA: line_tiebreaks.koya,
    Tiebreak.BUCHHOLZ: _buchholz,
    Tiebreak.BUCHHOLZ_CUT1: partial(_buchholz, cut=1),
    Tiebreak.BUCHHOLZ_CUT2: partial(_buchholz, cut=2),
    Tiebreak.BUCHHOLZ_MEDIAN1: _median_buchholz,
    Tiebreak.ARO: _average_rating,
    Tiebreak.ARO_CUT1: partial(_average_rating, cut=1),
}
