import pytest

from core import examples
from tests.readers.samples import STARTING_RANK


@pytest.fixture
def example():
    return "club-swiss"


@pytest.mark.parametrize(
    ("tab", "words"),
    [
        ("Expected", "6 /7 1.95 +4.05"),
        ("Player card", "6 from 7 games"),
    ],
)
def test_expected_score(visit, tab, words):
    text = visit("expected_score", field_tab=tab).text
    assert "Calford beat expectations by the most" in text
    assert words in text


def test_one_tournament_follows_from_page_to_page(visit):
    page = visit("expected_score").upload(STARTING_RANK).go("ratings")
    assert "Ash gains most" in page.text


def test_plain_elo_is_not_passed_off_as_official(visit):
    page = visit("ratings").upload("White,Black,Result,WhiteElo,BlackElo\nAda,Ben,1-0,2700,2750\n")
    assert "not official ones" in page.text


def test_a_file_without_ratings_still_has_standings(visit):
    page = visit("standings").upload("White,Black,Result\nAda,Ben,1-0\nCy,Ada,0-1\n")
    assert "1 Ada unrated 2" in page.text


def test_columns_can_be_mapped(visit):
    visit.expect_error("holds no games or players")
    page = visit("ratings").upload("x,y,z\na1,b2,1-0\nc3,a1,0-1\n")
    for label, column in (("White, or", 0), ("Black, or", 1), ("Result", 2)):
        page.set("selectbox", label, column)
    assert "a1 1500 32 +31.3" in page.click("Read with").text


def test_without_ratings_no_gain_is_claimed_and_the_starting_rank_is_suggested(visit):
    page = visit("ratings").upload("White,Black,Result\nAda,Ben,1-0\nCy,Ada,0-1\n")
    assert "gains most" not in page.text
    assert "starting-rank page" in page.text
    assert "starting-rank page" in page.go("expected_score").text


def test_the_system_is_the_one_behind_the_official_ratings_until_another_is_chosen(visit):
    page = visit("ratings")
    assert page.widget("segmented_control", "Rating system").value == "uschess"
    assert page.upload(STARTING_RANK).widget("segmented_control", "Rating system").value == "elo"
    page.set("segmented_control", "Rating system", "fide").go("expected_score").go("ratings")
    assert page.widget("segmented_control", "Rating system").value == "fide"


@pytest.mark.parametrize(
    ("system", "words"),
    [("elo", "K = 32"), ("fide", "K = 20"), ("uschess", "bonus threshold is 12"), ("glicko2", "no deviations")],
)
def test_each_systems_working(visit, system, words):
    page = visit("ratings", ratings_tab="One player's working")
    assert words in page.set("segmented_control", "Rating system", system).text


def test_an_event_with_fide_ids_opens_on_fides_method_with_elo_one_tap_away(visit):
    page = visit("ratings").upload(examples.path("candidates-2024").read_bytes())
    assert page.widget("segmented_control", "Rating system").value == "fide"
    assert "gains most, 50 points" not in page.text
    assert "gains most, 50 points" in page.set("segmented_control", "Rating system", "elo").text


def test_the_calculator_takes_a_k_and_games_to_play_and_explains_a_missing_rating(visit):
    games = "2000 1\n2000 ½\n2000 ?\n2000 ?"
    page = visit("ratings", ratings_tab="Calculator", my_rating="2000", my_games=games, my_k="40", my_target="2040")
    assert "FIDE 40 +20.0 2020" in page.text
    assert "with K = 40. Together: +20.00" in page.text
    assert "Rating 2040 3 from 4 1½ from 2" in page.text
    assert "WIM level, 2250 3½ from 4 2 from 2" in page.text
    assert "GM level, 2600 4 from 4 ½ short at best" in page.text
    assert "needs 5 games against rated opponents, not 2" in page.set("toggle", "I have no rating", True).text


def test_calculator(visit):
    visit.expect_error("Line 1")
    page = visit("ratings", ratings_tab="Calculator")
    assert "You scored 3 from 5" in page.text
    page.widget("number_input", "My rating").set_value(1500)
    assert "US Chess 37.1 +218.4 1718" in page.set("text_area", "My games", "1800 1\n" * 4 + "1800 0").text
    assert "Line 1" in page.set("text_area", "My games", "oops").text
