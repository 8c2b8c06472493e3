"""Who holds each seat of a closing knockout's bracket: listed games first, and then the places in the table.

A *leaf* is a seat of the bracket, as in `Bracket.leaves`. A *seed* counts from 0, and so does a place. An event
without groups has one group. A player is *listed* once a game of theirs in the knockout is.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple

from ..errors import InputError
from . import groups, legs
from .best_scores import best_scores
from .legs import SeatedPart
from .matches import in_the_knockout, matches
from .model import EMPTY, Format, Guess, Tournament
from .progress import has_no_verdicts, lacks_games, played_out
from .standings import standings

_OUTSIDE = -1  # In place of a leaf, for a player who does not go through.
# What it costs to seat a listed player so. Any distance between two seeds costs under 1.
_COST_OF_ANOTHER_GROUPS_LEAF = 2
_COST_OF_AN_UNLISTED_MATCH = 8


class Slot(NamedTuple):
    """A place in a group."""

    group: int
    place: int


@dataclass(frozen=True)
class Seeding:
    leaves: tuple[int, ...]  # As the table stands.
    listed: frozenset[int]  # Their leaves are settled.
    open: dict[int, Slot]  # Each other leaf that is not a bye. Its place is among the group's unlisted players.
    ranking: tuple[int, ...]  # The groups, in the order in which they get byes.
    unsure: tuple[frozenset[int], ...]  # Sets of leaves whose holders may yet change places.
    has_stand_in: bool  # Someone is listed whom no tie-break would let through, and nothing says for whom.
    leavers: frozenset[int]  # They have withdrawn from within reach of a place, which goes to the next in their group.

    @property
    def players(self) -> list[int]:
        return sorted(player for player in self.leaves if player != EMPTY)

    @property
    def field_is_known(self) -> bool:
        return not any(_OUTSIDE in leaves for leaves in self.unsure)

    def branch_is_known(self, player: int, round: int) -> bool:
        """Whether it is sure whose leaves lead to this player's match in this round of the knockout."""
        branch = self.leaves.index(player) >> round
        inside = ([leaf >> round == branch for leaf in leaves] for leaves in self.unsure)
        return all(all(each) or not any(each) for each in inside)

    @property
    def is_known(self) -> bool:
        """Whether the whole bracket is sure."""
        return all(self.branch_is_known(player, 1) for player in self.players)


def seeding(tournament: Tournament) -> Seeding:
    """The bracket of an event's closing knockout. Raises `InputError` if its listed games fit none."""
    assert tournament.closing_knockout
    size = tournament.closing_knockout.players
    table = legs.table(tournament).tournament
    parts = groups.parts(table)
    orders = [[part.seats[line.player] for line in standings(part.tournament)] for part in parts]
    playing = in_the_knockout(tournament)
    leavers = frozenset(player for part in parts for player in _leavers(part, playing))
    orders = [sorted(order, key=leavers.__contains__) for order in orders]
    ranking = list(range(len(parts)))
    parted_by_byes = place_parted_by_byes(size, len(parts))
    if parted_by_byes is not None:
        ranking.sort(key=lambda group: -table.scores[orders[group][parted_by_byes]])
    slots = [slot and Slot(ranking[slot.group], slot.place) for slot in crossed(size, len(parts))]
    slot_of = {player: Slot(group, place) for group, order in enumerate(orders) for place, player in enumerate(order)}

    held = _ListedSeats(tournament, slots, slot_of).held
    listed = frozenset(held.values())
    unlisted = [[player for player in order if player not in listed] for order in orders]
    listed_in = [len(listed.intersection(order)) for order in orders]
    open_slots = _open_slots(slots, held, listed_in)
    held |= {leaf: unlisted[group][place] for leaf, (group, place) in open_slots.items()}

    leaf_of = {player: leaf for leaf, player in held.items()}
    level = [level for part in parts for level in _level_players(part, listed, leavers)]
    unsure = [frozenset(leaf_of.get(player, _OUTSIDE) for player in players) for players in level]
    if parted_by_byes is not None:
        points = [table.scores[order[parted_by_byes]] if played_out(table) else 0 for order in orders]
        for shared in (each for each, count in Counter(points).items() if count > 1):
            unsure.append(frozenset(leaf for leaf, slot in open_slots.items() if points[slot.group] == shared))
    has_stand_in = any(_has_stand_in(part, listed, leavers) for part in parts)
    if has_stand_in:
        unsure.append(frozenset({*open_slots, _OUTSIDE}))
    leaves = tuple(held.get(leaf, EMPTY) for leaf in range(len(slots)))
    unsure = [each for each in unsure if len(each) > 1]
    return Seeding(leaves, listed, open_slots, tuple(ranking), tuple(unsure), has_stand_in, leavers)


