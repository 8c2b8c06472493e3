"""Orders the players in a batch of runs at once.

Every array is (players, runs) and holds whole numbers. A *key* orders the players of each run, the greatest first.
A *place* counts from 0. Types are kept as narrow as they can be, and truth values are added as bytes, since the time
goes into moving memory.
"""

import math

import numpy as np

from ..arrays import Bools, Ints
from . import dice

_SMALL_FIELD = 40  # Up to here, comparing everyone with everyone beats sorting.
_MOST_TIED_TO_PICK_OUT = 1 / 4  # Of the runs. Past this, copying the tied ones out saves too little.
_COMPARISONS_AT_ONCE = 2**19  # So many stay in the processor's cache, and one call to NumPy can make them all.
_INT16_END = 2**15
_INT32_END = 2**31
_INT64_END = 2**63


def how_many(truths: Bools) -> Ints:
    """How many are true along the first axis, in a type that holds any such count."""
    return np.asarray(truths.view(np.int8).sum(axis=0, dtype=_type_to_hold(len(truths))))


def ahead(key: Ints) -> Ints:
    """How many players have a greater key. That is each player's place, shared among equals."""
    if len(key) <= _SMALL_FIELD:
        return _ahead_by_comparing(key)
    return _ahead_by_sorting(key)


def _ahead_by_comparing(key: Ints) -> Ints:
    if len(key) * key.size <= _COMPARISONS_AT_ONCE:
        return how_many(key[:, None] > key)
    count = np.zeros(key.shape, np.int8)
    for rival in key:
        count += (rival > key).view(np.int8)
    return count


def _ahead_by_sorting(key: Ints) -> Ints:
    players, runs = key.shape
    ranked, order = _sorted(key)
    heads_a_group = np.ones(key.shape, bool)
    heads_a_group[1:] = ranked[1:] != ranked[:-1]
    place_of_heads = np.arange(players, dtype=np.int16)[:, None] * heads_a_group
    count = np.empty(key.shape, np.int16)
    count.ravel()[order * runs + np.arange(runs)] = np.maximum.accumulate(place_of_heads, axis=0)
    return count


def in_order(key: Ints) -> Ints:
    """Who stands at each place, shape (places, runs). Equals keep their order."""
    _, order = _sorted(key)
    return order


def _sorted(key: Ints) -> tuple[Ints, Ints]:
    """Sort each run, into two arrays (places, runs): numbers that are equal where the keys are, and who stands there.

    Sorting numbers is several times faster than finding their order, so each carries its player in its last bits.
    """
    player_bits = (len(key) - 1).bit_length()
    top = int(key.max(initial=0))
    end = (top - int(key.min(initial=0)) + 1) << player_bits
    if end >= _INT64_END:
        order = np.argsort(-key, axis=0, kind="stable")
        return np.take_along_axis(key, order, axis=0), order
    dtype = np.int32 if end < _INT32_END else np.int64
    by_run = np.subtract(top, key.T, dtype=dtype, order="C")  # So that each sort reads one stretch of memory.
    by_run <<= player_bits
    by_run |= np.arange(len(key), dtype=dtype)
    by_run.sort(axis=1)
    packed = np.ascontiguousarray(by_run.T)
    return packed >> player_bits, (packed & ((1 << player_bits) - 1)).astype(np.intp)


def key_of_places(places: Ints) -> Ints:
    last_place = len(places) - 1
    return last_place - places


def compact(key: Ints) -> Ints:
    """The same order, in numbers under the size of the field."""
    return key_of_places(ahead(key))


def group_size(key: Ints) -> Ints:
    """How many have each player's key, that player included."""
    behind = ahead(-key)
    return len(key) - ahead(key) - behind


def over_group(combine: np.ufunc, key: Ints, values: Ints | Bools) -> Ints:
    """The sum or the maximum of `values` over all who have each player's key, which must be compact.

    `combine` is `np.add` or `np.maximum`, and the values are not negative.
    """
    runs = key.shape[1]
    groups = key.astype(np.intp) * runs + np.arange(runs)  # A number for each group of each run.
    combined = np.zeros(key.size, np.int64)
    combine.at(combined, groups.ravel(), values.astype(np.int64).ravel())
    return np.asarray(combined.take(groups))


def refine(key: Ints, values: Ints) -> Ints:
    """The same order, with its ties broken by `values`, which are not negative."""
    span = int(values.max()) + 1
    # Compacting is cheap in a small field. In a large one it takes a sort, so a wider type is the better way.
    room = _INT32_END if len(key) <= _SMALL_FIELD else _INT64_END
    if _end_of_refined(key, span) >= room:
        key = compact(key)
    refined = np.multiply(key, span, dtype=_narrowest_type(_end_of_refined(key, span)))
    refined += values
    return np.asarray(refined)


def _end_of_refined(key: Ints, span: int) -> int:
    return (int(key.max()) + 1) * span


def _narrowest_type(end: int) -> type[np.int16 | np.int32 | np.int64]:
    if end < _INT16_END:
        return np.int16
    if end < _INT32_END:
        return np.int32
    return np.int64


def _type_to_hold(largest: int) -> np.dtype[np.integer]:
    """The narrowest signed type, down to a byte."""
    return np.min_scalar_type(-largest - 1)


def runs_with_ties(places: Ints) -> Ints:
    """The runs in which some place is shared. Their places add up to less than 0 + 1 + 2 + ..."""
    untied_total = math.comb(len(places), 2)
    return np.flatnonzero(places.sum(axis=0, dtype=_type_to_hold(untied_total)) != untied_total)


def places_by_lots(key: Ints, rng: np.random.Generator) -> Ints:
    """Each player's own place, with ties drawn by lot."""
    places = ahead(key)
    tied_runs = runs_with_ties(places)
    if len(tied_runs) > _MOST_TIED_TO_PICK_OUT * key.shape[1]:
        return _draw_lots(places, rng)
    places[:, tied_runs] = _draw_lots(places.take(tied_runs, axis=1), rng)
    return places


def _draw_lots(places: Ints, rng: np.random.Generator) -> Ints:
    """Ranks by one number, whose bits are the place, then a roll, then the player's number to make it unique."""
    players, runs = places.shape
    player_bits = (players - 1).bit_length()
    lot_bits = dice.BITS + player_bits
    dtype = np.int32 if 1 << (player_bits + lot_bits) <= _INT32_END else np.int64

    rolls = dice.roll(rng, players, math.ceil(runs / 2)).astype(dtype)
    lots = (rolls << player_bits) | np.arange(players, dtype=dtype)[:, None]
    # Half the runs take the other half's lots upside down, so that luck cancels out.
    highest_lot = (1 << lot_bits) - 1
    lots = np.concatenate([lots, highest_lot - lots], axis=1)[:, :runs]
    return ahead(lots - (places.astype(dtype) << lot_bits))
