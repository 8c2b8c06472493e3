"""Tells armageddon and play-off games from the event's regular games. Neither adds a round."""

from collections import defaultdict
from collections.abc import Iterable

from ...tournament import Kind, Result
from ...tournament.bracket import MATCH_GAMES
from ..draft import Pairing
from .duplicates import Seats, pair_of


def by_round(pairings: Iterable[Pairing]) -> dict[int, list[Pairing]]:
    rounds = defaultdict(list)
    for pairing in pairings:
        if pairing.round and pairing.black:
            rounds[pairing.round].append(pairing)
    return dict(sorted(rounds.items()))


def mark_armageddons(pairings: list[Pairing], seats: Seats) -> None:
    """Moves each armageddon to the round of its drawn game, and closes up the rounds that they leave empty."""
    regular = by_round(pairing for pairing in pairings if pairing.kind is Kind.REGULAR)
    open_games = {
        (round, seats[game.white], seats[game.black]): game
        for round, games in regular.items()
        for game in games
        if game.black and game.result in (Result.DRAW, Result.PENDING)
    }

    def follows(game: Pairing, gap: int) -> Pairing | None:
        drawn = open_games.get(((game.round or 0) - gap, seats[game.white], seats[game.black or game.white]))
        return None if drawn is game else drawn

    own_rounds = False
    for games in by_round(pairing for pairing in pairings if pairing.kind is not Kind.PLAYOFF).values():
        whole_round = all(follows(game, 1) for game in games)
        own_rounds |= whole_round
        for game in games:
            drawn = follows(game, 1 if whole_round else 0)
            if drawn and (whole_round or game.kind is Kind.ARMAGEDDON or _is_faster(game, drawn)):
                game.kind, game.round = Kind.ARMAGEDDON, drawn.round
            elif game.kind is Kind.ARMAGEDDON:
                game.kind = Kind.PLAYOFF
    if own_rounds:
        numbers = {old: new for new, old in enumerate(by_round(p for p in pairings if p.kind is Kind.REGULAR), 1)}
        for pairing in pairings:
            pairing.round = numbers.get(pairing.round or 0, pairing.round)


def mark_playoff(pairings: list[Pairing], seats: Seats) -> None:
    """Finds the closing rounds that only the players tied for first took part in."""
    rounds = list(by_round(pairing for pairing in pairings if pairing.kind is Kind.REGULAR).values())
    field = len(set(seats.values()))
    for cut in range(max(len(rounds) - 30, 2), len(rounds)):
        rest = [game for games in rounds[cut:] for game in games]
        players = {player for game in rest for player in pair_of(game, seats)}
        if len(players) <= field / 2 < 2 * len(rounds[cut - 1]):
            later = set(rest)
            if players <= _leaders([pairing for pairing in pairings if pairing not in later], seats):
                for game in rest:
                    game.kind = Kind.PLAYOFF
                return


def mark_match_playoff(games: list[Pairing], seats: Seats, length: int | None) -> None:
    """In a level match, the games past its length, or on a faster clock, or all on one last day."""
    regular = [game for game in games if game.kind is Kind.REGULAR]
    for cut in range(2, len(regular), 2):
        game, days = regular[cut], [game.date for game in regular]
        last_day = len(regular) - cut > 1 and len(set(days[cut:])) == 1 and len(set(days[: cut + 1])) == cut + 1
        if (cut == length or _is_faster(game, regular[0]) or last_day) and len(_leaders(regular[:cut], seats)) == 2:
            for game in regular[cut:]:
                game.kind = Kind.PLAYOFF
            return


def mark_knockout_playoffs(pairings: list[Pairing], seats: Seats) -> None:
    """A match's games after the second are its play-off, unless their clocks say that they are as slow."""
    matches = defaultdict(list)
    for pairing in sorted(pairings, key=lambda pairing: (pairing.kind is not Kind.REGULAR, pairing.part or 0)):
        matches[pairing.round, pair_of(pairing, seats)].append(pairing)
    for first, *rest in matches.values():
        for game in rest[MATCH_GAMES - 1 :]:
            if not (game.minutes and first.minutes) or _is_faster(game, first):
                game.kind = Kind.PLAYOFF


def _is_faster(game: Pairing, than: Pairing) -> bool:
    return bool(game.minutes and than.minutes and game.minutes < than.minutes / 2)


def _leaders(pairings: list[Pairing], seats: Seats) -> set[int]:
    scores: dict[int, float] = defaultdict(float)
    norway = any(pairing.kind is Kind.ARMAGEDDON for pairing in pairings)
    for pairing in pairings:
        for entrant, share in zip((pairing.white, pairing.black), pairing.result.shares, strict=True):
            if entrant and pairing.kind is Kind.REGULAR:
                scores[seats[entrant]] += {1.0: 3.0, 0.5: 1.0, 0.0: 0.0}[share] if norway else share
            elif entrant and pairing.kind is Kind.ARMAGEDDON:
                scores[seats[entrant]] += 0.5 * (share == 1 or (share == 0.5 and entrant is pairing.black))
    best = max(scores.values())
    return {player for player, score in scores.items() if score == best}
