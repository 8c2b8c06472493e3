"""What was published of an event at an earlier moment, and what has happened since."""

import datetime
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from ..odds.race import Race
from ..odds.scenario import Scenario
from ..tournament import Game, Kind, Tournament
from ..tournament.fixtures import Finder, Place
from ..tournament.leg_names import knockout_round
from ..tournament.matches import matches
from ..tournament.seating import Seating, seating
from ..words import counted, listed, points
from . import mini_matches, stages, stakes
from .vocabulary import round_name, rounds_named, terms

_MOST_NAMED = 3  # Results or players in one sentence.
_CONTENDER = 0.03  # With a smaller chance, then and now, a player's results are no news.
_CLEAR_FAVOURITE = 0.02  # With a smaller lead, the order may be only the noise of the runs.


class Episode(NamedTuple):
    number: int  # It is never given to another, so a link keeps its meaning.
    title: str
    marked: datetime.datetime
    stage: str
    is_removed: bool = False

    @property
    def heading(self) -> str:
        return f"Episode {self.number}: {self.title}" if self.title else f"Episode {self.number}"

    @property
    def day(self) -> str:
        return f"{self.marked.day} {self.marked:%B %Y}"


@dataclass(frozen=True, eq=False)
class PublishedForecast:
    """The chances of what was at stake, as they were published. They are stored, and never worked out again."""

    scenario: Scenario
    stage: str
    race: Race  # Without any what-ifs.
    opinions: Mapping[str, Floats]  # Each one's chances, by its name.
    is_over: bool = False

    @property
    def tournament(self) -> Tournament:
        return self.scenario.actual

    @property
    def results(self) -> int:
        return sum(not game.pending for game in self.tournament.games)


def as_in_source(tournament: Tournament) -> Tournament:
    """The event with the names that its source gives, which no renaming changes."""
    renamed = {
        seat: replace(player, name=player.source_name, source_name="")
        for seat, player in enumerate(tournament.players)
        if player.source_name
    }
    return tournament.with_players(renamed) if renamed else tournament


@dataclass(frozen=True, eq=False)
class Comparison:
    """An earlier forecast beside the event as it stands, whose seats, names and results may differ."""

    then: PublishedForecast
    now: Tournament

    @cached_property
    def seating(self) -> Seating:
        return seating(as_in_source(self.then.tournament), as_in_source(self.now))

    @property
    def has_same_stake(self) -> bool:
        """Whether the chances are of the same thing, then and now."""
        before = self.then.tournament
        left_out = {self.seating.players.get(seat) for seat in np.flatnonzero(self.then.race.left_out).tolist()}
        qualified = {seat for seat, player in enumerate(self.now.players) if player.qualified}
        return before.stake.places == self.now.stake.places and left_out == qualified

    def reseated(self, values: Floats) -> Floats:
        """The earlier players' values in today's seats. One who has entered since has 0."""
        seats = self.seating.players
        moved = np.zeros(len(self.now.players))
        moved[list(seats.values())] = values[list(seats)]
        return moved

    @cached_property
    def _kept_results(self) -> dict[int, bool]:
        """Whether each result of then still stands, by its game's place today."""
        before = self.then.tournament
        finder = Finder(before, self.now, self.seating)
        kept = {}
        for index, game in enumerate(before.games):
            place, is_reversed = (None, False) if game.pending else finder.find(Place(index))
            if place is not None:
                result = game.result.reversed if is_reversed else game.result
                kept[place.game] = place.game_in(self.now).result.shares == result.shares
        return kept

    @property
    def standing_results(self) -> int:
        return sum(self._kept_results.values())

    @property
    def new_games(self) -> list[Game]:
        """The games that have finished since."""
        games = enumerate(self.now.games)
        return [game for index, game in games if not game.pending and index not in self._kept_results]

    @property
    def corrected_games(self) -> list[Game]:
        games = (self.now.games[index] for index, stands in self._kept_results.items() if not stands)
        return [game for game in games if not game.pending]


class Since(NamedTuple):
    """The episode that a view counts its change from."""

    episode: Episode
    comparison: Comparison

    @property
    def words(self) -> str:
        return f"episode {self.episode.number}"

    @property
    def chances(self) -> Floats:
        return self.comparison.reseated(self.comparison.then.race.chances)


def news(since: Since, race: Race) -> Iterator[str]:
    """Sentences on what has happened since the episode. `race` is today's."""
    comparison = since.comparison
    tournament = comparison.now
    games = comparison.new_games
    if games or not race.settled:
        yield _played(tournament, games, since.words)
    weights = stakes.followed(tournament, race.chances)
    if comparison.has_same_stake:
        weights = np.maximum(weights, stakes.followed(tournament, since.chances))
    yield from _matches_won(tournament, games, weights) or _results(tournament, games, weights)
    yield from _runs_of_form(tournament, games, weights)
    if corrected := comparison.corrected_games:
        opening = "A result has" if len(corrected) == 1 else f"{len(corrected)} results have"
        yield f"{opening} been corrected: {listed((_told(tournament, game) for game in corrected), _MOST_NAMED)}."
    if comparison.has_same_stake and not race.settled and race.presumed is None:
        yield from _new_favourite(tournament, since.chances, race.chances)
        yield from _newly_decided(comparison, race)


