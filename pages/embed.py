"""The odds table alone, for an iframe."""

from core.story import sentences
from pages.components import frame
from pages.components.event import address, state
from pages.components.kit import text
from pages.components.odds import answer, live, odds_settings

frame.begin()
scenario = state.event("candidates-2026").scenario
top = odds_settings.top_places(len(scenario.tournament.players))

stage = sentences.stage(scenario.actual)
if scenario.what_ifs:
    stage += ", with what-ifs"
text.title(scenario.tournament.name, stage)
address.status()

answer.show(scenario, live.moment(scenario, wait=True), top, in_full=False)
