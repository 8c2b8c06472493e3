import io
import json
from collections import Counter
from dataclasses import replace

import chess.pgn
import pytest

from core import examples
from core.pgn import read_games
from core.pgn.game import mate_in
from core.review import explain, summary
from core.review.annotate import annotated
from core.review.judgement import judge
from core.review.phases import division
from core.review.verdicts import Review
from core.sources import Source
from tests.helpers import pgn_game, read_text


@pytest.mark.parametrize(
    ("before", "after", "judgement"),
    [
        (0, -54, None),
        (0, -55, "inaccuracy"),
        (0, -111, "mistake"),
        (0, -169, "blunder"),
        (-1000, mate_in(-3), "inaccuracy"),
        (-701, mate_in(-3), "mistake"),
        (-700, mate_in(-3), "blunder"),
        (mate_in(2), 1000, "inaccuracy"),
        (mate_in(2), 700, "blunder"),
        (mate_in(2), mate_in(-1), "blunder"),
        (mate_in(2), mate_in(9), None),
        (mate_in(-9), mate_in(-1), None),
    ],
)
def test_judgements(before, after, judgement):
    assert judge(before, after) == judgement


def test_lichess_is_reproduced(corpus):
    path, tally = corpus / "data/lichess/export_user_2025.ndjson", Counter()
    for game, line in zip(read_games([Source.from_path(path)])[0], path.read_text().splitlines(), strict=True):
        theirs, review = json.loads(line), Review(replace(game, lines=((),) * len(game.lines)))
        middle, end = division(game)
        tally["divisions"] += (middle, end) == (
            theirs["division"].get("middle", end),
            theirs["division"].get("end", len(game.moves)),
        )
        judged = [ply for ply, move in enumerate(theirs.get("analysis", [])) if "judgment" in move]
        assert [error.ply for error in Review(game).errors] == judged  # With the first choices that the file shows.
        ours = {error.ply: error.judgement for error in review.errors}
        for ply, move in enumerate(theirs.get("analysis", [])):
            if "judgment" in move:
                tally["judgements"] += ours.pop(ply, None) == move["judgment"]["name"].lower()
        tally["extra"] += len(ours)
        for colour, side in zip(chess.COLORS, ("white", "black"), strict=True):
            if figures := theirs["players"][side].get("analysis"):
                tally["accuracies"] += review.accuracy(colour) == figures["accuracy"]
                tally["losses"] += review.average_loss(colour) == figures["acpl"]
    assert tally == {"judgements": 1056, "extra": 15, "accuracies": 160, "losses": 160, "divisions": 393}


def test_the_engines_first_choice_is_never_faulted():
    game = read_text("1. e4 {[%eval -3.0]} e5")[0][0]
    assert Review(game).errors
    assert not Review(replace(game, lines=(game.moves, (), ()))).errors


def test_a_lopsided_start_is_not_blamed_on_the_first_move():
    game = read_text(
        pgn_game("A", "B", moves="1. Kd2 {[%eval -9.0]} Kd7 {[%eval -9.0]}", FEN="q3k3/8/8/8/8/8/8/4K3 w - - 0 1")
    )[0][0]
    assert [(verdict.ply, verdict.judgement) for verdict in Review(game).verdicts] == [(1, None)]


def test_a_line_proves_a_lost_piece():
    game = read_text("1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Ba6 {[%eval -4.5]} Nxa6 3. Nf3 d6 4. O-O Nf6 5. d3")[0][0]
    review = Review(replace(game, lines=((), (), (), game.moves[3:], (), (), (), (), (), ())))
    assert explain.consequence(review, review.errors[0]) == "leaves the bishop on a6 hanging"
    assert explain.consequence(Review(game), review.errors[0]) == ""


def test_the_bundled_game_turns_on_rf2():
    assert "55. Rf2??" in explain.headline(Review(examples.game()))


@pytest.mark.parametrize("plies", [16, 90])
def test_evaluations_that_stop_short_give_no_verdict_on_the_game(plies):
    game = examples.game()
    review = Review(replace(game, evaluations=tuple(v if i <= plies else None for i, v in enumerate(game.evaluations))))
    assert explain.headline(review).startswith(f"This review covers only {plies // 2} of the game's 58 moves.")
    assert not summary.by_player([review])


def test_a_review_is_partial_until_the_deeper_look_is_done():
    assert "has yet to check the suspected errors. The worst error so far is 55. Rf2??" in explain.headline(
        Review(examples.game(), unfinished=True)
    )


def test_annotation_keeps_the_original_and_can_be_repeated():
    text = pgn_game(
        'A \\"x\\"',
        "B",
        moves="{Intro} 1. e4 {[%eval 0.2] Fine} (1. d4 {solid} Sf6) e5 $14 {[%eval 3.0]} 2. Sf3 {[%eval 3.0]}",
    )
    once = annotated(Review(read_text(text)[0][0]))
    game = chess.pgn.read_game(io.StringIO(once))
    assert not game.errors
    assert (game.headers["White"], game.comments, game.variations[1].next().san()) == ('A "x"', ["Intro"], "Nf6")
    assert (game.next().next().nags, "Fine" in game.next().comments[0]) == ({4, 14}, True)
    assert annotated(Review(read_text(once)[0][0])) == once
