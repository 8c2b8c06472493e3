from tests.helpers import SCHOLARS_MATE
from tests.review.test_win_model import generated


def test_review(kibitz, engine, tmp_path):
    file, out = tmp_path / "game.pgn", tmp_path / "out.pgn"
    file.write_text(SCHOLARS_MATE)
    (bare,) = kibitz("review", file, "--no-engine")["games"]
    assert (bare["accuracy"], bare["moves"][5]) == ({"white": None, "black": None}, {"san": "Nf6", "judgement": None})
    (game,) = kibitz("review", file, "--nodes", 2000, "--out", out)["games"]
    assert game["moves"][5]["judgement"] == "blunder"
    assert kibitz("review", out, "--no-engine")["games"] == [game]


def test_fit_widens_filters_only_when_none_are_given(kibitz, refusal, tmp_path):
    (file := tmp_path / "games.pgn").write_text(generated(0.003, 300, WhiteElo=1500))
    output = kibitz("fit", file)
    assert (output["games"], output["positions"], "widened" in output["notices"][0]) == (300, 3600, True)
    assert output["interval"][0] < output["k"] < output["interval"][1]
    assert "300 rated too low" in refusal("fit", file, "--min-rating", 2300)
