"""The host's settings, from the environment or from Streamlit's secrets. A visitor can set none of them."""

import os
import threading

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError

from core import examples
from core.publishing import pinned

routes_exist = threading.Event()  # Whether this server was started with the listener's routes.


def text(name: str) -> str | None:
    """The setting `KIBITZ_<name>`. Streamlit copies secrets into the environment, but not those inside a table."""
    inside_tables = pinned.settings(_secrets())
    if "KIBITZ_ENGINE" in inside_tables:  # The core reads this one for itself.
        os.environ["KIBITZ_ENGINE"] = inside_tables["KIBITZ_ENGINE"]
    key = f"KIBITZ_{name}"
    return inside_tables.get(key, os.environ.get(key)) or None


def events() -> dict[str, str]:
    """The pinned events' links, by name."""
    return pinned.all_names(_secrets(), text("EVENTS"))


def home() -> str | None:
    """The name of the event that the secrets put on the home page."""
    chosen = text("HOME_EVENT")
    if chosen:
        return chosen.lower()
    return "home" if "home" in events() else None


def example() -> str:
    """The name of the example that the event pages open on."""
    chosen = text("EXAMPLE")
    return chosen if chosen in examples.TOURNAMENTS else examples.DEFAULT


def _secrets() -> pinned.Table:
    try:
        return st.secrets.to_dict()
    except StreamlitSecretNotFoundError:
        return {}
