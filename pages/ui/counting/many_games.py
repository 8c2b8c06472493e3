"""What many random games say: the estimates in words, how they settle, and the products behind them."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from core.counting import known, showcase
from core.counting.estimates import CountEstimate, Sums, estimate, in_words, power_of_ten
from core.counting.runs import Question
from core.words import counted
from pages.backend import jobs
from pages.backend.counter import Count
from pages.render import markup, palette

from ..kit import charts, text

_NAMES = {"knuth": "Knuth's", "resampled": "Resampled"}
_COLOURS = {"knuth": palette.ORANGE, "resampled": palette.GREEN}
_DASHES = {"knuth": "dash", "resampled": "solid"}
_POINTS_ON_A_LINE = 60  # Enough to look smooth, however many runs there are.
# Without a format, Plotly labels the ticks between powers of ten with a bare 2 or 5.
_GAMES_AXIS = {"title": "Games played", "type": "log", "dtick": "D2", "tickformat": "~s"}
_FEWEST_RUNS_FOR_A_BAND = 4  # With fewer, Student's t makes the interval so wide that it flattens the chart.
_FINEST_ERROR_DECIMALS = 7  # Past these, a count that is exact shows only the rounding of its logs.
_EXPONENT = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹]+)")

RunsByMethod = Mapping[str, Sequence[Sums]]


class Tally(NamedTuple):
    """The stored run or the visitor's own, in one shape."""

    origin: str
    question: Question
    ended: RunsByMethod  # For the games that end in time.
    products: Mapping[int, int]  # How many of Knuth's games have each power of ten.
    reaching: RunsByMethod | None = None  # For the games that reach the last ply. The stored run has none.

    @property
    def has_begun(self) -> bool:
        return all(self.ended.values())

    @property
    def exact(self) -> int | None:
        return known.exactly_reaching(self.question)

    @property
    def is_short(self) -> bool:
        """Whether the games that reach the last ply come first: their number is known, or no game has ended."""
        return self.has_begun and (self.exact is not None or estimate(self.ended["resampled"]).log10 is None)

    @property
    def charted(self) -> RunsByMethod:
        return self.reaching if self.reaching and self.is_short else self.ended

    @property
    def subject(self) -> str:
        verb = "reach" if self.is_short else "end within"
        return f"Games that {verb} {counted(self.question.plies, 'ply', 'plies')}"


class _Point(NamedTuple):
    games: int
    estimate: CountEstimate


def stored() -> Tally:
    long_run = showcase.stored()
    origin = f"A stored run with seed {long_run.seed}."
    return Tally(origin, Question(), long_run.ended, long_run.products)


def own(count: Count) -> Tally:
    ended = {method: [run.ended for run in runs] for method, runs in count.runs.items()}
    reaching = {method: [run.reaching for run in runs] for method, runs in count.runs.items()}
    products: Counter[int] = Counter()
    for run in count.runs["knuth"]:
        products.update(run.products)
    return Tally(f"Your run, with seed {count.seed}.", count.question, ended, products, reaching)


def headline(tally: Tally) -> None:
    if not tally.has_begun:
        sentence = "Your run has no estimate yet."
    elif tally.reaching is None:
        sentence = f"Counting only games that end within 50 moves: {in_words(estimate(tally.ended['resampled']))}."
    else:
        sentence = f"{tally.subject}, by your run: {in_words(estimate(tally.charted['resampled']))}."
    _with_exponents("lead", sentence)


def _with_exponents(kind: str, sentence: str) -> None:
    # Many fonts have only ¹, ² and ³, and borrow the other raised digits from a font of another size.
    pieces = [unicodedata.normalize("NFKC", piece) for piece in _EXPONENT.split(sentence)]
    st.html(markup.macro("count.html", "paragraph", kind, pieces))


def convergence(tally: Tally) -> None:
    """Shows each method's estimate as games are added, against the exact number where there is one."""
    exact = tally.exact
    traces = []
    for method, points in _paths(tally).items():
        traces.append(_band(method, points, exact))
        traces.append(_line(method, points, [_height(point.estimate.log10, exact) for point in points]))
    y_axis = {"title": "Estimate, as a power of ten", "tickprefix": "10<sup>", "ticksuffix": "</sup>"}
    if exact:
        y_axis = {"title": "Above or below the exact number", "tickformat": "+.4~%"}
    chart = charts.figure(traces, _GAMES_AXIS, y_axis, height=320)
    if not traces:  # Plotly would make up scales.
        chart.update_xaxes(showticklabels=False, showgrid=False).update_yaxes(showticklabels=False, showgrid=False)
    if exact:
        line = {"color": palette.GREY, "dash": "dot"}
        chart.add_hline(0, line=line, name=f"Exactly {exact:,}", showlegend=True)
    charts.show(chart, f"{tally.subject}: each method's estimate, as games are added.", "means")


