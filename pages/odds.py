"""Who will win the tournament?"""

import streamlit as st

from core.errors import RatingsNeeded
from core.story import sentences
from pages.components import frame
from pages.components.event import editor, loader, state
from pages.components.kit import jobs, text, widgets
from pages.components.odds import forecasts, odds_charts, odds_settings, odds_table, share, what_if

frame.begin()
scenario = state.event("candidates-2026").scenario
tournament, actual, supposed, settings = scenario.tournament, scenario.actual, scenario.supposed, scenario.settings

text.title(tournament.name, sentences.stage(actual))
loader.panel()

try:
    with jobs.spinner("Playing out the rest of the event"):
        odds, before, since = forecasts.current(scenario)
except RatingsNeeded as error:
    text.warning(str(error))
    editor.ratings(tournament)
    st.stop()

with st.container():
    what_if.banner(scenario)
    text.lead(sentences.headline(supposed, odds))
    odds_table.forecast(supposed, odds, before, odds_settings.top_places(len(tournament.players)))
    text.aside(since + sentences.footnote(supposed, odds, settings))
    text.notices(odds.notices)
share.panel(scenario, odds, before)

if tournament.current_round > tournament.earliest_round:
    st.slider(
        "See the odds as they stood after round",
        tournament.earliest_round,
        tournament.current_round,
        **widgets.bound(
            "as of",
            max(actual.current_round, tournament.earliest_round),
            lambda round: state.view(scenario.after_round(None if round == tournament.current_round else round)),
        ),
    )

with st.container():
    what_if.games(scenario, forecasts.odds(actual, settings) if scenario.what_ifs else odds, odds)

st.header("The race", anchor=False)
views = odds_charts.views(supposed, settings, odds)
tabs = st.tabs(list(views), key="chart", on_change="rerun")
editor.panel(tournament)
odds_settings.panel(scenario)

# The charts come last, as the race may need a forecast for every round.
for tab, view in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab, jobs.spinner("Replaying the earlier rounds"):
            view()
