import pytest

from core.tournament import Result
from scripts.layouts.scoring import Outcome, outcome, sample
from tests.helpers import read, said, scores
from tests.readers.staged import NAMES

# Each was once misread or refused.
SEEDS = {
    "rows that pass for typed lines": (174, 198, 283, 338, 488, 895, 5, 729, 11038),
    "a grid's header has names": (2920, 3271, 4835, 5741),
    "a first row that counts 1, 2": (1532, 2786, 4252, 5469),
    "a grid with stars, dots or forfeits": (1297, 1702, 2279, 4691, 6519, 7846),
    "colours that look like results": (2169, 3241),
    "results that look like opponents": (1070, 5598, 11602),
    "boards that look like rounds": (9513,),
    "a word for a bye": (3524, 5323, 9935, 10076),
    "a bye for a draw's points under 2-1-0": (12357, 13226),
    "a result that looks like a mark for a forfeit": (13943,),
    "one round with many byes": (12263,),
    "one round of a crosstable": (2091, 2890, 5329),
    "return games that look like cards": (4720,),
    "scores so far that look like totals": (1466,),
    "only draws, under 3-1-0": (7161,),
    "one win among draws, in signs": (10816,),
    "a place and a start number, both the row's own": (100392,),
}


def test_nearly_all_layouts_are_right_unasked_and_the_rest_after_an_answer():
    outcomes = [outcome(sample(seed)) for seed in range(200)]
    assert set(outcomes) <= {Outcome.RIGHT, Outcome.ASSUMED, Outcome.ANSWERED}
    assert outcomes.count(Outcome.RIGHT) >= 190


@pytest.mark.parametrize("kind", SEEDS)
def test_a_hard_layout_is_read_rightly(kind):
    outcomes = {seed: outcome(sample(seed)) for seed in SEEDS[kind]}
    assert {seed: each for seed, each in outcomes.items() if each not in (Outcome.RIGHT, Outcome.ASSUMED)} == {}


def test_a_dash_among_whites_marks_is_asked_about():
    event = read("White,Black,Result\nAda,Ben,1\nCy,Di,-\nBen,Cy,0\nDi,Ada,½").tournament
    assert [doubt.question for doubt in event.doubts] == ["What does the result “-” mean?"]


def test_the_one_other_word_among_the_winners_is_the_draw():
    reading = read("White,Black,Winner\nAda,Ben,sare\nCy,Di,Cy\nBen,Cy,sare\nDi,Ada,Ada\nAda,Cy,sare\nBen,Di,Di")
    assert scores(reading.tournament) == {"Ada": 2, "Ben": 1, "Cy": 2, "Di": 1}
    assert said(reading, "“sare” was read as a draw") and not reading.tournament.doubts


def test_running_totals_say_which_word_is_the_win():
    event = read(
        "Player,Round,Opponent,Result,Total\nAda,1,Ben,ennill,1\nBen,1,Ada,colli,0\nCy,1,Di,colli,0\nDi,1,Cy,ennill,1\n"
        "Ada,2,Di,ennill,2\nDi,2,Ada,colli,1\nBen,2,Cy,colli,0\nCy,2,Ben,ennill,1"
    ).tournament
    assert (scores(event), event.doubts) == ({"Ada": 2, "Ben": 0, "Cy": 1, "Di": 1}, ())


@pytest.mark.parametrize("mark", ["", " ", ".", "'"])
def test_ratings_under_unknown_headings_may_have_a_thousands_mark(mark):
    event = read(f"Gwyn;x;Du;y;z\nAda;2{mark}100;Ben;1{mark}800;1-0\nBen;1{mark}800;Cy;950;1-0").tournament
    assert [player.rating for player in event.players] == [2100, 1800, 950]


@pytest.mark.parametrize(("answer", "win", "results"), [("3", 3, ["½-½"] * 4), ("1", 1, ["1-0"] * 8)])
def test_a_grid_with_nothing_but_ones_is_asked_about(answer, win, results):
    grid = "No,Name,1,2,3,4\n1,Ada,X,1,,1\n2,Ben,1,X,1,\n3,Cy,,1,X,1\n4,Di,1,,1,X"
    assert [doubt.id for doubt in read(grid).tournament.doubts if doubt.blocks_verdicts] == ["ones"]
    event = read(grid, answers=(("ones", answer),)).tournament
    assert (event.rules.scoring.win, [game.result for game in event.games if not game.pending]) == (win, results)


@pytest.mark.parametrize(
    ("results", "is_played", "is_asked"),
    [("+ ½ ½", False, False), ("+ = =", True, True), ("+ + ½", False, True), ("+ + =", True, False)],
)
def test_a_plus_is_asked_about_where_it_may_be_a_win_or_a_forfeit(results, is_played, is_asked):
    rows = ["No,Name,Round 1"]
    for board, mark in enumerate(results.split()):
        white, black = 2 * board + 1, 2 * board + 2
        rows.append(f"{white},{NAMES[white - 1]},{black}w{mark}")
        rows.append(f"{black},{NAMES[black - 1]},{white}b{mark.replace('+', '-')}")
    event = read("\n".join(rows)).tournament
    assert (Result.WHITE_WINS in [game.result for game in event.games]) is is_played
    assert [doubt.id for doubt in event.doubts] == ["signs"] * is_asked


@pytest.mark.parametrize(("draw", "questions"), [("hafal", ["What does the result “hafal” mean?"]), ("", [])])
def test_pairings_under_unknown_headings_need_no_win_to_be_read_as_games(draw, questions):
    event = read(sample(54502).written.content.decode().replace("hafal", draw)).tournament
    assert [player.rating for player in event.players] == [2234, 1359, 2108, 1720]
    assert [(game.round, game.white, game.black) for game in event.games[:3]] == [(1, 0, 1), (1, 2, 3), (2, 1, 3)]
    assert [doubt.question for doubt in event.doubts] == questions
