"""The standings and the crosstable, both in the visitor's order of tie-breaks."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from core import limits
from core.spreadsheets import Table
from core.story import stage_tables
from core.tournament import Format, Tiebreak, Tournament, custom_rules, edits
from core.tournament.rules import FOR_INDIVIDUALS, FOR_TEAMS, USUAL_FOR_INDIVIDUALS, USUAL_FOR_TEAMS
from core.tournament.standings import Standing, tiebreak_order
from core.tournament.tiebreak_codes import label
from core.tournament.tiebreaks import NAMES, edition_note
from pages.backend.events import cached_scores
from pages.backend.workspaces.scores import ScoreChoices, TiebreakOrder
from pages.render.cells import Cell
from pages.render.standings import by_round, by_round_key, grid_key, grid_markup, headings, matches_markup, table_markup

from ..event import changes, state
from ..kit import downloads, query, tables, text, widgets

_NO_TIEBREAKS = "none"


def keep_order(tournament: Tournament, choices: ScoreChoices) -> TiebreakOrder:
    usual = tiebreak_order(tournament)
    chosen = choices.tiebreak_orders.get(usual, usual)
    order = query.keep("tiebreaks", chosen, usual, partial(_parse_order, _offered(tournament)), _spell_order)
    choices.tiebreak_orders[usual] = order
    return order


def _spell_order(order: TiebreakOrder) -> str:
    return ",".join(order) or _NO_TIEBREAKS


def _offered(tournament: Tournament) -> TiebreakOrder:
    return FOR_TEAMS if tournament.squads else FOR_INDIVIDUALS


def _parse_order(offered: TiebreakOrder, spelt: str) -> TiebreakOrder:
    if spelt == _NO_TIEBREAKS:
        return ()
    without_repeats = dict.fromkeys(spelt.split(","))
    return tuple(map(query.one_of(offered), without_repeats))[: limits.TIEBREAKS]


def order_picker(tournament: Tournament, choices: ScoreChoices, order: TiebreakOrder) -> None:
    shown = state.event()

    def choose(tiebreaks: list[Tiebreak]) -> None:
        if state.event().origin == shown.origin:
            choices.tiebreak_orders[tiebreak_order(tournament)] = tuple(tiebreaks)

    widgets.multiselect(
        "Tie-breaks, in order",
        _offered(tournament),
        format_func=label,
        max_selections=max(limits.TIEBREAKS, len(order)),
        select_all=False,
        **widgets.bound(f"tie-breaks {shown.seats}", list(order), choose),
    )

    def with_this_order(latest: Tournament) -> Tournament:
        rules = latest.rules
        return edits.with_rules(
            latest, custom_rules.own_rules(rules, order, rules.playoff, rules.tiebreaks_before_playoff)
        )

    def adopt() -> None:
        changes.apply(shown, with_this_order)
        choices.tiebreak_orders.clear()

    if order and order != tournament.rules.tiebreaks:
        st.button(
            "Make these the event's tie-breaks",
            help="They are then kept with the event, and settle first place where no play-off does.",
            on_click=widgets.attempt,
            args=("page", adopt),
        )


def standings(tournament: Tournament, order: TiebreakOrder) -> None:
    table = cached_scores.standings(tournament, order)
    st.html(table_markup(tournament, tables.first(table, "standings"), order))
    tables.more(table, "standings")
    text.aside(stage_tables.key(tournament))
    if not tournament.squads:
        text.aside(edition_note(tournament))
    downloads.table("standings", lambda: _standings_sheet(tournament, table, order))


def _standings_sheet(tournament: Tournament, table: list[Standing], order: TiebreakOrder) -> Table:
    """The standings as a sheet, with the tie-breaks that rank the table first, and then the other usual ones."""
    usual = USUAL_FOR_TEAMS if tournament.squads else USUAL_FOR_INDIVIDUALS
    unused = [tiebreak for tiebreak in usual if tiebreak not in order]
    columns = [*order, *unused]
    stages = stage_tables.columns(tournament)
    rows = []
    for standing in table:
        player = tournament.players[standing.player]
        tiebreaks = [standing.tiebreaks[tiebreak] for tiebreak in columns]
        scores = (tournament.scores[standing.player], *(column[standing.player] for column in stages.values()))
        rows.append((standing.rank, player.name, player.rating, *scores, *tiebreaks))
    name, score = headings(tournament, "Score")
    return [("Rank", name, "Rating", score, *stages, *_titles(columns)), *rows]


def _titles(tiebreaks: Sequence[Tiebreak]) -> list[str]:
    return [NAMES[tiebreak] for tiebreak in tiebreaks]


def crosstable(tournament: Tournament, order: TiebreakOrder) -> None:
    """Shows a crosstable for each stage or group, and then a closing knockout's matches."""
    for title, part, ranked in cached_scores.crosstables(tournament, order):
        if title:
            st.header(text.markdown(title), anchor=False)
        _crosstable(part, ranked, "-".join(["crosstable", *title.lower().split()]))
    if order != tiebreak_order(tournament):
        text.aside("Those who are level follow the tie-breaks chosen under Standings, not the event's own.")
    knockout(tournament)


def knockout(tournament: Tournament) -> None:
    if tournament.closing_knockout:
        text.section("Knockout", matches_markup(tournament))


def _crosstable(tournament: Tournament, ranked: list[int], name: str) -> None:
    shown = tables.first(ranked, name)
    if tournament.format is Format.ROUND_ROBIN:
        st.html(grid_markup(tournament, ranked, shown))
        key = grid_key(tournament)
    else:
        header, *rows = by_round(tournament, ranked)
        linked = [
            [number, Cell(str(name), opens=tournament.unique_names[player]), *rest]
            for player, (number, name, *rest) in zip(shown, rows, strict=False)
        ]
        tables.show("Crosstable", list(map(str, header)), linked, names=(1,), scrolls=True)
        key = by_round_key(tournament)
    tables.more(ranked, name)
    text.aside(key)
    downloads.table(name, lambda: by_round(tournament, ranked))
