import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.errors import InputError
from core.pgn import read_games, stored
from core.pgn.game import mate_in
from core.review.annotate import annotated
from core.review.verdicts import Review
from core.sources import Source
from tests.helpers import pgn_game, read_text

SANS = ("e4", "e5", "Nf3", "Nc6", "Bc4", "Bc5", "O-O", "Qe7")
MOVES = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. O-O Qe7"
JSON = json.dumps(
    {
        "moves": "e4 e5",
        "winner": "black",
        "analysis": [{"eval": 20}, {"mate": -3, "variation": "c5 Nf3"}],
        "clocks": [6000, 5950],
    }
)


@pytest.mark.parametrize(
    "text",
    [
        MOVES,
        "1. e4 e5 2. Sf3 Sc6 3. Lc4 Lc5 4. 0-0 De7 0.5-0.5",
        "1.e4 e5 2.Cf3 Cc6 3.Fc4 Fc5 4.o-o De7",
        "1. e4 e5 2. ♘f3 ♞c6 3. ♗c4 ♝c5 4. O-O ♛e7",
        "e4 e5 nf3 nc6 bc4 bc5 o-o qe7",
        "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 e1g1 d8e7",
        "1 e2-e4 e7-e5 2 Ng1-f3 Nb8-c6 3 Bf1-c4 Bf8-c5 4 O-O Qd8-e7",
        '[White "A"] 1. e4! e5?! $3 += 2. Nf3 (2. f4 {a (gambit} (2. d4)) 2... Nc6\n\n\n3. Bc4 ; 3. Bb5\nBc5 4. '
        "O-O Qe7 *",
    ],
)
def test_notations(text):
    assert [game.sans for game in read_text(text)[0]] == [SANS]


@pytest.mark.parametrize(("text", "last"), [("1. e4 e5 2. Pf3", "Nf3"), ("1. Pe4 Pe5 2. Pf3", "f3")])
def test_p_is_the_dutch_knight_unless_every_pawn_has_it(text, last):
    assert read_text(text)[0][0].sans[-1] == last


@pytest.mark.parametrize(
    ("moves", "kept", "notice"),
    [
        ("1. e4 e5 2. Ke3 Nc6", 2, "game 1 (A – B), move 2. “Ke3” is illegal"),
        ("1. e4 e5 2. Xf3", 2, "“Xf3” is not a move"),
        ("1. Nf3 d5 2. d3 e5 3. Nd2", 4, "fits two moves"),
        ("1. e4 {oops e5", 1, "never closes"),
        ("1. e4 " + "(1. d4 " * 101, 1, "limit of 100"),
        ("Nf3 Nf6 Ng1 Ng8 " * 501, 2000, "limit of 2,000"),
    ],
)
def test_a_bad_game_is_named_and_costs_no_other(moves, kept, notice):
    games, notices = read_text(pgn_game("A", "B", moves=moves) + pgn_game("C", "D", moves=MOVES))
    assert (len(games[0].moves), games[1].sans) == (kept, SANS)
    assert notice in notices[0]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("See you b4 the game", "is not a game"),
        ("b4 is a fine move", "is not a game"),
        (pgn_game("A", "B", Variant="Atomic"), "Atomic"),
        (pgn_game("A", "B", FEN="8/8/8/8/8/8/8/8 w - - 0 1"), "no legal position"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=message):
        read_text(text)


def test_games_without_tags_part_at_the_result():
    assert len(read_text(f"{MOVES} 1-0\n{MOVES} 0-1")[0]) == 2


@pytest.mark.parametrize(
    ("comment", "value"),
    [("108,30", 108), ("1.08,30", 108), ("-2", -200), ("#-3", mate_in(-3)), ("32764,40", mate_in(3))],
)
def test_evaluations(comment, value):
    assert read_text(f"1. e4 {{[%eval {comment}]}} e5")[0][0].evaluations == (None, value, None)


def test_time_spent():
    game = read_text(
        pgn_game(
            "A", "B", moves="1. e4 {[%clk 0:03:00]} e5 {[%clk 0:02:58]} 2. d4 {[%clk 0:02:50]}", TimeControl="180+2"
        )
    )[0][0]
    assert game.spent == (0, 2, 12)


