from playwright.sync_api import expect


def settle(page):
    expect(page.locator("h1.title")).to_be_visible()
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()


def upload(page, content, panel="Load your own"):
    settle(page)
    page.get_by_text(panel).click()
    file = (
        {"name": "upload.pgn", "mimeType": "text/plain", "buffer": content.encode()}
        if isinstance(content, str)
        else content
    )
    page.locator("input[type=file]").set_input_files(file)


def sideways_scroll(page):
    return page.get_by_test_id("stMain").evaluate("main => main.scrollWidth - main.clientWidth")


def choose(page, label, option):
    """By keyboard, since the scroll that a click needs can close the list again."""
    settle(page)
    box = page.get_by_role("combobox", name=label)
    box.scroll_into_view_if_needed()
    page.wait_for_timeout(300)
    box.focus()
    box.fill(option)
    expect(page.get_by_role("option", name=option)).to_be_visible()
    box.press("Enter")
