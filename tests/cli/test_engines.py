def test_a_match_feeds_the_engines_command(kibitz, refusal, engine, tmp_path):
    out = tmp_path / "match.pgn"
    assert kibitz("match", engine[0], engine[0], "--games", 1, "--seconds", 0.002, "--out", out)["games"] == 1
    output = kibitz("engines", out, "--draws")
    (pair,) = output["pairs"]
    assert (output["games"], pair["moves"] > 10, 0 < pair["ponder_hit"] < 1) == (2, True, True)
    assert "above 0" in refusal("engines", out, "--pawns", "nan")
    assert "no engine called" in refusal("match", "no-such-engine", "other", "--out", out)
