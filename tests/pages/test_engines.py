from tests.helpers import pgn_game


def test_it_opens_on_the_bundled_match_and_keeps_it_after_a_bad_file(visit):
    visit.expect_error("Found no game")
    page = visit("engines").upload(b"")
    assert "think most alike" in page.text and "Programs: 5" in page.text and "Found no game" in page.text
    assert "No pair has enough" in page.set("number_input", "Slower than", 100.0).text


def test_a_file_without_predictions_says_why_hits_are_missing(visit):
    text = (
        visit("engines")
        .upload(pgn_game("A", "B", "1-0", "Nf3 {+0.2/9 1s} Nf6 {-0.1/9 1s} Ng1 {+0.2/9 1s} Ng8 {-0.1/9 1s} " * 15))
        .text
    )
    assert "no ponder hits" in text and "differ by 0.10 pawns" in text and "all eligible moves" in text
