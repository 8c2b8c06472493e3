import io
from dataclasses import replace

import chess
import chess.pgn
import pytest

from core.pgn.game import mate_in
from core.review import explain
from core.review.annotate import annotated
from core.review.kinds import MistakeKind, kind_of
from core.review.verdicts import Review
from tests.helpers import pgn_game, read_text

BISHOP = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"
FREE_KNIGHT = "4k3/pp6/8/3n4/8/8/PP6/3RK3 w - - 0 1"
FORK = "r3k3/7p/8/3N4/8/8/6PP/6K1 {} - - 0 1"
PIN = "4k3/p2p4/8/4q3/8/8/P4KPP/2R5 {} - - 0 1"
SKEWER = "4k2r/p7/8/8/8/8/P5P1/1R4K1 {} - - 0 1"
DISCOVERY = "6k1/p2q1pp1/8/8/8/3B4/P4PP1/3R2K1 {} - - 0 1"
TRAP = "4k3/p7/8/8/8/6P1/P4P2/5K1n {} - - 0 1"
PAWN = "8/p3k2p/8/3p4/8/8/P6P/3R2K1 {} - - 0 1"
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
    MistakeKind.HANGING_PIECE: ((BISHOP, "2. Ba6", (20, -450), "Nf3", "Nxa6"), "leaves the bishop on a6 hanging"),
    MistakeKind.MISSED_FREE_PIECE: (
        (FREE_KNIGHT, "1. a3", (700, 200), "Rxd5", "Nf6"),
        "misses winning the knight on d5",
    ),
    MistakeKind.ALLOWED_FORK: (
        (FORK.format("b"), "1... h6", (-200, 500), "Kd7", "Nc7+ Kd7 Nxa8"),
        "allows Nc7+, a fork of king and rook",
    ),
    MistakeKind.MISSED_FORK: (
        (FORK.format("w"), "1. h3", (500, -200), "Nc7+ Kd7 Nxa8", "Kd7"),
        "misses Nc7+, a fork of king and rook",
    ),
    MistakeKind.ALLOWED_PIN: (
        (PIN.format("b"), "1... a6", (-700, 100), "Kd8", "Re1 Qxe1+ Kxe1"),
        "allows Re1, with the queen pinned to the king",
    ),
    MistakeKind.MISSED_PIN: (
        (PIN.format("w"), "1. Rb1", (100, -600), "Re1 d6 Rxe5+ dxe5", "d5"),
        "misses Re1, with the queen pinned to the king",
    ),
    MistakeKind.ALLOWED_SKEWER: (
        (SKEWER.format("b"), "1... a6", (0, 600), "Kd7", "Rb8+ Kd7 Rxh8"),
        "allows Rb8+, a skewer of king and rook",
    ),
    MistakeKind.MISSED_SKEWER: (
        (SKEWER.format("w"), "1. a3", (600, 0), "Rb8+ Kd7 Rxh8", "Kd7"),
        "misses Rb8+, a skewer of king and rook",
    ),
    MistakeKind.ALLOWED_DISCOVERED_ATTACK: (
        (DISCOVERY.format("b"), "1... a6", (-100, 600), "Qc7", "Bh7+ Kxh7 Rxd7"),
        "allows Bh7+, with a discovered attack on the queen",
    ),
    MistakeKind.MISSED_DISCOVERED_ATTACK: (
        (DISCOVERY.format("w"), "1. a3", (600, -100), "Bh7+ Kxh7 Rxd7", "Qc7"),
        "misses Bh7+, with a discovered attack on the queen",
    ),
    MistakeKind.TRAPPED_PIECE: (
        (TRAP.format("b"), "1... a6", (0, 400), "Kd7", "Kg2 Kd7 Kxh1"),
        "allows Kg2, trapping the knight",
    ),
    MistakeKind.MISSED_TRAP: (
        (TRAP.format("w"), "1. a3", (400, 0), "Kg2 Kd7 Kxh1", "Kd7"),
        "misses Kg2, trapping the knight",
    ),
    MistakeKind.LOST_PAWN: ((PAWN.format("b"), "1... a6", (100, 250), "Ke6", "Rxd5"), "loses the pawn on d5"),
    MistakeKind.MISSED_PAWN: ((PAWN.format("w"), "1. a3", (250, 100), "Rxd5", "Ke6"), "misses winning the pawn on d5"),
    MistakeKind.ALLOWED_MATE: ((BACK_RANK.format("b"), "1... a6", (500, mate_in(1))), "allows mate in 1"),
    MistakeKind.MISSED_MATE: ((BACK_RANK.format("w"), "1. h3", (mate_in(1), 500)), "misses mate in 1"),
}


