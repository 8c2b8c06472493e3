"""The engines page's cached study, its tables and its heat map."""

from collections.abc import Sequence

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core import limits
from core.pgn import Game, read_games
from core.similarity.pairs import RANKED_MOVES, Measure, Pair, Thresholds, usual_seconds
from core.similarity.study import Study, study
from core.sources import Source

from ..kit import charts, downloads, jobs, tables, text
from ..kit.tables import Cell


@st.cache_resource(max_entries=3, show_spinner=False, hash_funcs={Source: hash})
def read(sources: tuple[Source, ...]) -> tuple[list[Game], list[str], float]:
    games, notices = jobs.in_turn(lambda: read_games(sources, limits.VISITOR_GAMES))
    return games, notices, usual_seconds(games)


@st.cache_data(max_entries=20, show_spinner=False, hash_funcs={Source: hash, Thresholds: repr})
def studied(sources: tuple[Source, ...], thresholds: Thresholds) -> Study:
    games = read(sources)[0]
    return jobs.in_turn(lambda: study(games, thresholds))


def _cell(measure: Measure | None, scale: int, digits: int, unit: str = "") -> Cell:
    if measure is None:
        return Cell("–")
    margin = f"±{scale * (measure.interval[1] - measure.interval[0]) / 2:.{digits}f}" if measure.interval else ""
    return Cell(f"{scale * measure.value:.{digits}f}{unit}", margin)


def pairs(found: Study, shown: Sequence[Pair], key: str, without: str = "") -> None:
    """Pairs with too few moves come last, marked."""
    ordered = sorted(shown, key=lambda pair: not pair.ranked)
    rows = (
        (
            " and ".join(name for name in (pair.a, pair.b) if name != without) or without,
            f"{pair.moves:,}" + ("" if pair.ranked else "*"),
            _cell(pair.ponder_hit, 100, 0, "%"),
            _cell(pair.eval_difference, 1, 2),
        )
        for pair in tables.first(ordered, key)
    )
    difference = "Eval. difference" if found.predicts else "Eval. difference, all eligible moves"
    tables.show("How alike the pairs are", ("Opponent" if without else "Pair", "Moves", "Ponder hit", difference), rows)
    tables.more(ordered, key)
    if not all(pair.ranked for pair in shown):
        text.aside(f"* Under {RANKED_MOVES} counted moves: not ranked.")


def download(found: Study) -> None:
    rows = [
        (p.a, p.b, p.games, p.moves, *(measure and measure.value for measure in (p.ponder_hit, p.eval_difference)))
        for p in found.pairs
    ]
    downloads.table(
        "engine-pairs", lambda: [("A", "B", "Games", "Moves", "Ponder hit", "Evaluation difference"), *rows]
    )


def heat_map(found: Study, alt: str) -> None:
    names = found.families()
    values = np.full((len(names), len(names)), np.nan)
    for pair in found.ranked:
        if measure := pair.ponder_hit or pair.eval_difference:
            values[names.index(pair.a), names.index(pair.b)] = values[names.index(pair.b), names.index(pair.a)] = (
                measure.value
            )
    places, style = list(range(1, len(names) + 1)), ".0%" if found.predicts else ".2f"
    cells = go.Heatmap(
        z=values,
        x=places,
        y=places,
        customdata=[[text.plotly(f"{a} and {b}") for a in names] for b in names],
        colorscale=[[0, "#e3f1ec"], [1, "#1f6f5c"]],
        reversescale=not found.predicts,
        showscale=False,
        xgap=2,
        ygap=2,
        texttemplate=f"%{{z:{style}}}" if len(names) <= 10 else None,
        hovertemplate=f"%{{customdata}}: %{{z:{style}}}<extra></extra>",
        hoverongaps=False,
    )
    y = {
        "tickvals": places,
        "ticktext": [text.plotly(f"{name[:15]} ({n})") for n, name in enumerate(names, 1)],
        "autorange": "reversed",
        "showgrid": False,
    }
    charts.show(
        charts.figure(
            [cells],
            {"dtick": len(names) // 12 + 1, "showgrid": False},
            y,
            60 + len(names) * (44 if len(names) <= 10 else 20),
        ),
        alt,
    )
    text.aside(
        f"{'Ponder hit' if found.predicts else 'Evaluation difference'} for each pair; darker is more alike. "
        "The order keeps families together."
    )


def ratings(found: Study) -> None:
    sides = {True: "White", False: "Mover", None: None}
    rows = (
        (
            each.name,
            Cell(tables.number(each.rating, "+.0f"), f"±{each.margin:.0f}", strong=True),
            each.games,
            f"{each.score:.0%}",
            sides[found.from_white.get(each.name)],
        )
        for each in tables.first(found.ratings, "programs")
    )
    tables.show("The rating list", ("Program", "Rating", "Games", "Score", "Scores for"), rows)
    tables.more(found.ratings, "programs")
    text.aside(
        "Ratings are against the field's average, with 95% intervals. "
        "The last column is whose side an engine's scores were found to be from."
    )
