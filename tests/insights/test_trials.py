import pytest

from core.errors import InputError
from core.insights import trials
from core.pgn.game import mate_in
from core.review.judgement import Judgement
from core.review.verdicts import Review
from tests.insights.test_puzzles import NODES, SCHOLAR, read_game


def tried(ply, moves, engine, played=SCHOLAR):
    game = read_game(played)
    *_, trial = trials.judge(Review(game), trials.position(game, ply, moves.split()), engine, NODES)
    return trial


def test_a_tried_move_is_judged_for_its_mover(engine):
    blunder = tried(5, "a7a6", engine)
    assert (blunder.judgement, blunder.reply.uci()) == (Judgement.BLUNDER, "h5f7")
    assert tried(6, "a2a3 f6h5", engine).sentence.startswith("The engine's choice.")


def test_a_quick_search_never_overrules_the_review(engine):
    # The search would call the line's moves blunders, and the game's move sound.
    deep = "1. e4 {[%eval 0.2]} e5 {[%eval 0.2]} 2. Nf3 {[%eval -4] Ba6 was best.} (2. Ba6 Qg5 3. Qg4) 2... Nc6"
    assert tried(2, "f1a6", engine, deep)[:3] == ("The engine's choice. The best reply is Qg5.", 20, None)
    its_end = tried(2, "f1a6 d8g5 d1g4", engine, deep)
    assert its_end[:3] == ("It follows the engine's line. The best reply is Qxg4.", 20, None)
    assert tried(2, "g1f3", engine, deep)[1:3] == (-400, Judgement.BLUNDER)
    assert "The engine chose Ba6." in tried(2, "b1c3", engine, deep).sentence


def test_a_stored_mate_comes_nearer_along_its_line_without_an_engine():
    missed = "1. e4 {[%eval 0.2]} e5 {[%eval #4]} 2. a3 {[%eval 0] Bc4 was best.} (2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7#)"
    lines = ("f1c4", "f1c4 b8c6", "f1c4 b8c6 d1h5")
    assert [tried(2, line, None, missed).evaluation for line in lines] == [mate_in(3), mate_in(3), mate_in(2)]


def test_without_an_engine_only_the_rules_speak():
    assert tried(5, "a7a6", None) == trials.Trial("There is no engine here to judge it.")
    assert tried(5, "a7a6 h5f7", None).sentence == "Checkmate."


@pytest.mark.parametrize(("ply", "moves"), [(0, "e2e5"), (0, "nonsense"), (0, ""), (-1, "e2e4"), (99, "e2e4")])
def test_a_move_that_cannot_be_played_is_refused(ply, moves):
    with pytest.raises(InputError):
        tried(ply, moves, None)
