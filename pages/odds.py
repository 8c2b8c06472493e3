"""Who will win the tournament?"""

import streamlit as st

from core.errors import RatingsNeeded
from core.odds import story
from pages.components import (
    editor,
    forecasts,
    frame,
    jobs,
    loader,
    odds_charts,
    odds_settings,
    odds_table,
    state,
    text,
    what_if,
)

frame.begin()
scenario = state.event("candidates-2026").scenario
tournament, actual, supposed, settings = scenario.tournament, scenario.actual, scenario.supposed, scenario.settings

text.title(tournament.name, story.stage(actual))
loader.panel()

try:
    with jobs.spinner("Playing out the rest of the event"):
        actual_odds = forecasts.odds(actual, settings)
        odds = forecasts.odds(supposed, settings) if scenario.what_ifs else actual_odds
        before, since = (actual_odds.win, "from your what-ifs") if scenario.what_ifs else (None, "")
        if before is None and actual.last_round > actual.earliest_round:
            before, since = (
                forecasts.chances_after(actual, settings, actual.last_round - 1),
                f"in round {actual.last_round}",
            )
except RatingsNeeded as error:
    text.warning(str(error))
    editor.ratings(tournament)
    st.stop()

with st.container():
    what_if.banner(scenario)
    text.lead(story.headline(supposed, odds))
    odds_table.forecast(supposed, odds, before, odds_settings.top_places(len(tournament.players)))
    text.aside((f"Change is in percentage points, {since}. " if since else "") + story.method(odds, settings))
    text.notices(odds.notices)

if tournament.last_round > tournament.earliest_round:
    st.slider(
        "See the odds as they stood after round",
        tournament.earliest_round,
        tournament.last_round,
        **state.bound(
            "as of",
            max(actual.last_round, tournament.earliest_round),
            lambda round: state.view(scenario.after_round(None if round == tournament.last_round else round)),
        ),
    )

with st.container():
    what_if.games(scenario, actual_odds, odds)

st.header("The race", anchor=False)
race, places, score, convergence = st.tabs(
    ["By round", "Places", "Winning score", "Convergence"], key="chart", on_change="rerun"
)
editor.panel(tournament)
odds_settings.panel(scenario)

# The charts come last, as the race may need a forecast for every round.
if race.open:
    with race, jobs.spinner("Replaying the earlier rounds"):
        odds_charts.race(supposed, settings)
if places.open:
    with places:
        odds_table.places(supposed, odds)
if score.open:
    with score:
        odds_charts.winning_score(supposed, odds)
if convergence.open:
    with convergence:
        odds_charts.convergence(supposed, odds)
