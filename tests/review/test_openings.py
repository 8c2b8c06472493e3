import gzip
import json

import chess
import pytest

from core.pgn import read_games
from core.review.openings import Opening, by_position, opening_of, position_key
from core.sources import Source
from scripts.make_openings import stored_form
from tests.helpers import pgn_game, read_text

NAJDORF = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6"


def named(moves=NAJDORF, **tags):
    return opening_of(read_text(pgn_game("A", "B", moves=moves, **tags))[0][0])


@pytest.mark.parametrize(
    "moves", [NAJDORF, "1. Nf3 d6 2. d4 c5 3. Nc3 cxd4 4. Nxd4 a6 5. e4 Nf6", f"{NAJDORF} 6. Nb1 Ra7 7. Ke2"]
)
def test_the_last_named_position_counts_however_it_was_reached(moves):
    assert named(moves) == Opening("B90", "Sicilian Defense: Najdorf Variation")


@pytest.mark.parametrize(
    ("tags", "name", "family"),
    [
        ({"Opening": "Sicilian", "Variation": "Najdorf"}, "Sicilian: Najdorf", "Sicilian"),
        ({"Opening": "Sicilian: Open", "Variation": "Najdorf"}, "Sicilian: Open, Najdorf", "Sicilian"),
        ({"Opening": "Vienna Gambit, with Nc6"}, "Vienna Gambit, with Nc6", "Vienna Gambit"),
        ({"Opening": "?"}, "Sicilian Defense: Najdorf Variation", "Sicilian Defense"),
        ({"Opening": "B90"}, "Sicilian Defense: Najdorf Variation", "Sicilian Defense"),
    ],
)
def test_tags_come_first_if_they_hold_a_name(tags, name, family):
    opening = named(**tags)
    assert (opening.name, opening.family) == (name, family)


@pytest.mark.parametrize(
    ("ending", "name"),
    [
        ("Caro-Kann-Defense-Advance-Variation-3...Bf5", "Caro-Kann Defense: Advance Variation"),
        ("Queens-Gambit-Declined-Semi-Tarrasch-Defense...6.e3", "Queen's Gambit Declined: Semi-Tarrasch Defense"),
        ("Alekhines-Defense-Normal-Variation-3.Bc4", "Alekhine's Defense: Normal Variation"),
        ("Four-Knights-Game", "Four Knights Game"),
        ("Reti-Opening-1...d5", "Réti Opening"),
        ("Modern-Defense-with-1-e4", "Modern Defense"),
        ("Undefined", "Sicilian Defense: Najdorf Variation"),
    ],
)
def test_chess_coms_address_is_spelt_out(ending, name):
    assert named(ECO="B12", ECOUrl=f"https://www.chess.com/openings/{ending}").name == name


def test_a_game_from_its_own_position_or_without_moves_has_no_name():
    assert named("1. e4 c5", FEN=chess.STARTING_FEN.replace("RNBQKBNR", "RNBQKB1R")) is None
    assert named("1. e4 c5", Variant="Chess960") is None
    assert named("") is None


def test_a_key_tells_apart_what_the_pieces_do_not_show():
    men = "r3k3/8/8/3pP3/8/8/8/4K3"
    keys = {position_key(chess.Board(f"{men} {rest} 0 1")) for rest in ("w q d6", "w q -", "w - -", "b - -")}
    assert len(keys) == 4


def test_the_script_stores_each_volume_and_refuses_a_second_name(tmp_path):
    for volume in "abcde":
        (tmp_path / f"{volume}.tsv").write_text(f"eco\tname\tpgn\nA00\tRéti {volume}\t1. {volume}3 e5\n", "utf-8")
    board = chess.Board("rnbqkbnr/pppp1ppp/8/4p3/8/4P3/PPPP1PPP/RNBQKBNR w KQkq - 0 2")
    rows = gzip.decompress(stored_form(tmp_path)).decode().splitlines()
    assert rows[4:] == [f"{position_key(board)}\tA00\tRéti e"]

    (tmp_path / "a.tsv").write_text("eco\tname\tpgn\nA00\tTwin\t1. e3 e5\n")
    with pytest.raises(SystemExit, match="a name already"):
        stored_form(tmp_path)


def test_lichess_json_keeps_what_the_export_says():
    exported = {
        "id": "abcd1234",
        "speed": "correspondence",
        "createdAt": 1767074428205,
        "opening": {"eco": "C50", "name": "Italian Game: Its Own Name", "ply": 5},
        "moves": "e4 e5 Nf3 Nc6 Bc4 Bc5 Ke2 Ke7",
        "analysis": [*[{"eval": 20}] * 6, {"eval": -200, "best": "e1h1"}, {"best": "g8f6", "variation": "Nf6 d3"}],
    }
    game = read_text(json.dumps(exported))[0][0]
    assert opening_of(game) == Opening("C50", "Italian Game: Its Own Name")
    kept = [game.tags[tag] for tag in ("Site", "Event", "TimeControl", "UTCDate", "UTCTime")]
    assert kept == ["https://lichess.org/abcd1234", "Lichess correspondence game", "-", "2025.12.30", "06:00:28"]
    assert [[move.uci() for move in line] for line in game.lines[6:]] == [["e1g1"], ["g8f6", "d2d3"], []]


def test_the_list_names_games_as_lichess_does(corpus):
    games, _ = read_games([Source.from_path(corpus / "data/lichess/db_2026-06.pgn")], 100)
    agreed = sum(by_position(game) == Opening(game.tags["ECO"], game.tags["Opening"]) for game in games)
    assert agreed >= 97  # The list has changed a little since.
