"""The names of the event and its players."""

import streamlit as st

from core.tournament import Tournament, edits

from .. import visitor
from ..kit import widgets
from . import changes


def show(tournament: Tournament) -> None:
    def rename_event(name: str) -> None:
        changes.apply(lambda latest: edits.with_name(latest, name))

    changes.refusal("event name")
    st.text_input("Name of the event", **widgets.bound("event name", tournament.name, rename_event, "event name"))

    names = dict(enumerate(player.name for player in tournament.players))
    # Namesakes need their numbers, or the box could not tell them apart.
    numbered = {seat: f"{seat + 1}. {name}" for seat, name in names.items()}
    seat = widgets.select("Player to rename", numbered, visitor.current().editing, "renamed_player")

    def rename_player(name: str) -> None:
        changes.apply(lambda latest: edits.with_player_name(latest, seat, name))

    changes.refusal("player name")
    st.text_input(
        "New name",
        help="With a comma, as in “Giri, Anish”, the part before it is the name that the headline uses.",
        **widgets.bound(f"name of {seat}", names[seat], rename_player, "player name"),
    )
