from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import Error

from scripts import serving
from tests.helpers import missing

STILL = Path(__file__).with_name("still.js")


@pytest.fixture(scope="package")
def browser():
    """Not for the whole session: while Playwright is open, no other test can run an event loop."""
    with ExitStack() as stack:
        try:
            yield stack.enter_context(serving.chromium())
        except Error:
            missing("Chromium")


@pytest.fixture(scope="session")
def server():
    with serving.app() as running:
        yield running
        log = running.log.read_text()
    assert "Traceback" not in log
    assert "deprecat" not in log.lower()


@pytest.fixture
def phone(browser):
    """Opens an address as a new visitor."""
    with ExitStack() as stack:

        def visit(url):
            context = stack.enter_context(browser.new_context(viewport={"width": 390, "height": 844}))
            context.add_init_script(path=STILL)
            page = context.new_page()
            page.goto(url)
            return page

        yield visit
