"""How alike every pair of engines is, as a grid."""

import math

import numpy as np
import plotly.graph_objects as go

from core.arrays import Floats
from core.similarity.study import EngineStudy
from pages.backend import jobs

from ..kit import charts, text

# Each is about what a phone's width has room for.
_MOST_ENGINES_WITH_FIGURES = 10
_MOST_COLUMN_LABELS = 12
_NAME_CHARACTERS = 15

_AXIS_HEIGHT = 60
_ROW_HEIGHT_WITH_FIGURES = 44
_ROW_HEIGHT = 20


def show(study: EngineStudy, alt: str) -> None:
    names = jobs.in_turn(study.families)
    numbers = list(range(1, len(names) + 1))
    has_figures = len(names) <= _MOST_ENGINES_WITH_FIGURES
    figure = "%{z:.0%}" if study.predicts else "%{z:.2f}"
    cells = go.Heatmap(
        z=_grid(study, names),
        x=numbers,
        y=numbers,
        customdata=[_pair_names(names, engine) for engine in names],
        colorscale=[[0, "#e3f1ec"], [1, "#1f6f5c"]],
        reversescale=not study.predicts,  # A small difference in evaluation is the more alike.
        showscale=False,
        xgap=2,
        ygap=2,
        texttemplate=figure if has_figures else None,
        hovertemplate="%{customdata}: " + figure + "<extra></extra>",
        hoverongaps=False,
    )
    x_axis = {"heading": "Column", "dtick": len(names) // _MOST_COLUMN_LABELS + 1, "showgrid": False}
    y_axis = {
        "heading": "Row",
        "tickvals": numbers,
        "ticktext": [text.plotly(f"{_shortened(name)} ({number})") for number, name in enumerate(names, 1)],
        "autorange": "reversed",
        "showgrid": False,
    }
    row_height = _ROW_HEIGHT_WITH_FIGURES if has_figures else _ROW_HEIGHT
    headings = {"series": "Pair", "label": "Ponder hits" if study.predicts else "Evaluation difference"}
    height = _AXIS_HEIGHT + len(names) * row_height
    charts.show(charts.figure([cells], x_axis, y_axis, height=height, headings=headings), alt)
    measure = "Ponder hit" if study.predicts else "Evaluation difference"
    pairs = math.comb(len(names), 2)
    blanks = " A pair with too few counted moves is blank." if len(study.ranked) < pairs else ""
    text.aside(f"{measure} for each pair; darker is more alike. The order keeps families together.{blanks}")


def _shortened(name: str) -> str:
    """A name that fits the axis. A cut is marked, or part of a version would read as another version."""
    return name if len(name) <= _NAME_CHARACTERS else f"{name[: _NAME_CHARACTERS - 1]}…"


def _grid(study: EngineStudy, names: list[str]) -> Floats:
    """Each pair's measure, in shape (engines, engines), with NaN for a pair that is not ranked."""
    grid = np.full((len(names), len(names)), np.nan)
    for pair in study.ranked:
        measure = pair.ponder_hit or pair.eval_difference
        if measure:
            one = names.index(pair.a)
            other = names.index(pair.b)
            grid[one, other] = measure.value
            grid[other, one] = measure.value
    return grid


def _pair_names(opponents: list[str], engine: str) -> list[str]:
    return [text.plotly(f"{opponent} and {engine}") for opponent in opponents]
