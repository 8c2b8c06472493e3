import re

from tests.browser.actions import choose, example_query, go, settle, sideways_scroll
from tests.browser.waiting import expect


def open_tab(page, name):
    settle(page)
    page.get_by_role("tab", name=name).click()
    expect(page.get_by_role("tab", name=name)).to_have_attribute("aria-selected", "true")


def test_k_and_the_calculator_outlive_a_change_of_tab_a_change_of_page_and_a_reload(server, phone):
    page = phone(f"{server.url}/ratings?system=elo&{example_query('club-swiss')}")
    k = page.get_by_label("K", exact=True)
    games = page.get_by_label("My games")
    elo_row = page.get_by_role("row", name=re.compile(r"^Elo 17 "))

    settle(page)
    k.fill("17")
    k.press("Enter")
    expect(page).to_have_url(re.compile("k=17"))
    open_tab(page, "Calculator")
    games.fill("1850 1")
    games.blur()
    expect(elo_row).to_contain_text("+8.5")

    open_tab(page, "New ratings")
    expect(page.get_by_role("table", name="New ratings")).to_be_visible()
    open_tab(page, "Calculator")
    expect(games).to_have_value("1850 1")

    go(page, "Head to head")
    go(page, "Ratings")
    expect(elo_row).to_contain_text("+8.5")
    settle(page)
    page.reload()
    expect(elo_row).to_contain_text("+8.5")
    expect(k).to_have_value("17")
    expect(games).to_have_value("1850 1")
    assert sideways_scroll(page) == 0


def test_the_tiebreak_order_reaches_the_crosstable_and_outlives_a_reload(server, phone):
    page = phone(f"{server.url}/standings?tiebreaks=wins")
    note = page.get_by_text("not the event's own")

    choose(page, "Tie-breaks", "Koya")
    expect(page).to_have_url(re.compile("tiebreaks=wins%2Ckoya"))
    page.keyboard.press("Escape")
    open_tab(page, "Crosstable")
    expect(note).to_be_visible()
    go(page, "Player")
    go(page, "Standings")
    expect(note).to_be_visible()
    settle(page)
    page.reload()
    open_tab(page, "Standings")
    expect(page.get_by_role("columnheader", name="Koya")).to_be_visible()
