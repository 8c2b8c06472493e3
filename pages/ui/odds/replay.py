"""A newcomer's way in: what Kibitz is, and the example's last round replayed at speed."""

import streamlit as st

from core import examples
from core.errors import InputError
from core.story.view import EventView
from pages.backend.events import example_replay
from pages.backend.workspaces.odds import Playback
from pages.backend.workspaces.review import Origin
from pages.render import diagram, odds_table, round_boards, sections

from ..event import address, state
from ..kit import internals, navigation, query, text, visitor

_WHAT_KIBITZ_IS = "Kibitz shows who is likely to win a chess tournament, and which moves changed the odds."
_ABOUT = "A replay of 21 April 2024. Its times are estimated from the players' clocks."
_STEP_SECONDS = 1.5  # Long enough to read a headline.


def is_playing() -> bool:
    """Whether the replay takes the page's place. The URL keeps that, so a reload starts it again."""
    picks = visitor.workspace().odds.picks
    is_asked = query.keep("replay", picks.playback is not None, False, lambda text: text == "on", lambda _: "on")
    picks.playback = (picks.playback or Playback()) if is_asked and _has_the_games() else None
    if picks.playback and state.loaded() is None:
        state.show(state.event())  # The address then names the example, and Game review opens its games.
        st.rerun()
    return picks.playback is not None


def _has_the_games() -> bool:
    return state.followed() is None and state.event().sources == examples.moves()


def offer() -> None:
    """Says what Kibitz is to a visitor who has no event of their own, and offers the replay."""
    with st.container():
        # It outlasts a what-if on an example, or the buttons below would move under the finger.
        if _has_the_games() or (state.event().example and state.followed() is None):
            text.say(_WHAT_KIBITZ_IS)
            label = "Watch the last round" if _has_the_games() else "Watch the last round of 2024"
            st.button(label, type="primary", icon=":material/play_arrow:", on_click=_start)


def _start() -> None:
    if _has_the_games():
        state.show(state.event())  # Before the address is written, so that one Back leaves the replay.
    else:  # The other pages then show the event that was watched.
        state.set_aside()
        state.keep(state.example(examples.WITH_MOVES))
    visitor.workspace().odds.picks.playback = Playback()


def _close() -> None:
    visitor.workspace().odds.picks.playback = None


def show() -> None:
    playback = visitor.workspace().odds.picks.playback or Playback()
    text.title(examples.TOURNAMENTS[examples.WITH_MOVES], "The last round, replayed")
    with text.spinner("Setting up the boards"):
        replay = example_replay.shared()
        if playback.seeks_a_moment:
            playback.step = replay.next_moment(playback.step)
            playback.seeks_a_moment = False
        replay.view(playback.step)
    last = replay.last_step
    _controls(playback, last)
    st.html(diagram.PIECE_STYLE)

    @st.fragment(run_every=None if playback.is_paused or playback.step == last else _STEP_SECONDS)
    def play() -> None:
        if internals.is_only_a_fragment() and not playback.is_paused and playback.step < last:
            playback.step += 1
            if playback.step == last:
                st.rerun()  # For the controls.
        try:
            view = replay.view(playback.step)
        except InputError:
            st.rerun()  # Only a whole run can show an error.
        _draw(view)

    play()


def _controls(playback: Playback, last: int) -> None:
    def set_paused(is_paused: bool) -> None:
        playback.is_paused = is_paused

    def to_next_moment() -> None:
        playback.seeks_a_moment = True
        playback.is_paused = True

    with st.container(horizontal=True):
        if playback.step == last:
            st.button("Watch again", on_click=_start)
        else:
            st.button("Play" if playback.is_paused else "Pause", on_click=set_paused, args=(not playback.is_paused,))
            st.button("Next moment", type="primary", on_click=to_next_moment)
        st.button("Close", on_click=_close)


def _draw(view: EventView) -> None:
    text.lead(view.headline)
    with st.container():
        text.say(view.latest_moment)
        if view.moments:
            _link_to_the_move(view)
    with st.container(key="front"):
        boards, beside = st.columns([7, 5], gap="large")
    with boards:
        st.html(round_boards.heading(view) + round_boards.boards(view, list(view.live_chances)))
        if view.other_games:
            st.html(round_boards.results(view.tournament, view.other_games))
        st.html(odds_table.markup(view, view.order, False))
    with beside:
        text.section(sections.happened_heading(view), sections.happened(view))
    text.aside(f"{_ABOUT} {view.live_note}".strip())


def _link_to_the_move(view: EventView) -> None:
    """Links to the newest moment in Game review. The example's file lists the games in its tournament's order."""
    moment = view.moments[0].moment
    names = [player.name for player in view.tournament.players]
    games = [(game.round, names[game.white]) for game in view.tournament.games]
    place = {"game": str(games.index((moment.round, moment.white)) + 1), "ply": str(moment.ply)}
    label = f"See {moment.number} {moment.san} in the game"
    asked = address.event_query() | place
    if visitor.workspace().review.origin is Origin.OWN:  # This tab's review stays on the visitor's own games.
        st.link_button(label, address.link("review", **asked), icon=":material/open_in_new:", type="tertiary")
    else:
        st.page_link(navigation.script("review"), label=label, icon=":material/search:", query_params=asked)
