"""Who plays for each team, and over how many boards."""

from dataclasses import dataclass
from functools import cached_property

from .. import limits
from ..errors import InputError
from .game import Game
from .player import Player
from .rules import USUAL_POINTS, Scoring


@dataclass(frozen=True)
class Squads:
    """The people of a team event. Its teams are the tournament's `players`, each rated as its best line-up."""

    boards: int  # In a match.
    rosters: tuple[tuple[int, ...], ...]  # For each team, its places in `members`, in board order.
    members: tuple[Player, ...] = ()
    scoring: Scoring = USUAL_POINTS  # Game points. The tournament's rules have the match points.

    def __post_init__(self) -> None:
        limits.enforce(len(self.members), limits.PLAYERS, "players", "Load one section at a time.")
        if not 1 <= self.boards <= limits.BOARDS:
            raise InputError(f"A match has from 1 to {limits.BOARDS} boards, not {self.boards}. Correct the number.")
        if sorted(member for roster in self.rosters for member in roster) != list(range(len(self.members))):
            raise InputError("Each player must be in exactly one team. Load the event again.")

    @cached_property
    def team_of(self) -> dict[int, int]:
        return {member: team for team, roster in enumerate(self.rosters) for member in roster}

    def check(self, match: Game) -> None:
        team_of = self.team_of.get
        either_way = ((match.white, match.black), (match.black, match.white))
        for board in match.boards:
            teams = (team_of(board.white), team_of(board.black))
            if teams not in either_way or board.round != match.round or board.boards:
                raise InputError(f"A board in round {match.round} is not between its match's teams. Correct it.")
        most_points = self.boards * self.scoring.win
        in_range = all(0 <= points <= most_points and points % 0.5 == 0 for points in match.unlisted_points or ())
        if len(match.boards) > self.boards or not in_range:
            raise InputError(
                f"A match in round {match.round} does not fit {self.boards} boards. Correct it, or their number."
            )
