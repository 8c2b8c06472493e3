"""Who came to play a tie-break must leave no trace on the players, and so none on the odds of earlier rounds."""

import re

import pytest

from core.readers import read_tournament
from core.sources import Source
from core.tournament import Kind

CLASSICAL = {"Ash": 2700, "Birch": 2650, "Cedar": 2600, "Dogwood": ""}
RAPID = {"Ash": 2500, "Birch": 2800, "Cedar": 2550, "Dogwood": 2400}
SEMI_FINALS = [
    ("1.1", "Ash", "Dogwood", "1/2-1/2"),
    ("1.2", "Dogwood", "Ash", "1/2-1/2"),
    ("1.1", "Birch", "Cedar", "1-0"),
    ("1.2", "Cedar", "Birch", "0-1"),
]
TIE_BREAKS = [("1.3", "Ash", "Dogwood", "1-0"), ("1.4", "Dogwood", "Ash", "0-1")]
FINAL = [("2.1", "Ash", "Birch", "1-0"), ("2.2", "Birch", "Ash", "0-1")]


def pgn(games, ratings, event="Oak Cup"):
    return "".join(
        f'[Event "{event}"]\n[Round "{round}"]\n[White "{white}"]\n[Black "{black}"]\n[Result "{result}"]\n'
        f'[WhiteElo "{ratings[white]}"]\n[BlackElo "{ratings[black]}"]\n\n1. e4 e5 {result}\n\n'
        for round, white, black, result in games
    )


def read(text):
    return read_tournament([Source.from_text(text)])


@pytest.mark.parametrize("stage", ["Oak Cup", "Oak Cup Tiebreaks"])
def test_a_tie_breaks_ratings_stay_out_of_the_players(stage):
    reading = read(pgn(SEMI_FINALS, CLASSICAL) + pgn(TIE_BREAKS, RAPID, stage) + pgn(FINAL, CLASSICAL))
    event = reading.tournament
    assert sum(game.kind is Kind.PLAYOFF for game in event.games) == 2
    assert event.players == read(pgn(SEMI_FINALS, CLASSICAL)).tournament.players
    assert not any("ratings change" in notice for notice in reading.notices)


def test_the_world_cups_players_are_the_same_without_its_tie_breaks(corpus):
    text = (corpus / "data/events/world_cup_2025_chessforge.pgn").read_text(encoding="utf-8-sig")
    records = re.split(r"(?=\[Event )", text)
    regular = [record for record in records if not re.search(r'\[Round "\d\.([3-9]|\d\d)"', record)]
    whole = read(text)
    assert len(regular) < len(records)
    assert set(whole.tournament.players) == set(read("".join(regular)).tournament.players)
    assert any(notice.endswith("keeps one: Wei, Yi (2753).") for notice in whole.notices)
