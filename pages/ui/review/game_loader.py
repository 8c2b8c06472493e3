"""Where the games to review come from: an upload, the address, the loaded tournament, a link or the example."""

from dataclasses import replace
from functools import cache

import chess
import streamlit as st

from core import examples, limits
from core.errors import InputError
from core.pgn.reader import has_moves
from core.publishing import links
from core.review.engines import Command
from core.sources import Source
from pages.backend import jobs
from pages.backend.events import following
from pages.backend.memory import NoRoom
from pages.backend.reviews.collection import Collection
from pages.backend.reviews.library import Library
from pages.backend.workspaces.event import ShownEvent
from pages.backend.workspaces.kit import Work
from pages.backend.workspaces.review import Origin, ReviewChoices

from ..event import address, state
from ..kit import cancelling, navigation, query, text, uploads, visitor, widgets, workspace
from . import libraries
from .review_views import round_of

_LONGEST_ADDRESS = 300  # In bytes, with the sentence that an app shares it with.


def panel(engine: Command | None) -> Library:
    """Shows the ways to load games, and returns those that the visitor has."""
    choices = visitor.workspace().review
    _go_to_my_games()
    event = _event_with_moves(choices)
    is_gone = _follow_address(choices)
    if event and not is_gone and _opens_on(event, choices):
        with text.spinner("Reading the tournament's games"):
            widgets.attempt("games", lambda: _load_event(event))
    library = libraries.find(choices.games) or _example(choices)
    _keep_address(choices, library)

    with st.container(key="games-loader"):
        uploads.panel(
            "games",
            "Load your own games",
            "PGN, or a Lichess JSON export",
            "Or paste a game, or its address",
            lambda sources: _load(sources, engine),
            "1. e4 e5 2. Nf3 Nc6 …",
        )
    workspace.warn_if_lost(Work.GAMES)
    if choices.origin is Origin.EXAMPLE and Work.GAMES not in visitor.workspace().lost:
        workspace.warn_if_lost(Work.MOVES)
    with st.container():  # So that the board keeps its place on the page when an offer comes.
        if _follows_a_broadcast():
            address.status("New games are offered here after each result.")
        if event:
            _offer(event, choices)
    text.notices(library.notices)
    return library


def _follows_a_broadcast() -> bool:
    source = state.followed()
    return source is not None and following.broadcast_behind(source) is not None


def _offer(event: ShownEvent, choices: ReviewChoices) -> None:
    """Offers to review the loaded event's games.

    An event's newer games wait for a tap, since they replace the engine's work.
    """
    is_open = choices.origin is Origin.EVENT and choices.event_read == event.origin
    is_broadcast = _follows_a_broadcast()
    has_moved_on = _version(event) != choices.version_read
    if is_open and not has_moved_on:
        return
    label = "Review the tournament's latest games" if is_open else "Review the games of the loaded tournament"
    if is_broadcast:
        label = "Review the broadcast's latest games"
    st.button(label, on_click=widgets.attempt, args=("games", lambda: _load_event(event)))


def _version(event: ShownEvent) -> int:
    """The version of an event's games, which changes with each result of a broadcast and with each later file."""
    if _follows_a_broadcast():
        return sum(not game.pending for game in event.scenario.event.reading.games)
    return hash(event.sources)


def for_the_engine() -> Library | None:
    """The visitor's own library, in a callback. The example, or another visitor's games, become that only now."""
    choices = visitor.workspace().review
    if choices.games is None:
        example = Library(_example_games())
        libraries.keep_as_own(example)
        choices.games = example.identity
    library = libraries.own(choices.games)
    choices.games = library.identity if library else choices.games
    return library


def _open(library: Library, origin: Origin) -> None:
    """Opens a library for review.

    The earlier analysis stops, as it would halve the speed of the next with no Stop on any page.
    """
    visit = visitor.workspace()
    if visit.review.games != visit.my_games.games:  # My games still shows its own.
        libraries.stop(visit.review.games)
    libraries.keep_as_own(library)
    visit.review.open(library.identity, origin)


@cache
def _example_games() -> Collection:
    return Collection([examples.game()], []).read()


def _example(choices: ReviewChoices) -> Library:
    if choices.games:  # It was dropped a moment ago.
        choices.open(None, Origin.EXAMPLE)
        visitor.workspace().lost.add(Work.GAMES)
    return Library(_example_games())


