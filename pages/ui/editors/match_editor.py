"""One team match in the editor: its boards' results, or its score."""

from collections.abc import Callable

import streamlit as st

from core.errors import InputError
from core.story import match_scores
from core.tournament import OVER_THE_BOARD, Game, Result, Tournament, agenda, edits, team_edits, teams
from core.tournament.captions import pairing
from core.tournament.fixtures import Fixture
from pages.render import team_markup

from ..event import changes, state
from ..kit import text, visitor, widgets
from . import boards

Change = Callable[[Callable[[Tournament, Game], Game | None]], None]
_CLEAR = "Clear the result"
_SWAP = "Swap the sides"
_REMOVE = "Remove the match"
_BOARD_MENU = {boards.RESULT_NAMES[result]: result for result in Result if result not in OVER_THE_BOARD}
_SCORE_WIDTH = 110  # Pixels. Two boxes fit across a phone, inside two panels.


def show(tournament: Tournament, people: Tournament, fixture: Fixture, match: Game) -> None:
    shown = state.event()
    key = f"match-{shown.key_of_fixture(fixture)}"
    place = f"{key} {shown.key_of(match.white)}"
    part = agenda.part_of(tournament, match)

    def change(new_match: Callable[[Tournament, Game], Game | None]) -> None:
        visitor.workspace().event.editor.round = part  # The round stays on show, even once it is complete.
        changes.apply(
            shown, lambda latest: boards.with_changed_game(latest, fixture, lambda game: new_match(latest, game))
        )

    with st.container(border=True, gap="xsmall", key=key):
        st.html(team_markup.scoreline(tournament, match))
        gap = match_scores.gap(tournament, match)
        if gap:
            text.aside(f"{gap} Give the match's score to settle it.")
        changes.refusal(place)
        # Closed, a round of forty boards is one screen and costs little to draw.
        box = st.expander("Boards and score" if match.boards else "Score", key=f"{key} open", on_change="rerun")
        if box.open:
            with box:
                for board in match.boards:
                    _board(people, board, place, change)
                _score(tournament, match, place, change)
                _menu(match, place, change)


def _board(people: Tournament, board: Game, place: str, change: Change) -> None:
    shown = state.event()
    key = f"{place} board {shown.key_of(board.white, members=True)} {shown.key_of(board.black, members=True)}"

    def set_result(result: Result | None) -> None:
        if result is not None:
            change(lambda latest, match: team_edits.with_board(latest, match, board.pair, result))

    def take_menu() -> None:
        set_result(_BOARD_MENU.get(widgets.entered(f"{key} menu")))

    is_usual = board.result in OVER_THE_BOARD
    with st.container(key=f"board-{key}"):
        if not (is_usual or board.pending):
            text.aside(boards.RESULT_NAMES[board.result])
        boards.versus(people, board)
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            widgets.segmented_control(
                text.markdown(f"Result of {pairing(people, board)}"),
                OVER_THE_BOARD,
                format_func=boards.RESULT_NAMES.__getitem__,
                required=True,
                label_visibility="collapsed",
                width="stretch",
                **widgets.bound(f"{key} result", board.result if is_usual else None, set_result, place),
            )
            actions = list(_BOARD_MENU)
            st.menu_button(
                "More", actions, key=f"{key} menu", type="tertiary", on_click=widgets.attempt, args=(place, take_menu)
            )


def _score(tournament: Tournament, match: Game, place: str, change: Change) -> None:
    finished = [board for board in match.boards if not board.pending]
    if len(finished) == teams.squads_of(tournament).boards:
        return
    sides = (match.white, match.black)
    known = teams.game_points(tournament, match)
    keys = {team: f"{place} score {side} {known}" for side, team in enumerate(sides)}

    def take() -> None:
        entered = {team: widgets.entered(key) for team, key in keys.items()}
        if None in entered.values():
            raise InputError("A score has two numbers. Give the game points of each team.")
        change(lambda latest, game: team_edits.with_score(latest, game, entered[game.white], entered[game.black]))

    with st.form(f"{place} score", border=False):
        if len(finished) < len(match.boards):
            text.aside("Or give the final score, which takes the place of the open boards.")
        with st.container(horizontal=True, vertical_alignment="bottom"):
            for team in sides:  # Empty, or a stray tap would end the match at the score so far.
                label = text.markdown(tournament.labels[team])
                st.number_input(label, 0.0, value=None, step=0.5, format="%g", key=keys[team], width=_SCORE_WIDTH)
        st.form_submit_button("Use this score", key=f"{place} use", on_click=widgets.attempt, args=(place, take))


def _menu(match: Game, place: str, change: Change) -> None:
    def after(action: str, game: Game) -> Game | None:
        if action == _CLEAR:
            return game.unplayed(keep_line_up=True)
        return edits.with_white(game, game.black) if action == _SWAP else None

    def take() -> None:
        action = widgets.entered(f"{place} menu")
        if action:
            change(lambda _, game: after(action, game))

    actions = [_CLEAR] if not match.pending or match.has_board_results else []
    actions.append(_SWAP)
    if not match.owed:
        actions.append(_REMOVE)
    st.menu_button(
        "More for this match",
        actions,
        key=f"{place} menu",
        type="tertiary",
        on_click=widgets.attempt,
        args=(place, take),
    )
