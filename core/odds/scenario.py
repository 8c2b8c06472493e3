"""Everything that decides what the odds page shows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from ..tournament import Result, Tournament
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
        return self.actual.with_results(dict(self.what_ifs))

    def suppose(self, game: int, result: Result | None) -> "Scenario":
        """With this result fixed, or for None simulated again."""
        others = [what_if for what_if in self.what_ifs if what_if[0] != game]
        return replace(self, what_ifs=tuple(sorted([*others, (game, result)] if result else others)))

    def after_round(self, round: int | None) -> "Scenario":
        return Scenario(self.tournament, self.settings, round)

    def of(self, tournament: Tournament) -> "Scenario":
        """The same view of a corrected or updated event, with each what-if whose game is still to be played."""
        known = self.as_of is not None and tournament.earliest_round <= self.as_of <= tournament.rounds
        scenario = Scenario(tournament, self.settings, self.as_of if known else None)

        def identity(event: Tournament, index: int) -> tuple[object, ...]:
            game = event.games[index]
            return game.round, game.kind, event.players[game.white].name, event.players[game.black].name

        fixed = {identity(self.actual, index): result for index, result in self.what_ifs}
        for index, game in enumerate(scenario.actual.games if fixed else ()):
            if game.pending and (result := fixed.pop(identity(scenario.actual, index), None)):
                scenario = scenario.suppose(index, result)
        return scenario
