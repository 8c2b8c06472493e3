"""The figures that a chart plots, as a table to download."""

import html
import math
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import plotly.graph_objects as go

from core.spreadsheets import Table

_TAG = re.compile(r"<[^>]*>")  # Only our own: a user's text has been escaped.

Point = tuple[object, object, object, object]  # Its series, x, y and label.


def table(chart: go.Figure) -> Table:
    """One row for each point. The columns of series and labels are left out where they are empty."""
    header = [chart.layout.meta[column] for column in ("series", "x", "y", "label")]
    rows = [[_plain(cell) for cell in point] for trace in chart.data for point in _points(trace)]
    used = [column for column in range(len(header)) if any(row[column] is not None for row in rows)]
    return [[row[column] for column in used] for row in [list(map(_plain, header)), *rows]]


def _points(trace: Any) -> Iterator[Point]:
    if trace.x is None or trace.y is None:
        return
    if trace.type == "heatmap":
        for y, values, labels in zip(trace.y, trace.z, trace.customdata, strict=True):
            yield from zip(labels, trace.x, [y] * len(values), values, strict=True)
        return
    for x, y, label in zip(trace.x, trace.y, _labels(trace), strict=False):
        yield trace.name, x, y, label


def _labels(trace: Any) -> list[object]:
    points = len(trace.x)
    if trace.type == "scatter" and trace.fill == "toself":  # A band goes out along its top, and back along its bottom.
        return ["Upper bound" if point < points // 2 else "Lower bound" for point in range(points)]
    # A bar's text only repeats its length.
    if trace.type == "bar" or np.ndim(trace.text) == 0:
        return [None] * points
    return list(trace.text)


def _plain(cell: object) -> object:
    """A cell without Plotly's markup, and empty where a line has a gap."""
    if isinstance(cell, str):
        return html.unescape(_TAG.sub("", cell.replace("<br>", " ")))
    if isinstance(cell, float | np.floating) and math.isnan(cell):
        return None
    return cell
