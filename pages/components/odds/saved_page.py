"""The odds as one HTML file that needs no script, no other file and no Kibitz."""

import math
from html import escape

from core.arrays import Floats
from core.odds import Odds
from core.odds.scenario import Scenario
from core.story import guesses, sentences, stakes
from core.tournament import Tournament

from .. import frame
from ..kit import charts, jobs
from . import assumptions, forecasts, odds_table

_PAGE_STYLE = (
    "body { font-family: Helvetica, Arial, sans-serif; font-size: 15px; line-height: 1.5; max-width: 46rem; "
    "margin: 1.5rem auto; padding: 0 1rem; }"
)
_PLOT_WIDTH = 270
_PLOT_HEIGHT = 200
_LABEL_GAP = 12  # A line of text, so that names never overlap.
_MOST_LINES = 6  # Their names still fit under the plot when all but one are out.
_GRID_LINES = (0, 0.5, 1)


def html(scenario: Scenario, stage: str, notes: list[str]) -> str:
    """The first note is the headline."""
    tournament = scenario.supposed
    is_what_if = bool(scenario.what_ifs)
    headline, *talking_points = notes
    # The forecasts are cached and take their own turns, so they are fetched before the jobs that draw them.
    odds, before, change_note = forecasts.current(scenario)
    assumed = guesses.sentences(tournament, odds)
    bullets = "".join(f"<li>{escape(note)}</li>" for note in talking_points if note not in assumed)
    rounds, history = forecasts.history(scenario.actual, scenario.settings)
    table = jobs.in_turn(lambda: odds_table.forecast_markup(tournament, odds, odds.order, before))
    race = jobs.in_turn(lambda: _race(tournament, odds, rounds, history))

    footnote = sentences.footnote(tournament, odds, scenario.settings, is_what_if)

    return f"""<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark"><title>{escape(tournament.name)}</title>
<style>{_PAGE_STYLE}</style>{frame.STYLE}
<h1 class="title">{escape(tournament.name)}</h1><p class="aside">{escape(stage)}</p>
<h2>{escape(headline)}</h2>{assumptions.markup(tournament, odds)}
{table}
<p class="aside">{escape(change_note + footnote)}</p>
<h2>Talking points</h2><ul>{bullets}</ul>
<h2>The race: {stakes.odds_noun(tournament)}{", without the what-ifs" if is_what_if else ""}</h2>{race}
<p class="aside">Made with Kibitz. This copy does not update.</p></html>
"""


def _race(tournament: Tournament, odds: Odds, rounds: list[int], history: Floats) -> str:
    """`history` has shape (rounds, players)."""
    colours = charts.odds_colours(tournament, odds)
    latest_chances = history[-1]
    favourites = (-latest_chances).argsort(kind="stable")[:_MOST_LINES]
    lines = ""
    label_y = -math.inf
    for player in favourites:
        label_y = max(_y(latest_chances[player]), label_y + _LABEL_GAP)
        lines += _line(history[:, player], colours[player])
        lines += _label(tournament.labels[player], label_y, colours[player])
    return (
        '<svg viewBox="-34 -8 410 280" font-size="11" fill="currentColor" role="img" '
        f'aria-label="The favourites’ chances, round by round">{lines}{_axes(rounds)}</svg>'
    )


def _y(chance: float) -> float:
    return _PLOT_HEIGHT * (1 - chance)


def _line(chances: Floats, colour: str) -> str:
    steps = max(len(chances) - 1, 1)
    points = " ".join(f"{_PLOT_WIDTH * step / steps:.1f},{_y(chance):.1f}" for step, chance in enumerate(chances))
    return f'<polyline points="{points}" fill="none" stroke="{colour}" stroke-width="2"/>'


def _label(name: str, y: float, colour: str) -> str:
    return f'<text x="{_PLOT_WIDTH + 6}" y="{y + 3:.0f}" fill="{colour}">{escape(name)}</text>'


def _axes(rounds: list[int]) -> str:
    markup = ""
    for chance in _GRID_LINES:
        y = _y(chance)
        markup += f'<path d="M0 {y}H{_PLOT_WIDTH}" stroke="#8884"/>'
        markup += f'<text x="-4" y="{y + 3}" text-anchor="end">{chance:.0%}</text>'
    below = _PLOT_HEIGHT + 16
    markup += f'<text y="{below}">After round {rounds[0]}</text>'
    markup += f'<text x="{_PLOT_WIDTH}" y="{below}" text-anchor="end">{rounds[-1]}</text>'
    return markup
