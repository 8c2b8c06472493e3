"""Expected against actual scores: the field, the upsets and one player."""

import numpy as np
import streamlit as st

from core.ratings.performance import Performance, upsets
from core.ratings.progression import expected_score
from core.spreadsheets import Table
from core.tournament import Tournament
from core.words import points

from ..kit import downloads, tables, text
from ..kit.tables import Cell


def one_in(chance: float | None) -> str | None:
    return (
        None
        if not chance
        else "ordinary"
        if chance > 0.25
        else f"1 in {float(f'{1 / chance:.2g}'):,.0f}"
        if chance > 1e-6
        else "<1 in a million"
    )


def performances(tournament: Tournament, found: list[Performance], order: list[int]) -> None:
    players = order + sorted(set(tournament.field) - set(order))
    rows = (
        (
            tables.player(tournament, player),
            Cell(points(result.score), f"/{result.games}"),
            tables.number(result.expected, ".2f"),
            Cell(tables.number(result.difference, "+.2f"), strong=True),
            one_in(result.chance),
            result.average_opponent,
            Cell(tables.number(result.rating), f"★{result.norm_level}" if result.norm_level else ""),
        )
        for player in tables.first(players, "performances")
        for result in [found[player]]
    )
    header = ("Player", "Scored", "Expected", "Diff.", "How rare", "Average opponent", "Perf.")
    tables.show("Expected and actual scores", header, rows, wide=(4, 5))
    tables.more(players, "performances")
    text.aside(
        "Perf. is the performance rating. A star marks one at the level of a title norm; "
        "a norm has many more conditions."
    )

    def sheet() -> Table:
        head = (
            "Player",
            "Rating",
            "Games",
            "Scored",
            "Expected",
            "Difference",
            "Chance",
            "Average opponent",
            "Performance",
            "Norm level",
        )
        return [
            head,
            *(
                (
                    tournament.players[p].name,
                    tournament.players[p].rating,
                    r.games,
                    r.score,
                    r.expected,
                    r.difference,
                    r.chance,
                    r.average_opponent,
                    r.rating,
                    r.norm_level,
                )
                for p in players
                for r in [found[p]]
            ),
        ]

    downloads.table("expected-scores", sheet)


def biggest_upsets(tournament: Tournament) -> None:
    rows = [
        (tables.player(tournament, upset.winner), tables.player(tournament, upset.loser), upset.gap, upset.round)
        for upset in upsets(tournament)
    ]
    if rows:
        st.header("Biggest upsets", anchor=False)
        tables.show("Wins over higher-rated players", ("Winner", "Loser", "Gap", "Round"), rows, names=(0, 1))


def card(tournament: Tournament, player: int, result: Performance) -> None:
    own, rows = tournament.players[player].rating, {}
    for number, game in enumerate(tournament.games_of(player)):
        met = tournament.players[game.opponent_of(player)].rating
        expected = float(expected_score(np.array(own), np.array(met))) if own and met and game.played else None
        colour = ("White" if game.white == player else "Black") if game.colours_known else None
        outcome = "to play" if game.pending else points(game.share_of(player)) + ("" if game.played else " (forfeit)")
        rows[game.round, number] = (
            game.round,
            tables.player(tournament, game.opponent_of(player)),
            colour,
            outcome,
            tables.number(expected, ".2f"),
        )
    rows |= {
        (bye.round, -1): (bye.round, Cell("No game"), None, points(bye.share), "–")
        for bye in tournament.byes
        if bye.player == player
    }
    if result.expected is not None and result.games:
        rarity = one_in(result.chance)
        text.say(
            f"{points(result.score)} from {result.games} games against an average of {result.average_opponent}, "
            f"with {result.expected:.2f} expected: "
            f"{'an ordinary result' if rarity == 'ordinary' else f'a result of {rarity}'}, and a performance of "
            f"{result.rating}."
        )
    tables.show(
        "The player's games",
        ("Round", "Opponent", "Colour", "Result", "Expected"),
        (rows[key] for key in sorted(rows)),
        names=(1,),
    )
