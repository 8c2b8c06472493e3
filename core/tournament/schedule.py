"""The games that a round robin or a match still owes."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from .. import limits
from ..errors import InputError
from .bracket import return_games, with_bracket
from .model import Format, Game, Kind, Tournament

Pair = tuple[int, int]
_SEARCH_STEPS = 100_000


def rounds_per_cycle(players: int) -> int:
    return players - 1 + players % 2


def with_schedule(tournament: Tournament, format: Format, rounds: int) -> Tournament:
    """The event in this format and of this length, with the games that it still owes inferred afresh."""
    players = len(tournament.players)
    limits.enforce_field(players, rounds)
    games = [game for game in tournament.games if not (game.inferred and game.pending)]
    regular = [game for game in games if game.kind is Kind.REGULAR]
    listed = max([game.round for game in regular] + [bye.round for bye in tournament.byes], default=1)
    if rounds < listed:
        raise InputError(f"The event has games up to round {listed}, not {rounds}. Give at least {listed} rounds.")
    if (format is Format.MATCH) != (players == 2):
        raise InputError(
            f"A match has two players and other formats more; this event has {players}. Pick another format."
        )
    if format in (Format.ROUND_ROBIN, Format.MATCH):
        length = rounds_per_cycle(players)
        if rounds < length or (rounds % length and rounds != listed):
            raise InputError(
                f"A round robin of {players} players takes {length} or {2 * length} rounds, or another multiple, "
                f"not {rounds}. Change the number of rounds, or the format to Swiss."
            )
        games += remaining_games(players, regular, rounds // length, rounds)
    if format is Format.KNOCKOUT:
        games += return_games(replace(tournament, games=tuple(games)))
    games = [replace(game, round=rounds) if game.round > rounds else game for game in games]
    games.sort(key=lambda game: (game.kind is Kind.PLAYOFF, game.round))
    scheduled = replace(tournament, format=format, rounds=rounds, games=tuple(games), bracket=())
    return with_bracket(scheduled) if format is Format.KNOCKOUT else scheduled


def berger(players: int) -> list[list[Pair]]:
    """One cycle of FIDE's Berger tables (C.05, annex 1): each round's (white, black)."""
    last = rounds_per_cycle(players)
    rounds = []
    for round in range(last):
        pivot = round * (last + 1) // 2 % last
        boards = [((pivot + step) % last, (pivot - step) % last) for step in range(1, (last + 1) // 2)]
        if last < players:
            boards.insert(0, (last, pivot) if round % 2 else (pivot, last))
        rounds.append(boards)
    return rounds


def remaining_games(players: int, games: Sequence[Game], cycles: int, rounds: int) -> list[Game]:
    """The games to add so that everyone meets `cycles` times in `rounds` rounds.

    A rematch swaps colours and follows the cycle before. First meetings even out each player's colours.
    """
    meetings: dict[Pair, list[Game]] = defaultdict(list)
    for game in sorted(games, key=lambda game: game.round):
        meetings[game.pair].append(game)
    busy = {(game.round, player) for game in games for player in game.pair}
    whites: Counter[int] = Counter()
    for first, *_ in meetings.values():
        whites.update({first.white: 1, first.black: -1})
    added: list[Game] = []

    def add(round: int, white: int, black: int) -> None:
        added.append(Game(round, white, black, inferred=True))
        meetings[added[-1].pair].append(added[-1])
        busy.update({(round, white), (round, black)})

    length, table = rounds_per_cycle(players), berger(players)
    unmet = [
        (round, pair) for round, boards in enumerate(table, 1) for pair in boards if not meetings[min(pair), max(pair)]
    ]
    if not games:
        for round, (white, black) in unmet:
            add(round, white, black)
    else:
        for (white, black), round in _fit([pair for _, pair in unmet], busy, range(1, min(length, rounds) + 1)):
            if whites[white] > whites[black]:
                white, black = black, white
            whites.update({white: 1, black: -1})
            add(round, white, black)
    for cycle in range(1, cycles):
        owed = [met[-1] for met in meetings.values() if len(met) == cycle]
        if all(g.round + length <= rounds and busy.isdisjoint((g.round + length, p) for p in g.pair) for g in owed):
            for game in owed:
                add(game.round + length, game.black, game.white)
        else:
            window = range(min(cycle * length + 1, rounds), min((cycle + 1) * length, rounds) + 1)
            for (white, black), round in _fit([(game.black, game.white) for game in owed], busy, window):
                add(round, white, black)
    return sorted(added, key=lambda game: game.round)


def _fit(pairs: list[Pair], busy: set[tuple[int, int]], window: range) -> list[tuple[Pair, int]]:
    """A round in `window` for each pair, with nobody playing twice in one if a short search finds a way."""
    busy = set(busy)

    def free(pair: Pair) -> list[int]:
        return [round for round in window if (round, pair[0]) not in busy and (round, pair[1]) not in busy]

    steps = iter(range(_SEARCH_STEPS))

    def search(left: list[Pair]) -> Iterator[list[tuple[Pair, int]]]:
        if not left:
            yield []
        elif all(next(steps, None) is not None for _ in left):
            pair = min(left, key=lambda pair: len(free(pair)))
            for round in free(pair):
                seats = {(round, pair[0]), (round, pair[1])}
                busy.update(seats)
                yield from ([(pair, round), *rest] for rest in search([other for other in left if other != pair]))
                busy.difference_update(seats)

    if len(pairs) <= 200 and (found := next(search(pairs), None)) is not None:
        return sorted(found, key=lambda placed: placed[1])
    placed = []
    for pair in pairs:
        round = next(iter(free(pair)), window[-1])
        busy.update({(round, pair[0]), (round, pair[1])})
        placed.append((pair, round))
    return placed
