"""How many chess games are there?"""

import math
from collections import Counter

import chess
import streamlit as st

from core import limits
from core.counting import known, showcase
from core.counting.estimates import estimate, in_words, power_of_ten, question, scientific
from core.counting.runs import Question
from core.words import counted
from pages.components import frame
from pages.components.counting import count_views
from pages.components.counting.counter import Count
from pages.components.kit import jobs, tables, text, widgets


def start() -> None:
    asked = question(st.session_state["fen"], st.session_state["plies"])
    st.session_state["count"] = Count(asked, st.session_state["count seed"])
    st.session_state["count"].carry_on()


frame.begin()
stored, own = showcase.stored(), st.session_state.get("count")
short = estimate(stored.ended["resampled"])
text.title("How many chess games are there?", "After John Mount's “How Many Chess Games are Possible?”")
text.lead(f"Counting only games that end within 50 moves: {in_words(short)}.")

st.header("1. A first guess", anchor=False)
moves, plies = (
    st.slider("Legal moves in a typical position", 2, 60, 46),
    st.slider("Plies (half moves) in a game", 10, 200, 100),
)
guesses = {
    f"Your guess: {moves} choices, {plies} times": scientific(plies * math.log10(moves)),
    "Shannon's guess of 1950": power_of_ten(known.SHANNON),
    "Labelle's bounds, for games of any length": " to ".join(map(power_of_ten, known.LABELLE)),
}
tables.show("Guesses at the number of games", ("", "Games"), guesses.items())

st.header("2. One random game", anchor=False)
text.say(
    "Play at random, and multiply the numbers of moves that you could have played. "
    "That product is how many games this one stands for."
)
count_views.one_game(own.question if own else Question(), st.session_state.get("random game", 0))
st.button(
    "Another game",
    on_click=lambda: st.session_state.update({"random game": st.session_state.get("random game", 0) + 1}),
)

st.header("3. Many games", anchor=False)
with st.expander("Run your own count", icon=":material/play_arrow:"), st.form("own count", border=False):
    st.text_input("From this position (FEN)", chess.STARTING_FEN, key="fen")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        st.number_input("Plies", 1, limits.COUNTED_PLIES, 100, key="plies", width=130)
        st.number_input("Seed", 0, 999_999, 1, key="count seed", width=130)
        st.form_submit_button("Start", type="primary", on_click=widgets.attempt, args=("count", start))
widgets.show_error("count")

with st.container(horizontal=True, vertical_alignment="center"):
    if own and own.running:
        st.progress(own.done / own.goal, jobs.status("Playing random games"))
        st.button("Stop", on_click=own.stop)
    elif own:
        st.button("Continue", on_click=own.carry_on, disabled=own.spent)
        st.button("Back to the stored run", on_click=st.session_state.pop, args=("count",))
        text.aside("That is the limit of two minutes. The command line has none." if own.spent else "")

runs, products = stored.ended, Counter(stored.products)
origin = f"A stored run with seed {stored.seed}; python -m scripts.count_long_run regenerates it."
if own:
    runs = {method: [run.ended for run in each] for method, each in own.runs.items()}
    products = sum((Counter(run.products) for run in own.runs["knuth"]), Counter())
    origin = f"Your run, with seed {own.seed}."
with st.container():
    if runs["knuth"]:
        found = {method: estimate(each) for method, each in runs.items()}
        sentence = f"Games that end within {own.question.plies if own else 100} plies. " + " ".join(
            f"{count_views.NAMES[m]}: {in_words(found[m])}." for m in runs
        )
        text.say(sentence)
        estimates = list(found.values())
        if own:
            estimates.append(estimate([run.reaching for run in own.runs["resampled"]]))
            text.say(f"Games that reach that ply, resampled: {in_words(estimates[-1])}.")
        if any(each.log10 is not None and not each.trusted for each in estimates):
            text.say(
                "An estimate is not to be trusted while its margin is wide, or it rests on a few runs or a few "
                "huge games. Rarer, larger ones may be missing, so even a small margin can mislead."
            )
        text.aside(
            f"{origin} Each method played {sum(run.games for run in runs['knuth']):,} games in "
            f"{counted(len(runs['knuth']), 'run', 'independent runs')}."
        )
        count_views.convergence(runs, sentence)
        text.say(
            "Why they part over long games: most possible games are full of promoted queens, and random play "
            "almost never gets there, "
            "so Knuth's average stalls too low. Resampling keeps copying the games that are heading that way, "
            "and allows for the copies."
        )
        count_views.products(products, found["knuth"].log10)

st.header("4. The check", anchor=False)
count_views.check()

if own and own.running:
    own.advance()
    st.rerun()
