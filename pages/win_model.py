"""How much is a pawn worth, between people?"""

import streamlit as st

from core.errors import InputError
from core.review import win_model
from core.review.judgement import LICHESS_K
from core.review.win_model import ALL, ENOUGH_GAMES
from core.sources import Source
from core.words import counted
from pages.components import frame
from pages.components.kit import jobs, tables, text, uploads
from pages.components.review import fits


def take(sources: tuple[Source, ...]) -> None:
    st.session_state["fit sources"] = sources
    uploads.clear("fit")


frame.begin()
text.title("Win model", "What an engine's evaluation is worth between people")
uploads.panel(
    "fit", "Fit it to your own games", "Games with evaluations: PGN, or a Lichess JSON export", "Or paste them", take
)

fit, origin = win_model.stored(), "public Lichess games of all levels"
if sources := st.session_state.get("fit sources"):
    filters = fits.filters()
    too_few = True
    try:
        with jobs.spinner("Reading the games"):
            sample, notices = fits.sample(sources, filters)
        text.notices(notices)
        fit, origin = win_model.fit(sample), "of your games"
        st.session_state["fitted k"] = fit.overall.k
        if too_few := fit.overall.games < ENOUGH_GAMES:
            text.warning(f"Only {counted(fit.overall.games, 'game')} pass the filters, too few for a firm answer.")
    except InputError as error:
        text.error(f"{error} The stored fit is shown instead.")
    if too_few and (filters.min_rating or filters.min_minutes):
        st.button("Use every rating and speed", type="primary", on_click=fits.widen)

overall = fit.overall
sentence = (
    f"Two pawns up, these players score {fits.score(2, overall.k):.0%}. "
    f"Lichess's curve says {fits.score(2, LICHESS_K):.0%}."
)
text.lead(sentence)
text.aside(
    f"k = {overall.k:.5f} (95% interval {overall.interval[0]:.5f} to {overall.interval[1]:.5f}), from "
    f"{fit.positions:,} positions in {overall.games:,} {origin}. Lichess uses {LICHESS_K}."
)
fits.curve(fit, sentence)
better = "the fitted curve" if fit.error < fit.lichess_error else "Lichess's"
text.say(
    f"On games left out of the fit, {better} does better: "
    f"the mean squared error is {fit.error:.4f} fitted, and {fit.lichess_error:.4f} for Lichess's."
)

st.header("Who converts a lead", anchor=False)
by_rating, by_speed, by_both, removed = st.tabs(["Rating", "Speed", "Both", "Games removed"])
with by_rating:
    fits.blocks("Rating", [block for block in fit.blocks if block.speed == ALL])
with by_speed:
    fits.blocks("Speed", [block for block in fit.blocks if block.band == ALL])
with by_both:
    fits.blocks("Rating and speed", [block for block in fit.blocks if ALL not in (block.band, block.speed)])
with removed:
    tables.show(
        "Games that each filter removed",
        ("Filter", "Games"),
        ((reason.capitalize(), f"{count:,}") for reason, count in fit.removed.items()),
    )

with st.expander("How this is worked out", icon=":material/function:"):
    st.latex(r"w(x) = \frac{2}{1 + e^{-kx}} - 1")
    st.markdown(
        "For a lead of *x* centipawns, *w* is the expected result, from −1 to 1. As in Lichess's own fit (lila pull "
        "request 11148), *k* is found by least squares, leaving out mate scores. Intervals resample whole games, "
        "since the positions of one game share its result."
    )
