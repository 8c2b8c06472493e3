"""A Swiss played out one run at a time, each round paired by `gacrux`, a full engine for FIDE's Dutch system."""

from dataclasses import replace

import numpy as np
from gacrux.pairingdutch import pairing_dutch
from gacrux.trf2json import trf2json

from core.odds import game_chances
from core.tournament import OVER_THE_BOARD, Bye, Game, Tournament

from .swiss_samples import trf


def pairings(tournament: Tournament) -> list[tuple[int, int]]:
    """The next round's (white, black), with -1 for the bye. The players must be in order of rating."""
    report = trf2json()
    report.parse_file(trf(tournament), 0)
    engine = pairing_dutch(report.get_tournament(1), tournament.last_round + 1, {"experimental": [], "verbose": 0})
    return [(pair["w"] - 1, pair["b"] - 1) for group in engine.compute_pairing(False) for pair in group["pairs"]]


def play_out(tournament: Tournament, seed: int) -> Tournament:
    """Under `draw-odds`, from an event with no game pending."""
    rng, ratings = np.random.default_rng(seed), np.array([player.rating for player in tournament.players])
    for round in range(tournament.last_round + 1, tournament.rounds + 1):
        pairs = pairings(tournament)
        white, black = np.array([pair for pair in pairs if min(pair) >= 0]).T
        results = (
            rng.random((len(white), 1))
            > game_chances(ratings[white], ratings[black], "draw-odds").cumsum(axis=1)[:, :2]
        ).sum(axis=1)
        games = (
            Game(round, int(w), int(b), OVER_THE_BOARD[result])
            for w, b, result in zip(white, black, results, strict=True)
        )
        byes = (Bye(round, max(pair)) for pair in pairs if min(pair) < 0)
        tournament = replace(tournament, games=(*tournament.games, *games), byes=(*tournament.byes, *byes))
    return tournament
