"""Widgets that choose players. A choice is kept by name, so it finds the same player in another file, or nobody."""

from collections import Counter
from collections.abc import Callable, Sequence

import streamlit as st

from core.tournament import Tournament

from ..kit import widgets


def one_player(tournament: Tournament, key: str, chosen: str | None, usual: int, choose: Callable[[str], None]) -> int:
    """The seat of the player named `chosen`, or else `usual`."""
    names = _unique_names(tournament)
    player = names.index(chosen) if chosen in names else usual
    st.selectbox(
        "Player",
        tournament.field,
        format_func=tournament.labels.__getitem__,
        **widgets.bound(_key(key, names), player, lambda seat: choose(names[seat])),
    )
    return player


def several_players(
    tournament: Tournament,
    label: str,
    chosen: Sequence[str] | None,
    usual: list[int],
    choose: Callable[[tuple[str, ...]], None],
    most: int,
) -> list[int]:
    """The seats of those `chosen` who play here. If some were chosen and none does, `usual`."""
    names = _unique_names(tournament)
    players = usual
    if chosen is not None:
        present = [names.index(name) for name in dict.fromkeys(chosen) if name in names]
        if present or not chosen:
            players = present[:most]

    def choose_seats(seats: list[int]) -> None:
        choose(tuple(names[seat] for seat in seats))

    st.multiselect(
        label,
        tournament.field,
        format_func=tournament.labels.__getitem__,
        max_selections=most,
        **widgets.bound(_key(label, names), players, choose_seats),
    )
    return players


def _unique_names(tournament: Tournament) -> tuple[str, ...]:
    """Full names, since a surname may be somebody else's in the next file. Namesakes have their numbered labels."""
    namesakes = Counter(player.name for player in tournament.players)
    return tuple(
        player.name if namesakes[player.name] == 1 else label
        for player, label in zip(tournament.players, tournament.labels, strict=True)
    )


def _key(key: str, names: tuple[str, ...]) -> str:
    """Another field gets another widget, which holds nothing of the old one."""
    return f"{key} {hash(names)}"
