from contextlib import suppress

from playwright.sync_api import Error

from core import examples
from core.odds.scenario import Scenario
from core.publishing import links
from pages.ui.kit.navigation import SECTIONS
from tests.browser.waiting import expect


def example_query(name):
    return f"t={links.pack(Scenario(examples.tournament(name)))}"


def settle(page):
    expect(page.locator("h1.title")).to_be_visible()
    with suppress(Error):  # The page may be loading again.
        page.evaluate("window.answered?.()")
    expect(page.locator('[data-test-script-state="notRunning"]')).to_be_attached()


def go(page, title):
    """By the navigation: the page's section first, unless that is open."""
    settle(page)
    link = page.locator(".st-key-pages").get_by_role("link", name=title, exact=True)
    if not link.count():
        section = next(name for name, pages in SECTIONS.items() if title in pages.values())
        page.locator(".st-key-sections").get_by_role("link", name=section, exact=True).click()
        expect(link).to_be_visible()
        settle(page)
    link.click()
    expect(page).to_have_title(f"{title} · Kibitz")
    settle(page)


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
    wanted = page.get_by_role("option", name=option).first
    expect(wanted).to_be_visible()
    for _ in range(page.get_by_role("option").count()):
        if box.get_attribute("aria-activedescendant") == wanted.get_attribute("id"):
            break
        box.press("ArrowDown")
    box.press("Enter")


class SlowLine:
    """Stands between the page and the server, and can hold back the server's replies."""

    def __init__(self, page):
        self.held = None
        self.first_to_hold = None
        page.route_web_socket("**/_stcore/stream", self.connect)

    def connect(self, browser_end):
        self.browser_end = browser_end
        browser_end.connect_to_server().on_message(self.reply)

    def reply(self, message):
        if self.first_to_hold and self.first_to_hold in message:
            self.first_to_hold = None
            self.hold()
        if self.held is None:
            self.browser_end.send(message)
        else:
            self.held.append(message)

    def hold(self):
        self.held = []

    def wait_for(self, page, words, times=1):
        for _ in range(400):
            if sum(words in message for message in self.held or ()) >= times:
                return
            page.wait_for_timeout(100)
        raise AssertionError(f"The server never sent {words}.")

    def release(self):
        while self.held:
            self.browser_end.send(self.held.pop(0))
        self.held = None
