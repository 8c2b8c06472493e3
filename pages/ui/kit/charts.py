"""What all charts share: a layout that suits a phone, and the buttons that save a picture and the figures."""

import re
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import plotly.graph_objects as go
import streamlit as st
from numpy.typing import ArrayLike

from . import chart_figures, downloads, text, visitor

_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "x", "triangle-down", "star")
_SAVE_JS = Path(__file__).with_name("save_chart.js").read_text(encoding="utf-8")
_PICTURE = {"width": 800, "scale": 2}  # The same from a phone as from a desktop, and sharp on a slide.


def figure(traces: Sequence[Any], x: dict[str, Any], y: dict[str, Any], height: int = 340, **layout: Any) -> go.Figure:
    """A chart. An axis needs a `title`, or else a `heading`, which only the saved figures show.

    `headings` renames their other two columns, "series" and "label".
    """
    headings = {name: own.get("title") or own["heading"] for name, own in (("x", x), ("y", y))}
    x, y = ({key: value for key, value in own.items() if key != "heading"} for own in (x, y))
    # Fixed axes let a finger scroll the page across a chart.
    axis = {"fixedrange": True, "automargin": True, "zeroline": False}
    defaults = {
        "template": "none",
        "height": height,
        "margin": {"l": 4, "r": 8, "t": 8, "b": 4},
        "meta": {"series": "Series", **headings, "label": "Label"} | layout.pop("headings", {}),
        "dragmode": False,
        "legend": {"orientation": "h", "yanchor": "bottom", "y": 1.02, "x": 0},
    }
    return go.Figure(list(traces), {**defaults, "xaxis": axis | x, "yaxis": axis | y, **layout})


def line(
    name: str, x: ArrayLike, y: ArrayLike, colour: str, index: int | None = None, dash: str = "solid", **options: Any
) -> go.Scatter:
    """One line of a chart.

    With an `index`, the line has a marker of its own, so that colour is not all that tells it apart.
    """
    marker = None if index is None else {"symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": 7}
    mode = "lines" if index is None else "lines+markers"
    return go.Scatter(
        name=text.plotly(name),
        x=x,
        y=y,
        mode=mode,
        line={"color": colour, "width": 2, "dash": dash},
        marker=marker,
        **options,
    )


def band(x: Sequence[float], low: Sequence[float], high: Sequence[float], colour: str) -> go.Scatter:
    """A shaded interval, as one closed shape: out along the top, and back along the bottom."""
    return go.Scatter(
        x=[*x, *reversed(x)],
        y=[*high, *reversed(low)],
        fill="toself",
        fillcolor=colour,
        opacity=0.2,
        mode="none",
        hoverinfo="skip",
        showlegend=False,
    )


def show(chart: go.Figure, alt: str, key: str | None = None) -> None:
    """Shows a chart, with buttons that save it as PNG and its figures as CSV. Two with one `alt` need a `key`."""
    name = _file_name(chart)
    identity = zlib.crc32((key or f"{name} {alt}").encode())
    config = {
        "displayModeBar": True,
        "displaylogo": False,
        "modeBarButtons": [["toImage"]],
        "toImageButtonOptions": {"filename": name, "height": chart.layout.height, **_PICTURE},
    }
    with st.container(gap=None, key=f"saved-chart-{identity}"):
        st.plotly_chart(chart, config=config, alt=alt, key=key)
        with st.container(horizontal=True, horizontal_alignment="right", vertical_alignment="center"):
            save_picture = st.components.v2.component("save_chart", js=_SAVE_JS, isolate_styles=False)
            save_picture(key=f"picture {identity}", width="content")
            downloads.csv(
                "Save figures", name, lambda: chart_figures.table(chart), type="tertiary", key=f"figures {identity}"
            )


def _file_name(chart: go.Figure) -> str:
    """The page's name and an axis's title, as in `ratings-rating`."""
    title = chart.layout.yaxis.title.text or chart.layout.xaxis.title.text or "chart"
    return "-".join(re.findall("[a-z0-9]+", f"{visitor.session().url_path or 'odds'} {title}".lower()))
