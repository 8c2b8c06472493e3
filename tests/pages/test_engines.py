from tests.helpers import pgn_game


def test_it_opens_on_the_bundled_match_and_keeps_it_after_a_bad_file(visit):
    visit.expect_error("Found no game")
    page = visit("engines").upload(b"")
    assert "think most alike" in page.text and "Engines: 5" in page.text and "Found no game" in page.text
    assert "An example" in page.text
    assert "No pair has enough" in page.set("number_input", "Slower than", 100.0).text


def test_a_file_without_predictions_says_why_hits_are_missing(visit):
    text = (
        visit("engines")
        .upload(pgn_game("A", "B", "1-0", "Nf3 {+0.2/9 1s} Nf6 {-0.1/9 1s} Ng1 {+0.2/9 1s} Ng8 {-0.1/9 1s} " * 15))
        .text
    )
    assert "no ponder hits" in text and "differ by 0.10 pawns" in text and "all eligible moves" in text


def test_choices_outlive_a_change_of_page_and_a_reload(visit):
    page = visit("engines").set("number_input", "Slower than", 100.0).set("number_input", "Within", 3.0)
    engine = page.widget("selectbox", "Engine").options[-1]
    page.set("selectbox", "Engine", engine).set("checkbox", "Count drawn", True).go("win_model")
    page.app.query_params.clear()
    page.go("engines")
    for later in (page, visit("engines", **page.app.query_params)):
        assert "No pair has enough" in later.text
        assert later.widget("number_input", "Within").value == 3
        assert later.widget("checkbox", "Count drawn").value
        assert later.widget("selectbox", "Engine").value == engine


def test_new_games_take_neither_the_engine_nor_the_time_chosen_for_the_old(visit):
    page = visit("engines", seconds="100")
    page.set("selectbox", "Engine", page.widget("selectbox", "Engine").options[-1])
    page.upload(pgn_game("A", "B", "1-0", "Nf3 {+0.2/9 1s} Nf6 {-0.1/9 1s} Ng1 {+0.2/9 1s} Ng8 {-0.1/9 1s} " * 15))
    assert "differ by 0.10 pawns" in page.text
    assert page.widget("selectbox", "Engine").value in ("A", "B")
    reloaded = visit("engines", **page.app.query_params).text
    assert "differ by 0.10 pawns" in reloaded
    assert "An example" not in reloaded
