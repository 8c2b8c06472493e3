"""The address, the browser's history and the visitor's choices stay in step."""

import re
from urllib.parse import parse_qs, urlsplit

from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing import links
from tests.browser.actions import SlowLine, choose, go, settle
from tests.browser.waiting import expect
from tests.helpers import round_robin

CODE = links.pack(Scenario(round_robin(6, played=1), Settings(simulations=2000)))


def tap(page, board):
    """By the board's place, since the boards' buttons can load in any order."""
    boards = page.locator('.st-key-what-ifs [class*="st-key-board-"]')
    boards.nth(board).get_by_text("Draw", exact=True).click()


def expect_fixed(page, results):
    expect(page.get_by_text(f"What if: {results} fixed")).to_be_visible()
    settle(page)


def enter(page, label, value):
    settle(page)
    box = page.get_by_role("spinbutton", name=label)
    box.fill(value)
    box.press("Enter")


def test_a_second_tap_before_the_address_updates_keeps_the_first(server, phone):
    page = phone("about:blank")
    line = SlowLine(page)
    page.goto(f"{server.url}/?t={CODE}")
    expect(page.locator(".race")).to_be_visible()
    settle(page)

    line.hold()
    tap(page, 0)
    line.wait_for(page, b"1 result fixed")
    assert page.url.endswith(CODE)
    tap(page, 1)
    line.release()

    expect_fixed(page, "2 results")
    (code,) = parse_qs(urlsplit(page.url).query)["t"]
    assert len(links.unpack(code).what_ifs) == 2


def test_back_to_the_bare_address_undoes_a_what_if_on_the_example(server, phone):
    page = phone(server.url)
    settle(page)
    tap(page, 0)
    expect_fixed(page, "1 result")
    settle(page)
    page.go_back()
    expect(page.get_by_text("What if:")).to_have_count(0)


def test_back_and_forward_step_through_the_what_ifs(server, phone):
    page = phone(f"{server.url}/?t={CODE}")
    settle(page)
    tap(page, 0)
    expect_fixed(page, "1 result")
    tap(page, 1)
    expect_fixed(page, "2 results")
    page.go_back()
    expect_fixed(page, "1 result")
    page.go_back()
    expect(page.get_by_text("What if:")).to_have_count(0)
    settle(page)
    page.go_forward()
    expect_fixed(page, "1 result")
    tap(page, 2)
    expect_fixed(page, "2 results")


def test_the_odds_page_survives_a_change_of_page_and_a_reload(server, phone):
    page = phone(f"{server.url}/?t={CODE}")
    choose(page, "Games of", "Round 4")
    expect(page.get_by_text("matters most")).to_have_count(0)
    page.get_by_role("tab", name="Places").click()
    expect(page.get_by_text("The chance of each place")).to_be_visible()
    page.get_by_text("Change the question").click()
    page.get_by_role("spinbutton", name="Places at stake").fill("2")
    page.get_by_role("button", name="Use this question").dblclick()
    top_two = page.get_by_role("columnheader", name="Top 2")
    expect(top_two).to_be_visible()

    go(page, "Standings")
    go(page, "Odds")
    expect(top_two).to_be_visible()
    expect(page.get_by_role("combobox", name="Games of")).to_have_value("Round 4")
    expect(page.get_by_text("The chance of each place")).to_be_visible()

    page.reload()
    expect(page.locator("h1")).to_have_text("Test Masters")
    expect(top_two).to_be_visible()


def test_a_match_survives_a_change_of_page_a_reload_and_back(server, phone):
    page = phone(f"{server.url}/head_to_head")
    clinched = page.get_by_text("White has clinched")
    enter(page, "Games in all", "6")
    expect(page).to_have_url(re.compile("length=6"))
    enter(page, "White's points", "4")
    expect(clinched).to_be_visible()

    settle(page)
    page.go_back()
    expect(page.get_by_role("spinbutton", name="White's points").first).to_have_value("0")
    settle(page)
    page.go_forward()
    expect(clinched).to_be_visible()

    go(page, "Standings")
    go(page, "Head to head")
    expect(clinched).to_be_visible()
    page.reload()
    expect(clinched).to_be_visible()
    expect(page.get_by_role("spinbutton", name="Games in all")).to_have_value("6")
