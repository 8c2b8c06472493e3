"""The odds table alone, for an iframe."""

from core.odds import story
from pages.components import address, forecasts, frame, odds_table, state, text

frame.begin()
scenario = state.event("candidates-2026").scenario
text.title(scenario.tournament.name, story.stage(scenario.actual) + (", with what-ifs" if scenario.what_ifs else ""))
address.status()
odds, before, _ = forecasts.current(scenario)
text.lead(story.headline(scenario.supposed, odds))
odds_table.forecast(scenario.supposed, odds, before, min(3, len(odds.order) - 1))
