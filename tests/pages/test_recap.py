import html
import json
import re
from urllib.parse import parse_qsl, urlsplit

import pytest

from pages.ui.review import libraries
from tests.helpers import HOSTILE
from tests.story import recap_samples as samples


@pytest.fixture
def example():
    return "candidates-2024"


def test_an_example_has_a_recap_of_the_round_in_the_address(visit):
    page = visit("recap", recap="14")
    assert "In round 14, Praggnanandhaa beat Abasov." in page.text
    assert "Played 66. Qc6+" in page.text
    page.set("selectbox", "Recap of", 13)
    assert "After round 13: Gukesh has" in page.text
    assert page.app.query_params["recap"] in ("13", ["13"])


def test_a_costly_move_has_its_better_move_and_leads_to_its_review(visit, engine, shallow_recap):
    page = visit("odds").upload(samples.event(ash=HOSTILE)).go("recap", recap="3")
    assert "Played 3... a6" in page.text
    assert "Played 7. Bb3" in page.text
    markup = " ".join(element.proto.body for element in page.app.get("html"))
    assert "<b>x</b>" not in markup
    games = page.workspace.recap.games.moves.values()
    assert any(game.lines[12] for game in games)

    link = html.unescape(re.search(r'href="([^"]*/review[^"]*)"', markup)[1])
    choices = visit("review", **dict(parse_qsl(urlsplit(link).query))).workspace.review
    assert libraries.find(choices.games).games[0].sans[choices.ply] == "Bb3"


def test_an_engine_that_fails_is_named_and_the_rest_stands(visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_ENGINE", "false")
    page = visit("odds").upload(samples.event(evaluated=False)).go("recap", recap="3")
    assert "keeps failing" in page.text
    assert "In round 3, Birch beat Ash." in page.text


def test_a_team_event_has_its_costliest_moves_and_their_chart(visit, engine, shallow_recap):
    page = visit("odds").upload(samples.league()).go("recap", recap="3")
    assert re.search(r"South: \d+% → .*Sand against Nutmeg, round 3.*Played 7. Bb3", page.text)
    assert "Sand – Nutmeg, 7. Bb3" in json.loads(page.app.get("plotly_chart")[0].proto.spec)["data"][0]["text"]


def test_a_shared_recap_opens_at_its_round(visit):
    page = visit("recap", recap="13")
    page.app.session_state["share-recap"] = True
    link, notes = (block.value for block in page.run().app.code)
    headline = notes.splitlines()[1].removeprefix("- ")
    assert headline.startswith("After round 13")
    assert headline in visit("recap", **dict(parse_qsl(urlsplit(link).query))).text


def test_a_shared_recaps_notes_keep_a_right_to_left_name_before_its_figures(visit):
    results = "White,Black,Result,Round\nعلي,Birch,1-0,1\nBirch,Cedar,1-0,2\nCedar,علي,0-1,3\n"
    page = visit("odds").upload(results).go("recap")
    page.app.session_state["share-recap"] = True
    notes = page.run().app.code[-1].value
    assert notes.count("علي") == notes.count("علي\u200e") > 0
