"""Who can no longer win. A sample can never say that; a bound or a full enumeration can."""

from typing import TYPE_CHECKING

import numpy as np

from ...arrays import Bools
from ...tournament import Scoring, Tournament
from ...tournament.standings import playoff_points, recorded_playoff
from ..batch import awaits_armageddon, first_place_key

if TYPE_CHECKING:
    from .round_robin import RoundRobin

_ENUMERATION_CELLS = 3**12 * 8**2  # The last three rounds of a Candidates.


def alive_in_round_robin(tournament: Tournament, simulator: "RoundRobin", seen_winning: Bools) -> Bools:
    if seen_winning.all():
        return seen_winning
    recorded = recorded_playoff(tournament)
    if recorded and not any(game.pending for game in recorded):
        points = playoff_points(recorded)
        return np.array([points.get(player) == max(points.values()) for player in tournament.field])
    endings = 3 ** len(simulator.pending) * 2 ** len(simulator.armageddons)
    if endings * len(tournament.players) ** 2 <= _ENUMERATION_CELLS:
        return _by_enumeration(tournament, simulator, endings)
    return np.array([seen_winning[player] or _can_draw_level(tournament, player) for player in tournament.field])


def _by_enumeration(tournament: Tournament, simulator: "RoundRobin", endings: int) -> Bools:
    games, alive = len(simulator.pending), np.zeros(len(tournament.players), bool)
    shape = (1, *[3] * games, *[2] * len(simulator.armageddons))
    for start in range(0, endings, simulator.batch_size):
        numbers = np.arange(start, min(start + simulator.batch_size, endings))
        digits = np.array(np.unravel_index(numbers, shape), np.int8)[1:]
        key = first_place_key(simulator.grid(digits[:games], digits[games:] == 1), tournament.rules)
        alive |= (key == key.max(axis=0)).any(axis=1)
    return alive


def _can_draw_level(tournament: Tournament, player: int) -> bool:
    """Whether winning every game can be enough, given that the rivals' games must hand out their points too."""
    from scipy.sparse import csr_array  # Slow to import, and needed only late in an event.
    from scipy.sparse.csgraph import maximum_flow

    scoring: Scoring = tournament.rules.scoring
    best = tournament.scores[player] + sum(
        scoring.win if game.pending else scoring.armageddon_bonus * awaits_armageddon(tournament, game)
        for game in tournament.games_of(player)
    )
    room = [round(2 * (best - score)) for score in tournament.scores]
    if min(room) < 0:
        return False
    others = [game for game in tournament.regular_games if game.pending and player not in game.pair]
    least = round(2 * min(scoring.win + scoring.loss, 2 * scoring.draw + scoring.armageddon_bonus))
    # Half points flow from a source through each game to its two players, who each have only so much room.
    size = len(room)
    source, sink = size + len(others), size + len(others) + 1
    edges = [(rival, sink, space) for rival, space in enumerate(room)]
    for node, game in enumerate(others, size):
        edges += [(source, node, least), (node, game.white, least), (node, game.black, least)]
    tails, heads, capacities = np.array(edges, np.int32).T
    network = csr_array((capacities, (tails, heads)), shape=(sink + 1, sink + 1))
    return bool(maximum_flow(network, source, sink).flow_value == least * len(others))
