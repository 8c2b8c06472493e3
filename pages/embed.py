"""The odds table alone, for an iframe."""

from core.story import caveats
from pages.ui import frame
from pages.ui.event import address, state
from pages.ui.event.live import LiveView
from pages.ui.kit import text
from pages.ui.odds import answer

frame.begin()
scenario = state.event_or_stop().scenario

text.title(scenario.tournament.name, caveats.stage(scenario))
address.status()

LiveView(scenario).lead(answer.embedded)
