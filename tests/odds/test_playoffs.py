import random
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from core.odds import Settings, forecast
from core.odds.models.fitted import stored
from core.tournament import Kind, Player, Result, Speed
from tests.helpers import games, round_robin

RUNS = Settings(simulations=100_000)


def all_level(size, rules):
    event = round_robin(size, 2, rules)
    event = event.with_players(
        {i: replace(p, rapid=2500 + 120 * i, blitz=2800 - 90 * i) for i, p in enumerate(event.players)}
    )
    return event.with_results(dict.fromkeys(range(len(event.games)), Result.DRAW))


def plain_playoff(event, rng, chances):
    def game(stage, white, black):
        return rng.choices([1, 0.5, 0], chances[stage.speed][white][black])[0]

    left = rng.sample(list(event.field), len(event.players))
    *stages, last = event.rules.playoff
    for stage in stages:
        points = dict.fromkeys(left, 0)
        boards = (
            [left, left[::-1]] * (stage.games // 2)
            if len(left) == 2
            else [rng.sample(pair, 2) for pair in combinations(left, 2)]
        )
        for white, black in boards:
            result = game(stage, white, black)
            points[white], points[black] = points[white] + result, points[black] + 1 - result
        left = [player for player in left if points[player] == max(points.values())]
    while len(left) > 1:
        white, black, *left = left
        while (result := game(last, white, black)) == 0.5 and last.speed != "armageddon":
            white, black = black, white
        left.append(white if result == 1 else black)
    return left[0]


@pytest.mark.parametrize("rules", ["candidates", "candidates-2018", "tata-steel"])
@pytest.mark.parametrize("size", [2, 3, 5])
def test_playoffs_agree_with_a_plain_loop(rules, size):
    event, rng = all_level(size, rules), random.Random(0)
    rapid, blitz = np.array([[player.rapid, player.blitz] for player in event.players]).T
    chances = {
        s: stored().chances(r[:, None], r[None, :], s).tolist()
        for s, r in (("rapid", rapid), ("blitz", blitz), ("armageddon", blitz))
    }
    winners = [plain_playoff(event, rng, chances) for _ in range(6000)]
    odds = forecast(event, RUNS)
    assert odds.win == pytest.approx(np.bincount(winners, minlength=size) / 6000, abs=0.02)
    assert odds.tie_for_first == 1


def test_a_recorded_playoff_decides():
    event = all_level(3, "candidates")
    event = replace(event, games=event.games + games("6:0-1=W 6:1-2=D 6:2-0=B", kind=Kind.PLAYOFF))
    assert forecast(event, RUNS).champion == 0
    assert forecast(event.after_round(6), RUNS).champion is None


def test_a_missing_rapid_rating_is_no_advantage():
    players = tuple(Player(f"Player {seat}", 2750, 2650 if seat else None) for seat in range(6))
    strengths = Settings().game_model.strengths(replace(round_robin(6), players=players))
    without, listed = strengths.chances_at(Speed.RAPID, np.array([0, 1]), np.array([2, 2]))
    assert without == pytest.approx(listed)
