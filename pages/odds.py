"""Who will win the tournament?"""

import streamlit as st

from core.errors import RatingsNeeded
from core.story import sentences
from pages.components import frame
from pages.components.event import editor, loader, state
from pages.components.kit import jobs, text, widgets
from pages.components.odds import assumptions, forecasts, odds_charts, odds_settings, odds_table, share, what_if

frame.begin()
scenario = state.event("candidates-2026").scenario
tournament = scenario.tournament
supposed = scenario.supposed
is_what_if = bool(scenario.what_ifs)
top = odds_settings.top_places(len(tournament.players))

text.title(tournament.name, sentences.stage(scenario.actual))
loader.panel()

try:
    with jobs.spinner("Playing out the rest of the event"):
        odds, before, change_note = forecasts.current(scenario)
except RatingsNeeded as error:
    text.warning(str(error))
    editor.ratings(tournament)
    editor.panel(tournament)
    st.stop()

with st.container():
    what_if.banner(scenario)
    text.lead(sentences.headline(supposed, odds, is_what_if))
    assumptions.show(scenario.actual, odds)
    assumptions.control(scenario.actual, odds)
    odds_table.forecast(supposed, odds, before, top)
    text.aside(change_note + sentences.footnote(supposed, odds, scenario.settings, is_what_if))
    assumptions.other_notices(scenario.actual, odds)
share.panel(scenario, odds, before, top)

what_if.earlier_round(scenario)
with st.container():
    what_if.games(scenario, odds)

st.header("The race", anchor=False)
views = odds_charts.views(scenario, odds)
tabs = widgets.tabs(list(views), "chart")
editor.panel(tournament)
odds_settings.panel(scenario, top)

# The charts come last, as the race may need a forecast for every round.
for tab, view in zip(tabs, views.values(), strict=True):
    if tab.open:
        with tab, jobs.spinner("Replaying the earlier rounds"):
            view()
