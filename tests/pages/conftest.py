import html
import re

import pytest
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from pages.components.event import following
from scripts.corpus import ROOT


class Visit:
    """An AppTest that fails on any traceback."""

    def __init__(self, page, **query):
        self.app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=90)
        self.app.query_params.update(query)
        self.run()
        if page != "odds":
            self.go(page, **query)

    def run(self, *changed_widgets):
        self.app.run()
        assert not self.app.exception
        return self

    def go(self, page, **query):
        self.app.switch_page(f"pages/{page}.py")
        self.app.query_params.update(query)
        return self.run()

    def widget(self, kind, label):
        return next(widget for widget in self.app.get(kind) if widget.label.startswith(label))

    def set(self, kind, label, value):
        return self.run(self.widget(kind, label).set_value(value))

    def click(self, label):
        return self.run(self.widget("button", label).click())

    def open(self, **panels):
        """Lazy tabs and expanders, by key. AppTest forgets them after each run."""
        for key, value in panels.items():
            self.app.session_state[key] = value
        return self

    def upload(self, *contents):
        for number, content in enumerate(contents):
            self.app.file_uploader[0].upload(
                f"file{number}", content if isinstance(content, bytes) else content.encode()
            )
        return self.run()

    @property
    def text(self):
        markup = " ".join(element.proto.body for element in self.app.get("html") if "<style>" not in element.proto.body)
        alerts = " ".join(
            alert.value for kind in ("error", "warning", "info", "success") for alert in self.app.get(kind)
        )
        return " ".join(html.unescape(re.sub("<[^>]*>", " ", markup)).split()) + re.sub("[\\\\\u2060]", "", alerts)


@pytest.fixture
def database(monkeypatch, tmp_path):
    for name in ("HOST_PASSWORD", "EVENTS", "LICHESS_TOKEN"):
        monkeypatch.delenv(f"KIBITZ_{name}", raising=False)
    monkeypatch.setenv("KIBITZ_DATABASE_URL", url := f"sqlite:///{tmp_path}/events.db")
    following.forget()
    return url


@pytest.fixture
def visit(monkeypatch, database):
    # AppTest would otherwise be in the state of a first visit on every run.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    return Visit
