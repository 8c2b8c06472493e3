"""The standings and the crosstable."""

import streamlit as st

from core.spreadsheets import Table
from core.tournament import Game, Tiebreak, Tournament
from core.tournament.standings import Standing, tiebreak_order
from core.tournament.tiebreaks import NAMES, edition
from core.words import points

from ..kit import downloads, tables, text
from ..kit.tables import Cell
from . import cached

_MOST_TIEBREAKS_ON_A_PHONE = 2


def standings(tournament: Tournament) -> None:
    usual = tiebreak_order(tournament)
    order = tuple(
        st.multiselect("Tie-breaks, in order", list(NAMES), usual, NAMES.__getitem__, key=f"tie-breaks {usual}")
    )
    table = cached.standings(tournament, order)
    rows = (
        (
            rank,
            tables.player(tournament, player),
            Cell(points(tournament.scores[player]), strong=True),
            *(tables.number(values[name], "g") for name in order),
        )
        for rank, player, values in tables.first(table, "standings")
    )
    wide = range(3 + _MOST_TIEBREAKS_ON_A_PHONE, 3 + len(order))
    tables.show("Standings", ("#", "Player", "Score", *(NAMES[name] for name in order)), rows, names=(1,), wide=wide)
    tables.more(table, "standings")
    text.aside(f"Under FIDE's {edition(tournament)} tie-break rules, which follow the event's date.")

    def sheet() -> Table:
        body = (
            (
                rank,
                tournament.players[p].name,
                tournament.players[p].rating,
                tournament.scores[p],
                *(values[name] for name in Tiebreak),
            )
            for rank, p, values in table
        )
        return [("Rank", "Player", "Rating", "Score", *(NAMES[name] for name in Tiebreak)), *body]

    downloads.table("standings", sheet)


def crosstable(tournament: Tournament) -> None:
    table: list[Standing] = cached.standings(tournament)
    numbers = {standing.player: number for number, standing in enumerate(table, 1)}
    byes = {(bye.round, bye.player): f"bye {points(bye.share)}" for bye in tournament.byes if bye.share}
    rounds = sorted({game.round for game in tournament.games} | {round for round, _ in byes})

    def mark(game: Game, player: int) -> str:
        colour = ("w" if game.white == player else "b") if game.colours_known else "-"
        result = (
            ""
            if game.pending
            else points(game.share_of(player))
            if game.played
            else "+"
            if game.share_of(player)
            else "-"
        )
        return f"{numbers[game.opponent_of(player)]}{colour}{result}"

    def row(player: int) -> list[object]:
        cells = [
            " ".join(mark(g, player) for g in tournament.games_of(player) if g.round == r) or byes.get((r, player), "")
            for r in rounds
        ]
        return [
            numbers[player],
            tournament.players[player].name,
            tournament.players[player].rating,
            *cells,
            tournament.scores[player],
        ]

    header = ["No.", "Name", "Rating", *(f"R{round}" for round in rounds), "Points"]
    tables.show(
        "Crosstable",
        header,
        (row(standing.player) for standing in tables.first(table, "crosstable")),
        names=(1,),
        scrolls=True,
    )
    tables.more(table, "crosstable")
    text.aside("12w½ is a draw as White against number 12. A plus or a minus at the end is a forfeit.")
    downloads.table("crosstable", lambda: [header, *(row(standing.player) for standing in table)])
