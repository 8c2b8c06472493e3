"""How is one player doing, and what do they need?"""

import streamlit as st

from core.story import player as story
from core.tournament.team_edits import rated_field
from core.words import quoted
from pages.backend.events import cached_scores
from pages.ui import frame
from pages.ui.event import live, state
from pages.ui.kit import query, text, visitor
from pages.ui.loader import loader
from pages.ui.odds import what_if
from pages.ui.player import sections
from pages.ui.scores import pickers
from pages.ui.teams import members


def choose(name: str) -> None:
    visitor.workspace().player.name = name


frame.begin()
choices = visitor.workspace().player
choices.name = query.keep("player", choices.name, None, str)
scenario = state.event_or_stop().scenario
tournament = scenario.supposed

standings = cached_scores.standings(tournament)
asked = pickers.seat_of(tournament, choices.name)
people = rated_field(scenario.actual)  # A team's what-ifs change nothing about its players.
member = pickers.seat_of(people, choices.name) if asked is None else None
if tournament.squads and member is not None:
    text.title(story.name(people, member), members.identity(tournament, people, member))
    loader.panel()
    pickers.one_player(people, "member", None, member, choose)
    what_if.banner(scenario, names_what_ifs=True)
    text.lead(members.headline(scenario, people, member))
    sections.why_rated(scenario, member)
    team = tournament.squads.team_of[member]
    label = text.markdown(f"{tournament.labels[team]}: odds, matches and line-up")
    st.button(label, icon=":material/groups:", on_click=choose, args=(tournament.unique_names[team],))
    sections.results(people, member)
    sections.performance(people, member)
    st.stop()

player = standings[0].player if asked is None else asked
text.title(story.name(tournament, player), story.identity(tournament, player))
loader.panel()
if choices.name and asked is None:
    text.warning(f"{quoted(choices.name)} is not in this event. Choose a player, or load their event.")
pickers.one_player(tournament, "player", None, player, choose)
what_if.banner(scenario, names_what_ifs=True)

with text.spinner("Playing out the rest of the event"):
    view = live.view_of(scenario)
scenario = view.scenario
odds = view.odds

text.lead(story.headline(scenario, odds, standings, player))
text.assumed(view.assumed)
text.aside(view.live_note)
if not tournament.squads:
    sections.why_rated(scenario, player)
history = st.container()
sections.needs(scenario, player)
sections.games_to_come(scenario, player)
sections.results(tournament, player, scenario.actual)
sections.places(tournament, odds, player)
if tournament.squads:
    members.line_up(scenario.actual, player)
    members.boards_of(scenario.actual, player)
else:
    sections.performance(scenario.actual, player)

# The history comes last, as it may need a forecast for every round.
with history, text.spinner("Replaying the earlier rounds"):
    sections.history(view, player)
