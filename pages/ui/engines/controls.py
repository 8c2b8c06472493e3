"""The engines page's controls: the visitor's games, and the thresholds on their moves."""

import streamlit as st

from core import examples, limits
from core.errors import InputError
from core.similarity.pairs import Thresholds
from core.sources import Source
from pages.backend import engine_games
from pages.backend.workspaces.engines import EngineChoices
from pages.backend.workspaces.kit import Work

from ..kit import kept_files, query, uploads, visitor, widgets

EXAMPLE = (Source.from_path(examples.path("engines", ".pgn.gz")),)
ABOUT_THE_EXAMPLE = "An example: a small match of very fast games between free engines. Load your own games above."
_FEWEST_PAWNS = 0.5  # One step of the field, since the threshold must be above 0.
_FIELD_WIDTH = 160  # Each label stays on one line.


def take(sources: tuple[Source, ...]) -> None:
    # Games that cannot be studied raise here, before they replace those on the page.
    reading = engine_games.read(sources)
    found = engine_games.studied(sources, Thresholds(reading.usual_seconds))
    if not found.predicts and not any(any(game.evaluations) for game in reading.games):
        raise InputError("These games have no engine's evaluations or predictions. Load games between engines.")
    choices = visitor.workspace().engines
    choices.files = kept_files.keep(sources, Work.ENGINES)
    choices.seconds = None  # A time that suited other games may leave no move of these.
    uploads.clear("engines")


def keep_thresholds(choices: EngineChoices, reading: engine_games.EngineGames) -> Thresholds:
    choices.seconds = query.keep("seconds", choices.seconds, None, query.number(0, limits.INSTANT_SECONDS))
    choices.pawns = query.keep(
        "pawns", choices.pawns, Thresholds.pawns, query.number(_FEWEST_PAWNS, limits.DECIDED_PAWNS)
    )
    choices.draws = query.keep("drawn_games", choices.draws, Thresholds.draws, query.one_of([True, False]))
    seconds = reading.usual_seconds if choices.seconds is None else choices.seconds
    return Thresholds(seconds, choices.pawns, choices.draws)


def threshold_fields(choices: EngineChoices, thresholds: Thresholds) -> None:
    def choose_seconds(seconds: float) -> None:
        choices.seconds = seconds

    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input(
            "Slower than, in seconds",
            0.0,
            limits.INSTANT_SECONDS,
            step=0.1,
            format="%.2f",
            width=_FIELD_WIDTH,
            **widgets.bound("engine seconds", thresholds.seconds, choose_seconds),
        )
        st.number_input(
            "Within, in pawns",
            _FEWEST_PAWNS,
            limits.DECIDED_PAWNS,
            step=0.5,
            format="%g",
            width=_FIELD_WIDTH,
            **widgets.field(choices, "pawns"),
        )
        st.checkbox("Count drawn games too", **widgets.field(choices, "draws"))
