"""Which results and which moves decided it?"""

import streamlit as st

from core.story import sentences
from pages.backend import jobs
from pages.backend.events import recaps
from pages.backend.workspaces.kit import Work
from pages.render import recap_markup
from pages.ui import frame
from pages.ui.event import state
from pages.ui.kit import text, visitor, workspace
from pages.ui.loader import loader
from pages.ui.recap import sections

frame.begin()
choices = visitor.workspace().recap
event = state.event_or_stop()
tournament = event.tournament

text.title(tournament.name, sentences.stage(tournament))
loader.panel()
workspace.warn_if_lost(Work.MOVES)
round = sections.round_picker(tournament, choices)

with text.spinner("Replaying the rounds"):
    replay = recaps.replay(tournament, event.scenario.settings, round)
    games = recaps.games(choices, event, replay)
    recap = recaps.recap(tournament, replay, games, round)

st.html(recap_markup.notes_markup(recap.notes, recap.assumed))
sections.share(event.scenario, recap, round)
status = st.empty()
with st.container():
    sections.as_it_happened(event.scenario, replay)
    sections.move_by_move(tournament, recap, games.moves)
    sections.costly_moves(tournament, recap.moves)
    sections.swings(tournament, recap)
    sections.luck(tournament, recap)

# The engine comes last, so that there is something to read while it thinks.
if recaps.awaits_engine(games, round):
    for share in recaps.engine_progress(tournament, replay, games, round):
        status.progress(share, jobs.status("The engine is looking at the games that mattered"))
    st.rerun()
with status:
    text.notices([*recap.lacks, *recaps.engine_note(tournament, replay, games)])
