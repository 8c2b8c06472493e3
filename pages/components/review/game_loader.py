"""Where the games to review come from: an upload, the loaded tournament, a link or the example."""

import streamlit as st

from core import examples, limits
from core.pgn import Game, read_games
from core.sharing import links
from core.sources import Source

from .. import visitor
from ..event import state
from ..kit import jobs, query, text, uploads, widgets
from .library import Library


def panel() -> Library:
    """Shows the ways to load games, and returns those that the visitor has."""
    _follow_link()
    library = _library()
    uploads.panel(
        "games",
        "Load your own games",
        "PGN, or a Lichess JSON export",
        "Or paste a game",
        _load,
        "1. e4 e5 2. Nf3 Nc6 …",
    )
    event = state.loaded()
    if event and event.sources and event.sources != library.sources:
        st.button(
            "Review the games of the loaded tournament",
            on_click=widgets.attempt,
            args=("games", lambda: _load(event.sources)),
        )
    text.notices(library.notices)
    return library


def _library() -> Library:
    choices = visitor.current().review
    if choices.library is None:
        choices.library = Library([examples.game()], example=True)
    return choices.library


def _follow_link() -> None:
    opened = _library().link
    asked = query.keep("g", opened, default=None, parse=str)
    if asked and asked != opened:
        widgets.attempt("games", lambda: _open(asked))


def _open(link: str) -> None:
    game = jobs.in_turn(lambda: links.unpack_game(link))
    visitor.current().review.library = Library([game], link=link, ply=_asked_ply(game))


def _asked_ply(game: Game) -> int | None:
    """A link may name the move to open on, counting from 1."""
    plies = {str(ply + 1): ply for ply in range(len(game.moves))}
    return plies.get(st.query_params.get("ply", ""))


def _load(sources: tuple[Source, ...]) -> None:
    games, notices = jobs.in_turn(lambda: read_games(sources, limits.VISITOR_GAMES))
    visitor.current().review.library = Library(games, notices, sources, just_uploaded=True)
    uploads.clear("games")