def _follow_address(choices: ReviewChoices) -> bool:
    """Opens what the address asks for. Returns whether the games that were wanted are gone."""
    if query.accept_on_arrival("games", "g", "game", "ply"):
        choices.choose(0)  # Unless the address goes on to say otherwise.
    identity = query.incoming("games")
    link = query.incoming("g")
    if identity and identity != choices.games:
        choices.open(identity, Origin.OWN, link)
    elif link and link != choices.link:
        widgets.attempt("games", lambda: _open_link(link))

    if choices.games and not libraries.find(choices.games):
        own_link = choices.link
        was_the_event = choices.origin is Origin.EVENT
        choices.open(None, Origin.EXAMPLE)
        choices.event_read = None
        if own_link:
            widgets.attempt("games", lambda: _open_link(own_link))
        if choices.games is None and not was_the_event:
            visitor.workspace().lost.add(Work.GAMES)
            return True
    return False


def _keep_address(choices: ReviewChoices, library: Library) -> None:
    """Keeps the games, the game and the move in the URL.

    `game` and `ply` count from 1. A shared game needs no identity until the engine works on it.
    """
    is_only_a_link = choices.link is not None and library.job is None
    query.publish("g", choices.link)
    query.publish("games", None if is_only_a_link else choices.games)

    game_number = query.keep("game", choices.place + 1, 1, query.whole_number(1, len(library.games)))
    if game_number != choices.place + 1:
        choices.choose(game_number - 1)
    plies = len(library.games[choices.place].moves)
    ply_number = query.keep("ply", None if choices.ply is None else choices.ply + 1, None, query.whole_number(1, plies))
    choices.ply = None if ply_number is None else ply_number - 1


def _event_with_moves(choices: ReviewChoices) -> ShownEvent | None:
    """The loaded event if it has moves, which a crosstable or a PGN of results alone has not."""
    event = state.loaded()
    if event is None or not event.sources:
        return None
    as_it_stands = (event.origin, _version(event))  # A broadcast may have been opened before its first move.
    if choices.event_checked != as_it_stands:
        choices.event_has_moves = jobs.in_turn(lambda: has_moves(event.sources, limits.VISITOR_GAMES))
        choices.event_checked = as_it_stands
    return event if choices.event_has_moves else None


def _opens_on(event: ShownEvent, choices: ReviewChoices) -> bool:
    """Whether the page opens on the event's games.

    The visitor's own games, and a link's, are never pushed aside unasked.
    """
    return choices.origin is not Origin.OWN and choices.event_read != event.origin


def _load_event(event: ShownEvent) -> None:
    choices = visitor.workspace().review
    try:
        library = Library.read(event.sources)
        place = _place_of_open_game(library, choices)
        _open(library, Origin.EVENT)
    except InputError:
        choices.event_has_moves = False
        raise
    choices.choose(place)
    choices.event_read = event.origin
    choices.version_read = _version(event)


def _place_of_open_game(library: Library, choices: ReviewChoices) -> int:
    """The place in `library` of the game that was being looked at, or else of the first."""
    earlier = libraries.find(choices.games)
    if earlier:
        open_game = earlier.games[choices.place]
        for place, game in enumerate(library.games):
            if game.title == open_game.title and round_of(game) == round_of(open_game):
                return place
    return 0


def _open_link(link: str) -> None:
    game = jobs.in_turn(lambda: links.unpack_game(link))
    _open(Library.of([game]), Origin.OWN)
    visitor.workspace().review.link = link


def _load(sources: tuple[Source, ...], engine: Command | None) -> None:
    """Opens uploaded games. The first game goes to the engine unasked."""
    try:
        with cancelling.offered() as check:
            library = Library.read(sources, check)
    except (cancelling.Cancelled, NoRoom):
        raise
    except InputError:
        if not _hand_over(sources):
            raise
        uploads.clear("games")
        return
    _open(library, Origin.OWN)
    if engine and library.needs_engine(0):
        library.start([0], engine)
    uploads.clear("games")


def _hand_over(sources: tuple[Source, ...]) -> bool:
    """Puts a pasted user name or address into the form of My games, and returns whether it was one."""
    content = sources[0].content
    if len(sources) > 1 or not isinstance(content, bytes) or len(content) > _LONGEST_ADDRESS:
        return False
    choices = visitor.workspace().my_games
    form = replace(choices.form, typed=content.decode(errors="replace").strip())
    if chess.SAN_REGEX.match(form.typed):  # A move, although it would do for a name.
        return False
    try:
        form.wanted()
    except InputError:
        if "chess.com/" in form.typed or "lichess.org/" in form.typed:
            raise
        return False
    choices.form = form
    choices.handed_over = True
    return True


def _go_to_my_games() -> None:
    """Switches to My games after a hand-over. An address is fetched at once. A name waits for its site to be chosen."""
    choices = visitor.workspace().my_games
    if not choices.handed_over:
        return
    choices.handed_over = False
    is_address = "/" in choices.form.typed
    asked = {"user": choices.form.typed} if is_address else {}
    choices.shows_form = not is_address  # The games on show stay until others have arrived.
    navigation.switch("my_games", address.write() | asked)
