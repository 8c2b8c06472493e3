"""The stored back-test, in words, a chart and a table."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ..kit import charts, tables, text
from ..kit.tables import Cell

Scores = Mapping[str, Any]  # By model, as `backtest.stored` gives them for one kind of forecast.
_NAMES = {"fitted": "fitted", "draw-odds": "draw-odds", "equal": "all equal"}
_COLOURS = {"fitted": charts.GREEN, "draw-odds": charts.ORANGE, "equal": charts.BLUE}
_QUOTED_CHANCE = 0.67  # Two in three: a clear favourite, who still fails often enough to test the forecast.
_PERCENT_AXIS = {"tickformat": ".0%", "range": [0, 1.02]}  # A little over, so that a marker at 100% is whole.


class _Estimate(NamedTuple):
    """With its 95% interval."""

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2


class _Bin(NamedTuple):
    """Forecasts of about the same chance, and how often they came true."""

    said: float
    happened: float
    low: float
    high: float


def _calibration(scores: Scores, model: str) -> list[_Bin]:
    return [_Bin(*row) for row in scores[model]["calibration"]]


def _fitted_lead(scores: Scores, rival: str) -> _Estimate:
    """In log loss."""
    return _Estimate(*scores[rival]["behind_fitted"])


def headline(scores: Scores, subject: str) -> str:
    quoted = min(_calibration(scores, "fitted"), key=lambda each: abs(each.said - _QUOTED_CHANCE))
    return f"When Kibitz gave {subject} about {quoted.said:.0%}, it came true {quoted.happened:.0%} of the time."


def verdicts(scores: Scores) -> str:
    against_formula = _verdict("the draw-odds formula", _fitted_lead(scores, "draw-odds"))
    against_guessing = _verdict("guessing that everyone is equal", _fitted_lead(scores, "equal"))
    return f"Its fitted model {against_formula}. It {against_guessing}. {_confidence(scores)}"


def _verdict(rival: str, lead: _Estimate) -> str:
    how = "better" if lead.value > 0 else "worse"
    if lead.low <= 0 <= lead.high:
        return f"did slightly {how} than {rival}, by a margin that could be luck"
    return f"did clearly {how} than {rival}"


def _confidence(scores: Scores) -> str:
    """Raising the chances to a power under 1 evens them out. If that scores better, they were too bold."""
    best_power = _Estimate(*scores["fitted"]["best_power"])
    if best_power.high < 1:
        return "It has been overconfident."
    if best_power.low > 1:
        return "It has been too cautious."
    return "It shows no clear sign of overconfidence."


def chart(scores: Scores, description: str) -> None:
    traces = [charts.line("Perfect", [0, 1], [0, 1], charts.GREY, dash="dot", hoverinfo="skip")]
    for index, (model, name) in enumerate(_NAMES.items()):
        said, happened, low, high = zip(*_calibration(scores, model), strict=True)
        if model == "fitted":
            traces.append(charts.band(said, low, high, _COLOURS[model]))
        traces.append(charts.line(name, said, happened, _COLOURS[model], index))
    figure = charts.figure(
        traces,
        x={"title": "What the model said", **_PERCENT_AXIS},
        y={"title": "How often it happened", **_PERCENT_AXIS},
        height=380,
    )
    charts.show(figure, description)
    text.aside("An honest forecaster stays on the dotted line. The band is the fitted model's 95% interval.")


def table(scores: Scores, forecasts: int) -> None:
    rows = []
    for model, name in _NAMES.items():
        log_loss = _Estimate(*scores[model]["log_loss"])
        brier = _Estimate(*scores[model]["brier"])
        rows.append([name, _cell(log_loss), _cell(brier)])
    tables.show("Each model's scores; lower is better", ("Model", "Log loss", "Brier score"), rows)

    lead = _fitted_lead(scores, "draw-odds")
    order = "fitted is ahead of draw-odds" if lead.value > 0 else "draw-odds is ahead of fitted"
    text.aside(
        f"Lower is better. From {forecasts:,} forecasts, with 95% intervals. The models meet the same events, so "
        f"their gap is known more closely: {order} by {abs(lead.value):.3f} in log loss, "
        f"give or take {lead.margin:.3f}."
    )


def _cell(score: _Estimate) -> Cell:
    return Cell(f"{score.value:.3f}", f"±{score.margin:.3f}")