@pytest.mark.parametrize("kind", MistakeKind)
def test_each_kind_is_found_and_named(kind):
    case, words = CASES[kind]
    review = reviewed(*case)
    assert kind_of(review, review.errors[0]) is kind
    assert f": it {words}." in explain.sentence(review, review.errors[0])
    assert kind.label != kind.advice


OVERLOADED = "3r2k1/ppp2ppp/4qn2/N1Ppr3/3Q4/4P1Pb/PP3PBP/R3R1K1 w - - 7 17"
UNDEFENDED = "rn1q1rk1/p3bppp/2p5/1p1bP3/3PN3/3Q1N1P/PP4P1/R1B2RK1 w - - 0 16"
GIVEN_BACK = "r3k2r/p1p3bp/b1pqp1p1/3n1p2/3P4/P1N1BN2/1PPQ1PPP/R3R1K1 w kq - 1 13"
GIVING_BACK = "Nxf4 g3 Nh3+ Kg2 O-O-O Kxh3 c5 a4"
NAMED = {
    "the line hands the piece back later": (
        (GIVEN_BACK, "13. Bf4", (323, -299), "Nxd5 Qxd5", GIVING_BACK),
        "leaves the bishop on f4 hanging",
    ),
    "a trade takes the defender, in a line that stops short": (
        (UNDEFENDED, "16. Bg5", (169, -448), "Nfg5", "Bxe4 Qxe4"),
        "allows Bxe4, and then the capture of the bishop on g5",
    ),
    "a trade draws the defender away": (
        (OVERLOADED, "17. Nxb7", (248, 0), "Bxh3 Qxh3 Qxe5 Ng4 Qf5", "Re8"),
        "misses Bxh3, and then the capture of the rook on e5",
    ),
    "a counter-attack only puts off the loss": (
        (
            "r3kb1r/2p2ppp/p1Nq1n2/5b2/4p3/2N5/PPPP1PPP/R1BQR1K1 w kq - 1 10",
            "10. g4",
            (86, -347),
            "Na5",
            "Be6 d3 Qxc6 g5 Nd5",
        ),
        "allows Be6, and then the capture of the knight on c6",
    ),
    "the defender dare not take back": (
        (
            "1rb2rk1/5ppp/p1p1pb2/1q1pN3/N1pP2P1/1P2PP2/P1PQ3P/2KR3R w - - 0 16",
            "16. Nc5",
            (-114, -456),
            "f4",
            "Bxe5 h4 Bd6 h5 e5",
        ),
        "leaves the knight on e5 hanging",
    ),
    "the wrong recapture": (
        (
            "2k1r2r/1pp2pp1/p1nq2p1/3p2B1/4NPP1/P1Q1P2P/1PP5/2KR3R b - - 0 19",
            "19... dxe4",
            (170, 655),
            "Rxe4",
            "Rxd6 cxd6",
        ),
        "leaves the queen on d6 hanging",
    ),
    "no recapture at all": (
        (
            "r1bqkbnr/5ppp/p3p3/1p1p4/3nP3/2P5/PP2BPPP/RNBQ1RK1 w kq - 0 9",
            "9. e5",
            (98, -471),
            "Qxd4",
            "Nxe2+ Qxe2",
        ),
        "misses winning the knight on d4",
    ),
    "one forked piece defends the other": (
        (
            "r1b2rk1/ppp2ppp/3p1qn1/4p3/P1N1P3/2PP1N1P/1PB2KP1/R1BQ4 b - - 4 14",
            "14... Nh4",
            (216, 466),
            "Qe7",
            "Bg5 Qg6",
        ),
        "allows Bg5, a fork of queen and knight",
    ),
    "a pawn attacks a pinned piece": (
        (
            "r3kb1r/ppp1qppp/2b5/3nN3/8/3P4/PPP2PPP/RNBQK2R w KQkq - 1 9",
            "9. d4",
            (227, -264),
            "O-O Qe6 Nxc6 Qxc6 Re1+ Ne7 Qh5 g6",
            "f6 Bg5 fxg5 O-O Qf6",
        ),
        "allows f6, with the knight pinned to the king",
    ),
    "castling makes the pin": (
        (
            "r3kbnr/1p3ppp/p1q3b1/2ppP3/6P1/2N2N1P/PP3P2/R1BQ1RK1 w kq - 0 14",
            "14. Nxd5",
            (0, -372),
            "Qxd5",
            "O-O-O Nb4 Rxd1 Nxc6 Rxf1+ Kxf1 bxc6",
        ),
        "allows O-O-O, with the knight pinned to the queen",
    ),
}


