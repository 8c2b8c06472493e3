"""A game is often listed twice: on both players' cards, or in two files. It counts once."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ...errors import InputError
from ...tournament import Result
from ...words import counted, listed
from ..draft import Draft, Entrant, Pairing

Seats = Mapping[Entrant, int]  # Each mention's place among the players.


def pair_of(pairing: Pairing, seats: Seats) -> tuple[int, int]:
    """A bye's opponent is -1."""
    white, black = seats[pairing.white], seats[pairing.black] if pairing.black else -1
    return (white, black) if white < black else (black, white)


def distinct_pairings(drafts: Sequence[Draft], seats: Seats, notices: list[str]) -> list[Pairing]:
    games: dict[tuple[object, ...], Pairing] = {}
    # A grid says less than a file with rounds, so it only fills that file's gaps.
    for draft in sorted(drafts, key=lambda draft: not any(pairing.round for pairing in draft.pairings)):
        earlier = Counter(pair_of(pairing, seats) for pairing in games.values())
        met: Counter[tuple[object, ...]] = Counter()
        for pairing in _within(draft, seats, notices):
            pair = pair_of(pairing, seats)
            match = (pair, pairing.round, pairing.kind, None if pairing.round else pairing.date)
            met[match] += 1
            if pairing.card and not pairing.round and met[match] <= earlier[pair]:
                continue
            key = (*match, met[match])
            games[key] = _reconcile(games[key], pairing, seats) if key in games else pairing
    return list(games.values())


def _within(draft: Draft, seats: Seats, notices: list[str]) -> list[Pairing]:
    games: dict[tuple[object, ...], Pairing] = {}
    on_card: dict[tuple[Any, ...], int] = defaultdict(int)
    repeated = []
    for place, pairing in enumerate(draft.pairings):
        pair, own = pair_of(pairing, seats), seats[pairing.card or pairing.white]
        if pair[0] == pair[1]:
            raise InputError(f"{pairing.place}: {pairing.white.player.name} cannot play both sides. Correct the names.")
        key: tuple[object, ...]
        if pairing.card:
            key = (pair, pairing.round, None if pairing.round else pairing.date)
            on_card[*key, own] += 1
            key = (*key, on_card[*key, own])
        elif pairing.round:
            key = (pair, own, pairing.round, pairing.part, pairing.kind, pairing.minutes, pairing.date)
            # Two players may well meet again with these colours, in a play-off that shares the round.
            if (
                key in games
                and Result.PENDING not in (pairing.result, games[key].result)
                and pairing.result != games[key].result
            ):
                key = (*key, place)
        else:
            key = (place,)
        if key in games and not pairing.card:
            repeated.append(pairing.place)
        games[key] = _reconcile(games[key], pairing, seats) if key in games else pairing
    cards = Counter(key[:-1] for key in on_card if key[0][0] >= 0)
    lone = [games[*key, 1].place for key, count in cards.items() if count == 1 and games[*key, 1].black]
    if 0 < len(lone) <= len(cards) / 2 + 1 and len(lone) < len(cards):
        notices.append(
            f"Only one player's card lists {counted(len(lone), 'game')}, which may be a misspelt name: "
            f"{listed(lone, 3)}."
        )
    if repeated:
        notices.append(f"{counted(len(repeated), 'game')} listed twice counted once: {listed(repeated, 3)}.")
    return list(games.values())


def _reconcile(first: Pairing, second: Pairing, seats: Seats) -> Pairing:
    if second.black and seats[second.white] != seats[first.white]:
        if second.colours_known and not first.colours_known:
            return _reconcile(second, first, seats)
        if first.colours_known and second.colours_known:
            raise InputError(f"{first.place} and {second.place} disagree on who had White. Correct one of them.")
        second = replace(second, white=second.black, black=second.white, result=second.result.reversed)
    results = {first.result, second.result} - {Result.PENDING}
    if len(results) < 2:
        if not results:
            return max(first, second, key=lambda pairing: pairing.ply)
        return first if first.result in results else replace(first, result=second.result, evaluation=None, ply=0)
    # A card's forfeit loss does not say whether the opponent came.
    if results == {Result.WHITE_BY_FORFEIT, Result.BLACK_BY_FORFEIT} and first.absent and second.absent:
        return replace(first, result=Result.BOTH_FORFEIT)
    if first.result.shares == second.result.shares:
        return replace(first, result=first.result.by_forfeit)
    raise InputError(
        f"{first.place} and {second.place} give one game two results, {first.result} and {second.result}. "
        "Correct one of them."
    )
