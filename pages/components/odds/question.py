"""The panel in which the host says what is at stake."""

import streamlit as st

from core.story import stakes
from core.tournament import Stake, Tournament, edits

from .. import visitor
from ..event import changes, state
from ..kit import text, widgets

_PLACE = "question"


def panel(tournament: Tournament) -> None:
    """A listener leaves a published event's question to the host."""
    is_listener = isinstance(state.followed(), str) and not visitor.current().host.signed_in
    if is_listener or len(tournament.players) == 2:
        return
    box = st.expander("Change the question", icon=":material/flag:", key="question", on_change="rerun")
    if not box.open:
        return
    stake = tournament.stake
    qualified = [seat for seat, player in enumerate(tournament.players) if player.qualified]
    # The form starts afresh whenever the question changes, by an undo or a new file too.
    asked = f"{stake} {qualified} {hash(tournament.labels)}"
    places_key = widgets.prefilled(f"places at stake {asked}", stake.places)
    qualifying_key = widgets.prefilled(f"places qualify {asked}", stake.qualifying)
    qualified_key = widgets.prefilled(f"already qualified {asked}", qualified)

    def ask() -> None:
        seats = widgets.entered(qualified_key)
        new = Stake(widgets.entered(places_key), widgets.entered(qualifying_key) or bool(seats))
        changes.apply_to_rules(lambda latest: edits.with_stake(latest, new, seats))

    with box, st.form("question", border=False):
        text.aside(f"The odds now answer: {stakes.question(tournament)}")
        st.number_input("Places at stake", 1, len(tournament.players), key=places_key, width=170)
        st.checkbox("These places qualify for another event", key=qualifying_key)
        st.multiselect(
            "Already qualified, and so left out",
            tournament.field,
            format_func=tournament.labels.__getitem__,
            key=qualified_key,
            placeholder="Nobody",
        )
        changes.refusal(_PLACE)
        st.form_submit_button("Use this question", on_click=widgets.attempt, args=(_PLACE, ask))