@pytest.mark.parametrize("text", [f"{JSON}\n{{broken\n{JSON}\n", f"[{JSON},\n{JSON}]"])
def test_lichess_json(text):
    games, notices = read_text(text)
    assert [(game.evaluations, game.clocks, game.result) for game in games] == [
        ((None, 20, mate_in(-3)), (60, 59.5), "0-1")
    ] * 2
    assert len(games[0].lines[1]) == 2
    assert len(notices) == ("broken" in text)


def test_a_blank_variation_in_json_costs_only_its_game():
    games, notices = read_text(JSON.replace("c5 Nf3", " ") + "\n" + JSON)
    assert len(games) == 1
    assert "game 1 is not a game in Lichess's JSON" in notices[0]


def test_chess960_from_a_position_survives_serialising():
    text = pgn_game(
        "A", "B", moves="1. O-O {[%eval 0.3]} O-O-O", FEN="rk6/8/8/8/8/8/8/RK4R1 w KQq - 0 1", Variant="Fischerandom"
    )
    game = read_text(text)[0][0]
    back = stored.from_data(json.loads(json.dumps(stored.to_data(game))))
    assert (back.sans, back.evaluations) == (("O-O", "O-O-O"), (None, 30, None))


@settings(max_examples=300)
@given(
    st.sampled_from([JSON, pgn_game("A", "B", moves=MOVES + " {[%eval 1.0] [%clk 0:01:00]} (4... d6)")]),
    st.integers(0, 150),
    st.integers(0, 5),
    st.text('{}()[]"$;.-19²', max_size=3),
)
def test_damage_raises_nothing_but_the_input_error(text, where, length, filler):
    with suppress(InputError):
        for game in read_text(text[:where] + filler + text[where + length :])[0]:
            assert annotated(Review(game)).startswith("[Event ")


def real(corpus, name):
    return read_games([Source.from_path(corpus / "data/pgn" / f"{name}.pgn")])


@pytest.mark.parametrize("name", ["utf16", "figurine", "german"])
def test_derived_files_have_the_originals_moves(corpus, name):
    assert [game.moves for game in real(corpus, f"derived_{name}")[0]] == [
        game.moves for game in real(corpus, "derived_original")[0]
    ]


@pytest.mark.parametrize(
    ("name", "games", "plies"),
    [
        ("anastasian_lewis", 1, 84),
        ("chess960_spellings", 4, 103),
        ("chessbase_empty_line", 1, 134),
        ("chesscom_annotated", 4, 293),
        ("german_no_headers", 1, 4),
        ("latin1_fen_mate_in_2", 166, 498),
        ("null_z0", 1, 58),
        ("study_from_position", 39, 329),
        ("uci_moves", 1, 113),
        ("utf8_bom", 2, 0),
        ("zeros_castling", 1, 33),
    ],
)
def test_real_files(corpus, name, games, plies):
    found, notices = real(corpus, name)
    assert (len(found), sum(len(game.moves) for game in found)) == (games, plies)
    assert not any("move" in notice for notice in notices)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("atomic", "Atomic"),
        ("horde", "Horde"),
        ("crazyhouse_many", "crazyhouse"),
        ("tags_and_moves_one_line", "Antichess"),
        ("bom_only", "empty"),
    ],
)
def test_real_refusals(corpus, name, cause):
    with pytest.raises(InputError, match=cause):
        real(corpus, name)


@pytest.mark.parametrize(
    ("moves", "tags"),
    [
        ("1. e4 Nf6 2. e5 d5 3. exd6 e6 4. dxc7 Be7 5. cxb8=N O-O 6. -- Re8", {}),
        ("1. O-O Ka7", {"FEN": "1k6/8/8/8/8/8/8/4RKR1 w GE - 3 9", "Variant": "Chess960"}),
    ],
)
def test_each_position_is_the_same_from_the_reading_as_from_playing_the_moves_again(moves, tags):
    (game,), notices = read_text(pgn_game("A", "B", moves=moves, **tags))
    played = [(board.fen(promoted=True), board.chess960, set(board.legal_moves)) for board in game.positions()]
    for own in (game, game.without_lines()):
        boards = map(own.board_before, range(len(game.moves) + 1))
        assert [(board.fen(promoted=True), board.chess960, set(board.legal_moves)) for board in boards] == played
    assert not notices
