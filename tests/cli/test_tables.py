import pytest

from core import examples

FILE = examples.path("club-swiss")


def test_standings(kibitz):
    players = kibitz("standings", FILE)["players"]
    third = next(player for player in players if player["name"] == "Player 3")
    assert [player["score"] for player in players] == sorted((player["score"] for player in players), reverse=True)
    assert (third["games"], third["played_score"], third["expected"]) == (7, 6, pytest.approx(1.945, abs=1e-3))
    assert {"buchholz_cut1", "sonneborn_berger", "direct_encounter"} < third["tiebreaks"].keys()


def test_ratings(kibitz, refusal):
    first = kibitz("ratings", FILE)["players"][0]
    assert (first["before"], len(first["path"]), first["after"]) == (1794, 7, pytest.approx(1820.5472))
    assert kibitz("ratings", FILE, "--system", "uschess", "--date", "2016-05-01")["players"][0]["after"] == 1817
    assert "no rating system" in refusal("ratings", FILE, "--system", "x")
