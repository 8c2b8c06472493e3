"""What a link or a published version holds: inputs and a seed, never results."""

from dataclasses import dataclass, field, replace

from ..odds import Settings
from ..odds.forecast import most_runs
from ..odds.scenario import Scenario
from ..tournament import Guess, Rules, Tournament


@dataclass(frozen=True)
class Broadcast:
    """A Lichess broadcast to follow, and what the host knows better than it."""

    reference: str
    settings: Settings = field(default_factory=Settings)
    rules: Rules | None = None
    rounds: int | None = None

    @staticmethod
    def can_carry(edited: Tournament, before: Tournament) -> bool:
        """Whether an edit changed only what a followed broadcast can be told: its rules or its length."""
        settled = before.guesses - edited.guesses
        same_field = (edited.format, edited.players, edited.match_games) == (
            before.format,
            before.players,
            before.match_games,
        )
        return same_field and settled <= {Guess.RULES, Guess.LENGTH, Guess.FORMAT}

    def as_in(self, edited: Tournament, before: Tournament) -> "Broadcast":
        """With what the host has changed or confirmed, and no guess passed off as their word."""
        settled = before.guesses - edited.guesses
        rules_given = edited.rules != before.rules or Guess.RULES in settled
        length_given = edited.rounds != before.rounds or Guess.LENGTH in settled
        return replace(
            self,
            rules=edited.rules if rules_given else self.rules,
            rounds=edited.rounds if length_given else self.rounds,
        )


Content = Scenario | Broadcast


def within_limits(scenario: Scenario) -> Scenario:
    """A link cannot start more work than its visitor could."""
    if scenario.settings.simulations is None:
        return scenario
    runs = min(scenario.settings.simulations, most_runs(scenario.tournament))
    return replace(scenario, settings=replace(scenario.settings, simulations=runs))
