"""A whole Candidates, beside the loop that a first script would use."""

import math
import random
from collections.abc import Iterator
from functools import partial

from core import examples
from core.odds import Settings, forecast
from core.tournament import Tournament

from .measure import Figure, at_most, peak_megabytes, seconds

RUNS, PLAIN_RUNS = 1_000_000, 5_000


def draw_odds(white: float, black: float) -> tuple[float, float]:
    odds = 10 ** ((white + 35 - black) / 400)
    expected = odds / (1 + odds)
    with_draw_odds = odds * 10 ** (-16 * math.exp((white + black) / 2040) / 400)
    draw = min(2 * (expected - with_draw_odds / (1 + with_draw_odds)), 1.8 * min(expected, 1 - expected))
    return expected - draw / 2, draw


def plain_loop(tournament: Tournament, runs: int) -> list[float]:
    """Finds only the winners: no places, tie-breaks or play-offs."""
    ratings = [player.rating or 0 for player in tournament.players]
    games = [(game.white, game.black) for game in tournament.games]
    rng, wins = random.Random(0), [0.0] * len(ratings)
    for _ in range(runs):
        scores = [0.0] * len(ratings)
        for white, black in games:
            win, draw = draw_odds(ratings[white], ratings[black])
            luck = rng.random()
            result = 1.0 if luck < win else 0.5 if luck < win + draw else 0.0
            scores[white] += result
            scores[black] += 1 - result
        best = max(scores)
        leaders = [player for player, score in enumerate(scores) if score == best]
        for player in leaders:
            wins[player] += 1 / len(leaders)
    return wins


def figures() -> Iterator[Figure]:
    candidates = examples.tournament("candidates-2026").after_round(0)
    assert all(candidates.known), "The defaults are timed with every player known."
    plain_rate = PLAIN_RUNS / seconds(partial(plain_loop, candidates, PLAIN_RUNS), 7)
    for model, target in (("draw-odds", 200), ("fitted", 250)):
        rate = RUNS / seconds(partial(forecast, candidates, Settings(model, RUNS)), 7)
        yield Figure(
            f"Speed of a Candidates under {model} ({rate:,.0f} runs/s), as a multiple of a plain loop's",
            rate / plain_rate,
            target,
        )
    path = str(examples.path("candidates-2026"))
    memory = peak_megabytes("odds", path, "--after-round", "0", "--simulations", "10000000")
    yield at_most("Peak memory for ten million runs of a Candidates", memory, 300, " MB")
