"""How good have the forecasts been?"""

import streamlit as st

from core.odds import backtest
from pages.components import frame
from pages.components.kit import charts, tables, text
from pages.components.kit.tables import Cell

NAMES = {"fitted": "fitted", "draw-odds": "draw-odds", "equal": "all equal"}
SUBJECTS = {"winners": "Tournament winners", "games": "Single games"}


def verdict(rival: str, gap: float, low: float, high: float) -> str:
    if low <= 0 <= high:
        return f"did slightly {'better' if gap > 0 else 'worse'} than {rival}, by a margin that could be luck"
    return f"did clearly {'better' if gap > 0 else 'worse'} than {rival}"


frame.begin()
record = backtest.stored()
text.title("Track record", f"{record['events']} finished events, replayed round by round")
what = st.segmented_control(
    "Forecasts of", list(SUBJECTS), default="winners", required=True, format_func=SUBJECTS.__getitem__
)
scores = record[what]

said, happened, *_ = min(scores["fitted"]["calibration"], key=lambda row: abs(row[0] - 0.67))
subject = "a player" if what == "winners" else "a result"
sentence = f"When Kibitz gave {subject} about {said:.0%}, it came true {happened:.0%} of the time."
text.lead(sentence)
_, timid, bold = scores["fitted"]["best_power"]
text.say(
    f"Its fitted model {verdict('the draw-odds formula', *scores['draw-odds']['behind_fitted'])}. "
    f"It {verdict('guessing that everyone is equal', *scores['equal']['behind_fitted'])}. "
    + (
        "It has been overconfident."
        if bold < 1
        else "It has been too cautious."
        if timid > 1
        else "It shows no clear sign of overconfidence."
    )
)

traces = [charts.line("Perfect", [0, 1], [0, 1], charts.GREY, dash="dot", hoverinfo="skip")]
for index, (model, colour) in enumerate(zip(NAMES, (charts.GREEN, charts.ORANGE, charts.BLUE), strict=True)):
    x, y, low, high = zip(*scores[model]["calibration"], strict=True)
    traces += [charts.band(x, low, high, colour)] if model == "fitted" else []
    traces.append(charts.line(NAMES[model], x, y, colour, index))
percent = {"tickformat": ".0%", "range": [0, 1.02]}
charts.show(
    charts.figure(
        traces, {"title": "What the model said", **percent}, {"title": "How often it happened", **percent}, 380
    ),
    sentence,
)
text.aside("An honest forecaster stays on the dotted line. The band is the fitted model's 95% interval.")

st.header("Scores", anchor=False)
rows = (
    [
        name,
        *(
            Cell(f"{value:.3f}", f"±{(high - low) / 2:.3f}")
            for value, low, high in map(scores[model].get, ("log_loss", "brier"))
        ),
    ]
    for model, name in NAMES.items()
)
tables.show("Each model's scores; lower is better", ("Model", "Log loss", "Brier score"), rows)
gap, least, most = scores["draw-odds"]["behind_fitted"]
ahead, behind = ("fitted", "draw-odds") if gap > 0 else ("draw-odds", "fitted")
text.aside(
    f"Lower is better. From {record['forecasts'][what]:,} forecasts, with 95% intervals. The models meet the same "
    f"events, so their gap is known more closely: {ahead} is ahead of {behind} by {abs(gap):.3f} in log loss, "
    f"give or take {(most - least) / 2:.3f}."
)

st.header("How this is worked out", anchor=False)
st.markdown(
    "We take a finished event, hide everything after a round, and ask for the odds. "
    "Then we look at what happened, and do the same for every round. "
    "The fitted model is refitted each time without the years around that event, so it has never seen the answers.\n\n"
    "Both scores measure surprise. *Log loss* punishes a confident miss hard, and the *Brier score* more gently. "
    "*All equal* knows the standings, but takes every player to be as good as the next. "
    "Most of these events are elite round robins, so the record says less about a club Swiss.\n\n"
    "`python -m scripts.backtest` regenerates these figures."
)
