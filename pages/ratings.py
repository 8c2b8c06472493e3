"""Where does every rating go?"""

import numpy as np
import streamlit as st

from core.errors import RatingsNeeded
from core.ratings import SYSTEMS, elo, glicko2
from pages.components import frame
from pages.components.event import editor, loader, rules_editor, state
from pages.components.kit import charts, text, widgets
from pages.components.scores import cached, rating_views

FORMULAS = {
    "elo": (
        "After each round a rating moves by K × (score − expected), with E = 1/(1 + 10^((opponent − own)/400)). "
        "From Arpad Elo, *The Rating of Chessplayers*."
    ),
    "fide": (
        "Ratings stay fixed during the event, and change by K × Σ(score − PD), with PD from table 8.1.2 and the "
        "400-point rule. From the FIDE Handbook, B.02."
    ),
    "uschess": (
        "K = 800/(effective games + games played), plus a bonus for a strong result, in two passes. "
        "From Glickman and Doan, *The US Chess rating system*."
    ),
    "glicko2": (
        "The event is one rating period, with volatility 0.06 and τ = 0.5. "
        "From Mark Glickman, *Example of the Glicko-2 system*."
    ),
}

frame.begin()
tournament = state.event("club-swiss").tournament
text.title(tournament.name, "Where every rating goes")
loader.panel()
official, rated = cached.official_system(tournament), any(player.rating for player in tournament.players)
system = st.session_state.get("chosen system") or official or "elo"

with st.container(horizontal=True, vertical_alignment="bottom"):
    st.segmented_control(
        "Rating system",
        list(SYSTEMS),
        required=True,
        format_func=SYSTEMS.__getitem__,
        **widgets.bound("system", system, lambda chosen: st.session_state.update({"chosen system": chosen})),
    )
    k = st.number_input("K", 1.0, 800.0, elo.K, 1.0, "%g", width=130) if system == "elo" else None
    deviation = (
        st.number_input("Deviation", 10.0, 350.0, glicko2.DEVIATION, 10.0, "%g", width=130)
        if system == "glicko2"
        else glicko2.DEVIATION
    )
    if system in ("fide", "uschess"):
        rules_editor.date(tournament)

try:
    progression = cached.progression(tournament, system, k, deviation)
except RatingsNeeded as error:
    text.warning(f"{error} {loader.RATINGS_HINT}")
    editor.ratings(tournament)
    st.stop()

names, change = tournament.labels, progression.change
order = [int(player) for player in np.argsort(-change, kind="stable")]
movers = [player for player in order if abs(change[player]) > 0]
if not rated:
    text.lead("No player has a rating, so these are not real gains or losses.")
    text.warning(loader.RATINGS_HINT)
elif movers:
    up, down = movers[0], movers[-1]
    text.lead(f"{names[up]} gains most, {change[up]:.0f} points. {names[down]} loses most, {-change[down]:.0f}.")
else:
    text.lead("No rating has moved yet.")
if official:
    text.aside(f"Of these systems, {SYSTEMS[official]} comes closest to the file's official ratings.")
text.notices(progression.notices)

chosen = st.multiselect(
    "Players in the chart",
    tournament.field,
    list(dict.fromkeys(movers[:2] + movers[-2:])),
    names.__getitem__,
    max_selections=12,
    key=f"charted {hash(names)}",
)
colours = charts.told_apart(charts.player_colours(tournament), chosen)
rating_views.paths({names[player]: (progression, player, colours[player]) for player in chosen})

everyone, one, calculator = st.tabs(
    ["New ratings", "One player's working", "Calculator"], key="ratings tab", on_change="rerun"
)
if everyone.open:
    with everyone:
        rating_views.table(tournament, progression, order)
if one.open:
    with one:
        player = st.selectbox("Player", tournament.field, order[0], names.__getitem__)
        if system == "fide":
            editor.k_factor(tournament, player)
        rating_views.working(tournament, progression, player)
        rating_views.several_k(tournament, player, k or elo.K)
if calculator.open:
    with calculator:
        rating_views.calculator(k)

editor.panel(tournament)
st.caption(FORMULAS[system])
