"""All that Kibitz remembers of one visitor, as one typed value. It outlives a change of tab or page."""

from dataclasses import dataclass, field

import streamlit as st

from .counting.choices import CountChoices
from .engines.choices import EngineChoices
from .event.choices import EventChoices, HostChoices
from .event.editing import Editing
from .event.publishing.sign_in_state import SignIn
from .kit.choices import AddressHistory, KitChoices
from .my_games.choices import MyGamesChoices
from .my_games.puzzle_choices import PuzzleChoices
from .odds.choices import OddsChoices
from .player.choices import PlayerChoices
from .recap.choices import RecapChoices
from .report.choices import ReportChoices
from .review.choices import ReviewChoices
from .scores.choices import ScoreChoices

_KEY = "visitor"


@dataclass
class Visitor:
    url_path: str = ""  # Of the open page. It is empty at the site's root.
    framed: bool = False  # Whether the frame is drawn for the page that is about to run.
    errors: dict[str, str] = field(default_factory=dict)  # From callbacks, by the place that will show each.
    address: AddressHistory = field(default_factory=AddressHistory)
    kit: KitChoices = field(default_factory=KitChoices)
    event: EventChoices = field(default_factory=EventChoices)
    editing: Editing = field(default_factory=Editing)
    host: HostChoices = field(default_factory=HostChoices)
    sign_in: SignIn = field(default_factory=SignIn)
    odds: OddsChoices = field(default_factory=OddsChoices)
    recap: RecapChoices = field(default_factory=RecapChoices)
    player: PlayerChoices = field(default_factory=PlayerChoices)
    scores: ScoreChoices = field(default_factory=ScoreChoices)
    report: ReportChoices = field(default_factory=ReportChoices)
    review: ReviewChoices = field(default_factory=ReviewChoices)
    my_games: MyGamesChoices = field(default_factory=MyGamesChoices)
    puzzles: PuzzleChoices = field(default_factory=PuzzleChoices)
    engines: EngineChoices = field(default_factory=EngineChoices)
    counting: CountChoices = field(default_factory=CountChoices)

    @property
    def page(self) -> str:
        """The open page's file stem."""
        return self.url_path or "odds"


def current() -> Visitor:
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Visitor()
    visitor: Visitor = st.session_state[_KEY]
    return visitor