def findings(tally: Tally) -> None:
    if not tally.has_begun:
        return
    charted = {method: estimate(runs) for method, runs in tally.charted.items()}
    by_method = " ".join(f"{_NAMES[method]}: {in_words(found)}." for method, found in charted.items())
    exactly = f" The exact number is {tally.exact:,}." if tally.exact else ""
    _with_exponents("say", f"{tally.subject}. {by_method}{exactly}")

    estimates = list(charted.values())
    if tally.reaching:
        verb, runs = ("end by", tally.ended) if tally.is_short else ("reach", tally.reaching)
        other = estimate(runs["resampled"])
        estimates.append(other)
        _with_exponents("say", f"Games that {verb} that ply, resampled: {in_words(other)}.")
    if any(found.log10 is not None and not found.trusted for found in estimates):
        text.say(
            "An estimate is not to be trusted while its margin is wide, or it rests on a few runs or a few "
            "huge games. Rarer, larger ones may be missing, so even a small margin can mislead."
        )

    knuth_runs = tally.ended["knuth"]
    text.aside(
        f"{tally.origin} Each method played {counted(_games(knuth_runs), 'game')} in "
        f"{counted(len(knuth_runs), 'run', 'independent runs')}. "
        "“Give or take” is one standard error. The bands are 95% intervals, about twice as wide."
    )


def reasons(tally: Tally) -> None:
    """Shows why the methods differ: their errors, and the products behind Knuth's."""
    text.say(
        "The average of many products is Knuth's estimate. The two methods disagree on long games. Most possible "
        "games are full of promoted queens, and random play almost never gets there, so Knuth's average stalls too "
        "low. Resampling keeps copying the games that are heading that way, and allows for the copies."
    )
    if not tally.has_begun:
        return
    spreads = [
        _line(method, points, [_rounded(point.estimate.error) for point in points])
        for method, points in _paths(tally).items()
    ]
    about = "Each estimate's coefficient of variation: its standard error as a share of itself."
    text.aside(about)
    y_axis = {"title": "Standard error", "tickformat": ".4~%", "rangemode": "tozero"}
    charts.show(charts.figure(spreads, _GAMES_AXIS, y_axis, height=230), about, "spreads")
    if not tally.is_short:
        _products(tally.products, estimate(tally.ended["knuth"]).log10)


def _games(runs: Sequence[Sums]) -> int:
    return sum(run.games for run in runs)


def _height(log10: float | None, exact: int | None) -> float | None:
    """Where a count is plotted: at its log, or at its error as a share of the exact number."""
    if log10 is None or exact is None:
        return log10
    return _rounded(10 ** (log10 - math.log10(exact)) - 1)


def _rounded(error: float | None) -> float | None:
    return None if error is None else round(error, _FINEST_ERROR_DECIMALS)


def _paths(tally: Tally) -> dict[str, list[_Point]]:
    return jobs.in_turn(lambda: {method: _path(runs) for method, runs in tally.charted.items() if runs})


def _path(runs: Sequence[Sums]) -> list[_Point]:
    """The estimate as runs are added, at even steps of a logarithmic axis."""
    steps = np.geomspace(1, len(runs), _POINTS_ON_A_LINE).round().astype(int)
    return [_Point(_games(runs[:count]), estimate(runs[:count])) for count in np.unique(steps)]


def _band(method: str, points: list[_Point], exact: int | None) -> go.Scatter:
    games = []
    lows = []
    highs = []
    for point in points:
        interval = point.estimate.interval
        if interval and point.estimate.runs >= _FEWEST_RUNS_FOR_A_BAND:
            low, high = interval
            games.append(point.games)
            lows.append(_height(low, exact) or 0)
            highs.append(_height(high, exact) or 0)
    return charts.band(games, lows, highs, _COLOURS[method]).update(name=f"{_NAMES[method]}, 95% interval")


def _line(method: str, points: list[_Point], heights: list[float | None]) -> go.Scatter:
    games = [point.games for point in points]
    line = charts.line(
        _NAMES[method], games, np.array(heights, float), _COLOURS[method], dash=_DASHES[method], showlegend=True
    )
    return line.update(mode="lines+markers", marker_size=4)  # A first run is one point, which has no line.


def _products(games_by_power: Mapping[int, int], average: float | None) -> None:
    if not games_by_power or average is None:
        return
    sentence = (
        f"Random games that ended in time have products from {power_of_ten(min(games_by_power))} to "
        f"{power_of_ten(max(games_by_power))}. The few largest decide the average."
    )
    bars = go.Bar(
        x=list(games_by_power),
        y=list(games_by_power.values()),
        marker_color=palette.ORANGE,
        hovertemplate="Games at 10^%{x}: %{y}<extra></extra>",
    )
    chart = charts.figure(
        [bars],
        {"title": "Product, as a power of ten"},
        {"title": "Games"},
        height=240,
        margin={"l": 4, "r": 8, "t": 24, "b": 4},
    )
    chart.add_vline(
        average,
        line={"color": palette.GREY, "dash": "dot"},
        annotation={"text": "average", "xanchor": "right", "yanchor": "bottom"},
    )
    _with_exponents("say", sentence)
    charts.show(chart, sentence, "products")
