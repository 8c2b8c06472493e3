"""A knockout's rounds and matches, by the names that a host gives them."""

from ..tournament import Tournament
from ..tournament.matches import Match, matches
from ..words import points

_NAMES = {2: "final", 4: "semi-finals", 8: "quarter-finals"}  # By the players left.


def knockout_round(tournament: Tournament, round: int) -> str:
    """`semi-finals`, `last 16`."""
    seats = 2 ** (tournament.rounds - round + 1)
    return _NAMES.get(seats, f"last {seats}")


def match_score(tournament: Tournament, match: Match, player: int) -> str:
    """The player's points, with those of any play-off. Nothing before the first result."""
    games = [game for game in tournament.games if (game.round, game.pair) == (match.round, match.pair)]
    shares = [game.share_of(player) for game in games if not game.pending]
    return points(sum(shares)) if shares else ""


def knockout_finish(tournament: Tournament, player: int) -> str:
    """How the player's last match went: `Lost to Giri in the semi-finals`."""
    own = [match for match in matches(tournament) if player in match.pair]
    if not own:
        return ""
    last = own[-1]
    (opponent,) = set(last.pair) - {player}
    verbs = {player: "Beat", opponent: "Lost to", None: "Plays"}
    where = "for third place" if last.for_third else f"in the {knockout_round(tournament, last.round)}"
    return f"{verbs[last.winner]} {tournament.labels[opponent]} {where}"
