"""Where does every rating go?"""

import streamlit as st

from core.errors import RatingsNeeded
from core.ratings import SYSTEMS, explanations
from pages.backend.events import cached_scores
from pages.ui import frame
from pages.ui.editors import editor
from pages.ui.event import state
from pages.ui.kit import text, visitor, widgets
from pages.ui.loader import loader
from pages.ui.scores import calculator, rating_controls, rating_views, speed_picker
from pages.ui.teams import members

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
choices = visitor.workspace().scores
rating_controls.keep_in_address(choices)
calculator.keep_in_address(choices)

event = state.event_or_stop().tournament
text.title(event.name, "Where every rating goes")
loader.panel()
people = members.people_or_stop(event, before_stopping=lambda: calculator.show_alone(choices))
tournament = speed_picker.games_at_one_speed(people, choices)
official = cached_scores.official_system(tournament)
system = rating_controls.system(tournament, choices, cached_scores.usual_system(tournament))

try:
    progression = cached_scores.progression(tournament, choices.method(system))
except RatingsNeeded as error:
    text.warning(f"{error} {loader.RATINGS_HINT}")
    editor.ratings(event)
    calculator.show_alone(choices)
    st.stop()

gainers_first = explanations.gainers_first(progression)
movers = explanations.movers(tournament, progression)
has_ratings = any(player.rating for player in tournament.players)
if has_ratings:
    text.lead(speed_picker.headed(explanations.headline(tournament, progression), event, tournament.speed))
else:
    text.lead("No player has a rating, so these are not real gains or losses.")
    text.warning(loader.RATINGS_HINT)
if official:
    text.aside(f"Of these systems, {SYSTEMS[official]} comes closest to the file's official ratings.")
elif system == "elo" and has_ratings:
    text.aside("These are plain Elo changes, not official ones. For a FIDE-rated event, choose FIDE.")
text.notices(progression.notices)

charted = rating_controls.charted_players(tournament, choices, movers)
rating_views.several_players(tournament, progression, charted)

everyone, one_player, own_games = widgets.bound_tabs(rating_controls.TABS, **widgets.field(choices, "ratings_tab"))
if everyone.open:
    with everyone:
        rating_views.table(tournament, progression, gainers_first)
if one_player.open:
    with one_player:
        player = rating_controls.working_player(tournament, choices, usual=(movers or gainers_first)[0])
        if system == "fide":
            editor.k_factor(tournament, player)
        rating_views.working(tournament, progression, system, player)
        rating_views.several_ks(tournament, player, rating_controls.compared_ks(choices))
if own_games.open:
    with own_games:
        calculator.show(choices)

editor.panel(event)
st.caption(FORMULAS[system])