def _played(tournament: Tournament, games: Sequence[Game], episode: str) -> str:
    if not games:
        return f"No {terms(tournament).game} has finished since {episode}."
    rounds = sorted({game.round for game in games})
    in_those_rounds = [game for game in tournament.games if rounds[0] <= game.round <= rounds[-1]]
    # A knockout's round may have more games to come than are listed.
    are_whole = len(in_those_rounds) == len(games) and not tournament.is_knockout_round(rounds[-1])
    if not are_whole or not all(game.round_known for game in games):
        count = terms(tournament).count_games(len(games))
        return f"Since {episode}, {count} {'has' if len(games) == 1 else 'have'} finished."
    if len(rounds) == 1:
        return f"Since {episode}, {round_name(tournament, rounds[0])} has been played."
    link = " and " if len(rounds) == 2 else " to "
    return f"Since {episode}, {rounds_named(tournament, [rounds[0], rounds[-1]], link.join)} have been played."


def _matches_won(tournament: Tournament, games: Sequence[Game], weights: Floats) -> list[str]:
    """A knockout's leading matches that these games decided. Its single games say little once a match is over."""
    if not stages.ends_in_knockout(tournament):
        return []
    meetings = {(game.round, game.pair) for game in games}
    decided = [
        (match, match.winner, match.loser)
        for match in matches(tournament)
        if (match.round, match.pair) in meetings and match.winner is not None and match.loser is not None
    ]
    # The news is who has gone.
    leading = sorted(decided, key=lambda each: (-weights[each[2]], -each[0].round))[:_MOST_NAMED]
    told = []
    for match, winner, loser in sorted(leading, key=lambda each: each[0].round):
        where = "for third place" if match.for_third else f"in the {knockout_round(tournament, match.round)}"
        told.append(f"{tournament.labels[winner]} beat {tournament.labels[loser]} {where}")
    opening = "Among the matches, " if len(leading) < len(decided) else ""
    return [f"{opening}{listed(told)}."] if told else []


def _results(tournament: Tournament, games: Sequence[Game], weights: Floats) -> Iterator[str]:
    """The contenders' wins and losses, those of the leading ones first."""
    if len(games) > 1 and all(game.played and game.share_of(game.white) == 0.5 for game in games):
        yield f"Every {terms(tournament).game} was drawn."
        return
    told = [game for game in games if len(games) == 1 or (game.winner is not None and game.kind is not Kind.ARMAGEDDON)]
    of_contenders = [game for game in told if weights[list(game.pair)].max() >= _CONTENDER]
    leading = sorted(of_contenders, key=lambda game: -weights[list(game.pair)].sum())[:_MOST_NAMED]
    names_rounds = len({game.round for game in games}) > 1
    if leading:
        in_order = sorted(leading, key=lambda game: game.round)
        opening = "Among the results, " if len(leading) < len(told) else ""
        first, *later = (_told(tournament, game, names_rounds) for game in in_order)
        winner = in_order[0].winner
        if winner is not None and all(game.winner == winner for game in in_order):  # One name is said once.
            later = [words.removeprefix(f"{tournament.labels[winner]} beat ") for words in later]
        yield f"{opening}{listed([first, *later])}."


def _told(tournament: Tournament, game: Game, with_round: bool = True) -> str:
    names = tournament.labels
    if game.winner is not None:
        how = "" if game.played else " by forfeit"
        result = f"{names[game.winner]} beat {names[game.opponent_of(game.winner)]}{how}"
    elif game.share_of(game.white) == game.share_of(game.black) > 0:
        result = f"{names[game.white]} drew with {names[game.black]}"
    else:
        result = f"{names[game.white]} against {names[game.black]} ended {'–'.join(map(points, game.result.shares))}"
    if game.kind is not Kind.REGULAR:
        return f"{result} in {'a play-off game' if game.kind is Kind.PLAYOFF else 'armageddon'}"
    occasion = mini_matches.occasion(tournament, game)
    result += occasion
    link = "of" if occasion else "in"
    return f"{result} {link} {round_name(tournament, game.round)}" if with_round and game.round_known else result


def _runs_of_form(tournament: Tournament, games: Sequence[Game], weights: Floats) -> Iterator[str]:
    """What the leading contenders have scored, where that is more than one game."""
    if tournament.is_knockout_round(tournament.last_round) or tournament.counts_matches:
        return
    scored: list[str] = []
    for player in np.argsort(-weights, kind="stable")[:_MOST_NAMED].tolist():
        own = [game for game in games if player in game.pair and game.kind is Kind.REGULAR]
        if len(own) > 1 and weights[player] >= _CONTENDER:
            total = points(sum(tournament.points_for(game, player) for game in own))
            verb, count = (" ", len(own)) if scored else (" scored ", terms(tournament).count_games(len(own)))
            scored.append(f"{tournament.labels[player]}{verb}{total} in {count}")
    if scored:
        yield f"In that time {listed(scored)}."


def _new_favourite(tournament: Tournament, before: Floats, now: Floats) -> Iterator[str]:
    old, new = int(before.argmax()), int(now.argmax())
    if tournament.asks_first_place and min(before[old] - before[new], now[new] - now[old]) >= _CLEAR_FAVOURITE:
        yield f"{tournament.labels[new]} has replaced {tournament.labels[old]} as the favourite."


def _newly_decided(comparison: Comparison, race: Race) -> Iterator[str]:
    tournament = comparison.now
    then = comparison.then.race
    was_open = comparison.reseated((then.alive & ~then.through).astype(float)) > 0
    out = "been relegated" if stakes.asks_relegation(tournament) else "dropped out of the race"
    for decided, fate in ((race.through, f"made sure of {stakes.prize(tournament)}"), (~race.alive, out)):
        players = [player for player in race.order if was_open[player] and decided[player]]
        if len(players) > _MOST_NAMED + 1:
            yield f"{counted(len(players), terms(tournament).player)} have {fate}."
        elif players:
            names = listed(tournament.labels[player] for player in players)
            yield f"{names} {'has' if len(players) == 1 else 'have'} {fate}."
