import pytest


def test_count(kibitz, refusal):
    output = kibitz("count", "--plies", 3, "--games", 4000, "--method", "knuth")
    assert 10 ** output["log10_reaching"] == pytest.approx(8902, rel=4 * output["reaching_error"])
    assert (output["log10_ended"], output["ended_error"]) == (None, None)
    assert "not a FEN" in refusal("count", "--fen", "x")
