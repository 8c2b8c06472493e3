"""Slow, plain twins of the simulator's parts."""

from itertools import groupby, product

import numpy as np

from core.odds import game_chances
from core.tournament import OVER_THE_BOARD


def endings(tournament):
    """Every way to finish under `draw-odds`, with its chance."""
    pending = {index: game for index, game in enumerate(tournament.games) if game.pending}
    rating = [player.rating for player in tournament.players]
    chances = [game_chances(rating[g.white], rating[g.black], "draw-odds")[0] for g in pending.values()]
    for results in product(range(3), repeat=len(pending)):
        finished = tournament.with_results(
            {index: OVER_THE_BOARD[r] for index, r in zip(pending, results, strict=True)}
        )
        yield finished, np.prod([each[r] for each, r in zip(chances, results, strict=True)])


def ranked(tournament):
    """Groups of players who are level after every tie-break, best first."""

    def split(group, value):
        return [list(level) for _, level in groupby(sorted(group, key=value, reverse=True), value)]

    def direct(group):
        parts = split(
            group,
            lambda p: sum(tournament.points_for(g, p) for g in tournament.games_of(p) if g.opponent_of(p) in group),
        )
        return parts if len(parts) == 1 else [level for part in parts for level in direct(part)]

    values = {
        "wins": lambda p: sum(game.share_of(p) == 1 for game in tournament.games_of(p)),
        "sonneborn_berger": lambda p: sum(
            tournament.points_for(g, p) * tournament.scores[g.opponent_of(p)] for g in tournament.games_of(p)
        ),
    }
    groups = split(tournament.field, tournament.scores.__getitem__)
    for name in tournament.rules.tiebreaks:
        groups = [
            level for group in groups for level in (split(group, values[name]) if name in values else direct(group))
        ]
    return groups


def places(tournament):
    """Exact, for rules without a play-off."""
    table = np.zeros((len(tournament.players),) * 2)
    for finished, chance in endings(tournament):
        place = 0
        for group in ranked(finished):
            table[group, place : place + len(group)] += chance / len(group)
            place += len(group)
    return table
