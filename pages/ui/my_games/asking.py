"""The ways to bring one's games: a name, an address or a file."""

import time

import streamlit as st

from core import examples
from core.errors import InputError
from core.review.engines import Command
from core.services.accounts import SPEEDS, Site, Wanted
from core.sources import Source
from core.words import counted
from pages.backend.reviews.library import Library
from pages.backend.workspaces.kit import Work
from pages.backend.workspaces.my_games import Form, MyGamesChoices

from ..event import address as event_address
from ..kit import cancelling, internals, navigation, text, uploads, visitor, widgets, workspace
from ..review import libraries
from . import address, requests
from .requests import Request

_PLACE = "my games form"
_UPLOADS = "my games"
_SAMPLE_PLAYER = "Caruana, Fabiano"  # The replay of the last round turns on these moves.
_COUNTS = (20, 50, 100, 200)  # From a minute of the engine to about ten.
_DOUBLE_TAP_SECONDS = 10  # A quick site answers between two taps. Nobody has finished another game by then.
_FEWEST_PLIES = 10  # Of an unfinished game. Fewer are an opening that was pasted by mistake.
_POLL_SECONDS = 0.5
_QUICK_REPLY_SECONDS = 0.3  # What comes so soon, such as an unknown name, is shown without a bar first.


def panel(choices: MyGamesChoices, engine: Command | None) -> Library | None:
    """Shows the form and any download, and returns the games that the visitor has."""
    widgets.attempt(_PLACE, lambda: _follow_address(choices, engine))
    request = requests.find(choices.request)
    is_over = request is None or request.over.wait(_QUICK_REPLY_SECONDS)
    internals.stop_if_unwanted()  # The visitor may have cancelled or left meanwhile.
    if is_over:
        _take_over(choices, request)
    address.write(choices)
    library = libraries.find(choices.games)

    with st.container():
        if library:
            key = f"other games {library.identity} {choices.request}"  # A new key closes it.
            with (
                st.container(key="games-loader"),
                st.expander("Study other games", choices.shows_form, icon=":material/person_search:", key=key),
            ):
                _form(choices, engine)
                _upload_panel(choices, engine)
        else:
            text.lead("Type your name, and see which mistakes you keep making.")
            st.button("Try a sample: the 2024 Candidates", on_click=widgets.attempt, args=(_PLACE, _open_sample))
            _form(choices, engine)
        widgets.show_error(_PLACE)
        if not choices.request:
            workspace.warn_if_lost(Work.MY_GAMES)
        if choices.request:
            _progress(choices.request)
        if library:
            text.notices([*choices.notices, *library.notices])
        else:
            _upload_panel(choices, engine)
    return library


def _follow_address(choices: MyGamesChoices, engine: Command | None) -> None:
    if address.is_back_at_the_start(choices):
        _cancel(choices)
        choices.open(None)  # The analysis goes on for a while, since Forward may follow.
        return
    wanted = address.read(choices)
    if wanted:
        _ask(choices, wanted, engine)


def _ask(choices: MyGamesChoices, wanted: Wanted, engine: Command | None) -> None:
    """Starts a download. The games on show stay until the new ones are here. A second tap asks for nothing more."""
    if not _was_just_asked(choices, wanted):
        _cancel(choices)
        choices.request = requests.begin(wanted, engine).identity


def _was_just_asked(choices: MyGamesChoices, wanted: Wanted) -> bool:
    earlier = requests.find(choices.request)
    if earlier:
        return earlier.wanted == wanted and not earlier.error
    return wanted == choices.account and time.monotonic() - choices.opened_at < _DOUBLE_TAP_SECONDS


def _cancel(choices: MyGamesChoices) -> None:
    request = requests.find(choices.request)
    if request and request.identity in visitor.workspace().owned:
        request.cancel()
    choices.request = None


