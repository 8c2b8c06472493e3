"""Tells armageddon and play-off games from the event's regular games. Neither adds a round."""

from collections import defaultdict

from ...tournament import Kind, Result
from ...tournament.model import USUAL_MATCH_GAMES
from ..draft import Pairing
from .seats import Seats, by_round, field_size, pair_of

_LONGEST_PLAYOFF = 30  # In rounds. It bounds the search, which may add up the scores at each one.
_SHORTEST_EVENT = 2  # In rounds. After only one, half the field may be tied for first.
_FASTER_CLOCK = 0.5  # A decider has a fraction of the time. Readings of one time control differ by far less.
# Norway Chess's scoring: the points for each share of a classical game, and the bonus for winning an armageddon.
_NORWAY_POINTS = {1.0: 3.0, 0.5: 1.0, 0.0: 0.0}
_ARMAGEDDON_BONUS = 0.5


def has_armageddons(pairings: list[Pairing]) -> bool:
    return any(pairing.kind is Kind.ARMAGEDDON for pairing in pairings)


def mark_armageddons(pairings: list[Pairing], seats: Seats) -> None:
    """Moves each armageddon to the round of its drawn game, and closes up the rounds that they leave empty."""
    undecided = {}
    for round, games in _regular_rounds(pairings).items():
        for game in games:
            if game.result in (Result.DRAW, Result.PENDING):
                undecided[round, _board(game, seats)] = game

    def draw_before(game: Pairing, round: int) -> Pairing | None:
        """Another game in that round, with the same players and colours, that has no winner."""
        drawn = undecided.get((round, _board(game, seats)))
        return None if drawn is game else drawn

    emptied_a_round = False
    before_playoff = by_round(pairing for pairing in pairings if pairing.kind is not Kind.PLAYOFF)
    for round, games in before_playoff.items():
        all_armageddons = all(draw_before(game, round - 1) for game in games)
        emptied_a_round |= all_armageddons
        classical_round = round - 1 if all_armageddons else round
        for game in games:
            drawn = draw_before(game, classical_round)
            if drawn and (all_armageddons or game.kind is Kind.ARMAGEDDON or _is_faster(game, drawn)):
                game.kind = Kind.ARMAGEDDON
                game.round = drawn.round
            elif game.kind is Kind.ARMAGEDDON:
                game.kind = Kind.PLAYOFF
    if emptied_a_round:
        _close_up_rounds(pairings)


def _board(game: Pairing, seats: Seats) -> tuple[int, ...]:
    """White's seat, then Black's."""
    return tuple(seats[entrant] for entrant in (game.white, game.black) if entrant)


def _close_up_rounds(pairings: list[Pairing]) -> None:
    new_numbers = {old: new for new, old in enumerate(_regular_rounds(pairings), 1)}
    for pairing in pairings:
        if pairing.round in new_numbers:
            pairing.round = new_numbers[pairing.round]


def mark_playoff(pairings: list[Pairing], seats: Seats) -> None:
    """Finds the closing rounds that only the players tied for first took part in."""
    rounds = list(_regular_rounds(pairings).values())
    half_the_field = field_size(seats) / 2
    shortest = max(len(rounds) - _LONGEST_PLAYOFF, _SHORTEST_EVENT)
    for length in range(shortest, len(rounds)):
        last_round = rounds[length - 1]
        closing_games = {game for games in rounds[length:] for game in games}
        contenders = {player for game in closing_games for player in pair_of(game, seats)}
        most_played_before = 2 * len(last_round) > half_the_field
        few_play_on = len(contenders) <= half_the_field
        if most_played_before and few_play_on:
            earlier = [pairing for pairing in pairings if pairing not in closing_games]
            if contenders <= _leaders(earlier, seats):
                for game in closing_games:
                    game.kind = Kind.PLAYOFF
                return


def mark_match_playoff(games: list[Pairing], seats: Seats, stated_length: int | None) -> None:
    """In a level match, the games past its length, or on a faster clock, or all on one last day."""
    regular = [game for game in games if game.kind is Kind.REGULAR]
    # A match has an even length, so that the colours balance.
    for length in range(2, len(regular), 2):
        match = regular[:length]
        rest = regular[length:]
        like_a_playoff = length == stated_length or _is_faster(rest[0], match[0]) or _fill_a_last_day(rest, match)
        if like_a_playoff and len(_leaders(match, seats)) == 2:
            for game in rest:
                game.kind = Kind.PLAYOFF
            return


def _fill_a_last_day(rest: list[Pairing], match: list[Pairing]) -> bool:
    """Whether the rest are several games on a day of their own, after a match of one game a day."""
    match_days = {game.date for game in match}
    last_days = {game.date for game in rest}
    one_game_a_day = len(match_days) == len(match)
    several_on_one_day = len(rest) > 1 and len(last_days) == 1
    return one_game_a_day and several_on_one_day and last_days.isdisjoint(match_days)


def mark_knockout_playoffs(pairings: list[Pairing], seats: Seats) -> None:
    """A match's games after the second are its play-off, unless their clocks say that they are as slow."""
    matches = defaultdict(list)
    in_order_of_play = sorted(pairings, key=lambda pairing: (pairing.kind is not Kind.REGULAR, pairing.part or 0))
    for pairing in in_order_of_play:
        matches[pairing.round, pair_of(pairing, seats)].append(pairing)
    for games in matches.values():
        first = games[0]
        for game in games[USUAL_MATCH_GAMES:]:
            clocks_known = game.minutes and first.minutes
            if not clocks_known or _is_faster(game, first):
                game.kind = Kind.PLAYOFF


def _regular_rounds(pairings: list[Pairing]) -> dict[int, list[Pairing]]:
    return by_round(pairing for pairing in pairings if pairing.kind is Kind.REGULAR)


def _is_faster(game: Pairing, than: Pairing) -> bool:
    if not game.minutes or not than.minutes:
        return False
    return game.minutes < _FASTER_CLOCK * than.minutes


def _leaders(pairings: list[Pairing], seats: Seats) -> set[int]:
    scores: dict[int, float] = defaultdict(float)
    norway_scoring = has_armageddons(pairings)
    for pairing in pairings:
        for entrant, share in zip((pairing.white, pairing.black), pairing.result.shares, strict=True):
            if entrant is None:
                continue
            if pairing.kind is Kind.REGULAR:
                scores[seats[entrant]] += _NORWAY_POINTS[share] if norway_scoring else share
            elif pairing.kind is Kind.ARMAGEDDON:
                drew_with_black = share == 0.5 and entrant is pairing.black
                won = share == 1 or drew_with_black
                scores[seats[entrant]] += _ARMAGEDDON_BONUS if won else 0.0
    best = max(scores.values())
    return {player for player, score in scores.items() if score == best}
