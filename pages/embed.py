"""The odds table alone, for an iframe."""

from core.story import sentences
from pages.components import frame
from pages.components.event import address, state
from pages.components.kit import text
from pages.components.odds import answer, live

frame.begin()
scenario = state.event("candidates-2026").scenario

stage = sentences.stage(scenario.actual)
if scenario.has_what_ifs:
    stage += ", with what-ifs"
text.title(scenario.tournament.name, stage)
address.status()

answer.show(scenario, live.moment(scenario, wait=True), in_full=False)
