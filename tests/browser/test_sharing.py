import re
from dataclasses import replace

import pytest

from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from core.publishing.store import Store
from scripts import serving
from tests.browser.actions import choose, go, settle, sideways_scroll, upload
from tests.browser.waiting import expect
from tests.helpers import HOSTILE, pgn, pgn_game, round_robin

QUICK = Settings(simulations=2000)
CUP = Scenario(round_robin(played=1), QUICK)
OPEN = Scenario(replace(round_robin(6, played=2), name="Spring Open"), QUICK)


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('store')}/events.db"


@pytest.fixture(scope="module")
def server(database):
    with serving.app({"KIBITZ_HOST_PASSWORD": "sesame", "KIBITZ_DATABASE_URL": database}) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def store(database):
    return Store(database)


def sign_in(page):
    page.get_by_label("Host's password", exact=True).fill("sesame")
    button(page, "Sign in").click()
    expect(button(page, "Sign out")).to_be_visible()
    settle(page)
    return page


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def bar(page):
    return page.locator(".st-key-publish-bar")


def open_event(page, name):
    settle(page)
    page.locator(f".st-key-event-{name}").get_by_role("button", name="Open").click()
    expect(page.get_by_role("heading", name=f"Changing “{name}”")).to_be_visible()
    settle(page)


def enter(page, result):
    page.get_by_text(result, exact=True).first.click()
    expect(bar(page)).to_contain_text("has unpublished changes")
    settle(page)


def test_a_link_waits_for_its_event_and_a_listener_keeps_a_what_if(server, phone, store):
    listener = phone(f"{server.url}/?event=cup")
    expect(listener.get_by_text("No event is published")).to_be_visible()
    expect(listener.locator("table")).to_have_count(0)

    host = sign_in(phone(f"{server.url}/publish"))
    expect(bar(host)).to_have_count(0)
    upload(host, pgn(CUP.tournament))
    host.get_by_label("Name in the link").fill("my cup")
    expect(host.get_by_text("Press Enter")).to_be_hidden()
    button(host, "Publish").click()
    expect(host.get_by_text("cannot name an event")).to_be_in_viewport(ratio=1)
    host.get_by_label("Name in the link").fill("cup")
    button(host, "Publish").dblclick()
    expect(host.get_by_text(f"{server.url}/e/cup")).to_be_visible()

    expect(listener.locator(".race")).to_be_visible()
    choose(listener, "Games of", "Round 3")
    expect(listener.get_by_text("matters most")).to_have_count(0)
    settle(listener)
    listener.get_by_text("Draw", exact=True).first.click()
    expect(listener.get_by_text("from the what-ifs")).to_be_visible()
    headline = listener.locator("p.lead").inner_text()

    enter(host, "0-1")
    button(host, "Publish").dblclick(delay=60)
    expect(listener.get_by_text("During round 2")).to_be_visible()
    expect(listener.locator("p.lead")).not_to_have_text(headline)
    expect(listener.get_by_text("What if: 1 result fixed")).to_be_visible()
    expect(bar(host)).to_have_text(re.compile("^“cup” is published."))
    assert len(store.versions("cup")) == 2

    listener.reload()
    expect(listener.get_by_text("What if: 1 result fixed")).to_be_visible()
    settle(listener)
    listener.get_by_role("button", name="Reset").first.click()
    expect(listener).to_have_url(f"{server.url}/?event=cup")
    settle(listener)
    listener.go_back()
    expect(listener.get_by_text("What if: 1 result fixed")).to_be_visible()
    go(host, "Odds")
    expect(host.get_by_text("Change is the percentage points gained or lost in round 2")).to_be_visible()


def test_two_events_a_reload_and_a_second_host(server, phone, store):
    store.publish("first", CUP, 0)
    store.publish("second", OPEN, 0)
    host = sign_in(phone(f"{server.url}/publish?event=second"))
    other = sign_in(phone(f"{server.url}/publish?event=first"))

    open_event(host, "first")
    enter(host, "1-0")
    open_event(host, "second")
    expect(host.locator(".st-key-event-first")).to_contain_text("Unpublished changes")
    open_event(host, "first")
    host.reload()
    expect(bar(host)).to_contain_text("“first” has unpublished changes")
    expect(host.locator(".st-key-preview")).to_contain_text("During round 2")
    expect(host.locator(".st-key-on-air")).to_contain_text("After round 1")
    assert sideways_scroll(host) == 0
    assert host.locator(".st-key-event-first").evaluate("row => row.scrollHeight - row.clientHeight") == 0

    enter(other, "0-1")
    button(other, "Publish").click()
    expect(bar(other)).to_contain_text("is published")
    button(host, "Publish").dblclick(delay=60)
    expect(host.get_by_text("saved meanwhile")).to_be_in_viewport(ratio=1)
    settle(host)
    assert len(store.versions("first")) == 2
    button(host, "Replace it").dblclick(delay=60)
    expect(bar(host)).to_contain_text("is published")
    assert store.content("first", 3).tournament.games[2].result == "1-0"
    assert len(store.versions("second")) == 1

    settle(host)
    host.get_by_role("button", name="Unpublish").dblclick(delay=60)
    expect(bar(host)).to_contain_text("is off air")
    button(host, "Put it back on air").click()
    expect(bar(host)).to_contain_text("is published")
    assert [version.unpublishes for version in store.versions("first", most=3)] == [False, True, False]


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

    assert_literal("h1", "p.lead", "tbody th", ".versus", ".race li")
    for title, chart in (("Expected score", ".ytick"), ("Ratings", ".legendtext")):
        go(page, title)
        expect(page).to_have_title(f"{title} · Kibitz")
        assert_literal("p.lead", "tbody th", chart)
    with page.expect_download() as download:
        page.get_by_role("button", name="CSV").click()
    assert f"'=0 {HOSTILE}" in download.value.path().read_text(encoding="utf-8")
    go(page, "Game review")
    expect(page.locator("#caption")).to_be_visible()
    upload(page, pgn_game(HOSTILE, "B", moves="1. f3 {[%eval -3.0] [%emt 0:00:09]} e5 2. Ke3"))
    assert_literal("p.lead", "#bottom", ".notices", "thead th")
