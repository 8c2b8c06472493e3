"""A knockout's matches, and who has won each."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from .game import Game, Kind, Pair
from .model import Tournament
from .playoff import Playoff, walk

_THIRD_PLACE = 3


@dataclass(frozen=True)
class Match:
    round: int
    pair: Pair
    length: int  # In regular games.
    games: tuple[Game, ...]  # The regular ones.
    playoff: Playoff  # It counts only if those end level.
    went_on: int | None = None  # Whom a later round or the host shows to have won.
    for_third: bool = False

    def lead(self, player: int) -> float:
        """The player's lead in the match's regular games."""
        return sum(game.share_of(player) - game.share_of(game.opponent_of(player)) for game in self.games)

    @property
    def unlisted(self) -> int:
        return max(self.length - len(self.games), 0)

    @property
    def games_left(self) -> int:
        return self.unlisted + len([game for game in self.games if game.pending])

    @property
    def in_playoff(self) -> bool:
        return not self.games_left and not self.lead(self.pair[0])

    @cached_property
    def winner(self) -> int | None:
        for player in self.pair:
            if self.lead(player) > self.games_left:
                return player
        if self.went_on is not None:
            return self.went_on
        return self.playoff.winner if self.in_playoff else None

    @property
    def loser(self) -> int | None:
        return loser_of(self.pair, self.winner)


def loser_of(pair: Pair, winner: int | None) -> int | None:
    if winner is None:
        return None
    first, second = pair
    return second if winner == first else first


def matches(tournament: Tournament) -> list[Match]:
    """A knockout's matches in round order, with a match for third place last. It may be a closing one."""
    games_by_match = defaultdict(list)
    before = tournament.table_rounds if tournament.closing_knockout else 0
    for game in sorted(tournament.games, key=lambda game: game.round):
        if game.round > before:
            games_by_match[game.round, game.pair].append(game)
    listed = [_match(tournament, round, pair, games) for (round, pair), games in games_by_match.items()]
    listed = _with_third_place(listed, tournament.rounds)

    latest_round = {player: match.round for match in listed if not match.for_third for player in match.pair}
    ruled = {(ruling.round, ruling.winner) for ruling in tournament.rulings}
    for index, match in enumerate(listed):
        playing_on = [player for player in match.pair if latest_round.get(player, 0) > match.round]
        named = [player for player in match.pair if (match.round, player) in ruled]
        if len(playing_on) == 1:
            listed[index] = replace(match, went_on=playing_on[0])
        elif named and match.in_playoff:
            listed[index] = replace(match, went_on=named[0])
    return listed


def knocked_out(listed: Sequence[Match]) -> dict[int, int]:
    """The round in which each beaten player went out."""
    out: dict[int, int] = {}
    for match in listed:
        # After a correction, a listed match may hold someone who should not have reached it.
        stands = not match.for_third and out.keys().isdisjoint(match.pair)
        if stands and match.loser is not None:
            out[match.loser] = match.round
    return out


def awaits_match_for_third(tournament: Tournament) -> bool:
    """Whether third place can be the last at stake, so that a match for it is expected, and none is listed yet."""
    passed_over = sum(player.qualified for player in tournament.players)
    places = tournament.stake.places
    can_be_the_last = places <= _THIRD_PLACE <= places + passed_over
    if not can_be_the_last or (tournament.legs[-1].players or len(tournament.players)) <= _THIRD_PLACE:
        return False
    return not any(match.for_third for match in matches(tournament))


def owed_games(tournament: Tournament) -> list[Game]:
    """The regular games that undecided matches have not listed, with colours in turn."""
    owed = []
    for match in matches(tournament):
        if match.winner is not None or not match.games:
            continue
        last = match.games[-1]
        for _ in range(match.unlisted):
            last = Game(match.round, last.black, last.white, colours_known=last.colours_known, inferred=True)
            owed.append(last)
    return owed


def _match(tournament: Tournament, round: int, pair: Pair, games: list[Game]) -> Match:
    regular = tuple(game for game in games if game.kind is Kind.REGULAR)
    deciders = [game for game in games if game.kind is Kind.PLAYOFF]
    playoff = walk(pair, tournament.match_playoff, deciders)
    length = tournament.games_to_a_match(round)
    if deciders and len(regular) < length:
        # The file lacks regular games, but the play-off shows that they ended level.
        return Match(round, pair, 0, (), playoff)
    return Match(round, pair, length, regular, playoff)


def _with_third_place(listed: list[Match], final_round: int) -> list[Match]:
    """The matches with the one for third place marked: in the last round, between the losers of the round before."""
    earlier = [match for match in listed if match.round < final_round]
    last = [match for match in listed if match.round == final_round]
    semi_finals = [match for match in earlier if match.round == final_round - 1]
    losers = {match.loser for match in semi_finals}
    winners = {match.winner for match in semi_finals}
    for_third = [match for match in last if losers.intersection(match.pair) and winners.isdisjoint(match.pair)]
    if len(last) == 2 and len(for_third) != 1:
        for_third = last[1:]
    finals = [match for match in last if match not in for_third]
    return earlier + finals + [replace(match, for_third=True) for match in for_third]


def in_the_knockout(tournament: Tournament) -> set[int]:
    """The players who have a listed match."""
    return {player for match in matches(tournament) for player in match.pair}
