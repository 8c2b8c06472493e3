"""The visitor's games, their reviews, and the engine's work on them."""

import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field

import streamlit as st

from core import examples, limits
from core.pgn import Game, read_games
from core.review.analysis import analyse
from core.review.engines import Command
from core.review.verdicts import Review
from core.sharing import links
from core.sources import Source

from ..kit import jobs, text, uploads, widgets

_SECONDS_BETWEEN_VIEWS = 1.5


@dataclass
class Library:
    games: list[Game]
    notices: Sequence[str] = ()
    sources: tuple[Source, ...] = ()
    example: bool = False
    chosen: int = 0
    ply: int | None = None  # The move to open on, if not the turning point.
    work: Generator[float, None, None] | None = None
    share: float = 0.0
    unfinished: set[int] = field(default_factory=set)
    _reviews: dict[int, Review] = field(default_factory=dict)

    def review(self, place: int, k: Callable[[Game], float]) -> Review:
        game, known = self.games[place], self._reviews.get(place)
        unfinished = place in self.unfinished
        if known is None or known.game is not game or (known.k, known.unfinished) != (k(game), unfinished):
            known = self._reviews[place] = Review(game, k(game), unfinished)
        return known

    def choose(self, place: int, ply: int | None = None) -> None:
        self.chosen, self.ply = place, ply

    def waiting(self) -> list[int]:
        """The games that need the engine, the chosen one first."""
        places = [place for place, game in enumerate(self.games) if not game.evaluated or place in self.unfinished]
        return sorted(places, key=lambda place: place != self.chosen)[: limits.VISITOR_ENGINE_GAMES]

    def start(self, places: list[int], engine: Command) -> None:
        def work() -> Generator[float, None, None]:
            for done, place in enumerate(places):
                for progress in analyse(self.games[place], engine):
                    self.unfinished.add(place)
                    self.games[place] = progress.game
                    yield (done + progress.share) / len(places)
                self.unfinished.discard(place)

        self.stop()
        self.work, self.share = work(), 0.0

    def stop(self) -> None:
        self.work = None

    def advance(self) -> None:
        """Lets the engine work for a moment. Between moments the page is drawn again, and can stop it."""
        end, work = time.monotonic() + _SECONDS_BETWEEN_VIEWS, self.work
        self.work = None  # It stays so if the engine fails.
        with jobs.counted():
            for self.share in work or ():
                if time.monotonic() > end:
                    self.work = work
                    return


def current() -> Library:
    if (code := st.query_params.get("g")) and code != st.session_state.get("game link"):
        st.session_state["game link"] = code
        widgets.attempt("games", lambda: keep(Library([links.unpack_game(code)])))
    if "library" not in st.session_state:
        keep(Library([examples.game()], example=True))
    library: Library = st.session_state["library"]
    return library


def keep(library: Library) -> None:
    st.session_state["library"] = library


def load(sources: tuple[Source, ...]) -> None:
    games, notices = read_games(sources, limits.VISITOR_GAMES)
    keep(Library(games, notices, sources))
    uploads.clear("games")
    st.query_params.pop("g", None)
    st.session_state["games are new"] = True


def panel() -> None:
    event, library = st.session_state.get("event"), current()
    uploads.panel(
        "games",
        "Load your own games",
        "PGN, or a Lichess JSON export",
        "Or paste a game",
        load,
        "1. e4 e5 2. Nf3 Nc6 …",
    )
    if event and event.sources and event.sources != library.sources:
        st.button(
            "Review the games of the loaded tournament",
            on_click=widgets.attempt,
            args=("games", lambda: load(event.sources)),
        )
    text.notices(library.notices)
