"""Everything that decides what the odds page shows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from ..tournament import Format, Game, Kind, Result, Tournament
from .settings import Settings


@dataclass(frozen=True)
class Scenario:
    """`what_ifs` holds results for games of `actual`, by their place in its `games`."""

    tournament: Tournament
    settings: Settings = field(default_factory=Settings)
    as_of: int | None = None
    what_ifs: tuple[tuple[int, Result], ...] = ()

    @cached_property
    def actual(self) -> Tournament:
        """The event as it stands, or as it stood."""
        return self.tournament if self.as_of is None else self.tournament.after_round(self.as_of)

    @cached_property
    def supposed(self) -> Tournament:
        what_ifs = dict(self.what_ifs)
        if self.actual.format is Format.MATCH:
            what_ifs = _until_decided(self.actual, what_ifs)
        return self.actual.with_results(what_ifs)

    def suppose(self, game: int, result: Result | None) -> "Scenario":
        """With this result fixed, or for None simulated again."""
        what_ifs = dict(self.what_ifs)
        if result is None:
            what_ifs.pop(game, None)
        else:
            what_ifs[game] = result
        return replace(self, what_ifs=tuple(sorted(what_ifs.items())))

    def after_round(self, round: int | None) -> "Scenario":
        return Scenario(self.tournament, self.settings, round)

    def of(self, tournament: Tournament) -> "Scenario":
        """The same view of a corrected or updated event, with each what-if whose game is still to be played."""
        has_the_round = self.as_of is not None and tournament.earliest_round <= self.as_of <= tournament.rounds
        scenario = Scenario(tournament, self.settings, self.as_of if has_the_round else None)
        if not self.what_ifs:
            return scenario

        to_carry = {_fixture(self.actual, self.actual.games[index]): result for index, result in self.what_ifs}
        updated = scenario.actual
        carried = []
        for index, game in enumerate(updated.games):
            fixture = _fixture(updated, game)
            if game.pending and fixture in to_carry:
                carried.append((index, to_carry.pop(fixture)))
        return replace(scenario, what_ifs=tuple(carried))


def _fixture(tournament: Tournament, game: Game) -> tuple[int, Kind, str, str]:
    """What a game is known by in another version of the event, where games and players may have other numbers."""
    round = game.round if game.round_known else 0  # One that only holds a place moves with every result.
    return round, game.kind, tournament.players[game.white].name, tournament.players[game.black].name


def _until_decided(match: Tournament, what_ifs: dict[int, Result]) -> dict[int, Result]:
    """A match ends once it is decided, so a what-if on a game after that is void."""
    scoring = match.rules.scoring
    kept: dict[int, Result] = {}
    for index in sorted(what_ifs, key=lambda index: match.games[index].round):
        so_far = match.with_results(kept)
        first, second = so_far.scores
        games_left = [game for game in so_far.regular_games if game.pending or so_far.awaits_armageddon(game)]
        if abs(first - second) > len(games_left) * (scoring.win - scoring.loss):
            break
        kept[index] = what_ifs[index]
    return kept
