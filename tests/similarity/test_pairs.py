import random
from itertools import pairwise

import chess
import pytest

from core.pgn import read_games
from core.similarity.pairs import FILTERS, Thresholds, compare, usual_seconds
from core.similarity.rating_list import rating_list
from core.similarity.study import study
from core.sources import Source
from tests.helpers import expected, pgn_game, read_text

PLAIN = Thresholds(0.5)
MOVES = "1. e4 {+0.15/9 5s} e5 {(e5) -0.08/9 5s} 2. Nf3 {(Nf3) +0.25/9 5s}"


def compared(text, thresholds=PLAIN):
    return compare(read_text(text)[0], thresholds)


def test_the_worked_example():
    (pair,), _ = compared(pgn_game("A", "B", "1-0", MOVES))
    assert (pair.moves, pair.ponder_hit.value, pair.eval_difference.value, pair.ranked) == (
        2,
        1,
        pytest.approx(0.12),
        False,
    )


@pytest.mark.parametrize(
    ("old", "new", "name", "left"),
    [
        ("1-0", "1/2-1/2", "drawn or unfinished game", 0),
        ("(Nf3) ", "", "no prediction", 1),
        ("+0.25/9 5s", "+0.25/9 0s", "instant move", 1),
        ("+0.15/9 5s", "+0.15/9 0s", "instant move", 1),
        ("+0.25/9", "ERR/0", "no evaluation", 1),
        ("+0.25", "+M5", "mate score", 1),
        ("+0.25", "+9.00", "lopsided position", 1),
        ("+0.15", "-9.00", "lopsided position", 1),
    ],
)
def test_each_filter(old, new, name, left):
    game = pgn_game("A", "B", "1-0", MOVES)
    (pair,), removed = compared(game.replace(old, new))
    assert pair.moves == left
    assert removed[name] > compared(game)[1][name]
    assert name in FILTERS


def test_a_miss_counts_for_the_hit_rate_alone():
    (pair,), _ = compared(pgn_game("A", "B", "1-0", MOVES.replace("(Nf3)", "(Qf3)")))
    assert (pair.ponder_hit.value, pair.eval_difference.value) == (0.5, pytest.approx(0.07))


def written(dialect, seed):
    """A random game with made-up thinking, and what should be counted in it."""
    rng, board, plies = random.Random(seed), chess.Board(), []
    while len(plies) < 80 and not board.is_game_over():
        move = rng.choice(legal := list(board.legal_moves))
        guess = move if rng.random() < 0.5 else rng.choice(legal)
        plies.append(
            (
                board.san(move),
                board.lan(move),
                board.san(guess),
                board.lan(guess),
                rng.randint(60, 1000),
                rng.randint(0, 9),
            )
        )
        board.push(move)
    words = []
    for ply, ((san, lan, guess, _, score, seconds), reply) in enumerate(
        zip(plies, [*plies[1:], ("",) * 4], strict=True)
    ):
        own, told = score * (-1) ** ply, f"({guess})" if ply else ""
        comment = {
            "CCRL": f"{told} {own / 100:+.2f}/20 {seconds}s",
            "ChessGUI": f"{told} [%eval {own},20] [%emt 00:00:0{seconds}]",
            "Fritz": f"[%eval {score},20] [%emt 0:00:0{seconds}] {told if guess != san else ''}",
            "Arena": f"({lan} {reply[3]}) {own / 100:+.2f}/20 {seconds}".replace(".", ","),
            "Arena through ChessBase": f"[%eval {score},20]\n[%emt 0:00: 0{seconds}] ({lan} {reply[3]})",
            "TCEC": f"d=20, mt={1000 * seconds + 200}, pv={san} {reply[2]}, wv={score / 100:.2f},",
        }[dialect]
        words.append(f"{san} {{{comment}}}")
    counted = [(b[0] == b[2], abs(b[4] - a[4])) for a, b in pairwise(plies) if a[5] and b[5] and max(a[4], b[4]) < 900]
    return pgn_game(*"AB"[:: (-1) ** seed], "1-0", " ".join(words)), counted


