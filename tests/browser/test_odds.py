from tests.browser.actions import settle, sideways_scroll, upload
from tests.browser.waiting import expect
from tests.helpers import pgn, round_robin


def test_upload_what_if_and_reset(server, phone):
    page = phone(server.url)
    upload(page, pgn(round_robin(6, played=3)))
    expect(page.locator("h1")).to_have_text("Test Masters")
    settle(page)
    headline = page.locator("p.lead").inner_text()
    page.get_by_text("Black wins").first.click()
    expect(page.locator("p.lead")).not_to_have_text(headline)
    page.get_by_role("button", name="Reset").first.click()
    expect(page.locator("p.lead")).to_have_text(headline)
    assert sideways_scroll(page) == 0


def test_a_real_broadcast_file(server, phone, corpus):
    page = phone(f"{server.url}/odds")
    upload(page, corpus / "data/events/candidates_2026_lichess_after_r7.pgn")
    expect(page.locator("h1")).to_have_text("FIDE Candidates 2026: Open")
    expect(page.locator("p.lead")).to_contain_text("Sindarov has")