def _take_over(choices: MyGamesChoices, request: Request | None) -> None:
    choices.request = None
    if request and request.error:
        visitor.session().errors[_PLACE] = request.error
    if request is None or request.games is None:
        return
    owned = visitor.workspace().owned
    if request.identity in owned:
        owned.add(request.games)
    if request.wanted.game:
        address.write(choices)
        navigation.switch("review", event_address.write() | {"games": request.games})
    _open(choices, request.games, request.wanted, request.player)
    choices.notices = request.notices


def _open(choices: MyGamesChoices, games: str, account: Wanted | None, player: str | None) -> None:
    if choices.games != games:
        libraries.stop(choices.games)  # It would halve the speed of the new analysis.
    choices.open(games, account, player)


def _open_sample() -> None:
    """Opens the bundled games, whose evaluations and better moves need no engine."""
    choices = visitor.workspace().my_games
    library = Library.read(examples.moves())
    libraries.keep_as_own(library)
    _cancel(choices)
    _open(choices, library.identity, account=None, player=_SAMPLE_PLAYER)


def _form(choices: MyGamesChoices, engine: Command | None) -> None:
    # The keys change with what is to be shown, since a form's widgets hold their own values. A key can come back,
    # and the browser then shows the widget's default, so the values are given as defaults.
    form = choices.form
    name_key, site_key, most_key, speeds_key = (
        f"my {part} {hash(form)}" for part in ("name", "site", "count", "speeds")
    )

    def submit() -> None:
        if navigation.has_switched_to("review"):
            return  # A second tap, which has arrived after its game.
        speeds = tuple(speed for speed in SPEEDS if speed in widgets.entered(speeds_key))
        choices.form = Form(widgets.entered(name_key), widgets.entered(site_key), widgets.entered(most_key), speeds)
        _ask(choices, choices.form.wanted(), engine)

    with st.form("my games form", border=False):
        st.text_input(
            "Your user name, or the address of a profile or a game", form.typed, key=name_key, autocomplete="off"
        )
        with st.container(horizontal=True):
            st.segmented_control(
                "Site", list(Site), default=form.site, format_func=lambda site: site.label, key=site_key, required=True
            )
            counts = sorted({*_COUNTS, form.most})
            st.segmented_control("Latest games", counts, default=form.most, key=most_key, required=True)
        st.pills(
            "Speeds", SPEEDS, selection_mode="multi", default=form.speeds, format_func=str.capitalize, key=speeds_key
        )
        st.form_submit_button("Find my mistakes", type="primary", on_click=widgets.attempt, args=(_PLACE, submit))


def _upload_panel(choices: MyGamesChoices, engine: Command | None) -> None:
    def load(sources: tuple[Source, ...]) -> None:
        with cancelling.offered() as check:
            library = Library.read(sources, check)
        if all(game.result == "*" and len(game.moves) < _FEWEST_PLIES for game in library.games):
            raise InputError("That is only the first few moves of a game. Load whole games.")
        libraries.keep_as_own(library)
        _cancel(choices)
        _open(choices, library.identity, account=None, player=None)
        if engine:
            player = library.roster.find()
            library.start(library.waiting(player), engine, quick=True, player=player)
        uploads.clear(_UPLOADS)

    uploads.panel(_UPLOADS, "Or load your own games", "PGN, or a Lichess JSON export", "Or paste games", load)


@st.fragment(run_every=_POLL_SECONDS)
def _progress(identity: str) -> None:
    choices = visitor.workspace().my_games
    request = requests.find(identity)
    is_awaited = request is not None and choices.request == identity and not request.over.is_set()
    if not is_awaited and internals.is_only_a_fragment():
        st.rerun()
    if request is None:
        return
    so_far = f": {counted(request.arrived, 'game')} so far" if request.arrived else ""
    share = min(request.arrived / request.wanted.most, 1.0)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.progress(share, text.markdown(f"Asking {request.wanted.site.label}{so_far}…"))
        st.button("Cancel", on_click=_cancel, args=(choices,))
