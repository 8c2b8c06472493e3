import html
import re
from importlib import import_module
from unittest.mock import patch

import pytest
from streamlit.components.v2 import manifest_scanner
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from core.review import analysis
from pages.backend import store
from pages.backend.events import following, published_forecasts
from pages.ui.kit import visitor, workspace
from pages.ui.kit.widgets import Nothing
from pages.ui.publish import sign_in
from scripts.corpus import ROOT
from scripts.serving import EXAMPLE
from tests.pages.searches import ENGINE, Searches

PAGE_RUNS = 50_000  # Enough for a page to draw, in a twentieth of the time.


def as_read(markdown):
    """Without the escapes and joiners that keep it from being read as Markdown."""
    return re.sub("[\\\\\u2060]", "", markdown)


class Site:
    """Call it to open a page as a new visitor. An error message fails the test unless `expect_error` names it."""

    def __init__(self):
        self.expected_errors = set()
        self.unseen_errors = set()

    def __call__(self, page, **query):
        return Visit(self, page, query)

    def expect_error(self, words):
        """From here on an error with these words is allowed, and the test fails if none appears."""
        self.expected_errors.add(words)
        self.unseen_errors.add(words)

    def check_error(self, message):
        matched = {words for words in self.expected_errors if words in message}
        assert matched, f"The page shows an error that the test did not expect: {message}"
        self.unseen_errors -= matched


class Visit:
    """An AppTest that fails on any traceback or unexpected error."""

    def __init__(self, site, page, query, cold=False):
        self.site = site
        self.unfolded = set()
        self.app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=90)
        if not cold:
            self.app.query_params.update(query)
        self.run()
        if cold:  # The page is the session's first.
            del self.app.session_state["visitor"]
        if cold or page != "odds":
            self.go(page, **query)

    def run(self, *changed_widgets):
        self.open(**dict.fromkeys(self.unfolded, True))
        self.app.run()
        assert not self.app.exception
        for error in self.app.error:
            self.site.check_error(as_read(error.value))
        return self

    def go(self, page, **query):
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.update(query)
        return self.run()

    @property
    def workspace(self):
        return self.app.session_state["visitor"].workspace

    def reload(self, by_reload=True, **query):
        """A new session in the same tab: it is drawn from the address, and then the browser offers its token."""
        offer = {"token": self.workspace.token, "work": sorted(self.workspace.work()), "reload": by_reload}
        session = self.app.session_state["visitor"]
        address = query if query or not by_reload else dict(self.app.query_params)
        again = Visit(self.site, session.page, address, cold=True)

        def offer_tokens():
            visitor.session().sign_in.token = session.sign_in.token
            workspace.take_offer(offer)

        with patch.object(sign_in, "restore", offer_tokens):  # Where their callbacks would run.
            return again.run()

    def restart(self):
        """The server forgets all that it held in memory, and the visitor reloads."""
        store.clear()
        following.forget()
        return self.reload()

    def widget(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label.startswith(label))

    def set(self, kind, label, value):
        if kind == "selectbox" and value is None:
            value = Nothing.CHOSEN
        return self.run(self.widget(kind, label).set_value(value))

    def click(self, label):
        return self.run(self.widget("button", label).click())

    def unfold(self, *keys):
        """Opens these of Kibitz's own expanders, or else the line that says what was read. They then stay open."""
        for key in keys or ["how it was read"]:
            self.unfolded.add(key)
        return self.run()

    def open(self, **panels):
        """Lazy tabs and expanders, by key. AppTest forgets them after each run."""
        for key, value in panels.items():
            self.app.session_state[key] = value
        return self

    def upload(self, *contents):
        for number, content in enumerate(contents):
            data = content if isinstance(content, bytes) else content.encode()
            self.app.file_uploader[0].upload(f"file{number}", data)
        return self.run()

    @property
    def text(self):
        markup = " ".join(element.proto.body for element in self.app.get("html") if "<style>" not in element.proto.body)
        alerts = " ".join(
            alert.value for kind in ("error", "warning", "info", "success") for alert in self.app.get(kind)
        )
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split()) + as_read(alerts)


@pytest.fixture
def database(monkeypatch, tmp_path):
    for name in ("HOST_PASSWORD", "EVENTS", "LICHESS_TOKEN"):
        monkeypatch.delenv(f"KIBITZ_{name}", raising=False)
    url = f"sqlite:///{tmp_path}/events.db"
    monkeypatch.setenv("KIBITZ_DATABASE_URL", url)
    following.forget()
    published_forecasts.clear()
    return url


@pytest.fixture
def example():
    """The example that the site opens on. A module whose figures are another's overrides it."""
    return EXAMPLE


@pytest.fixture
def visit(monkeypatch, database, example):
    monkeypatch.setenv("KIBITZ_EXAMPLE", example)
    # AppTest would otherwise be in the state of a first visit on every run.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    # Each AppTest would search every installed package for components, and Kibitz uses none of theirs.
    monkeypatch.setattr(manifest_scanner, "scan_component_manifests", list)
    monkeypatch.setattr(import_module("core.odds.forecast"), "DEFAULT_RUNS", PAGE_RUNS)
    site = Site()
    yield site
    assert not site.unseen_errors, "The test expected errors that no page showed."


@pytest.fixture
def searches(monkeypatch):
    scripted = Searches()
    monkeypatch.setattr(analysis, "search", scripted)
    monkeypatch.setattr("core.review.engines.find", lambda: ENGINE)
    analysis.finished.clear()
    yield scripted
    scripted.release()
    analysis.finished.clear()
