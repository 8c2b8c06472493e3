import re

from tests.browser.actions import example_query, settle, sideways_scroll
from tests.browser.waiting import expect


def tap(page, name):
    settle(page)
    page.wait_for_function("window.kibitzTaps?.signal.aborted === false")
    page.locator("a[data-player]", has_text=name).first.click()


def test_a_tapped_name_opens_that_player_in_the_same_visit_and_the_address_keeps_them(server, phone):
    page = phone(server.url)
    page.evaluate("window.sameVisit = true")
    title = page.locator("h1.title")
    tap(page, "Caruana")
    expect(title).to_have_text("Fabiano Caruana")
    tap(page, "Wei Yi")
    expect(title).to_have_text("Wei Yi")
    expect(page).to_have_url(re.compile(r"/player\?player=Wei"))
    assert page.evaluate("window.sameVisit")
    page.go_back()
    expect(title).to_have_text("Fabiano Caruana")
    page.reload()
    expect(title).to_have_text("Fabiano Caruana")
    settle(page)
    assert sideways_scroll(page) == 0

    # The address's event goes along.
    page.goto(f"{server.url}/expected_score?{example_query('club-swiss')}")
    tap(page, "Calford")
    expect(title).to_have_text("Cleo Calford")
    expect(page).to_have_url(re.compile(r"/player\?t=.*player=Calford"))
