"""A knockout's matches, and the bracket that they and the ratings imply."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from ..errors import InputError
from .model import Game, Kind, Tournament

MATCH_GAMES = 2
EMPTY = -1


class Match(NamedTuple):
    round: int
    pair: tuple[int, int]
    games: list[Game]

    def lead(self, player: int) -> float:
        """Over all its games. Black wins a drawn armageddon, which is the odd game that ends a level play-off."""
        lead = sum(game.share_of(player) - game.share_of(game.opponent_of(player)) for game in self.games)
        playoff = [game for game in self.games if game.kind is Kind.PLAYOFF]
        if not lead and len(playoff) > 2 and len(playoff) % 2 and playoff[-1].played:
            return 1 if playoff[-1].black == player else -1
        return lead


class Bracket(NamedTuple):
    leaves: tuple[int, ...]  # 2 to the power of the rounds: neighbours meet in round 1, and `EMPTY` is a bye.
    seeded_from: int | None  # The first round whose matches had to be taken from the ratings.


def matches(tournament: Tournament) -> list[Match]:
    games = defaultdict(list)
    for game in tournament.games:
        games[game.round, game.pair].append(game)
    return [Match(round, pair, own) for (round, pair), own in sorted(games.items(), key=lambda item: item[0][0])]


def return_games(tournament: Tournament) -> list[Game]:
    """The second game of each match in the latest round that lists only its first."""
    listed = matches(tournament)
    earlier = [match for match in listed if match.round < listed[-1].round]
    if earlier and all(len(match.games) < MATCH_GAMES for match in earlier):
        return []
    short = [match.games[0] for match in listed[len(earlier) :] if len(match.games) < MATCH_GAMES]
    return [Game(game.round, game.black, game.white, inferred=True) for game in short if game.played or game.pending]


def bracket(tournament: Tournament) -> Bracket:
    """Built from the first round up: listed matches join two branches, and the rest are joined best against worst."""
    if len(tournament.bracket) == 2**tournament.rounds:
        return Bracket(tournament.bracket, None)
    if not len(tournament.players) <= 2**tournament.rounds <= 2**12:
        raise InputError(
            f"{len(tournament.players)} players do not make a knockout of {tournament.rounds} rounds. "
            "Change the rounds or the format."
        )
    listed, seeded_from = matches(tournament), None
    branches = [[player] for player in tournament.field]
    for round in range(1, tournament.rounds + 1):
        branch_of = {player: index for index, branch in enumerate(branches) for player in branch}
        joined, free = [], set(range(len(branches)))
        for one, other in (
            (branch_of[a], branch_of[b]) for match in listed if match.round == round for a, b in [match.pair]
        ):
            if one != other and {one, other} <= free:  # A match for third place joins nothing new.
                joined.append(branches[one] + branches[other])
                free -= {one, other}
        rest = sorted((branches[index] for index in sorted(free)), key=lambda branch: -_best_rating(tournament, branch))
        room = 2 ** (tournament.rounds - round) - len(joined)
        if len(rest) > 2 * room:
            raise InputError(
                f"Round {round} has too many matches for a knockout of {tournament.rounds} rounds. "
                "Change the rounds or the format."
            )
        # The only two branches left can only meet each other.
        if len(rest) > max(room, 2):
            seeded_from = seeded_from or round
        rest += [[EMPTY] * 2 ** (round - 1)] * (2 * room - len(rest))
        branches = [
            branch for branch in (*joined, *(rest[i] + rest[-1 - i] for i in range(room))) if max(branch) != EMPTY
        ]
    return Bracket(tuple(branches[0]), seeded_from)


def with_bracket(tournament: Tournament) -> Tournament:
    """Keeps a bracket that the file shows whole, so that earlier rounds can be viewed with it."""
    found = bracket(replace(tournament, bracket=()))
    return replace(tournament, bracket=() if found.seeded_from else found.leaves)


def _best_rating(tournament: Tournament, branch: list[int]) -> int:
    return max(tournament.players[player].rating or 0 for player in branch if player != EMPTY)