@pytest.mark.parametrize("dialect", ["CCRL", "ChessGUI", "Fritz", "Arena", "Arena through ChessBase", "TCEC"])
def test_the_same_games_give_the_same_figures_in_every_dialect(dialect):
    texts, counts = zip(*(written(dialect, seed) for seed in range(12)), strict=True)
    games, counted = read_text("".join(texts))[0], [move for own in counts for move in own]
    hits = [difference for hit, difference in counted if hit]
    (pair,), _ = compare(games, Thresholds(usual_seconds(games)))
    assert {game.dialect for game in games} == {dialect.split()[0]}
    assert (pair.moves, pair.ponder_hit.value, pair.eval_difference.value) == pytest.approx(
        (len(counted), len(hits) / len(counted), sum(hits) / len(hits) / 100)
    )
    assert pair.ponder_hit.interval[0] < pair.ponder_hit.value < pair.ponder_hit.interval[1]


def test_each_engines_point_of_view_is_found():
    def game(black, sign):
        return pgn_game(
            "A",
            black,
            "1-0",
            f"Nf3 {{+2.00/9 1s}} Nf6 {{{sign}2.10/9 1s}} Ng1 {{+2.00/9 1s}} Ng8 {{{sign}2.10/9 1s}} " * 2,
        )

    games = read_text(game("Usual", "-") + game("Odd", "+"))[0]
    found = study(games, PLAIN)
    assert games[0].evaluations == games[1].evaluations
    assert found.from_white == {"Usual": False, "Odd": True}
    assert [(pair.ponder_hit, pair.eval_difference.value) for pair in found.pairs] == [(None, pytest.approx(0.1))] * 2
    assert "no ponder hits" in found.notices[-2]


def test_ratings():
    (first, second), groups = rating_list(read_text(pgn_game("A", "B", "1-0") * 7 + pgn_game("A", "B", "0-1") * 2)[0])
    assert (first.name, first.rating - second.rating, groups) == ("A", pytest.approx(190.85, abs=0.01), 1)
    assert first.margin == pytest.approx(1.96 * 173.72 / (10 * 0.75 * 0.25) ** 0.5 / 2, abs=0.1)


def real(corpus, name):
    games = read_games([Source.from_path(corpus / "data/engines" / name)])[0]
    return study(games, Thresholds(usual_seconds(games)))


@pytest.mark.parametrize("name", ["ccrl_sf15.pgn", "chessgui_redqueen.pgn"])
def test_an_independent_count(corpus, name):
    found = real(corpus, name)
    pairs = {(pair.a, pair.b): pair for pair in found.pairs}
    for row in (row for row in expected(corpus, "ponder_hits.csv") if row["file"] == name):
        pair = pairs[row["a"], row["b"]]
        assert pair.moves == pytest.approx(int(row["moves"]), rel=0.01)
        assert pair.ponder_hit.value == pytest.approx(float(row["ponder_hit"]), abs=0.005)
        if row["eval_difference"]:
            assert pair.eval_difference.value == pytest.approx(float(row["eval_difference"]), abs=0.02)
        else:
            assert pair.eval_difference.value <= 2
    if "ccrl" in name:
        assert {word for pair in found.ranked[:3] for word in (pair.a[:5], pair.b[:5])} == {
            "Stock",
            "Shash",
            "SugaR",
            "Fat F",
        }


@pytest.mark.parametrize(
    ("name", "dialect", "predicts"),
    [
        ("arena_bbc_tscp", "Arena", True),
        ("arena_komodo", "Arena", True),
        ("arena_via_chessbase", "Arena", True),
        ("cutechess_960", "cutechess", False),
        ("cutechess_style_small", "cutechess", False),
        ("decimal_comma", "Arena", False),
        ("err_scores", "cutechess", False),
        ("fritz_2020", "Fritz", True),
        ("fritz_localised", "Fritz", True),
        ("fritz_wdl_figurine", "Fritz", True),
        ("tcec_s11_div2", "TCEC", True),
        ("tcec_s22_league1", "TCEC", True),
        ("tcec_s27_4k", "TCEC", True),
    ],
)
def test_every_real_file_gives_results_or_a_cause(corpus, name, dialect, predicts):
    found = real(corpus, f"{name}.pgn")
    assert dialect in found.notices[0] and found.ratings
    assert found.predicts == predicts or "drawn" in found.notices[-1]
    assert found.ranked or found.notices[-1].startswith("No ") or "groups" in found.notices[-1]