def knockout(tournament: Tournament, found: Seeding | None = None) -> SeatedPart:
    """The closing knockout as a plain one. Its players are those who would go through as the table stands."""
    found = found or seeding(tournament)
    part = legs.closing_part(tournament, found.players)
    bracket = tuple(EMPTY if player == EMPTY else part.seats.index(player) for player in found.leaves)
    return part._replace(tournament=replace(part.tournament, bracket=bracket))


def place_parted_by_byes(players: int, group_count: int) -> int | None:
    """The place that brings a bye in some groups and not in others. Those with more points then get it."""
    place, rest = divmod(2 ** (players - 1).bit_length() - players, group_count)
    return place if rest else None


def _seeds(leaves: int) -> list[int]:
    """The seed of each leaf: the best meets the worst, and the best two can meet only in the final."""
    seeds = [0]
    while len(seeds) < leaves:
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return seeds


@cache
def crossed(players: int, group_count: int) -> tuple[Slot | None, ...]:
    """Who holds each leaf, or None for a bye. Group winners are the top seeds, and group-mates meet late."""
    seeds = _seeds(2 ** (players - 1).bit_length())
    slots: dict[int, Slot] = {}
    parted = place_parted_by_byes(players, group_count)
    rank_of: Sequence[int] = range(group_count)
    for place in range(players // group_count):
        leaves = [seeds.index(place * group_count + number) for number in range(group_count)]
        in_order = _kept_apart(leaves, slots) if place and group_count > 1 else range(group_count)
        slots |= {leaf: Slot(group, place) for leaf, group in zip(leaves, in_order, strict=True)}
        if place == parted:
            rank_of = [in_order.index(group) for group in range(group_count)]
    ranked = {leaf: Slot(rank_of[group], place) for leaf, (group, place) in slots.items()}
    return tuple(map(ranked.get, range(len(seeds))))


def _kept_apart(leaves: list[int], slots: dict[int, Slot]) -> list[int]:
    """A group for each of these leaves, as far as can be from the leaves that it already has."""
    from scipy.optimize import linear_sum_assignment  # Slow to import, and needed only for groups.

    nearness = [[0.0] * len(leaves) for _ in leaves]
    for row, leaf in zip(nearness, leaves, strict=True):
        for other, slot in slots.items():
            meeting_round = (leaf ^ other).bit_length()
            row[slot.group] += float(len(leaves) + 1) ** -meeting_round  # One early meeting outweighs any later ones.
    return list(map(int, linear_sum_assignment(nearness)[1]))


def _open_slots(slots: Sequence[Slot | None], held: dict[int, int], listed_in: list[int]) -> dict[int, Slot]:
    """The leaves that no listed player holds, each for the next of its own group while that has places left."""
    seeds = _seeds(len(slots))
    free = {leaf: slot for leaf, slot in enumerate(slots) if slot and leaf not in held}
    left = [sum(1 for slot in slots if slot) // len(listed_in) - count for count in listed_in]
    taken: Counter[int] = Counter()
    filled: dict[int, Slot] = {}
    for any_group in (False, True):
        for leaf in sorted(free.keys() - filled.keys(), key=seeds.__getitem__):
            group = left.index(max(left)) if any_group else free[leaf].group
            if left[group] > 0:
                filled[leaf] = Slot(group, taken[group])
                taken[group] += 1
                left[group] -= 1
    return filled


def _leavers(part: SeatedPart, playing: set[int]) -> list[int]:
    """A group's players who are known to have withdrawn, and whose points might yet have taken them through."""
    group = part.tournament
    if Guess.WITHDRAWALS in group.guesses and group.format is not Format.SWISS:
        return []
    gone = [player for player in group.field if group.players[player].withdrawn and part.seats[player] not in playing]
    staying = sorted((group.scores[player] for player in group.field if player not in gone), reverse=True)
    if not gone or len(staying) < group.stake.places:
        return []
    best = best_scores(group)
    return [part.seats[player] for player in gone if best[player] >= staying[group.stake.places - 1]]


def _has_stand_in(part: SeatedPart, listed: frozenset[int], leavers: frozenset[int]) -> bool:
    """Whether a group's listed players leave too few places for those who are ahead of one of them on points."""
    group = part.tournament
    own = [player for player in group.field if part.seats[player] in listed]
    if not own:
        return False
    lowest = best_scores(group)[own].min()
    staying = (player for player in group.field if part.seats[player] not in leavers)
    return sum(player in own or group.scores[player] > lowest for player in staying) > group.stake.places


def _level_players(part: SeatedPart, listed: frozenset[int], leavers: frozenset[int]) -> Iterator[list[int]]:
    """A group's unlisted players, in sets whose order among themselves is not known."""
    group = part.tournament
    settled = listed | leavers
    players = [player for player in group.field if part.seats[player] not in settled]
    is_over = played_out(group) and not lacks_games(group)
    if has_no_verdicts(group) or not (is_over or listed):
        yield [part.seats[player] for player in players]
    elif is_over:
        lines = standings(group, () if Guess.RULES in group.guesses else group.rules.tiebreaks)
        for _, level in groupby(lines, key=lambda line: line.rank):
            yield [part.seats[line.player] for line in level if line.player in players]
    else:  # The knockout has begun, and a result is missing.
        best = best_scores(group)
        within_reach: list[int] = []
        for player in sorted(players, key=lambda player: -best[player]):
            if within_reach and best[player] < min(group.scores[other] for other in within_reach):
                yield [part.seats[other] for other in within_reach]
                within_reach = []
            within_reach.append(player)
        yield [part.seats[other] for other in within_reach]


class _Branch(NamedTuple):
    """A listed match with the listed matches that led to it, or in round 0 one player."""

    round: int
    players: tuple[int, ...]
    sides: tuple["_Branch", ...] = ()


class _Fit(NamedTuple):
    cost: float
    held: dict[int, int]  # Players by leaf.


_NO_FIT = _Fit(math.inf, {})


class _ListedSeats:
    """Seats the listed players so that every listed match takes place, and else as the table would."""

    def __init__(self, tournament: Tournament, slots: Sequence[Slot | None], slot_of: dict[int, Slot]) -> None:
        self._slots = slots
        self._slot_of = slot_of
        self._seeds = _seeds(len(slots))
        self._seed_of = {slot: seed for slot, seed in zip(slots, self._seeds, strict=True) if slot}
        self.held: dict[int, int] = {}
        rounds = tournament.rounds - tournament.table_rounds
        for branch in sorted(_branches(tournament), key=lambda each: (-each.round, min(map(self._seed, each.players)))):
            starts = range(0, len(slots), 2**branch.round)
            fit = min((self._at(branch, start) for start in starts), key=lambda fit: fit.cost)
            if fit.cost == math.inf or branch.round > rounds:
                raise InputError(
                    f"The knockout's games do not fit a bracket of {len(self._seed_of)} players. "
                    "Correct the games, or how many go through."
                )
            self.held |= fit.held

    def _seed(self, player: int) -> int:
        """The one that the table gives, or for a player outside its places a lower one."""
        slot = self._slot_of[player]
        return self._seed_of.get(slot, len(self._seed_of) + slot.place)

    def _at(self, branch: _Branch, start: int) -> _Fit:
        """The best way to seat the branch on the leaves from `start` that lead to a match of its round."""
        if any(leaf in self.held for leaf in range(start, start + 2**branch.round)):
            return _NO_FIT
        if not branch.sides:
            return self._on_leaf(branch.players[0], start)
        below = branch.round - 1
        fits = []
        for upper, lower in (branch.sides, branch.sides[::-1]):
            one, other = self._within(upper, start, below), self._within(lower, start + 2**below, below)
            fits.append(_Fit(one.cost + other.cost, one.held | other.held))
        return min(fits, key=lambda fit: fit.cost)

    def _within(self, branch: _Branch, start: int, round: int) -> _Fit:
        """The same for a branch whose winner also came through the rounds up to this one."""
        if branch.round == round:
            return self._at(branch, start)
        half = 2 ** (round - 1)
        fit = min((self._within(branch, each, round - 1) for each in (start, start + half)), key=lambda fit: fit.cost)
        is_a_bye = round == 1 and None in self._slots[start : start + 2]
        return fit if is_a_bye else fit._replace(cost=fit.cost + _COST_OF_AN_UNLISTED_MATCH)

    def _on_leaf(self, player: int, leaf: int) -> _Fit:
        slot = self._slots[leaf]
        if slot is None:
            return _NO_FIT
        distance = abs(1 / (1 + self._seeds[leaf]) - 1 / (1 + self._seed(player)))  # The top seeds count most.
        is_another_groups = slot.group != self._slot_of[player].group
        return _Fit(distance + is_another_groups * _COST_OF_ANOTHER_GROUPS_LEAF, {leaf: player})


def _branches(tournament: Tournament) -> list[_Branch]:
    listed = matches(tournament)
    branch_of = {player: _Branch(0, (player,)) for match in listed for player in match.pair}
    for match in listed:
        one, other = (branch_of[player] for player in match.pair)
        round = match.round - tournament.table_rounds
        if not match.for_third and one != other and max(one.round, other.round) < round:
            joined = _Branch(round, one.players + other.players, (one, other))
            branch_of |= dict.fromkeys(joined.players, joined)
    return list(dict.fromkeys(branch_of.values()))
