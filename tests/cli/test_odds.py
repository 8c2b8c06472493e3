import math

import pytest

from core import examples
from core.tournament import loads
from tests.helpers import pgn, round_robin

FILE = examples.path("candidates-2026")


def test_contract(kibitz):
    output = kibitz(
        "odds", FILE, "--simulations", 20000, "--model", "draw-odds", "--rules", "shared", "--after-round", 0
    )
    first = output["players"][0]
    assert (output["format"], output["simulations"]) == ("round-robin", 20000)
    assert (first["name"], first["rating"], first["score"], len(first["places"])) == ("Nakamura, Hikaru", 2810, 0, 8)
    expected_win = 0.398
    standard_error = math.sqrt(expected_win * (1 - expected_win) / 20000)
    assert first["win"] == pytest.approx(expected_win, abs=4 * standard_error)
    assert first["win_error"] == pytest.approx(standard_error, rel=0.05)
    assert output["notices"][0] in output["text"]


@pytest.mark.parametrize(
    ("option", "value", "message"),
    [
        ("--rules", "x", "no rules called"),
        ("--model", "x", "no model called"),
        ("--after-round", 15, "no round 15"),
        ("--simulations", 0, "at least 1"),
        ("--rounds", 0, "at least 14"),
    ],
)
def test_bad_options(refusal, option, value, message):
    assert message in refusal("odds", FILE, option, value)


def test_missing_file(refusal):
    assert "Cannot open nowhere.pgn" in refusal("odds", "nowhere.pgn")


def test_what_each_player_needs(kibitz):
    file = examples.path("candidates-2024")
    output = kibitz("odds", file, "--simulations", 1000, "--after-round", 13)
    needs = {player["name"].split(",")[0]: player["needs"] for player in output["players"]}
    assert needs["Caruana"]["outright"] == []
    assert [[condition["results"] for condition in way] for way in needs["Caruana"]["tied"]] == [
        [["1-0", "1/2-1/2"], ["1-0"]]
    ]
    assert needs["Abasov"] == {"outright": [], "tied": []}
    assert "With a win, Gukesh takes the title" in output["text"]
    assert kibitz("odds", file, "--simulations", 1000, "--after-round", 7)["players"][0]["needs"] is None


def test_a_saved_event_keeps_its_flags_through_later_files(kibitz, refusal, tmp_path):
    def file(round):
        path = tmp_path / f"round{round}.pgn"
        path.write_text(pgn(round_robin(6, played=round), upto=round), encoding="utf-8")
        return path

    saved = tmp_path / "cup.json"
    flags = ("--rounds", 10, "--rules", "norway", "--places", 2, "--no-recognise")
    kibitz("odds", file(1), *flags, "--simulations", 500, "--after-round", 0, "--save", saved)
    kibitz("standings", saved, file(2), "--save", saved)
    updated = kibitz("odds", saved, file(3), "--simulations", 500)
    assert updated["players"] == kibitz("odds", file(3), *flags, "--simulations", 500)["players"]
    assert loads(saved.read_text(encoding="utf-8")).last_round == 2
    assert "Cannot write" in refusal("standings", saved, "--save", tmp_path / "none" / "cup.json")
