"""Works out an event's format, length and rules from its games and its name."""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np

from ...tournament import Format, Kind, Result, Tournament
from ...tournament.schedule import rounds_per_cycle
from ..draft import Pairing
from .deciders import by_round
from .duplicates import Seats, pair_of

_TITLE_MATCH = re.compile(r"world.?(chess.)?ch|\bwch\b|\bwcc\b", re.I)
_SWISS = re.compile(r"swiss|(?<![|:-] )\bopen\b", re.I)  # After a bar or a colon, "Open" is a section.
_LARGEST_LIKELY_ROUND_ROBIN = 20
_Matches = dict[tuple[int, int], list[float]]  # Each pair's games in one round, as the first player's lead.


def is_knockout(pairings: list[Pairing], seats: Seats, name: str) -> bool:
    """One opponent a round, and whoever loses a match does not come back, unless to play for third place."""
    matches: list[_Matches] = []
    for games in by_round(pairings).values():
        matches.append(defaultdict(list))
        for game in games:
            pair = pair_of(game, seats)
            white, black = game.result.shares
            matches[-1][pair].append(white - black if seats[game.white] == pair[0] else black - white)
        if len({player for pair in matches[-1] for player in pair}) < 2 * len(matches[-1]):
            return False
    named = bool(re.search(r"world cup|knock-?out", name, re.I))
    several_games = _colours_alternate(pairings, seats, matches)
    if len(matches) < 2:
        return named or (several_games and not _SWISS.search(name))
    if not (named or several_games or _winners_go_on(matches)):
        return False
    losses = comebacks = 0
    for earlier, later in pairwise(matches):
        losers = {pair[sum(leads) > 0] for pair, leads in earlier.items() if sum(leads)}
        losses += len(losers)
        if len(earlier) > 2 or later is not matches[-1]:
            comebacks += len(losers & {player for pair in later for player in pair})
    shrinks = len(matches[-1]) < len(matches[0]) or len(matches[0]) > 8
    return shrinks and comebacks <= losses // 20 and losses >= 0.7 * sum(map(len, matches[:-1]))


def _colours_alternate(pairings: list[Pairing], seats: Seats, matches: list[_Matches]) -> bool:
    """In every match of the first round. An armageddon after a draw keeps the colours."""
    boards = {(seats[game.white], seats[game.black]) for game in pairings if game.black}
    return bool(matches) and all(len(leads) > 1 and {pair, pair[::-1]} <= boards for pair, leads in matches[0].items())


def _winners_go_on(matches: list[_Matches]) -> bool:
    """Every finished match has a winner, who plays again. The top boards of an unfinished Swiss round fall short."""
    for earlier, later in pairwise(matches):
        players = {player for pair in later for player in pair}
        going_on = sum(bool(sum(leads)) and pair[sum(leads) < 0] in players for pair, leads in earlier.items())
        if going_on < 0.8 * len(earlier) and (later is not matches[-1] or len(matches) == 2):
            return False
    return True


