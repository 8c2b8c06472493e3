"""The Publish page's forms. What they write goes through `host`."""

import streamlit as st

from core import limits
from core.errors import InputError
from core.sharing import pinned

from .. import visitor
from ..kit import text, widgets
from . import address, database, host, state, way_back


def sign_in() -> None:
    def submit() -> None:
        host.sign_in(widgets.entered("password"))

    with st.form("sign in", clear_on_submit=True):
        st.text_input("Host's password", type="password", key="password")
        st.form_submit_button("Sign in", type="primary", on_click=widgets.attempt, args=("host", submit))


def open_published(names: list[str], followed_name: str | None) -> None:
    def follow(name: str | None) -> None:
        if name:
            way_back.set_aside()
            state.follow(name)

    if names:
        shown = followed_name if followed_name in names else None
        st.selectbox("Open a published event", names, index=None, **widgets.bound("opened", shown, follow))


def publish(followed_name: str | None) -> None:
    choices = visitor.current().host
    if followed_name:  # An edit ends the following, and the name is wanted again to publish that edit.
        choices.event_name = followed_name
    key = widgets.prefilled("event name", choices.event_name)

    def submit() -> None:
        host.publish(widgets.entered(key))

    with st.form("publish", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.text_input("Name in the link", key=key, placeholder="candidates", max_chars=limits.EVENT_NAME_CHARACTERS)
        st.form_submit_button("Publish", type="primary", on_click=widgets.attempt, args=("host", submit))


def on_air(name: str) -> None:
    def show_at_home(shown: bool) -> None:
        host.set_home(name if shown else None)

    store = database.store()
    st.code(address.link(event=name), language=None)
    st.toggle("Show it on the home page", **widgets.bound("is home", store.home() == name, show_at_home, "host"))
    if store.on_local_disk:
        _offer_to_pin(name)


def _offer_to_pin(name: str) -> None:
    text.warning(
        "This event is kept on the app's own disk, which Community Cloud wipes. "
        "To keep the link alive, paste this at the end of the app's secrets, again after each update."
    )
    try:
        st.code(pinned.line(name, host.content()), language=None)
    except InputError:
        text.aside("This event is too large for the secrets. Follow it as a broadcast, or set KIBITZ_DATABASE_URL.")


def versions(name: str) -> None:
    labels = {
        version.number: f"{version.number}: {version.note}, {version.saved:%d %b %H:%M} UTC"
        for version in database.store().versions(name)
    }
    newest = max(labels)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        # With the newest in its key, the box returns to the top after each save.
        chosen = st.selectbox("Versions", list(labels), format_func=labels.__getitem__, key=f"version {newest}")
        st.button(
            "Restore",
            disabled=chosen == newest,
            on_click=widgets.attempt,
            args=("host", lambda: host.restore(name, chosen)),
        )
