"""Tells a knockout from its games and its name."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ...tournament import Format
from ..draft import Pairing
from .known_events import known_events
from .seats import Pair, Seats, by_round, pair_of
from .structure import is_named_swiss

_KNOCKOUT = re.compile(r"knock-?out", re.I)
_LOSSES_PER_COMEBACK = 20  # A play-off that the file lacks makes a few winners look like losers.
_DECIDED_SHARE = 0.7  # The same lack leaves some matches level.
_WINNERS_GOING_ON = 0.8  # Of a round's matches. The top boards of a Swiss have too many draws to reach it.
_SEMI_FINALS = 2  # Their losers come back, to play for third place.
_MOST_MATCHES_WITHOUT_SEEDS = 8  # Seeds may join a larger event in round two, so its field need not shrink at once.


@dataclass
class _Match:
    """Two players' games in one round."""

    first: int
    second: int
    games: int = 0
    lead: float = 0.0  # The first player's.

    @property
    def decided(self) -> bool:
        return self.lead != 0

    @property
    def winner(self) -> int:
        return self.first if self.lead > 0 else self.second

    @property
    def loser(self) -> int:
        return self.second if self.lead > 0 else self.first


_Round = list[_Match]


def is_knockout(pairings: list[Pairing], seats: Seats, name: str) -> bool:
    """One opponent a round, and whoever loses a match does not come back, unless to play for third place."""
    rounds = [_matches(games, seats) for games in by_round(pairings).values()]
    if not all(_one_opponent_each(matches) for matches in rounds):
        return False
    named = bool(_KNOCKOUT.search(name) or _is_known_knockout(name))
    if not rounds:
        return named
    opens_with_matches = _colours_alternate(rounds[0], pairings, seats)
    if len(rounds) == 1:
        return named or (opens_with_matches and not is_named_swiss(name))
    if not (named or opens_with_matches or _winners_go_on(rounds)):
        return False
    return _field_shrinks(rounds) and _losers_go_out(rounds)


def _is_known_knockout(name: str) -> bool:
    return any(event.format is Format.KNOCKOUT for event in known_events(name, Format.KNOCKOUT))


def _matches(games: list[Pairing], seats: Seats) -> _Round:
    matches: dict[Pair, _Match] = {}
    for game in games:
        pair = pair_of(game, seats)
        match = matches.setdefault(pair, _Match(*pair))
        white_share, black_share = game.result.shares
        white_lead = white_share - black_share
        match.games += 1
        match.lead += white_lead if seats[game.white] == match.first else -white_lead
    return list(matches.values())


def _players(matches: _Round) -> set[int]:
    return {player for match in matches for player in (match.first, match.second)}


def _one_opponent_each(matches: _Round) -> bool:
    return len(_players(matches)) == 2 * len(matches)


def _colours_alternate(matches: _Round, pairings: list[Pairing], seats: Seats) -> bool:
    """Whether every match has several games, and each player has White. An armageddon keeps the colours."""
    boards = {(seats[game.white], seats[game.black]) for game in pairings if game.black}
    return all(
        match.games > 1 and (match.first, match.second) in boards and (match.second, match.first) in boards
        for match in matches
    )


def _winners_go_on(rounds: list[_Round]) -> bool:
    """Whether nearly every match has a winner, who plays again."""
    if len(rounds) > 2:
        rounds = rounds[:-1]  # The latest may be listed only in part.
    for earlier, later in pairwise(rounds):
        winners = {match.winner for match in earlier if match.decided}
        if len(winners & _players(later)) < _WINNERS_GOING_ON * len(earlier):
            return False
    return True


def _field_shrinks(rounds: list[_Round]) -> bool:
    opening_matches = len(rounds[0])
    return len(rounds[-1]) < opening_matches or opening_matches > _MOST_MATCHES_WITHOUT_SEEDS


def _losers_go_out(rounds: list[_Round]) -> bool:
    """Whether most matches before the latest round have a loser, and hardly any of those play on."""
    matches = 0
    losses = 0
    comebacks = 0
    for earlier, later in pairwise(rounds):
        losers = {match.loser for match in earlier if match.decided}
        matches += len(earlier)
        losses += len(losers)
        third_place_at_stake = len(earlier) <= _SEMI_FINALS and later is rounds[-1]
        if not third_place_at_stake:
            comebacks += len(losers & _players(later))
    losers_stay_out = comebacks <= losses // _LOSSES_PER_COMEBACK
    mostly_decided = losses >= _DECIDED_SHARE * matches
    return losers_stay_out and mostly_decided
