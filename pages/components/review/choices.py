"""What a visitor has typed or chosen on the game review and win model pages."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.pgn import Game
from core.review import win_model
from core.review.judgement import LICHESS_K
from core.review.sampling import Filters
from core.sources import Source

from .library import Library


class WinModel(StrEnum):
    LICHESS = "lichess"
    BY_RATING = "rating"
    OWN = "own"


@dataclass
class ReviewChoices:
    library: Library | None = None  # None until the review page is first opened.
    model: WinModel = WinModel.LICHESS
    fit_sources: tuple[Source, ...] = ()
    filters: Filters = field(default_factory=Filters)
    own_k: float | None = None  # From the latest fit to the visitor's games, if it succeeded.
    fit_tab: str = "Rating"

    def k_for(self, game: Game) -> float:
        """The steepness of the chosen win model's curve."""
        if self.model == WinModel.BY_RATING:
            return win_model.k_for_players(game)
        if self.model == WinModel.OWN and self.own_k is not None:
            return self.own_k
        return LICHESS_K
