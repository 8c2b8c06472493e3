"""The charts and tables of the ratings page."""

import numpy as np
import streamlit as st

from core import limits
from core.errors import InputError
from core.ratings import SYSTEMS, Progression, rate
from core.ratings.performance import performances
from core.ratings.progression import known
from core.ratings.systems import own_event
from core.readers.own_games import read_own_games
from core.spreadsheets import Table
from core.tournament import Player, Tournament
from core.words import points

from ..kit import charts, downloads, tables, text
from ..kit.tables import Cell, number
from . import cached

_USUAL_KS = (10, 16, 20, 24, 32, 40)


def paths(named: dict[str, tuple[Progression, int, str]]) -> None:
    """Each line's name, with its progression, player and colour."""
    lines, ends = [], []
    for index, (name, (progression, player, colour)) in enumerate(named.items()):
        path = [progression.before[player], *progression.path[player]]
        lines.append(charts.line(name, list(range(len(path))), path, colour, index, hovertemplate="%{y:.1f}"))
        ends.append(f"{name} from {number(path[0], '.0f')} to {number(path[-1], '.0f')}")
    charts.show(
        charts.figure(
            lines, {"title": "After round", "tickformat": "d"}, {}, 380, hovermode="x unified", showlegend=True
        ),
        "; ".join(ends) or "No player is chosen.",
    )


def table(tournament: Tournament, progression: Progression, order: list[int]) -> None:
    players, change = tournament.players, progression.change
    official = any(player.official_rating for player in players)
    rows = (
        (
            players[p].name,
            number(progression.before[p], ".0f"),
            number(progression.k[p], ".3g"),
            Cell(number(change[p], "+.1f"), strong=True),
            number(progression.after[p], ".0f"),
            *[players[p].official_rating] * official,
        )
        for p in tables.first(order, "ratings")
    )
    tables.show("New ratings", ("Player", "Before", "K", "Change", "After", *["Official"] * official), rows, wide=(2,))
    tables.more(order, "ratings")

    def sheet() -> Table:
        figures = np.column_stack(
            [progression.before, progression.k, change, progression.after, progression.path]
        ).round(4)
        header = (
            "Player",
            "Official",
            "Before",
            "K",
            "Change",
            "After",
            *(f"Round {r + 1}" for r in range(progression.path.shape[1])),
        )
        return [header, *((players[p].name, players[p].official_rating, *map(known, figures[p])) for p in order)]

    downloads.table("ratings", sheet)


def working(tournament: Tournament, progression: Progression, player: int) -> None:
    sides, k = progression.sides, progression.k[player]
    own = np.flatnonzero(sides.player == player)
    changes = k * (sides.score[own] - progression.expected[own])
    rows = (
        (
            sides.round[s],
            Cell(tournament.labels[sides.opponent[s]], f"{progression.opponent_rating[s]:.0f}"),
            points(sides.score[s]),
            number(progression.expected[s], ".3f"),
            number(change, "+.2f"),
        )
        for s, change in zip(own, changes, strict=True)
    )
    tables.show("The working for each game", ("Round", "Opponent", "Score", "Expected", "Change"), rows, names=(1,))
    rest = progression.change[player] - changes.sum()
    if np.isnan(rest):
        text.aside("A first or very young rating comes from the result as a whole, not game by game.")
    else:
        extra = f" The method's other terms, such as a bonus, add {rest:+.2f}." if abs(rest) > 0.005 else ""
        text.aside(f"Each change is K × (score − expected), with K = {k:.3g}. Together: {changes.sum():+.2f}.{extra}")


def several_k(tournament: Tournament, player: int, k: float) -> None:
    ks = st.multiselect("Plain Elo with K =", sorted({*_USUAL_KS, k}), sorted({10, 20, k}), "{:g}".format)
    paths(
        {
            f"K = {each:g}": (cached.progression(tournament, "elo", each), player, colour)
            for each, colour in zip(ks, charts.PALETTE, strict=False)
        }
    )


def calculator(k: float | None) -> None:
    rating = st.number_input("My rating (empty if I have none)", 100, limits.RATING, 1850, 10)
    games = st.text_area(
        "My games: the opponent's rating and my result, one a line",
        "1902 1\n1877 ½\n2012 0\n1832 1\n1884 ½",
        height=150,
    )
    try:
        event = own_event(Player("Me", rating), read_own_games(games))
    except InputError as error:
        text.error(str(error))
        return
    result = performances(event)[0]
    expected = f", with {result.expected:.2f} expected" if result.expected is not None else ""
    text.say(f"You scored {points(result.score)} from {result.games}{expected}: a performance of {result.rating}.")
    rated = {name: rate(event, system, k if system == "elo" else None) for system, name in SYSTEMS.items()}
    rows = (
        (name, number(each.k[0], ".3g"), number(each.change[0], "+.1f"), number(each.after[0], ".0f"))
        for name, each in rated.items()
    )
    tables.show("My new rating under each system", ("System", "K", "Change", "New rating"), rows)
