"""One player's new rating under each system, from games that they type in."""

import streamlit as st

from core import limits
from core.errors import InputError
from core.ratings import SYSTEMS
from core.ratings.systems import own_event
from core.readers.own_games import read_own_games
from core.tournament import Player, Tournament
from core.words import points

from ..kit import query, tables, text, widgets
from ..kit.tables import number
from . import cached
from .choices import ScoreChoices

_ME = 0  # The visitor's seat in `own_event`.
_LOWEST_RATING = 100  # US Chess's floor.
_UNRATED = "none"


def keep_in_address(choices: ScoreChoices) -> None:
    usual = ScoreChoices()
    choices.own_rating = query.keep("my_rating", choices.own_rating, usual.own_rating, _parse_rating, _spell_rating)
    if len(choices.own_games) <= limits.CALCULATOR_ADDRESS_CHARACTERS:
        choices.own_games = query.keep("my_games", choices.own_games, usual.own_games, str)
    else:
        # Keeping the default takes the earlier games out of the address.
        query.keep("my_games", usual.own_games, usual.own_games, str)


def _spell_rating(rating: int | None) -> str:
    return _UNRATED if rating is None else str(rating)


def _parse_rating(spelt: str) -> int | None:
    if spelt == _UNRATED:
        return None
    return query.whole_number(_LOWEST_RATING, limits.RATING)(spelt)


def show(choices: ScoreChoices) -> None:
    st.number_input(
        "My rating (empty if I have none)",
        _LOWEST_RATING,
        limits.RATING,
        value=None,  # Only then can the field be emptied.
        step=10,
        **widgets.field(choices, "own_rating"),
    )
    st.text_area(
        "My games: the opponent's rating and my result, one a line", height=150, **widgets.field(choices, "own_games")
    )
    try:
        event = own_event(Player("Me", choices.own_rating), read_own_games(choices.own_games))
    except InputError as error:
        text.error(str(error))
        return
    result = cached.performances(event)[_ME]
    expected = "" if result.expected is None else f", with {result.expected:.2f} expected"
    text.say(f"You scored {points(result.score)} from {result.games}{expected}: a performance of {result.rating}.")
    rows = [_row(event, system, choices.k) for system in SYSTEMS]
    tables.show("My new rating under each system", ("System", "K", "Change", "New rating"), rows)


def _row(event: Tournament, system: str, elo_k: float) -> tuple[str, ...]:
    progression = cached.progression(event, system, elo_k if system == "elo" else None)
    return (
        SYSTEMS[system],
        number(progression.k[_ME], ".3g"),
        number(progression.change[_ME], "+.1f"),
        number(progression.after[_ME], ".0f"),
    )
