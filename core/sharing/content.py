"""What a link or a published version holds: inputs and a seed, never results."""

from dataclasses import dataclass, field, replace

from ..odds import Settings
from ..odds.forecast import most_runs
from ..odds.scenario import Scenario
from ..tournament import Guess, Rules, Stake, Tournament, edits


@dataclass(frozen=True)
class Broadcast:
    """A Lichess broadcast to follow, and what the host knows better than it."""

    reference: str
    settings: Settings = field(default_factory=Settings)
    rules: Rules | None = None
    rounds: int | None = None
    stake: Stake | None = None
    qualified: tuple[str, ...] = ()  # By name, as a new pairing may change the seats.
    know_players: bool = True

    @staticmethod
    def can_carry(edited: Tournament, before: Tournament) -> bool:
        """Whether an edit changed only what a followed broadcast can be told: rules, length, question, recognition."""
        settled = before.guesses - edited.guesses
        same_format = (edited.format, edited.match_games) == (before.format, before.match_games)
        same_field = edits.with_stake(edited, Stake(), ()).players == edits.with_stake(before, Stake(), ()).players
        return same_format and same_field and settled <= {Guess.RULES, Guess.LENGTH, Guess.FORMAT}

    def as_in(self, edited: Tournament, before: Tournament) -> "Broadcast":
        """With what the host has changed or confirmed, and no guess passed off as their word."""
        settled = before.guesses - edited.guesses
        rules_given = edited.rules != before.rules or Guess.RULES in settled
        length_given = edited.rounds != before.rounds or Guess.LENGTH in settled
        return replace(
            self,
            rules=edited.rules if rules_given else self.rules,
            rounds=edited.rounds if length_given else self.rounds,
            stake=self.stake if edited.stake == before.stake else edited.stake,
            qualified=tuple(player.name for player in edited.players if player.qualified),
            know_players=edited.know_players,
        )

    def applied_to(self, as_read: Tournament) -> Tournament:
        """The reader has already used the length."""
        tournament = edits.with_rules(as_read, self.rules) if self.rules else as_read
        if not self.know_players:
            tournament = replace(tournament, know_players=False)
        if not self.stake and not self.qualified:
            return tournament
        stake = self.stake or tournament.stake
        stake = replace(stake, places=min(stake.places, len(tournament.players)))
        qualified = [seat for seat, player in enumerate(tournament.players) if player.name in self.qualified]
        return edits.with_stake(tournament, stake, qualified)


Content = Scenario | Broadcast


def within_limits(scenario: Scenario) -> Scenario:
    """A link cannot start more work than its visitor could."""
    if scenario.settings.simulations is None:
        return scenario
    runs = min(scenario.settings.simulations, most_runs(scenario.tournament))
    return replace(scenario, settings=replace(scenario.settings, simulations=runs))
