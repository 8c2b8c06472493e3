"""How good have the forecasts been?"""

import streamlit as st

from core.odds import backtest
from pages.components import frame, visitor
from pages.components.kit import query, text, widgets
from pages.components.odds import record_views
from pages.components.odds.choices import OddsChoices

KINDS = {"winners": "Tournament winners", "games": "Single games"}
SUBJECTS = {"winners": "a player", "games": "a result"}

frame.begin()
choices = visitor.current().odds
kind = query.keep("of", choices.track_record_of, OddsChoices.track_record_of, query.one_of(KINDS))
choices.track_record_of = kind
record = backtest.stored()
scores = record[kind]

text.title("Track record", f"{record['events']} finished events, replayed round by round")
st.segmented_control(
    "Forecasts of",
    list(KINDS),
    required=True,
    format_func=KINDS.__getitem__,
    **widgets.field(choices, "track_record_of"),
)

headline = record_views.headline(scores, SUBJECTS[kind])
text.lead(headline)
text.say(record_views.verdicts(scores))
record_views.chart(scores, headline)

st.header("Scores", anchor=False)
record_views.table(scores, record["forecasts"][kind])

st.header("How this is worked out", anchor=False)
st.markdown(
    "We take a finished event, hide everything after a round, and ask for the odds. "
    "Then we look at what happened, and do the same for every round. "
    "The fitted model is refitted each time without the years around that event, so it has never seen the answers.\n\n"
    "Both scores measure surprise. *Log loss* punishes a confident miss hard, and the *Brier score* more gently. "
    "*All equal* knows the standings, but takes every player to be as good as the next. "
    "Most of these events are elite round robins, so the record says less about a club Swiss.\n\n"
    "`python -m scripts.backtest` regenerates these figures."
)
