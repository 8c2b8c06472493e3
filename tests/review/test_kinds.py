from dataclasses import replace

import chess
import pytest

from core.pgn.game import mate_in
from core.review import explain
from core.review.annotate import annotated
from core.review.kinds import Kind, kind_of
from core.review.verdicts import Review
from tests.helpers import pgn_game, read_text

BISHOP = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
FREE_KNIGHT = "4k3/pp6/8/3n4/8/8/PP6/3RK3 w - - 0 1"
FORK = "r3k3/7p/8/3N4/8/8/6PP/6K1 {} - - 0 1"
PIN = "4k3/p2p4/8/4q3/8/8/P4KPP/2R5 {} - - 0 1"
BACK_RANK = "6k1/p4ppp/8/8/8/8/5PPP/4R1K1 {} - - 0 1"


def line(board, sans):
    board = board.copy()
    return tuple(board.push_san(san) for san in sans.split())


def reviewed(fen, played, evaluations, best="", refutation=""):
    game = read_text(pgn_game("A", "B", moves=played, FEN=fen))[0][0]
    after = game.board()
    after.push(game.moves[0])
    lines = (line(game.board(), best), line(after, refutation), *game.lines[2:])
    return Review(replace(game, evaluations=tuple(evaluations), lines=lines))


CASES = {
    Kind.HANGING_PIECE: ((BISHOP, "2. Ba6", (20, -450), "Nf3", "Nxa6"), "leaves the bishop on a6 hanging"),
    Kind.MISSED_FREE_PIECE: ((FREE_KNIGHT, "1. a3", (700, 200), "Rxd5", "Nf6"), "misses winning the knight on d5"),
    Kind.ALLOWED_FORK: (
        (FORK.format("b"), "1... h6", (-200, 500), "Kd7", "Nc7+ Kd7 Nxa8"),
        "allows Nc7+, a fork of king and rook",
    ),
    Kind.MISSED_FORK: (
        (FORK.format("w"), "1. h3", (500, -200), "Nc7+ Kd7 Nxa8", "Kd7"),
        "misses Nc7+, a fork of king and rook",
    ),
    Kind.ALLOWED_PIN: (
        (PIN.format("b"), "1... a6", (-700, 100), "Kd8", "Re1 Qxe1+ Kxe1"),
        "allows Re1, with the queen pinned to the king",
    ),
    Kind.MISSED_PIN: (
        (PIN.format("w"), "1. Rb1", (100, -600), "Re1 d6 Rxe5+ dxe5", "d5"),
        "misses Re1, with the queen pinned to the king",
    ),
    Kind.ALLOWED_MATE: ((BACK_RANK.format("b"), "1... a6", (500, mate_in(1))), "allows mate in 1"),
    Kind.MISSED_MATE: ((BACK_RANK.format("w"), "1. h3", (mate_in(1), 500)), "misses mate in 1"),
}


@pytest.mark.parametrize("kind", Kind)
def test_each_kind_is_found_and_named(kind):
    case, words = CASES[kind]
    review = reviewed(*case)
    assert kind_of(review, review.errors[0]) is kind
    assert f": it {words}." in explain.sentence(review, review.errors[0])
    assert kind.label != kind.advice


@pytest.mark.parametrize(
    "case",
    [
        pytest.param((BISHOP, "2. Ba6", (20, -450)), id="no line and no reply"),
        pytest.param((BISHOP, "2. Ba6", (20, -45), "Nf3", "Nxa6"), id="the evaluation hardly falls"),
        pytest.param((BISHOP, "2. Ba6 Nxa6", (20, -450, -100)), id="the reply is itself an error"),
        pytest.param((FORK.format("b"), "1... h6", (-200, 500), "Kd7", "Nc7+ Kd7 Nb5"), id="the fork collects nothing"),
        pytest.param((FORK.format("w"), "1. h3", (mate_in(22), 500)), id="a mate too far off to see"),
        pytest.param((FORK.format("w"), "1. h3", (500, -200)), id="a miss needs the engine's line"),
        pytest.param(("4k3/8/2p5/3n4/8/2N5/PP6/4K3 w - - 0 1", "1. Nxd5", (200, -200), "a4", "cxd5"), id="a trade"),
        pytest.param(
            ("4k3/8/8/8/8/1p6/P6P/N3K2n w - - 0 1", "1. h4", (0, -300), "axb3", "b2"), id="a pawn is no piece"
        ),
    ],
)
def test_what_is_not_proved_has_no_kind(case):
    review = reviewed(*case)
    assert kind_of(review, review.errors[0]) is None


def test_without_lines_a_sound_reply_is_proof():
    review = reviewed(BISHOP, "2. Ba6 Nxa6", (20, -450, -450))
    assert [kind_of(review, verdict) for verdict in review.verdicts] == [Kind.HANGING_PIECE, None]


def evaluated(moves, evaluations, result):
    words = [f"{move} {{[%eval {value}]}}" for move, value in zip(moves.split(), evaluations, strict=False)]
    text = " ".join([*words, *moves.split()[len(words) :]])
    return Review(read_text(f'[White "Ann"]\n[Black "Bob"]\n[Result "{result}"]\n\n1. {text} {result}')[0][0])


@pytest.mark.parametrize(
    ("evaluations", "result", "start"),
    [
        ((0.2, 0.2, -0.5, -0.4), "1/2-1/2", "Neither side made a mistake or a blunder in this draw."),
        ((0.2, 0.2, -2.0, -2.0), "1/2-1/2", "The game was drawn. Its costliest error was 2. Nf3??"),
        ((0.2, 3.0, -0.2, -0.2), "1/2-1/2", "The game turned on 2. Nf3??: Ann's expected score fell from 75% to 48%."),
        ((0.2, 0.2, -2.0, -2.0), "0-1", "The game turned on 2. Nf3??"),
        ((0.2, 0.2, -0.6, -0.6), "0-1", "No single move lost the game."),
        ((0.2, 0.2, -2.0, -2.0), "1-0", "No error of the loser's explains the result."),
        ((0.2, 0.2, -2.0, -2.0), "*", "The costliest error was 2. Nf3??"),
    ],
)
def test_a_game_turns_only_on_a_mistake_that_its_result_bears_out(evaluations, result, start):
    assert explain.headline(evaluated("e4 e5 Nf3 Nc6", evaluations, result)).startswith(start)


def test_a_mate_without_a_result_is_blamed_on_the_mated_side():
    review = evaluated("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7#", (0.2, 0.2, 0.2, 5, -1.5, "#1"), "*")
    review = Review(replace(review.game, evaluations=(0, 20, 20, 20, 900, -50, mate_in(1), None)))
    assert review.loser == chess.BLACK
    assert explain.headline(review).startswith("The game turned on 3... Nf6??, which allows mate in 1: Bob's")


def test_the_first_releases_sentence_is_replaced():
    text = "1. e4 {[%eval -3.0] Blunder. White's win chance falls from 51% to 25%.} e5 {[%eval -3.0]}"
    pgn = annotated(Review(read_text(text)[0][0]))
    assert (pgn.count("Blunder"), "win chance" in pgn) == (1, False)
