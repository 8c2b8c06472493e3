"""Expected against actual scores: the field, the upsets and one player."""

from typing import NamedTuple

import numpy as np
import streamlit as st

from core.ratings import explanations
from core.ratings.performance import Performance
from core.ratings.progression import expected_score
from core.spreadsheets import Table
from core.tournament import Game, Tournament
from core.words import counted, points
from pages.backend.events import cached_scores
from pages.render import cells
from pages.render.cells import Cell

from ..kit import downloads, tables, text

_ORDINARY = "ordinary"
_ORDINARY_CHANCE = 0.25  # What happens more often than one time in four is no story.
_SMALLEST_CHANCE = 1e-6  # Further out, a figure would claim more than the model knows.


class _CardRow(NamedTuple):
    round: int
    opponent: Cell
    colour: str | None
    result: str
    expected: str


def headline(tournament: Tournament, results: list[Performance], best_first: list[int]) -> str:
    best = best_first[0]
    worst = best_first[-1]
    return (
        f"{tournament.labels[best]} beat expectations by the most, scoring {_against(results[best])} expected. "
        f"{tournament.labels[worst]} fell furthest short, with {_against(results[worst])}."
    )


def _against(result: Performance) -> str:
    return f"{points(result.score)} against {result.expected:.1f}"


def one_in(chance: float | None) -> str | None:
    if not chance:
        return None
    if chance > _ORDINARY_CHANCE:
        return _ORDINARY
    if chance <= _SMALLEST_CHANCE:
        return "<1 in a million"
    to_two_figures = float(f"{1 / chance:.2g}")
    return f"1 in {to_two_figures:,.0f}"


def performances(tournament: Tournament, results: list[Performance], best_first: list[int]) -> None:
    without_expectation = sorted(set(tournament.field) - set(best_first))
    players = best_first + without_expectation
    rows = [_row(tournament, player, results[player]) for player in tables.first(players, "performances")]
    header = ("Player", "Scored", "Expected", "Diff.", "How rare", "Average opponent", "Perf.")
    not_on_a_phone = (header.index("How rare"), header.index("Average opponent"))
    tables.show("Expected and actual scores", header, rows, wide=not_on_a_phone)
    tables.more(players, "performances")
    stars = (
        " A star marks one at the level of a norm for a title above the player's own, with women's titles only for "
        "those known to be women. A norm has many more conditions."
    )
    has_stars = any(result.norm_level for result in results)
    text.aside(f"Perf. is the performance rating.{stars if has_stars else ''}")
    downloads.table("expected-scores", lambda: _sheet(tournament, results, players))


def _row(tournament: Tournament, player: int, result: Performance) -> tuple[object, ...]:
    return (
        cells.player(tournament, player),
        Cell(points(result.score), f"/{result.games}"),
        cells.number(result.expected, ".2f"),
        Cell(cells.number(result.difference, "+.2f"), strong=True),
        one_in(result.chance),
        result.average_opponent,
        Cell(cells.number(result.rating), f"★{result.norm_level}" if result.norm_level else ""),
    )


def _sheet(tournament: Tournament, results: list[Performance], players: list[int]) -> Table:
    records = []
    for player in players:
        result = results[player]
        records.append(
            {
                "Player": tournament.players[player].name,
                "Rating": tournament.players[player].rating,
                "Games": result.games,
                "Scored": result.score,
                "Expected": result.expected,
                "Difference": result.difference,
                "Chance": result.chance,
                "Average opponent": result.average_opponent,
                "Performance": result.rating,
                "Norm level": result.norm_level,
            }
        )
    header = list(records[0])
    return [header, *(list(record.values()) for record in records)]


def biggest_upsets(tournament: Tournament) -> None:
    rows = [
        (cells.player(tournament, upset.winner), cells.player(tournament, upset.loser), upset.gap, upset.round)
        for upset in cached_scores.upsets(tournament)
    ]
    if rows:
        st.header("Biggest upsets", anchor=False)
        tables.show("Wins over higher-rated players", ("Winner", "Loser", "Gap", "Round"), rows, names=(0, 1))


def card(tournament: Tournament, player: int, result: Performance) -> None:
    if result.expected is not None and result.games:
        rarity = one_in(result.chance)
        verdict = "an ordinary result" if rarity == _ORDINARY else f"a result of {rarity}"
        text.say(
            f"{points(result.score)} from {counted(result.games, 'game')} "
            f"against an average of {result.average_opponent}, "
            f"with {result.expected:.2f} expected: {verdict}, and a performance of {result.rating}. "
            f"{explanations.unrated_opponents(tournament, player, result)}".strip()
        )
    own_byes = [bye for bye in tournament.byes if bye.player == player]
    byes = [_CardRow(bye.round, Cell("No game"), None, points(bye.share), "–") for bye in own_byes]
    games = [_card_row(tournament, player, game) for game in tournament.with_every_game_counted().games_of(player)]
    rows = sorted(byes + games, key=lambda row: row.round)
    tables.show("The player's games", ("Round", "Opponent", "Colour", "Result", "Expected"), rows, names=(1,))


def _card_row(tournament: Tournament, player: int, game: Game) -> _CardRow:
    opponent = game.opponent_of(player)
    own_rating = tournament.players[player].rating
    opponent_rating = tournament.players[opponent].rating
    expected = None
    if game.played and own_rating and opponent_rating:
        expected = float(expected_score(np.array(own_rating), np.array(opponent_rating)))
    return _CardRow(
        game.round,
        cells.player(tournament, opponent),
        cells.colour(game, player),
        _result(game, player),
        cells.number(expected, ".2f"),
    )


def _result(game: Game, player: int) -> str:
    if game.pending:
        return "to play"
    score = points(game.share_of(player))
    return score if game.played else f"{score} (forfeit)"
