"""The rating systems by name, and the calculator that needs no file."""

import datetime
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..errors import InputError, RatingsNeeded
from ..tournament import OVER_THE_BOARD, Format, Game, Player, Tournament
from ..words import quoted
from . import elo, fide, glicko2, uschess
from .progression import Progression

SYSTEMS = {"elo": "Elo", "fide": "FIDE", "uschess": "US Chess", "glicko2": "Glicko-2"}


def rate(
    tournament: Tournament, system: str = "elo", k: float | None = None, deviation: float = glicko2.DEVIATION
) -> Progression:
    """`k` is for Elo, and for those FIDE players who have none of their own."""
    if system not in SYSTEMS:
        raise InputError(f"There is no rating system called {quoted(system)}. Choose from: {', '.join(SYSTEMS)}.")
    if k is not None and not 0 < k <= 800:
        raise InputError(f"K is {k:g}. Give a number above 0, up to 800.")
    if system == "elo":
        return elo.rate(tournament, k or elo.K)
    if system != "glicko2" and not any(player.rating for player in tournament.players):
        raise RatingsNeeded(
            f"No player has a rating, and {SYSTEMS[system]} needs some. Add a list of names and ratings."
        )
    date = tournament.date or datetime.date.today()
    if system == "glicko2":
        progression = glicko2.rate(tournament, deviation)
    else:
        progression = fide.rate(tournament, date, k) if system == "fide" else uschess.rate(tournament, date)
    notices = list(progression.notices)
    if k and system != "fide":
        notices.append(f"{SYSTEMS[system]} works out its own K, so the one given was not used.")
    if not tournament.date and system != "glicko2":
        notices.append("The file has no date, so today's rules were used. Give the event's date for an older one.")
    return replace(progression, notices=tuple(notices))


def official_system(tournament: Tournament) -> str | None:
    """The system that comes closest to the file's own post-event ratings, if it has any."""
    known = {seat: p.official_rating for seat, p in enumerate(tournament.players) if p.rating and p.official_rating}

    def miss(system: str) -> float:
        return float(np.abs(np.nan_to_num(rate(tournament, system).after[list(known)]) - list(known.values())).mean())

    return min(SYSTEMS, key=miss) if known else None


def own_event(player: Player, games: Sequence[tuple[int, float]]) -> Tournament:
    """One player's games, each an opponent's rating and a score, as an event in which they are player 0."""
    opponents = [Player(f"Opponent {number}", rating) for number, (rating, _) in enumerate(games, 1)]
    played = [
        Game(n, 0, n, OVER_THE_BOARD[round(2 - 2 * score)], colours_known=False)
        for n, (_, score) in enumerate(games, 1)
    ]
    return Tournament(
        "My games", (player, *opponents), tuple(played), len(games), Format.SWISS, date=datetime.date.today()
    )
