"""Which engines think alike?"""

import streamlit as st

from core import examples
from core.similarity.pairs import Thresholds
from core.sources import Source
from pages.components import frame
from pages.components.engines import similarity
from pages.components.kit import jobs, tables, text, uploads

EXAMPLE = (Source.from_path(examples.path("engines", ".pgn.gz")),)


def take(sources: tuple[Source, ...]) -> None:
    similarity.studied(sources, Thresholds(similarity.read(sources)[2]))
    st.session_state["engine games"] = sources
    uploads.clear("engines")


frame.begin()
text.title("Engines", "Which engines think alike, from their games against each other")
uploads.panel(
    "engines",
    "Load your own engine games",
    "PGN from CCRL, ChessGUI, Fritz, Arena, TCEC or cutechess",
    "Or paste it",
    take,
)
sources, results = st.session_state.get("engine games", EXAMPLE), st.container()
_, notices, seconds = similarity.read(sources)

with st.expander("Which moves count", icon=":material/tune:"):
    with st.container(horizontal=True, vertical_alignment="bottom"):
        thresholds = Thresholds(
            st.number_input("Slower than, in seconds", 0.0, 600.0, seconds, 0.1, "%.2f", width=160),
            st.number_input("Within, in pawns", 0.5, 100.0, 9.0, 0.5, "%g", width=160),
            st.checkbox("Count drawn games too"),
        )
    with jobs.spinner("Comparing the engines"):
        found = similarity.studied(sources, thresholds)
    tables.show(
        "Moves that each filter removed",
        ("Filter", "Moves removed"),
        ((name.capitalize(), f"{count:,}") for name, count in found.removed.items()),
    )

with results:
    text.notices([*notices, *found.notices] if sources is not EXAMPLE else [])
    sentence = "No pair has enough counted moves to be ranked."
    for best in found.ranked[:1]:
        if best.ponder_hit:
            sentence = (
                f"{best.a} and {best.b} think most alike: each foresaw {best.ponder_hit.value:.0%} of the other's "
                "moves."
            )
        elif best.eval_difference:
            sentence = (
                f"{best.a} and {best.b} agree most: their evaluations differ by {best.eval_difference.value:.2f} pawns."
            )
    text.lead(sentence)
    text.aside(" · ".join(f"{name}: {value}" for name, value in found.summary.items()))
    if len(found.ranked) > 1:
        similarity.heat_map(found, sentence)

    extremes, one, everyone, ratings = st.tabs(
        ["Extremes", "One engine", "All pairs", "Ratings"], default=None if found.ranked else "Ratings"
    )
    with extremes:
        half = min(5, (len(found.ranked) + 1) // 2)
        for title, shown in (("Most alike", found.ranked[:half]), ("Least alike", found.ranked[half:][::-1][:5])):
            if shown:
                st.subheader(title, anchor=False)
                similarity.pairs(found, shown, title)
    with one:
        name = st.selectbox("Engine", [each.name for each in sorted(found.ratings, key=lambda each: -each.games)])
        similarity.pairs(found, [pair for pair in found.pairs if name in (pair.a, pair.b)], "opponents", name or "")
    with everyone:
        similarity.pairs(found, found.pairs, "pairs")
        similarity.download(found)
    with ratings:
        similarity.ratings(found)

st.caption(
    "A ponder hit is a move that the opponent predicted. "
    "The evaluation difference is how far, in pawns, the two engines' scores were apart across such "
    "a move. Both are Kirill Kryukov's measures for KCEC. Margins are 95% intervals from resampling games."
)
