"""Who beat their rating?"""

import streamlit as st

from core.ratings.performance import by_difference
from pages.backend.events import cached_scores
from pages.ui import frame
from pages.ui.editors import editor
from pages.ui.event import address, state
from pages.ui.kit import query, text, visitor, widgets
from pages.ui.loader import loader
from pages.ui.scores import pickers, score_charts, score_tables, speed_picker
from pages.ui.teams import members

TABS = ("Expected", "Player card")


def open_tab(label: str) -> None:
    visitor.workspace().scores.field_tab = label


def choose_player(name: str) -> None:
    visitor.workspace().scores.card_player = name


frame.begin()
choices = visitor.workspace().scores
event = state.event_or_stop().tournament
text.title(event.name, "Who beat their rating, and who fell short")
loader.panel()
tournament = speed_picker.games_at_one_speed(members.people_or_stop(event), choices)

performances = cached_scores.performances(tournament)
best_first = by_difference(performances)
if best_first:
    headline = speed_picker.headed(score_tables.headline(tournament, performances, best_first), event, tournament.speed)
    text.lead(headline)
    score_charts.extremes(tournament, performances, best_first, headline)
elif any(player.rating for player in tournament.players):
    text.lead(speed_picker.headed("No game between rated players has been played yet.", event, tournament.speed))
else:
    text.warning(f"No player has a rating, so there are no expected scores. {loader.RATINGS_HINT} Or enter them here.")
    editor.ratings(event)

st.header("The field", anchor=False)
choices.card_player = query.keep("card", choices.card_player, None, str)
choices.field_tab = query.keep("field_tab", choices.field_tab, None, query.one_of(TABS))
usual_tab = "Expected" if best_first else "Player card"
expected, card = widgets.bound_tabs(TABS, **widgets.bound("field", choices.field_tab or usual_tab, open_tab))
if expected.open and best_first:
    with expected:
        score_charts.field(tournament, performances, best_first)
        score_tables.performances(tournament, performances, best_first)
if card.open:
    with card:
        usual_player = best_first[0] if best_first else 0
        player = pickers.one_player(tournament, "card", choices.card_player, usual_player, choose_player)
        score_tables.card(tournament, player, performances[player])

st.page_link(
    "pages/standings.py",
    label="Standings, tie-breaks and the crosstable",
    icon=":material/leaderboard:",
    query_params=address.event_query(),
)
score_tables.biggest_upsets(tournament)
editor.panel(event)
with st.expander("How this is worked out", icon=":material/function:"):
    st.latex(r"E = \frac{1}{1 + 10^{(\text{opponent} - \text{own})/400}}")
    st.markdown(
        "That is Elo's expected score in one game. It is summed over played games against rated opponents, so byes and "
        "forfeits do not count. *How rare* is the chance that a correctly rated player ends at least that far from it, "
        "on that side. A performance is the opponents' average plus FIDE's table 8.1.1 (Handbook B.02)."
    )
