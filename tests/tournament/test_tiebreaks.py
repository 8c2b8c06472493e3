import datetime
import json
import subprocess
import sys
from dataclasses import replace

import pytest

from core.tournament import Format, Tiebreak
from core.tournament.standings import standings
from scripts.swiss_samples import made_up_swiss, trf
from tests.helpers import expected, games, read_real, round_robin

DATES = {2024: datetime.date(2025, 1, 1), 2026: datetime.date(2026, 6, 1)}
GACRUX = {
    "BH": "buchholz",
    "BH/C1": "buchholz_cut1",
    "BH/C2": "buchholz_cut2",
    "BH/M1": "buchholz_median1",
    "SB": "sonneborn_berger",
    "WIN": "wins",
    "BWG": "wins_with_black",
}


def values(tournament):
    return {standing.player: standing.tiebreaks for standing in standings(tournament)}


@pytest.mark.parametrize("edition", DATES)
def test_values_and_ranks_agree_with_gacrux(edition, tmp_path):
    event = replace(made_up_swiss(60, 7, 7, edition, unplayed=0.12), date=DATES[edition])
    (tmp_path / "event.trf").write_text(trf(event))
    command = [
        sys.executable,
        "-m",
        "gacrux.tiebreakchecker",
        "-i",
        tmp_path / "event.trf",
        "-s",
        "-t",
        "PTS",
        "DE",
        *GACRUX,
    ]
    theirs = json.loads(subprocess.check_output(command))["tiebreakResult"]["competitors"]
    ours = {
        standing.player + 1: standing
        for standing in standings(event, list(map(Tiebreak, ["direct_encounter", *GACRUX.values()])))
    }
    assert len(theirs) == 60
    for row in theirs:
        assert [ours[row["cid"]].tiebreaks[name] for name in GACRUX.values()] == list(
            map(float, row["tiebreakScore"][2:])
        )
        assert ours[row["cid"]].rank == row["rank"]


def test_direct_encounter_needs_all_to_have_met_or_an_uncatchable_leader():
    def ranks(text):
        event = replace(round_robin(6), format=Format.SWISS, games=games(text))
        return {standing.player: standing.rank for standing in standings(event, [Tiebreak.DIRECT_ENCOUNTER])}

    unmet = ranks("1:0-1=W 2:1-3=W 2:2-4=W")
    assert [unmet[player] for player in range(3)] == [1, 1, 1]
    clear = ranks("1:0-1=W 2:0-2=W 2:1-3=W 3:1-4=W 3:2-5=W 4:2-3=W")
    assert [clear[player] for player in range(3)] == [1, 2, 2]


def test_games_in_progress_count_for_nothing():
    event = replace(round_robin(), format=Format.SWISS, games=games("1:0-1=W 1:2-3=W 2:0-2=* 2:1-3=W"))
    assert values(event)[0]["buchholz"] == 1


@pytest.mark.parametrize("edition", DATES)
def test_fides_exercise(corpus, edition):
    found = values(read_real(corpus, "tournaments/fide_tiebreak_exercise.csv", date=DATES[edition]).tournament)
    for row in expected(corpus, "fide_tiebreak_exercise.csv"):
        ours = [found[int(row["no"]) - 1][name] for name in ("buchholz", "buchholz_cut1", "sonneborn_berger")]
        assert ours == [float(row[f"{name}_{edition}"]) for name in ("BH", "BHC1", "SB")]


@pytest.mark.parametrize("name", ["uzchess_2025", "womens_world_rapid"])
def test_scalachess_tables(corpus, name):
    event = read_real(corpus, f"tournaments/{name}.pgn").tournament
    found = {
        event.players[p].fide_id: {**row, "score": event.scores[p], "rating": event.players[p].rating}
        for p, row in values(event).items()
    }
    for row in expected(corpus, f"{name}.csv"):
        ours = found[row.pop("fide_id")]
        assert {key: ours[key] for key in row} == {key: float(value) for key, value in row.items()}


def test_a_knockout_ranks_by_how_far_each_went(corpus):
    event = read_real(corpus, "events/world_cup_2025_chessforge.pgn").tournament
    assert [event.labels[standing.player] for standing in standings(event)[:4]] == [
        "Sindarov",
        "Wei Yi",
        "Esipenko",
        "Yakubboev",
    ]
