"""One game in the editor: its players, three buttons for its result, and a menu for the rest."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import streamlit as st

from core.tournament import OVER_THE_BOARD, Game, Kind, Result, Tournament, agenda, edits
from core.tournament.captions import pairing
from core.tournament.edits import EditableGame
from core.tournament.fixtures import Fixture
from pages.render import markup

from ..event import changes, state
from ..kit import text, visitor, widgets

RESULT_NAMES = {
    Result.WHITE_WINS: "1-0",
    Result.DRAW: "½-½",
    Result.BLACK_WINS: "0-1",
    Result.WHITE_BY_FORFEIT: "White wins by forfeit",
    Result.BLACK_BY_FORFEIT: "Black wins by forfeit",
    Result.BOTH_FORFEIT: "Both forfeit",
    Result.HALF_TO_WHITE: "½-0, by a penalty",
    Result.HALF_TO_BLACK: "0-½, by a penalty",
    Result.PENDING: "Not played yet",
}
_UNUSUAL = tuple(result for result in RESULT_NAMES if result not in (*OVER_THE_BOARD, Result.PENDING))
_CLEAR = "Clear the result"
_SWAP = "Swap the colours"
_REMOVE = "Remove the game"


def show(tournament: Tournament, fixture: Fixture, entry: EditableGame) -> None:
    shown = state.event()
    game = entry.game
    key = f"entry-{shown.key_of_fixture(fixture)}"
    name = f"{key} {shown.key_of(game.white)}"
    part = agenda.part_of(tournament, game)
    needs_white = game.pending and not game.colours_known

    def change(new_game: Callable[[Game], Game | None]) -> None:
        visitor.workspace().event.editor.round = part  # The round stays on show, even once it is complete.
        changes.apply(shown, lambda latest: with_changed_game(latest, fixture, new_game))

    def set_white(white: int | None) -> None:
        if white is not None:
            visitor.workspace().event.editor.asked_for_white.add(key)
            change(lambda game: edits.with_white(game, white))

    def set_result(result: Result | None) -> None:
        if result is not None:
            change(lambda game: replace(game, result=result))

    def take_menu() -> None:
        action = widgets.entered(f"{name} menu")
        if action:
            change(lambda game: _after_menu(game, action))

    with st.container(key=f"board-{key}"):
        caption = _caption(tournament, fixture, game)
        if caption:
            text.aside(caption)
        # Once answered the question stays, so that the buttons below it do not move under a finger.
        if needs_white or key in visitor.workspace().event.editor.asked_for_white:
            white = game.white if game.colours_known else None
            names = tuple(tournament.labels[player] for player in game.pair)
            who_had_white(tournament, game, **widgets.bound(f"{key} white {hash(names)}", white, set_white, key))
        versus(tournament, game)
        changes.refusal(key)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.segmented_control(
                text.markdown(f"Result of {pairing(tournament, game)}"),
                OVER_THE_BOARD,
                format_func=RESULT_NAMES.__getitem__,
                required=True,  # A second tap must not clear it again.
                disabled=needs_white,
                label_visibility="collapsed",
                width="stretch",
                **widgets.bound(
                    f"{name} result", game.result if game.result in OVER_THE_BOARD else None, set_result, key
                ),
            )
            st.menu_button(
                "More",
                _menu(game),
                key=f"{name} menu",
                type="tertiary",
                disabled=needs_white and game.inferred,
                on_click=widgets.attempt,
                args=(key, take_menu),
            )


def who_had_white(tournament: Tournament, game: Game, **binding: Any) -> None:
    widgets.segmented_control(
        "Who had White?",
        game.pair,
        format_func=lambda player: text.markdown(tournament.labels[player]),
        required=True,
        width="stretch",
        **binding,
    )


def with_changed_game(tournament: Tournament, fixture: Fixture, new_game: Callable[[Game], Game | None]) -> Tournament:
    """The tournament with one game changed.

    `new_game` gives None to remove it. A game that an earlier tap has done away with changes nothing.
    """
    entry = agenda.boards(tournament).get(fixture)
    if entry is None:
        return tournament
    game = new_game(entry.game)
    if game is not None:
        return edits.with_game(tournament, game, entry.place)
    return tournament if entry.place is None else edits.without_game(tournament, entry.place)


def _menu(game: Game) -> list[str]:
    actions = [] if game.pending else [_CLEAR]
    if game.colours_known or not game.pending:
        actions += [RESULT_NAMES[forfeit] for forfeit in _UNUSUAL] + [_SWAP]
    if not game.owed:
        actions.append(_REMOVE)
    return actions or [_REMOVE]  # A menu cannot be empty, even while it is disabled.


def _after_menu(game: Game, action: str) -> Game | None:
    if action == _REMOVE:
        return None
    if action == _SWAP:
        return edits.with_white(game, game.black)
    if action == _CLEAR:
        return replace(game, result=Result.PENDING)
    forfeit = next(forfeit for forfeit in _UNUSUAL if RESULT_NAMES[forfeit] == action)
    return replace(game, result=forfeit)


def versus(tournament: Tournament, game: Game) -> None:
    st.html(markup.versus(tournament.labels[game.white], tournament.labels[game.black], game.colours_known))


def _caption(tournament: Tournament, fixture: Fixture, game: Game) -> str:
    notes = []
    if agenda.is_for_third_place(tournament, fixture):
        notes.append("For third place")
    if game.kind is Kind.ARMAGEDDON:
        notes.append("Armageddon: Black wins a draw")
    elif game.kind is Kind.PLAYOFF:
        notes.append(f"Play-off game {fixture.number}")
    elif tournament.is_knockout_round(game.round) or tournament.scoring_in(game.round).games > 1:
        notes.append(f"Game {fixture.number}")
    if game.result in _UNUSUAL:
        notes.append(RESULT_NAMES[game.result])
    return " · ".join(notes)
