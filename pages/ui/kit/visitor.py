"""The session of a visitor's open browser tab, which holds their workspace."""

import uuid
from collections import Counter
from dataclasses import dataclass, field

import streamlit as st

from core.publishing.password import Token
from core.setup_check.findings import Finding, Part
from pages.backend.workspaces.kit import Widget
from pages.backend.workspaces.workspace import Workspace

_KEY = "visitor"


@dataclass
class SignIn:
    visit: str = field(default_factory=lambda: uuid.uuid4().hex)  # Tells this page's guesses from its neighbours'.
    token: Token | None = None  # The last one given or examined. It may be void.
    offered: str | None = None  # What the browser last sent, so that it does not send it again.


@dataclass
class Session:
    """What belongs to one connection of a browser tab, and ends with a reload."""

    workspace: Workspace = field(default_factory=Workspace)
    sign_in: SignIn = field(default_factory=SignIn)
    setup_findings: dict[Part, Finding] = field(default_factory=dict)  # Of the host's latest check.
    url_path: str = ""  # Of the open page. It is empty at the site's root.
    switched_to: tuple[str, dict[str, str]] | None = None  # A page and its URL parameters, until the visitor leaves it.
    framed: bool = False  # Whether the frame is drawn for the page that is about to run.
    errors: dict[str, str] = field(default_factory=dict)  # From callbacks, by the place that will show each.
    shown_errors: set[str] = field(default_factory=set)  # Their places. They stay until a run has come to its end.
    widgets: dict[str, Widget] = field(default_factory=dict)  # By name.
    widgets_on_page: set[str] = field(default_factory=set)  # Their keys, since the visitor came to this page.
    panel_starts: dict[str, tuple[str, bool]] = field(default_factory=dict)  # Each one's label, and if it began open.
    loads: Counter[str] = field(default_factory=Counter)  # By upload panel.
    uploads: Counter[str] = field(default_factory=Counter)  # By upload panel, the refused ones included.
    forms_taken: int = 0  # Each form is known by it, so that a second tap cannot submit one twice.
    has_had_an_offer: bool = False  # Of a workspace's token, from the browser.
    leaves_the_address: bool = False  # For this run, as a new step in the browser's history would undo a Back.
    drawing_event: int | None = None  # A hash of the event that this run draws.
    drawn_event: int | None = None  # The same, for the last run that came to its end.

    @property
    def page(self) -> str:
        """The open page's file stem."""
        return self.url_path or "odds"


def session() -> Session:
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Session()
    found: Session = st.session_state[_KEY]
    return found


def workspace() -> Workspace:
    return session().workspace
