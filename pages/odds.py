"""Who will win the tournament?"""

import streamlit as st

from core.story import sentences
from pages.ui import frame
from pages.ui.editors import editor, recognised, suggested_ratings
from pages.ui.event import show, state
from pages.ui.event.live import LiveView
from pages.ui.kit import text, widgets
from pages.ui.loader import loader
from pages.ui.odds import (
    answer,
    episode_views,
    first_estimate,
    odds_charts,
    odds_settings,
    question,
    replay,
    share,
    what_if,
)

frame.begin()
scenario = state.event_or_stop().scenario
tournament = scenario.tournament

show.heading()
if replay.is_playing():
    replay.show()
    st.stop()

text.title(tournament.name, sentences.stage(scenario.actual))
replay.offer()
loader.panel(with_reading=False)

episode_views.keep_in_address()
with text.spinner("Playing out the rest of the event"):
    first_estimate.show(scenario)
    live = LiveView(scenario)

with st.container(key="front"):
    story, beside = st.columns([7, 5], gap="large")
with story:
    with st.container():
        what_if.banner(scenario)
    with st.container(key="headline"):
        sharing = st.container(key="sharing")
        with st.container():
            answer.show(live)
    with st.container():
        episode_views.show(live)
    with st.container():
        suggested_ratings.offer(tournament)
    with st.container():
        editor.offer_ratings(tournament, loader.RATINGS_HINT)
    with st.container():
        recognised.panel(tournament)
    with st.container():
        answer.needs(live.view)
with beside:
    st.header("The race", anchor=False)
    views = odds_charts.views(live)
    tabs = widgets.tabs(list(views), "chart")
    what_if.earlier_round(scenario)

with st.container():
    what_if.games(live)

st.header("Try it yourself" if state.is_listening() else "For the host", anchor=False)
with st.container():
    editor.offer_tools()
question.panel(tournament)
if state.shows_tools():
    editor.panel(tournament)
odds_settings.panel(scenario)

# These come last, as the notes and the race may need a forecast for every round.
with sharing:
    share.panel(live.view)
for tab, view in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab:
            view()
live.finish()
