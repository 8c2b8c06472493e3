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
