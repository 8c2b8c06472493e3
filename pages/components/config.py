"""The host's settings, from the environment or from Streamlit's secrets. A visitor can set none of them."""

import os
from contextlib import suppress

import streamlit as st
from streamlit.errors import StreamlitSecretNotFoundError


def text(name: str) -> str | None:
    """Streamlit copies top-level secrets into the environment as it starts."""
    return os.environ.get(f"KIBITZ_{name}") or None


def events() -> object:
    """A table is not copied, so it is read from the secrets."""
    with suppress(StreamlitSecretNotFoundError):
        return text("EVENTS") or st.secrets.get("KIBITZ_EVENTS", {})
    return {}
