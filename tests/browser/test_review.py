from playwright.sync_api import expect

from tests.browser.actions import settle


def test_the_board_steps_by_keyboard_without_the_server(server, phone):
    page = phone(f"{server.url}/review")
    caption = page.locator("#caption")
    expect(caption).to_contain_text("55. Rf2??")
    settle(page)
    page.context.set_offline(True)
    page.keyboard.press("ArrowRight")
    expect(caption).to_contain_text("55... Rxf2")
    expect(page.locator('#moves [aria-current="true"]')).to_have_text("Rxf2")
    page.keyboard.press("p")
    expect(caption).to_contain_text("55. Rf2??")
    page.keyboard.press("f")
    expect(page.locator("#top")).to_contain_text("Ding Liren")


def test_only_the_pages_own_stop_is_shown(server, phone):
    page = phone(f"{server.url}/count")
    settle(page)
    page.get_by_text("Run your own count").click()
    page.get_by_role("button", name="Start", exact=True).click()
    expect(page.get_by_test_id("stStatusWidget").locator("button")).to_be_attached()
    expect(page.get_by_test_id("stStatusWidget")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Continue")).to_be_visible()
