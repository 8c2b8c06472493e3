"""Who stands where, and who wins what?"""

import streamlit as st

from core.ratings import SYSTEMS
from core.story import final_table, guesses
from pages.backend.events import cached_scores
from pages.ui import frame
from pages.ui.editors import editor, suggested_ratings
from pages.ui.event import state
from pages.ui.kit import query, text, visitor, widgets
from pages.ui.loader import loader, reading
from pages.ui.report import prize_editor, views
from pages.ui.scores import rating_controls, standings_tables
from pages.ui.teams import matches, members

TABS = ("Standings", "Crosstable", "Prizes", "Report")
TEAM_TABS = ("Standings", "Matches", "Crosstable", "Prizes", "Report")

frame.begin()
visit = visitor.workspace()
choices = visit.report
tournament = state.event_or_stop().tournament
text.title(tournament.name, "Standings, prizes and the report")
loader.panel(with_reading=False)

tiebreaks = standings_tables.keep_order(tournament, visit.scores)
labels = TEAM_TABS if tournament.squads else TABS
choices.tab = query.keep(
    "standings_tab", choices.tab if choices.tab in labels else TABS[0], TABS[0], query.one_of(labels)
)
choices.system = query.keep("report_system", choices.system, None, query.one_of(SYSTEMS))
rating_controls.keep_method_in_address(visit.scores)
table = cached_scores.standings(tournament, tiebreaks)

text.lead(final_table.headline(tournament, table))
views.status(tournament, tiebreaks)
reading.show(guesses.questions(tournament))

tabs = dict(zip(labels, widgets.bound_tabs(labels, **widgets.field(choices, "tab")), strict=True))
standings, crosstable, prizes, report = (tabs[label] for label in TABS)
ranked = [standing.player for standing in table]
if standings.open:
    with standings:
        standings_tables.standings(tournament, tiebreaks)
        standings_tables.order_picker(tournament, visit.scores, tiebreaks)
        standings_tables.knockout(tournament)
if tournament.squads and tabs["Matches"].open:
    with tabs["Matches"]:
        matches.of_a_round(tournament, ranked, choices)
if crosstable.open:
    with crosstable:
        standings_tables.crosstable(tournament, tiebreaks)
if prizes.open:
    with prizes:
        if tournament.squads:
            st.header("Board prizes", anchor=False)
            members.prizes_by_board(tournament)
            st.header("Team prizes", anchor=False)
        with st.container():
            views.winners(tournament, tiebreaks)
        prize_editor.show(tournament, ranked)
if report.open:
    with report:
        views.report_panel(tournament, tiebreaks, choices, visit.scores)

with st.container():
    suggested_ratings.offer(tournament)
editor.panel(tournament)
