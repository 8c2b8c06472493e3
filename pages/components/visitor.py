"""All that Kibitz remembers of one visitor, as one typed value. It outlives a change of tab or page."""

from dataclasses import dataclass, field

import streamlit as st

from .counting.choices import CountChoices
from .engines.choices import EngineChoices
from .odds.choices import OddsChoices
from .review.choices import ReviewChoices
from .scores.choices import ScoreChoices

_KEY = "visitor"


@dataclass
class Visitor:
    page: str = ""  # The open page's file stem.
    page_queries: dict[str, dict[str, str]] = field(default_factory=dict)  # What each page keeps in the address.
    met_in_address: set[int] = field(default_factory=set)  # A hash of each parameter and value, as some are long.
    open_tabs: dict[str, str] = field(default_factory=dict)  # The label, by the key of its row of tabs.
    errors: dict[str, str] = field(default_factory=dict)  # From callbacks, by the place that will show each.
    odds: OddsChoices = field(default_factory=OddsChoices)
    scores: ScoreChoices = field(default_factory=ScoreChoices)
    review: ReviewChoices = field(default_factory=ReviewChoices)
    engines: EngineChoices = field(default_factory=EngineChoices)
    counting: CountChoices = field(default_factory=CountChoices)


def current() -> Visitor:
    if _KEY not in st.session_state:
        st.session_state[_KEY] = Visitor()
    visitor: Visitor = st.session_state[_KEY]
    return visitor
