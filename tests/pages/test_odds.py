import re

import pytest

from core import limits
from core.tournament import Result
from tests.helpers import pgn, pgn_game, round_robin

EVENT = pgn(round_robin(played=1))


def test_it_opens_on_the_candidates(visit):
    page = visit("odds")
    assert "Candidates 2026 After round 7 of 14" in page.text
    assert "Sindarov has" in page.text
    assert "The chance to win after each round" in page.text
    assert not page.app.get("plotly_chart")


def test_a_what_if_and_its_reset(visit):
    page = visit("odds").upload(EVENT)
    before = page.text
    page.run(page.app.get("segmented_control")[0].set_value(Result.BLACK_WINS))
    assert "from the what-ifs" in page.text
    assert page.click("Reset").text == before


def test_as_of_an_earlier_round(visit):
    text = visit("odds").set("slider", "See the odds", 0).text
    assert "Before round 1 of 14" in text
    assert "Caruana has" in text


@pytest.mark.parametrize(
    ("tab", "words"),
    [("Places", "1st 2nd"), ("Winning score", "chance of a play-off"), ("Convergence", "With 5,000 runs")],
)
def test_tabs(visit, tab, words):
    assert words in visit("odds").open(chart=tab).run().text


def test_a_finished_example(visit):
    text = visit("odds").set("selectbox", "Or open", "candidates-2024").text
    assert "Gukesh wins with 9 points" in text
    assert "The event is over" in text
    assert "simulated" not in text and "To win" not in text


def test_no_change_has_no_column(visit):
    page = visit("odds")
    assert "To win Change" in page.set("slider", "See the odds", 5).text
    assert "Change" not in page.set("slider", "See the odds", 0).text
    event = round_robin(4, 2)
    decided = event.with_results(
        {i: Result.WHITE_WINS if g.white < g.black else Result.BLACK_WINS for i, g in enumerate(event.games)}
    )
    assert "Won Top 3" in page.upload(pgn(decided)).text


def test_notices_fold_away_and_a_doubt_does_not(visit):
    respelt = EVENT.replace("Ash, Ada", "Ada Ash", 1)
    page = visit("odds").upload(respelt + pgn_game("?", "?", "1-0", "1. e4", Event="Test Masters"))
    assert page.text.count("Left out 1 game") == 1 and "Read as one player" not in page.text
    assert page.text.index("chance to win") < page.text.index("Left out 1 game")
    assert "Read as one player" in page.unfold().text


def test_an_event_too_large_for_a_link_says_how_to_keep_it(visit, monkeypatch):
    assert "lasts only while this server runs" not in visit("odds").upload(EVENT).text
    monkeypatch.setattr(limits, "LINK_CHARACTERS", 210)
    page = visit("odds")
    assert "lasts only while this server runs" not in page.text
    assert "lasts only while this server runs" in page.upload(EVENT).text
    assert "lasts only while this server runs" in page.go("ratings").text


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "is a picture"),
        (EVENT.replace('Round "3"', 'Round "300"'), "limit is 100"),
    ],
)
def test_a_bad_file_leaves_the_tournament_loaded(visit, content, message):
    visit.expect_error(message)
    page = visit("odds").upload(EVENT).upload(content)
    assert message in page.text
    assert "Test Masters" in page.text


def test_a_file_without_ratings_gets_odds_and_takes_ratings(visit):
    page = visit("odds").upload(pgn(round_robin(played=1), WhiteElo="", BlackElo=""))
    assert "all players start as equals" in page.text and "To win" in page.text
    page.unfold("add ratings")
    page.widget("text_area", "Paste names").set_value("Ash 2700\nBirch 2000\nCedar 2000\nDogwood 2000")
    assert re.search(r"Ash has an? [89]\d% chance", page.click("Use these ratings").text)
    assert "as equals" not in page.text


def test_several_events_ask_which(visit):
    page = visit("odds").upload(pgn(round_robin(), Event="A Rapid") + pgn(round_robin(), Event="A Blitz"))
    page = page.click("No, separate events")
    assert "A Blitz Before round 1" in page.set("selectbox", "Event or section", "A Blitz").text


def test_corrections_and_settings(visit):
    visit.expect_error("takes 3 or 6 rounds")
    page = visit("odds").upload(pgn(round_robin(played=1), EventRounds=3)).open(editor=True).run()
    assert "During round 2" in page.open(editor=True).set("segmented_control", "Result of", Result.DRAW).text
    assert "takes 3 or 6 rounds" in page.open(editor=True).set("number_input", "Rounds in all", 4).text
    assert "round 2 of 6" in page.open(editor=True).set("number_input", "Rounds in all", 6).text
    assert "draw-odds model" in page.open(settings=True).run().set("radio", "Game model", "draw-odds").text


def test_head_to_head(visit):
    page = visit("head_to_head").set("number_input", "White's rating", 2830).set("number_input", "Black's rating", 2700)
    assert (
        "White wins 47% of such games, 50% are drawn, and Black wins 3%"
        in page.set("radio", "Game model", "draw-odds").text
    )
    lopsided = page.set("number_input", "Black's rating", 1000).text
    assert "White wins over 99% of such games" in lopsided and "a play-off is under 1%." in lopsided


def test_what_each_player_needs(visit):
    page = visit("odds")
    assert "The chance to win with each final score" in page.text
    assert "Who takes first place" in page.upload(pgn(round_robin(played=2))).text
