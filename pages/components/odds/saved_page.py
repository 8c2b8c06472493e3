"""The odds as one HTML file that needs no script, no other file and no Kibitz."""

from html import escape

from core.odds.scenario import Scenario
from core.story import sentences

from .. import frame
from ..kit import charts
from . import forecasts, odds_table

_PAGE = (
    "body { font-family: Helvetica, Arial, sans-serif; font-size: 15px; line-height: 1.5; max-width: 46rem; "
    "margin: 1.5rem auto; "
    "padding: 0 1rem; }"
)
_WIDTH, _HEIGHT, _LABEL_GAP = 270, 200, 12


def html(scenario: Scenario, stage: str, notes: list[str]) -> str:
    tournament = scenario.supposed
    odds, before, since = forecasts.current(scenario)
    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{escape(tournament.name)}</title>
<style>{_PAGE}</style>{frame.STYLE}
<h1 class="title">{escape(tournament.name)}</h1><p class="aside">{escape(stage)}</p>
<h2>{escape(notes[0])}</h2>
{odds_table.forecast_markup(tournament, odds, odds.order, before, min(3, len(odds.order) - 1))}
<p class="aside">{escape(since + sentences.footnote(tournament, odds, scenario.settings))}</p>
<h2>Talking points</h2><ul>{"".join(f"<li>{escape(note)}</li>" for note in notes[1:])}</ul>
<h2>The race</h2>{_race(scenario)}
<p class="aside">Made with Kibitz.</p></html>
"""


def _race(scenario: Scenario) -> str:
    tournament = scenario.supposed
    rounds, history = forecasts.history(tournament, scenario.settings)
    colours, parts, label_at = charts.odds_colours(tournament, forecasts.odds(tournament, scenario.settings)), [], -99.0
    for player in (-history[-1]).argsort(kind="stable")[:6]:
        ys = _HEIGHT * (1 - history[:, player])
        path = " ".join(f"{_WIDTH * step / max(len(ys) - 1, 1):.1f},{y:.1f}" for step, y in enumerate(ys))
        label_at = max(ys[-1], label_at + _LABEL_GAP)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colours[player]}" stroke-width="2"/>')
        parts.append(
            f'<text x="{_WIDTH + 6}" y="{label_at + 3:.0f}" '
            f'fill="{colours[player]}">{escape(tournament.labels[player])}</text>'
        )
    for share in (0, 0.5, 1):
        y = _HEIGHT * (1 - share)
        parts.append(
            f'<path d="M0 {y}H{_WIDTH}" stroke="#8884"/><text x="-4" y="{y + 3}" text-anchor="end">{share:.0%}</text>'
        )
    parts.append(
        f'<text y="{_HEIGHT + 16}">After round {rounds[0]}</text><text x="{_WIDTH}" y="{_HEIGHT + 16}" '
        f'text-anchor="end">{rounds[-1]}</text>'
    )
    return (
        '<svg viewBox="-34 -8 410 280" font-size="11" fill="currentColor" role="img" aria-label="The favourites’ '
        f'chances, round by round">{"".join(parts)}</svg>'
    )
