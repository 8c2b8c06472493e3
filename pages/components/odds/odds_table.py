"""The forecast table, and the table of finishing places."""

from collections.abc import Sequence

import streamlit as st

from core.arrays import Floats
from core.odds import Odds
from core.story import sentences
from core.tournament import Format, Tournament
from core.tournament.matches import seated_in
from core.words import ordinal, percent, points

from ..kit import charts, tables
from ..kit.tables import Cell
from . import forecasts

_MOST_PLACES = 14  # As many columns as fit a phone.
_MOST_ORDINALS = 10  # With more columns, "11th" is too wide for its own.
_FINE_ERROR = 0.002  # Above this, a decimal would be noise.
_LEAST_PLACE_CHANCE = 0.005  # Anything less rounds to 0%.
_SIDE_SHADE = 1 / 3  # Other chances are paler than the chance to win, so that it stands out.


def forecast(tournament: Tournament, odds: Odds, before: Floats | None, top: int) -> None:
    st.html(forecast_markup(tournament, odds, tables.first(odds.order, "odds"), before, top))
    tables.more(odds.order, "odds")


def forecast_markup(tournament: Tournament, odds: Odds, shown: Sequence[int], before: Floats | None, top: int) -> str:
    """`before` is what the change is measured from."""
    over = odds.over
    is_knockout = tournament.format is Format.KNOCKOUT

    columns: dict[str, Sequence[object]] = {"Player": _names(tournament, odds, shown)}
    if not is_knockout:
        columns["Score"] = [points(tournament.scores[player]) for player in shown]
    columns["Won" if over else "To win"] = _chances_to_win(odds, shown, over)
    if before is not None and forecasts.moved(odds, before):
        changes = odds.win - before
        columns["Change"] = [_change(float(changes[player])) for player in shown]
    if odds.presumed is not None:
        columns["Standing"] = columns.pop("To win")
    elif is_knockout:
        columns["Final"] = _chances_to_reach(2, seated_in(tournament, tournament.rounds), odds, shown)
        columns["Semi-final"] = _chances_to_reach(4, seated_in(tournament, tournament.rounds - 1), odds, shown)
    else:
        if not over:
            columns["Final score"] = [f"{odds.expected_score[player]:.1f}" for player in shown]
        if top > 1:
            columns[f"Top {top}"] = _chances_of_top(top, odds, shown, over)

    rows = zip(*columns.values(), strict=True)
    return tables.markup("Each player's chance to win", list(columns), rows)


def _names(tournament: Tournament, odds: Odds, shown: Sequence[int]) -> list[Cell]:
    colours = charts.odds_colours(tournament, odds)
    cells = []
    for player in shown:
        rating = tournament.players[player].rating or "unrated"
        cells.append(Cell(tournament.labels[player], str(rating), dot=colours[player]))
    return cells


def _chances_to_win(odds: Odds, shown: Sequence[int], over: bool) -> list[Cell]:
    decimals = 1 if odds.win_error.max() < _FINE_ERROR else 0
    cells = []
    for player in shown:
        if over and odds.alive[player]:
            words = "yes" if player == odds.champion else "shared"
        elif over:
            words = "no"
        else:
            words = sentences.chance(odds, player, decimals).replace("eliminated", "out")
        cells.append(Cell(words, shade=float(odds.win[player]), strong=True))
    return cells


def _chances_of_top(places: int, odds: Odds, shown: Sequence[int], over: bool) -> list[Cell]:
    chances = odds.top(places).tolist()
    cells = []
    for player in shown:
        chance = chances[player]
        if player == odds.champion or (over and chance == 1):
            words = "yes"
        elif over and chance == 0:
            words = "no"
        else:
            words = percent(chance)
        cells.append(Cell(words, shade=chance * _SIDE_SHADE))
    return cells


def _chances_to_reach(places: int, there: set[int], odds: Odds, shown: Sequence[int]) -> list[Cell]:
    """Of the round of a knockout that has this many places. Those in `there` have reached it."""
    cells = []
    for player, forecast_cell in zip(shown, _chances_of_top(places, odds, shown, odds.over), strict=True):
        if player in there:
            cells.append(Cell("yes", shade=_SIDE_SHADE))
        elif not odds.alive[player]:
            cells.append(Cell("no"))
        else:
            cells.append(forecast_cell)
    return cells


def _change(change: float) -> str:
    if abs(change) < forecasts.LEAST_CHANGE:
        return "0"
    arrow = "▲" if change > 0 else "▼"
    return f"{arrow} {abs(change) * 100:.0f}"


def places(tournament: Tournament, odds: Odds) -> None:
    count = min(len(odds.order), _MOST_PLACES)
    spell = ordinal if count <= _MOST_ORDINALS else str
    header = ["Player", *(spell(place) for place in range(1, count + 1))]
    rows = []
    for player in odds.order[: tables.SHORT_LIST]:
        chances = odds.places[player, :count].tolist()
        rows.append([tournament.labels[player], *map(_place_cell, chances)])
    tables.show("The chance of each finishing place, in percent", header, rows, dense=True)
    st.caption("The chance of each place in percent, after tie-breaks. A dot is under half a percent.")


def _place_cell(chance: float) -> Cell:
    return Cell(f"{100 * chance:.0f}" if chance >= _LEAST_PLACE_CHANCE else "·", shade=chance)
