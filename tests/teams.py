"""Small team events to test with."""

import random
from dataclasses import replace

from core.tournament import OVER_THE_BOARD, Game, Player, Squads, preset
from core.tournament.teams import settled
from tests.helpers import round_robin

TEAMS = ("North", "South", "East", "West", "Hill", "Vale", "Port", "Moor")


def league(size=4, boards=2, played=0, seed=0, rules="league"):
    """Each team has one reserve. The round after the last played one has its line-ups."""
    rng = random.Random(seed)
    squad = boards + 1
    members = tuple(
        Player(f"{TEAMS[team]}{rank + 1}, Al", 2300 - 40 * team - 30 * rank)
        for team in range(size)
        for rank in range(squad)
    )
    rosters = tuple(tuple(range(team * squad, (team + 1) * squad)) for team in range(size))
    teams = tuple(Player(TEAMS[team], 2300 - 40 * team - 15 * (boards - 1)) for team in range(size))
    event = replace(round_robin(size), players=teams, rules=preset(rules), squads=Squads(boards, rosters, members))

    def with_boards(match):
        if match.round > played + 1:
            return match
        home, away = (sorted(rng.sample(rosters[team], boards)) for team in (match.white, match.black))
        games = []
        for board, pair in enumerate(zip(home, away, strict=True), 1):
            game = Game(match.round, *(pair if board % 2 else pair[::-1]), board=board)
            games.append(game.with_result(rng.choice(OVER_THE_BOARD)) if match.round <= played else game)
        return settled(event, replace(match, boards=tuple(games), inferred=False))

    return replace(event, name="Test League", games=tuple(map(with_boards, event.games)))
