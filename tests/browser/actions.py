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