def round_robin_or_swiss(tournament: Tournament, rounds: int | None) -> Format:
    """`rounds` is the event's stated length. Games that fit no schedule, such as a ladder's, count as a Swiss."""
    players, games = len(tournament.players), tournament.regular_games
    length = rounds_per_cycle(players)
    if rounds and rounds < length:
        return Format.SWISS
    if not games:
        return Format.ROUND_ROBIN if rounds or players <= _LARGEST_LIKELY_ROUND_ROBIN else Format.SWISS
    cycles, pairs = _cycles(tournament), players * (players - 1) / 2
    meetings = Counter(game.pair for game in games)
    if len(meetings) == pairs and cycles - min(meetings.values()) <= 1:
        return Format.ROUND_ROBIN
    if (
        len(tournament.byes) > tournament.rounds
        or any(bye.share for bye in tournament.byes)
        or any(player.earlier_points for player in tournament.players)
    ):
        return Format.SWISS
    if len(games) >= 0.8 * cycles * pairs and tournament.rounds >= length:
        return Format.ROUND_ROBIN
    earlier = [game.round for game in games if game.round < tournament.rounds]  # The latest may be under way.
    earlier = earlier or [game.round for game in games]
    full_rounds = len(earlier) + 1 >= 0.85 * (players // 2) * len(set(earlier))  # One may be postponed.
    small = players <= _LARGEST_LIKELY_ROUND_ROBIN or tournament.rounds > 13
    in_turn = cycles == 1 or tournament.rounds > length * (cycles - 1)
    swiss = _SWISS.search(tournament.name) or _paired_by_score(tournament)
    return Format.ROUND_ROBIN if full_rounds and small and in_turn and not swiss else Format.SWISS


def _cycles(tournament: Tournament) -> int:
    return max(Counter(game.pair for game in tournament.regular_games).values(), default=1)


def _paired_by_score(tournament: Tournament) -> bool:
    """Whether opponents' scores were far closer than a fixed schedule would make them."""
    scores, actual, by_chance, boards = np.zeros(len(tournament.players)), 0.0, 0.0, 0
    for round in range(1, tournament.last_round + 1):
        games = [game for game in tournament.regular_games if game.round == round]
        actual += sum((scores[game.white] - scores[game.black]) ** 2 for game in games)
        by_chance += 2 * scores.var(ddof=1) * len(games)
        boards += len(games) * (round > 1)
        for game in games:
            scores[[game.white, game.black]] += game.result.shares
    return boards >= 10 and actual < 0.3 * by_chance


def likely_rounds(tournament: Tournament, format: Format, stated: int | None) -> int:
    """The event's whole length, of which the file may hold only the start."""
    players, listed, name = len(tournament.players), tournament.rounds, tournament.name.lower()
    stated = stated if stated and stated >= listed else None
    if format is Format.ROUND_ROBIN:
        length = rounds_per_cycle(players)
        double = ("candidates" in name and players == 8) or ("norway" in name and players == 6)
        cycles = max(_cycles(tournament), 2 if double else 1, (stated or 0) // length)
        complete = len(tournament.regular_games) == cycles * players * (players - 1) // 2
        return max(listed, length * cycles) if complete else length * max(cycles, math.ceil(listed / length))
    if format is Format.MATCH and not stated and _TITLE_MATCH.search(name) and not _has(tournament, Kind.PLAYOFF):
        year = tournament.date.year if tournament.date else 9999
        return max(listed, 12 if "women" in name or 2006 <= year <= 2018 else 14 if year > 2018 else 0)
    if format is Format.KNOCKOUT:
        return max(
            listed, min((game.round for game in tournament.games), default=1) - 1 + math.ceil(math.log2(players))
        )
    if format is Format.SWISS and not stated and "grand swiss" in name:
        return max(listed, 11)
    return stated or (listed if tournament.games else min(9, players - 1))


def likely_rules(tournament: Tournament) -> str:
    name, year = tournament.name.lower(), tournament.date.year if tournament.date else 9999
    no_draws_yet = not any(game.result is Result.DRAW for game in tournament.games)
    if _has(tournament, Kind.ARMAGEDDON) or ("norway chess" in name and year >= 2020 and no_draws_yet):
        return "norway"
    if tournament.format is Format.MATCH:
        return "title-match" if _TITLE_MATCH.search(name) or _has(tournament, Kind.PLAYOFF) else "shared"
    if tournament.format is Format.KNOCKOUT:
        return "world-cup"
    if tournament.format is Format.SWISS:
        return "grand-swiss" if "grand swiss" in name else "fide-swiss"
    if "candidates" in name:
        return "candidates" if year >= 2022 else "candidates-2018"
    return "tata-steel" if ("tata steel" in name and year >= 2018) or _has(tournament, Kind.PLAYOFF) else "shared"


def _has(tournament: Tournament, kind: Kind) -> bool:
    return any(game.kind is kind for game in tournament.games)
