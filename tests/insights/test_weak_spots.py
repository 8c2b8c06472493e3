from dataclasses import replace

import chess
import pytest

from core.insights.findings import findings
from core.insights.moves import JUDGEMENTS
from core.insights.weak_spots import weak_spots
from core.review.judgement import Judgement
from scripts.made_up_players import made_up_player


def topics(sides):
    return [finding.topic for finding in findings(sides)]


def test_a_player_with_no_weak_spot_is_rarely_told_of_one():
    assert sum(bool(weak_spots(made_up_player(seed, 50))) for seed in range(40)) <= 2


@pytest.mark.parametrize(
    ("weak", "words"),
    [
        ("black", "with Black as with White"),
        ("endgame", "in the endgame"),
        ("short", "with under a quarter of your time left"),
        ("bullet", "in bullet games"),
        ("Sicilian Defense", "in the Sicilian Defense"),
    ],
)
def test_a_planted_weak_spot_is_found_and_said_once(weak, words):
    (finding,) = findings(made_up_player(1, 200, {weak: 3}))
    assert words in finding.sentence


def test_two_weak_spots_are_ranked_by_cost():
    assert topics(made_up_player(1, 400, {"black": 3, "endgame": 2})) == ["colour", "phase"]


@pytest.mark.parametrize(("spot", "topic"), [("middlegame", "phase"), ("bullet", "speed")])
def test_what_the_opponents_do_too_is_no_weak_spot(spot, topic):
    assert topics(made_up_player(1, 200, everyones={spot: 3})) == []
    assert topics(made_up_player(1, 200, weak={spot: 3})) == [topic]


def test_a_few_dreadful_games_prove_nothing():
    sides = made_up_player(1, 50)
    for side in [side for side in sides if side.colour == chess.BLACK][:3]:
        side.moves["judgement"] = JUDGEMENTS.index(Judgement.BLUNDER)
    assert weak_spots(sides) == []


def test_results_alone_can_show_a_bad_opening():
    def unanalysed(side):
        is_bad = (side.opening, side.colour) == ("French Defense", chess.BLACK)
        return replace(side, accuracy=None, points=0.0 if is_bad else side.points)

    (finding,) = findings([unanalysed(side) for side in made_up_player(1, 200)])
    assert finding.sentence == "You lost all 22 of your games with Black in the French Defense."
