"""Reading a large FIDE report, and computing everything from it."""

from collections.abc import Iterator
from functools import partial

from core.odds.models.fitted import stored
from core.ratings import SYSTEMS, rate
from core.ratings.performance import performances
from core.readers import read_tournament
from core.sources import Source
from core.tournament.standings import standings
from scripts.swiss_samples import made_up_swiss, trf

from .measure import Figure, at_most, seconds


def everything(report: str) -> None:
    tournament = read_tournament([Source.from_text(report)]).tournament
    standings(tournament)
    performances(tournament, stored().draw_chances)
    for system in SYSTEMS:
        rate(tournament, system)


def figures() -> Iterator[Figure]:
    small, large = (
        seconds(partial(everything, trf(made_up_swiss(size, 11, 11, unplayed=0.02)))) for size in (200, 2000)
    )
    yield at_most("Time to read, rank and rate a report of 2,000 players and 11 rounds", large, 2, " s")
    yield at_most("Time for a report of 2,000 players, as a multiple of the time for 200", large / small, 13, "×")