@pytest.mark.parametrize("name", NAMED)
def test_what_a_club_player_sees_at_once_is_named(name):
    case, words = NAMED[name]
    review = reviewed(*case)
    assert explain.consequence(review, review.errors[0]) == words


def test_a_piece_not_taken_back_is_a_missed_piece():
    review = reviewed("4k3/pp6/5n2/3N4/8/8/PP6/3RK3 b - - 0 1", "1... Nxd5 2. a3", (700, 700, 200))
    best = (chess.Move.from_uci("d1d5"),)
    review = Review(replace(review.game, lines=((), best, ())))
    assert kind_of(review, review.errors[0]) is MistakeKind.MISSED_FREE_PIECE


@pytest.mark.parametrize(
    "case",
    [
        pytest.param((BISHOP, "2. Ba6", (20, -450)), id="no line and no reply"),
        pytest.param((BISHOP, "2. Ba6", (20, -45), "Nf3", "Nxa6"), id="the evaluation hardly falls"),
        pytest.param((BISHOP, "2. Ba6 Nxa6", (20, -450, -100)), id="the reply is itself an error"),
        pytest.param((GIVEN_BACK, "13. Bf4", (100, -100), "Nxd5 Qxd5", GIVING_BACK), id="a piece only lent"),
        pytest.param(
            (
                "r5k1/ppp4p/2nqp1p1/2b1pr2/2B3Q1/2PP4/PP1N1PPP/R4RK1 b - - 3 15",
                "15... Raf8",
                (113, 433),
                "Bb6",
                "Ne4 Qe7 Nxc5 Qxc5 Bxe6+ Kh8 Bxf5 gxf5",
            ),
            id="the fork collects only a trade",
        ),
        pytest.param(
            (
                "r1bq1rk1/pp2bp1p/2n3p1/1Bpp4/Q3p3/5N2/PPPP1PPP/RNB2RK1 w - - 0 13",
                "13. Bxc6",
                (50, -200),
                "Ne1",
                "exf3 Bxd5 Qxd5 d3 Bd7",
            ),
            id="a trade on two squares",
        ),
        pytest.param((FORK.format("b"), "1... h6", (-200, 500), "Kd7", "Nc7+ Kd7 Nb5"), id="the fork collects nothing"),
        pytest.param((PAWN.format("b"), "1... a6", (0, 900), "Ke6", "Rxd5"), id="a pawn does not explain so much"),
        pytest.param((SKEWER.format("b"), "1... a6", (0, 600), "Kd7", "Rb8+ Kd7 Rb1"), id="a skewer left unused"),
        pytest.param((FORK.format("w"), "1. h3", (mate_in(22), 500)), id="a mate too far off to see"),
        pytest.param((FORK.format("w"), "1. h3", (500, -200)), id="a miss needs the engine's line"),
        pytest.param(("4k3/8/2p5/3n4/8/2N5/PP6/4K3 w - - 0 1", "1. Nxd5", (200, -200), "a4", "cxd5"), id="a trade"),
        pytest.param(
            ("4k3/8/8/8/8/1p6/P6P/N3K2n w - - 0 1", "1. h4", (0, -400), "axb3", "b2"), id="a pawn is no piece"
        ),
    ],
)
def test_what_is_not_proved_has_no_kind(case):
    review = reviewed(*case)
    assert kind_of(review, review.errors[0]) is None


