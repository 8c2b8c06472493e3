import numpy as np
import plotly.graph_objects as go

from core.spreadsheets import to_csv
from pages.ui.kit import chart_figures, charts


def test_a_name_is_saved_as_it_was_typed_and_never_as_a_formula():
    line = charts.line("=A1 <b>&$", [0, 1], np.array([-1.5, np.nan]), "red")
    chart = charts.figure([line], {"title": "Round"}, {"title": "Rating"})
    saved = to_csv(chart_figures.table(chart)).decode("utf-8-sig")
    assert saved.splitlines() == ["Series,Round,Rating", "'=A1 <b>&$,0,-1.5", "'=A1 <b>&$,1,"]


def test_a_band_says_which_bound_each_figure_is():
    chart = charts.figure([charts.band([7], [1], [3], "red")], {"title": "Games"}, {"heading": "Chance"})
    assert chart_figures.table(chart) == [["Games", "Chance", "Label"], [7, 3, "Upper bound"], [7, 1, "Lower bound"]]
    assert chart.layout.yaxis.title.text is None


def test_a_heat_map_has_a_row_for_each_cell():
    cells = go.Heatmap(x=[1, 2], y=[1], z=[[None, 0.5]], customdata=[["A and A", "A and B"]])
    chart = charts.figure(
        [cells], {"heading": "Column"}, {"heading": "Row"}, headings={"series": "Pair", "label": "Hits"}
    )
    assert chart_figures.table(chart) == [
        ["Pair", "Column", "Row", "Hits"],
        ["A and A", 1, 1, None],
        ["A and B", 2, 1, 0.5],
    ]
