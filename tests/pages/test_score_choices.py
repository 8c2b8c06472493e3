"""What a visitor chooses on the standings, expected score and ratings pages stays chosen."""

import pytest

from core.tournament import Tiebreak
from pages.ui.kit import downloads
from tests.readers.samples import STARTING_RANK

# Ada and Ben both score 2 of 3. Ada won their game, and Ben won more games with Black.
LEVEL_AT_THE_TOP = """Round,White,Black,Result
1,Ada,Ben,1-0
1,Cy,Di,1/2-1/2
2,Ada,Cy,1-0
2,Di,Ben,0-1
3,Di,Ada,1-0
3,Cy,Ben,0-1
"""
RESEATED = """No.;;Name;Rtg;1.Rd;Pts.
1;;Cedar, Cy;1800;2w0;0
2;;Fir, Flo;1500;1b1;1
3;;Gum, Gus;1500;4w½;0,5
4;;Birch, Bea;1400;3b½;0,5
"""


@pytest.fixture
def example():
    return "club-swiss"


@pytest.fixture
def sheets(monkeypatch):
    """Each table's download, by name, as last offered."""
    offered = {}
    monkeypatch.setattr(downloads, "table", offered.__setitem__)
    return offered


def away_and_back(page, name):
    page.go("win_model")
    page.app.query_params.clear()
    return page.go(name)


def reloaded(visit, page, name):
    return visit(name, **page.app.query_params)


def test_the_crosstable_and_the_downloads_follow_the_tiebreak_order(visit, sheets):
    page = visit("standings").upload(LEVEL_AT_THE_TOP)
    assert "1 Ada unrated 2" in page.text
    page.set("multiselect", "Tie-breaks", [Tiebreak.WINS_WITH_BLACK])
    assert "1 Ben unrated 2" in away_and_back(page, "standings").text
    header, winner, *_ = sheets["standings"]()
    assert header[4] == "Wins with Black"
    assert winner[:5] == (1, "Ben", None, 2, 2)

    page = reloaded(visit, page, "standings").go("standings", standings_tab="Crosstable")
    assert "Points 1 Ben unrated × 0 1 1 2" in page.text
    assert "not the event's own" in page.text
    assert [row[1] for row in sheets["crosstable"]()] == ["Name", "Ben", "Ada", "Di", "Cy"]


def test_having_no_tiebreaks_is_a_choice_too(visit):
    page = visit("standings").upload(LEVEL_AT_THE_TOP).set("multiselect", "Tie-breaks", [])
    assert "1 Ada unrated 2 1 Ben unrated 2" in reloaded(visit, page, "standings").text


def test_a_swiss_order_is_not_carried_into_a_round_robin(visit):
    page = visit("standings", tiebreaks="wins_with_black")
    assert page.widget("multiselect", "Tie-breaks").value == [Tiebreak.WINS_WITH_BLACK]
    assert "1 Ada unrated 2" in page.upload(LEVEL_AT_THE_TOP).text


@pytest.mark.parametrize(
    ("name", "tab"),
    [("expected_score", {"field_tab": "Player card"}), ("ratings", {"ratings_tab": "One player's working"})],
)
def test_a_chosen_player_is_the_same_person_in_the_next_file_or_nobody(visit, name, tab):
    def shown(page):
        box = page.widget("selectbox", "Player")
        return box.options[box.index]

    page = visit(name, **tab).upload(STARTING_RANK).set("selectbox", "Player", 2)
    assert shown(away_and_back(page, name)) == "Cedar"
    assert shown(reloaded(visit, page, name)) == "Cedar"
    assert shown(page.upload(RESEATED)) == "Cedar"
    assert shown(page.set("selectbox", "Player", 3)) == "Birch"
    assert shown(page.upload(STARTING_RANK)) == "Ash"


def test_charted_players_are_those_of_the_chosen_who_are_in_the_file(visit):
    page = visit("ratings").upload(STARTING_RANK).set("multiselect", "Players in", [1, 2])
    assert reloaded(visit, page, "ratings").widget("multiselect", "Players in").value == [1, 2]
    assert page.upload(RESEATED).widget("multiselect", "Players in").value == [0]
    page.set("multiselect", "Players in", [])
    assert reloaded(visit, page, "ratings").widget("multiselect", "Players in").value == []


def test_the_system_and_its_settings_outlive_another_system_a_change_of_page_and_a_reload(visit):
    page = visit("ratings", ratings_tab="One player's working")
    page.set("segmented_control", "Rating system", "glicko2").set("number_input", "Deviation", 60.0)
    page.set("segmented_control", "Rating system", "elo").set("number_input", "K", 17.0)
    page.set("multiselect", "Plain Elo", [17.0, 40.0])
    for later in (away_and_back(page, "ratings"), reloaded(visit, page, "ratings")):
        assert "with K = 17." in later.text
        assert later.widget("multiselect", "Plain Elo").value == [17, 40]
        later.set("segmented_control", "Rating system", "glicko2")
        assert later.widget("number_input", "Deviation").value == 60


@pytest.mark.parametrize("rating", [2000, None])
def test_the_calculators_entries_outlive_a_change_of_page_and_a_reload(visit, rating):
    page = visit("ratings", ratings_tab="Calculator")
    page.set("number_input", "My rating", 2000).set("toggle", "I have no rating", rating is None)
    page.set("text_area", "My games", "2000 1\n2000 ½")
    for later in (away_and_back(page, "ratings"), reloaded(visit, page, "ratings")):
        assert "You scored 1½ from 2" in later.text
        assert later.widget("toggle", "I have no rating").value == (rating is None)
        assert [field.value for field in later.app.number_input if field.label == "My rating"] == [2000] * bool(rating)


def test_a_typed_rating_comes_back_after_trying_none(visit):
    page = visit("ratings", ratings_tab="Calculator").set("number_input", "My rating", 2000)
    page.set("toggle", "I have no rating", True).set("toggle", "I have no rating", False)
    assert page.widget("number_input", "My rating").value == 2000


def test_the_calculator_is_there_when_the_event_cannot_be_rated(visit):
    unrated = b"Round,White,Black,Result\n1,Ann,Ben,1-0\n2,Ben,Ann,0-1\n"
    page = visit("odds").upload(unrated).go("ratings")
    page.workspace.scores.system = "fide"
    assert not page.run().app.tabs
    assert "You scored 1 from 1" in page.set("text_area", "My games", "2000 1").text


def test_a_long_list_of_games_is_kept_but_not_in_the_address(visit):
    page = visit("ratings", ratings_tab="Calculator", my_games="2000 1").set("text_area", "My games", "2000 1\n" * 90)
    assert "my_games" not in page.app.query_params
    assert "You scored 90 from 90" in away_and_back(page, "ratings").text


def test_values_in_the_address_that_make_no_sense_are_ignored(visit):
    nonsense = {"system": "x", "k": "nan", "compared_k": "0", "charted": "Nobody", "ratings_tab": "x", "my_rating": "5"}
    assert visit("ratings", **nonsense).text == visit("ratings").text
    assert visit("standings", tiebreaks="wins,x", standings_tab="x").text == visit("standings").text
    assert visit("expected_score", field_tab="Standings").text == visit("expected_score").text