@pytest.mark.parametrize(
    ("refutation", "words"),
    [
        ("Kf2 h6 Rxd5 Ke6 Rd1 Ke5", "2. Kf2 h6 3. Rxd5, winning a pawn"),
        ("Kf2 Ke6 Ke3 Ke5 Kd3", "2. Kf2, and neither side wins material in its next few moves"),
        ("Kf2", "2. Kf2"),
    ],
)
def test_an_error_without_a_kind_gives_the_reply_and_what_it_wins(refutation, words):
    review = reviewed(PAWN.format("b"), "1... a6", (100, 250), "Ke6", refutation)
    assert explain.sentence(review, review.errors[0]).endswith(
        f"%. The engine answers {words}. Instead, 1... Ke6 was best."
    )


@pytest.mark.parametrize("refutation", ["Ke6 Kf2 Ke5 Ke3 h6", "Ke6"])
def test_a_reply_is_not_repeated_when_a_game_is_annotated_again(refutation):
    review = reviewed(PAWN.format("w"), "1. a3", (250, 100), "Kf2", refutation)
    once = annotated(review)
    again = replace(read_text(once)[0][0], evaluations=review.game.evaluations, lines=review.game.lines)
    assert "answers" in once
    assert annotated(Review(again)) == once


def test_an_annotated_game_explains_its_errors_as_before_without_an_engine():
    review = reviewed(PAWN.format("b"), "1... a6", (100, 250), "Ke6", "Kf2 h6 Rxd5 Ke6 Rd1 Ke5")
    once = annotated(review)
    again = Review(read_text(once)[0][0])
    assert again.game.lines == review.game.lines
    assert "winning a pawn" in explain.sentence(again, again.errors[0])
    assert annotated(again) == once
    assert not chess.pgn.read_game(io.StringIO(once)).errors


def test_a_files_own_variation_is_not_read_back_as_the_engines_answer():
    played = "1... a6 2. h3 (2. Kf2 h6 3. Rd4)"
    review = reviewed(PAWN.format("b"), played, (100, 250, 50), "Ke6", "Kf2 Ke6 Ke3")
    once = annotated(review)
    again = Review(read_text(once)[0][0])
    assert again.game.lines == review.game.lines
    assert annotated(again) == once


def test_a_better_line_ends_at_a_null_move():
    game = read_text("1. e4 {[%eval 0.2]} f6 {[%eval 3] e5 was best} (1...e5 2.-- Qh4) *")[0][0]
    assert explain.better_line(game, 1) == "1... e5"
    assert "e5 was best." in annotated(Review(game))


@pytest.mark.parametrize("variation", ["{The engine's answer:}", "1. d4 {The engine's answer:} d5", "1. e4 e6"])
def test_no_other_variation_is_taken_for_the_engines_answer(variation):
    assert read_text(f"1. e4 ({variation}) e5 *")[0][0].lines == ((), (), ())


def test_without_lines_a_sound_reply_is_proof():
    review = reviewed(BISHOP, "2. Ba6 Nxa6", (20, -450, -450))
    assert [kind_of(review, verdict) for verdict in review.verdicts] == [MistakeKind.HANGING_PIECE, None]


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


def test_games_that_are_not_counted_as_analysed_are_explained():
    whole, part, bare = (evaluated("e4 e5 Nf3 Nc6", [0.2] * plies, "*") for plies in (4, 1, 0))
    forfeit = Review(replace(bare.game, moves=(), evaluations=(None,)))
    assert explain.left_out([whole]) == ""
    assert explain.left_out([whole, part, bare, bare, forfeit]) == (
        "Not counted as analysed: 2 games without evaluations, 1 game with too few moves evaluated "
        "and 1 game without moves."
    )


def test_the_first_releases_sentence_is_replaced():
    text = "1. e4 {[%eval -3.0] Blunder. White's win chance falls from 51% to 25%.} e5 {[%eval -3.0]}"
    pgn = annotated(Review(read_text(text)[0][0]))
    assert (pgn.count("Blunder"), "win chance" in pgn) == (1, False)
