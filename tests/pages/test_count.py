import json

from pages.backend import counter


def test_it_opens_on_the_stored_run(visit):
    page = visit("count")
    assert "A stored run with seed 0" in page.text
    assert "10 choices, 100 times 1.0 × 10¹⁰⁰" in page.set("slider", "Legal moves", 10).text


def test_an_own_count_runs_and_continues(visit, monkeypatch):
    visit.expect_error("is not a FEN")
    monkeypatch.setattr(counter, "_RUNS_AT_A_TIME", 2)
    page = visit("count")
    page.widget("number_input", "Plies").set_value(2)
    assert "Games that reach 2 plies, by your run: about 400" in page.click("Start").text
    assert "The exact number is 400." in page.text
    assert "in 4 independent runs" in page.click("Continue").text
    page.widget("text_input", "From this").set_value("x")
    assert "is not a FEN" in page.click("Start").text


def test_a_single_run_says_why_it_is_not_to_be_trusted(visit, monkeypatch):
    monkeypatch.setattr(counter, "_RUNS_AT_A_TIME", 1)
    page = visit("count")
    page.widget("number_input", "Plies").set_value(2)
    assert "in 1 run." in page.click("Start").text
    assert "rests on a few runs" in page.text


def test_entries_outlive_a_change_of_page_and_a_reload(visit):
    fen = "4k3/8/8/8/8/8/8/R3K3 w - - 0 1"
    page = visit("count").set("slider", "Legal moves", 10).set("text_input", "From this", fen)
    page.set("number_input", "Plies", 7).set("number_input", "Seed", 5).click("Another game").go("win_model")
    page.app.query_params.clear()
    page.go("count")
    for later in (page, visit("count", **page.app.query_params)):
        assert "10 choices, 100 times" in later.text
        assert "A stored run" in later.text
        assert later.widget("text_input", "From this").value == fen
        assert later.widget("number_input", "Plies").value == 7
        assert later.widget("number_input", "Seed").value == 5
        assert later.app.query_params["random_game"] == "1"


def test_a_short_count_is_plotted_against_the_exact_number(visit, monkeypatch):
    monkeypatch.setattr(counter, "_RUNS_AT_A_TIME", 1)
    page = visit("count", plies="3").click("Watch your own run")
    chart = json.loads(page.app.get("plotly_chart")[0].proto.spec)
    assert chart["layout"]["shapes"][0]["name"] == "Exactly 8,902"
    assert [len(trace["x"]) for trace in chart["data"] if trace["showlegend"]] == [1, 1]
