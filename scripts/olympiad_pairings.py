"""How many of a real Olympiad's top matches the simulator's pairing finds, given the rounds before each.

python -m scripts.olympiad_pairings
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.odds.formats import olympiad_pairing, swiss_pairing
from core.odds.formats.swiss_history import History, Pairing
from core.readers import Options, read_tournament
from core.sources import Source
from core.tournament import Tournament
from core.tournament.attendance import seated

from .corpus import corpus_path

Pairer = Callable[[History, Ints, Ints, np.random.Generator], Pairing]

TOP_MATCHES = 10
PAIRERS: dict[str, Pairer] = {"As an Olympiad": olympiad_pairing.pair_round, "As players": swiss_pairing.pair_round}


def top_matches_found(event: Tournament, round: int, pair_round: Pairer) -> int:
    """Of the real matches with the highest teams in them. Only the teams that played this round are paired."""
    before = replace(
        event,
        games=tuple(match for match in event.games if match.round < round),
        byes=tuple(bye for bye in event.byes if bye.round < round),
    )
    seeds = sorted(seated(event, round), key=lambda team: -(event.players[team].rating or 0))
    halves = np.array([int(2 * score) for score in before.scores])
    pairing = pair_round(History(before), halves[:, None], np.array(seeds), np.random.default_rng(0))
    made = {frozenset(pair) for pair in zip(pairing.white[:, 0], pairing.black[:, 0], strict=True)}

    place = {team: place for place, team in enumerate(sorted(seeds, key=lambda team: -halves[team]))}
    real = [frozenset(match.pair) for match in event.games if match.round == round]
    real.sort(key=lambda pair: min(place[team] for team in pair))
    return len(made.intersection(real[:TOP_MATCHES]))


def main() -> None:
    source = Source.from_path(corpus_path("data/teams/olympiad_2024.pgn"))
    event = read_tournament([source], Options(teams=True)).tournament
    rounds = range(1, event.last_round + 1)
    for name, pair_round in PAIRERS.items():
        found = [top_matches_found(event, round, pair_round) for round in rounds]
        print(f"{name}: {sum(found)} of {TOP_MATCHES * len(rounds)}. By round: {', '.join(map(str, found))}.")


if __name__ == "__main__":
    main()
