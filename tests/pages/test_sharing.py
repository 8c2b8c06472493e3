import io
import json
from dataclasses import replace

import pytest
from PIL import Image

from core.odds import Settings, forecast
from core.odds.scenario import Scenario
from core.sharing import links, password
from core.sharing.store import Store
from core.tournament import Result
from pages.components.odds import saved_page, share_image
from tests.helpers import HOSTILE, pgn, round_robin
from tests.services import stand_in

EVENT = round_robin(played=1)
CODE = links.pack(Scenario(EVENT, Settings(simulations=5000)))


def host(visit, **query):
    page = visit("odds", **query).go("publish")
    page.widget("text_input", "Host's password").set_value("sesame")
    return page.click("Sign in")


def publish(page, name="cup"):
    page.widget("text_input", "Name in").set_value(name)
    return page.click("Publish")


def test_a_snapshot_opens_and_the_address_follows_a_what_if(visit):
    page = visit("odds", t=CODE)
    page.run(page.app.get("segmented_control")[0].set_value(Result.DRAW))
    assert "5,000 simulated" in page.text
    assert visit("odds", **page.app.query_params).text == page.text
    snapshot, notes, embed = (code.value for code in page.open(share=True).run().app.code)
    assert links.unpack(snapshot.partition("t=")[2]).what_ifs
    assert "The game that matters most" in notes and "/embed?t=" in embed
    assert "Test Masters" in page.go("embed").text


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ({"t": CODE[:-9]}, "cut off"),
        ({"event": "nope"}, "No event is published"),
        ({"broadcast": "x"}, "not the address"),
    ],
)
def test_a_bad_link_says_so(visit, query, message):
    visit.expect_error(message)
    assert message in visit("odds", **query).text


def test_without_the_password_nothing_is_written(visit, database, monkeypatch):
    visit.expect_error("not the host's password")
    assert "Publishing is off" in visit("publish").text
    monkeypatch.setenv("KIBITZ_HOST_PASSWORD", "other")
    monkeypatch.setattr(password, "_PAUSE_SECONDS", 0)
    page = host(visit)
    assert "not the host's password" in page.text
    assert [button.label for button in page.app.button] == ["Sign in"]
    assert Store(database).names() == []


def test_publish_conflict_restore_and_home(visit, database, monkeypatch):
    visit.expect_error("saved meanwhile")
    monkeypatch.setenv("KIBITZ_HOST_PASSWORD", "sesame")
    first = publish(host(visit, t=CODE))
    assert first.app.code[1].value.startswith("[KIBITZ_EVENTS]\ncup = ")
    second = host(visit, event="cup").set("segmented_control", "Result of", Result.DRAW)
    publish(first.set("segmented_control", "Result of", Result.BLACK_WINS))
    assert "saved meanwhile" in publish(second).text
    first.set("selectbox", "Versions", 1).click("Restore").set("toggle", "Show it on the home", True)
    assert [Store(database).content("cup", n).tournament.games[2].result for n in (1, 2, 3)] == ["*", "0-1", "*"]
    assert "Test Masters After round 1" in visit("odds").text


def test_a_pinned_name_needs_no_database(visit, monkeypatch):
    monkeypatch.setenv("KIBITZ_EVENTS", json.dumps({"cup": CODE}))
    assert "Test Masters" in visit("odds", event="Cup").text


def test_a_broadcast_alone_and_published(visit, monkeypatch):
    with stand_in.lichess(pgn(EVENT)) as lichess:
        for name, value in {
            "LICHESS_URL": lichess.url,
            "LICHESS_TOKEN": stand_in.TOKEN,
            "HOST_PASSWORD": "sesame",
        }.items():
            monkeypatch.setenv(f"KIBITZ_{name}", value)
        page = visit("odds")
        page.widget("text_area", "Or paste").set_value(f"https://lichess.org/broadcast/test/{stand_in.TOUR}")
        assert "From Lichess" in page.click("Load the text").text
        publish(host(visit, **page.app.query_params))
        text = visit("odds", event="cup").text
    assert "Test Masters" in text and "From Lichess" in text and stand_in.TOKEN not in text
    assert len(lichess.requests) == 2


def test_a_shared_game(visit):
    link = visit("review").open(**{"share game": True}).run().app.code[0].value
    assert "55. Rf2??" in visit("review", g=link.partition("g=")[2]).text


def test_the_image_and_the_report():
    event = EVENT.with_players({0: replace(EVENT.players[0], name=HOSTILE)})
    scenario = Scenario(replace(event, name=HOSTILE), Settings(simulations=2000))
    assert Image.open(io.BytesIO(share_image.png(event, forecast(event, scenario.settings), "Now"))).size == (1200, 630)
    html = saved_page.html(scenario, "Now", [HOSTILE] * 2)
    assert "&lt;b&gt;x" in html
    assert not any(mark in html for mark in ("<b>", "<script", "src=", "href="))
