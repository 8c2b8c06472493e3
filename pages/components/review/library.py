"""The visitor's games, their reviews, and the engine's work on them."""

import threading
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from uuid import uuid4

from core import limits
from core.pgn import Game
from core.review.analysis import analyse
from core.review.engines import Command
from core.review.verdicts import Review
from core.sources import Source

from ..kit import jobs

_SECONDS_BETWEEN_VIEWS = 1.5  # Drawing the page costs time too, so it is not done after every search.


@dataclass
class Library:
    """A game's `place` is its index in `games`."""

    games: list[Game]
    notices: Sequence[str] = ()
    sources: tuple[Source, ...] = ()
    link: str | None = None  # The code of the shared game that it was opened from.
    example: bool = False
    just_uploaded: bool = False
    identity: str = field(default_factory=lambda: uuid4().hex)  # Keeps widgets from outliving their games.
    chosen: int = 0
    ply: int | None = None  # The move to open on, if not the turning point.
    work: Iterator[float] | None = None  # The engine's, yielding the share that is done.
    share: float = 0.0
    unfinished: set[int] = field(default_factory=set)
    _reviews: dict[int, Review] = field(default_factory=dict)
    _advancing: threading.Lock = field(default_factory=threading.Lock)

    def choose(self, place: int, ply: int | None = None) -> None:
        self.chosen = place
        self.ply = ply

    def review(self, place: int, k_for: Callable[[Game], float]) -> Review:
        if self._is_stale(place, k_for):
            game = self.games[place]
            self._reviews[place] = Review(game, k_for(game), place in self.unfinished)
        return self._reviews[place]

    def reviews(self, k_for: Callable[[Game], float]) -> list[Review]:
        """Of every game. Those that are not yet judged are judged in turns."""
        places = range(len(self.games))
        stale = [place for place in places if self._is_stale(place, k_for)]
        if stale:
            # A review judges its moves when it is first asked for them.
            judging = (self.review(place, k_for).verdicts for place in stale)
            for _ in jobs.in_turns(judging):
                pass
        return [self._reviews[place] for place in places]

    def _is_stale(self, place: int, k_for: Callable[[Game], float]) -> bool:
        known = self._reviews.get(place)
        game = self.games[place]
        if known is None or known.game is not game:
            return True
        unfinished = place in self.unfinished
        return known.k != k_for(game) or known.unfinished != unfinished

    def waiting(self) -> list[int]:
        """The games that need the engine, the chosen one first."""
        places = [place for place, game in enumerate(self.games) if not game.evaluated or place in self.unfinished]
        if self.chosen in places:
            places.remove(self.chosen)
            places.insert(0, self.chosen)
        return places[: limits.VISITOR_ENGINE_GAMES]

    def start(self, places: list[int], engine: Command) -> None:
        self.work = self._analyse(places, engine)
        self.share = 0.0

    def stop(self) -> None:
        self.work = None

    def advance(self) -> None:
        """Lets the engine work for a moment. Between moments the page is drawn again, and can stop it."""
        # A tap runs the page anew while its last run may still be in here.
        with self._advancing:
            work = self.work
            if work is None:
                return
            next_view = time.monotonic() + _SECONDS_BETWEEN_VIEWS
            for share in jobs.in_turns(work):
                if self.work is not work:
                    return
                self.share = share
                if time.monotonic() > next_view:
                    return
            if self.work is work:
                self.stop()

    def _analyse(self, places: list[int], engine: Command) -> Iterator[float]:
        for games_done, place in enumerate(places):
            for progress in analyse(self.games[place], engine):
                self.unfinished.add(place)
                self.games[place] = progress.game
                yield (games_done + progress.share) / len(places)
            self.unfinished.discard(place)
