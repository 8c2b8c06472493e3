"""The host publishes an event under a name, and keeps it up to date."""

import streamlit as st

from core.readers.assembly.checks import summary
from core.story import sentences
from pages.components import config, frame
from pages.components.event import database, editor, host, host_views, loader, state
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
    host_views.sign_in()
    st.stop()

name = host.followed_name()
published_names = database.store().names()
host_views.open_published(published_names, name)

text.lead(f"{tournament.name}. {sentences.stage(tournament)}.")
reminder = "" if name else " What you have here is not published yet."
text.aside(summary(tournament) + reminder)
loader.panel()
with st.container(border=True):
    st.subheader("Enter a result", anchor=False)
    editor.results(tournament, "host")
host_views.publish(name)

if name and name in published_names:
    st.header("On air", anchor=False)
    host_views.on_air(name)
    host_views.versions(name)
