"""The host publishes an event under a name, and keeps it up to date."""

import streamlit as st

from core.errors import InputError
from core.readers.assembly.checks import summary
from core.sharing import pinned
from core.story import sentences
from pages.components import config, frame
from pages.components.event import address, editor, following, host, loader, state
from pages.components.kit import text, widgets

frame.begin()
tournament = state.event("candidates-2026").tournament
text.title("Publish", "A short link to say on air, which you keep up to date")
widgets.show_error("host")

if not config.text("HOST_PASSWORD"):
    text.lead("Publishing is off.")
    text.say(
        "To turn it on, set KIBITZ_HOST_PASSWORD in this app's secrets. "
        "Snapshot and broadcast links, under Share on the Odds page, need no password."
    )
    st.stop()
if not host.signed_in():
    text.lead("This page is for the host.")
    with st.form("sign in", clear_on_submit=True):
        st.text_input("Host's password", type="password", key="password")
        st.form_submit_button(
            "Sign in",
            type="primary",
            on_click=widgets.attempt,
            args=("host", lambda: host.sign_in(st.session_state["password"])),
        )
    st.stop()

store, source = following.store(), st.session_state.get("following")
name = source.lower() if isinstance(source, str) else None
if name:
    st.session_state["published as"] = name
if names := store.names():
    st.selectbox(
        "Open a published event",
        names,
        None,
        **widgets.bound(
            "opened", name if name in names else None, lambda chosen: address.follow(chosen) if chosen else None
        ),
    )

text.lead(f"{tournament.name}. {sentences.stage(tournament)}.")
text.aside(summary(tournament) + ("" if name else " What you have here is not published yet."))
loader.panel()
with st.container(border=True):
    st.subheader("Enter a result", anchor=False)
    editor.results(tournament, "host")
with st.form("publish", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
    st.session_state.setdefault("event name", st.session_state.get("published as", ""))
    st.text_input("Name in the link", key="event name", placeholder="candidates", max_chars=40)
    st.form_submit_button(
        "Publish",
        type="primary",
        on_click=widgets.attempt,
        args=("host", lambda: host.publish(st.session_state["event name"])),
    )

if name in names:
    st.header("On air", anchor=False)
    st.code(address.link(event=name), language=None)
    st.toggle(
        "Show it on the home page",
        **widgets.bound("is home", store.home() == name, lambda on: host.set_home(name if on else None), "host"),
    )
    if store.on_local_disk:
        text.warning(
            "This event is kept on the app's own disk, which Community Cloud wipes. "
            "To keep the link alive, paste this at the end of the app's secrets, again after each update."
        )
        try:
            st.code(pinned.line(name, host.content()), language=None)
        except InputError:
            text.aside("This event is too large for the secrets. Follow it as a broadcast, or set KIBITZ_DATABASE_URL.")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        versions = {
            number: f"{number}: {note}, {saved:%d %b %H:%M} UTC" for number, saved, note in store.versions(name)
        }
        version = st.selectbox(
            "Versions", list(versions), format_func=versions.__getitem__, key=f"version {len(versions)}"
        )
        st.button(
            "Restore",
            disabled=version == max(versions),
            on_click=widgets.attempt,
            args=("host", lambda: host.restore(name, version)),
        )
