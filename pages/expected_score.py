"""Who beat their rating?"""

import streamlit as st

from core.ratings.performance import by_difference
from core.words import points
from pages.components import frame
from pages.components.event import editor, loader, state
from pages.components.kit import text
from pages.components.scores import cached, score_charts, score_tables, standings_tables

frame.begin()
tournament = state.event("club-swiss").tournament
text.title(tournament.name, "Who beat their rating, and who fell short")
loader.panel()

performances = cached.performances(tournament)
order = by_difference(performances)
if order:
    best, worst = (
        f"{points(performances[p].score)} against {performances[p].expected:.1f}" for p in (order[0], order[-1])
    )
    sentence = (
        f"{tournament.labels[order[0]]} beat their rating most, scoring {best} expected. "
        f"{tournament.labels[order[-1]]} fell furthest short, with {worst}."
    )
    text.lead(sentence)
    score_charts.extremes(tournament, performances, list(dict.fromkeys(order[:5] + order[-5:])), sentence)
elif any(player.rating for player in tournament.players):
    text.lead("No game between rated players has been played yet.")
else:
    text.warning(
        "No player has a rating, so there are standings but no expected scores. "
        f"{loader.RATINGS_HINT} Or enter them here."
    )
    editor.ratings(tournament)

st.header("The field", anchor=False)
names = ["Expected", "Standings", "Crosstable", "Player card"]
field, standings, crosstable, card = st.tabs(names, default=names[0 if order else 1], key="field", on_change="rerun")
if field.open and order:
    with field:
        score_charts.field(tournament, performances, order)
        score_tables.performances(tournament, performances, order)
if standings.open:
    with standings:
        standings_tables.standings(tournament)
if crosstable.open:
    with crosstable:
        standings_tables.crosstable(tournament)
if card.open:
    with card:
        player = st.selectbox("Player", tournament.field, order[0] if order else 0, tournament.labels.__getitem__)
        score_tables.card(tournament, player, performances[player])

score_tables.biggest_upsets(tournament)
editor.panel(tournament)
with st.expander("How this is worked out", icon=":material/function:"):
    st.latex(r"E = \frac{1}{1 + 10^{(\text{opponent} - \text{own})/400}}")
    st.markdown(
        "That is Elo's expected score in one game. It is summed over played games against rated opponents, so byes and "
        "forfeits do not count. *How rare* is the chance that a correctly rated player ends at least that far from it, "
        "on that side. A performance is the opponents' average plus FIDE's table 8.1.1 (Handbook B.02). "
        "Tie-breaks follow Handbook C.07."
    )
