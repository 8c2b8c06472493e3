from dataclasses import replace

import pytest
from playwright.sync_api import expect

from core.odds import Settings
from core.odds.scenario import Scenario
from core.sharing import links
from scripts import serving
from tests.browser.actions import choose, settle, upload
from tests.helpers import HOSTILE, pgn, pgn_game, round_robin


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    settings = {
        "KIBITZ_HOST_PASSWORD": "sesame",
        "KIBITZ_DATABASE_URL": f"sqlite:///{tmp_path_factory.mktemp('store')}/events.db",
    }
    with serving.app(settings) as running:
        yield running


def test_the_host_enters_a_result_and_the_visitors_odds_change(server, phone):
    host = phone(f"{server.url}/publish")
    host.get_by_label("Host's password", exact=True).fill("sesame")
    host.get_by_role("button", name="Sign in").click()
    upload(host, pgn(round_robin(played=1)))
    expect(host.locator("p.lead")).to_contain_text("Test Masters")
    host.get_by_label("Name in the link").fill("cup")
    host.get_by_role("button", name="Publish").click()
    expect(host.get_by_text(f"{server.url}/?event=cup")).to_be_visible()

    listener = phone(f"{server.url}/?event=cup")
    expect(listener.locator(".js-plotly-plot")).to_be_visible()
    choose(listener, "Games of", "Round 3")
    expect(listener.get_by_text("matters most")).to_have_count(0)
    settle(listener)
    listener.get_by_text("Draw", exact=True).first.click()
    expect(listener.get_by_text("from your what-ifs")).to_be_visible()
    headline = listener.locator("p.lead").inner_text()

    host.get_by_text("0-1", exact=True).first.click()
    expect(host.get_by_text("not published yet")).to_be_visible()
    host.get_by_role("button", name="Publish").click()
    expect(listener.get_by_text("During round 2")).to_be_visible(timeout=30_000)
    expect(listener.locator("p.lead")).not_to_have_text(headline)
    expect(listener.get_by_text("What if: 1 result fixed")).to_be_visible()
    host.get_by_role("link", name="Odds").click()
    expect(host.get_by_text("Change is in percentage points, in round 2")).to_be_visible()


def test_a_hostile_name_stays_text_on_every_page(server, phone):
    event = round_robin(played=2)
    event = replace(event, name=HOSTILE).with_players(
        {seat: replace(player, name=f"={seat} {HOSTILE}") for seat, player in enumerate(event.players)}
    )
    page = phone(f"{server.url}/?t={links.pack(Scenario(event, Settings(simulations=2000)))}")

    def assert_literal(*places):
        for place in places:
            expect(page.locator(place).filter(has_text=HOSTILE).first).to_be_attached()
        settle(page)
        expect(page.locator('a[href^="http://127.0.0.1/"], b:text-is("x"), strong:text-is("y")')).to_have_count(0)

    assert_literal("h1", "p.lead", "tbody th", ".versus", ".legendtext")
    for title, chart in (("Expected score", ".ytick"), ("Ratings", ".legendtext")):
        page.get_by_role("link", name=title).click()
        expect(page).to_have_title(f"{title} · Kibitz")
        assert_literal("p.lead", "tbody th", chart)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert f"'=0 {HOSTILE}" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("link", name="Game review").click()
    expect(page.locator("#caption")).to_be_visible()
    upload(page, pgn_game(HOSTILE, "B", moves="1. f3 {[%eval -3.0] [%emt 0:00:09]} e5 2. Ke3"))
    assert_literal("p.lead", "#bottom", ".notices", "thead th")
