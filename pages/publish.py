"""The host publishes events under names, and keeps them up to date."""

import streamlit as st

from core.errors import InputError
from pages.components import config, frame
from pages.components.event import loader
from pages.components.event.publishing import desk, desk_list, desk_views, host_views, sign_in
from pages.components.kit import text

frame.begin()
text.title("Publish", "A short link to say on air, which you keep up to date")

if not config.text("HOST_PASSWORD"):
    text.lead("Publishing is off.")
    text.say(
        "To turn it on, set KIBITZ_HOST_PASSWORD in this app's environment or its secrets, and restart it. "
        "Snapshot and broadcast links, under Share on the Odds page, need no password."
    )
    st.stop()
if not sign_in.signed_in():
    text.lead("This page is for the host.")
    sign_in.form()
    st.stop()

with st.container(horizontal=True):
    desk_list.new_event_button()
    sign_in.sign_out_button()
desk_list.keep_in_address()
try:
    desk_list.show()
except InputError as error:
    text.error(str(error))
    st.button("Try again", type="primary")
    st.stop()

name = desk.opened().name
host_views.bar()
if name:
    st.header(text.markdown(f"Changing “{name}”"), anchor=False)
    desk_views.as_listeners_see_it(name)
    desk_views.editors()
    loader.panel()
    desk_views.as_it_would_be()
    host_views.on_air(name)
else:
    st.header("A new event", anchor=False)
    desk_views.about_the_new_event()
    loader.panel()
    desk_views.editors()
    desk_views.as_it_would_be()
host_views.secrets()
