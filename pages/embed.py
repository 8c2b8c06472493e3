"""The odds table alone, for an iframe."""

from core.story import sentences
from pages.components import frame
from pages.components.event import address, state
from pages.components.kit import text
from pages.components.odds import forecasts, odds_table

frame.begin()
scenario = state.event("candidates-2026").scenario
text.title(
    scenario.tournament.name, sentences.stage(scenario.actual) + (", with what-ifs" if scenario.what_ifs else "")
)
address.status()
odds, before, _ = forecasts.current(scenario)
text.lead(sentences.headline(scenario.supposed, odds))
odds_table.forecast(scenario.supposed, odds, before, min(3, len(odds.order) - 1))
