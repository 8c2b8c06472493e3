"""Tells whose result a row of games gives, where its header does not say."""

from collections.abc import Sequence
from itertools import groupby, pairwise, permutations

from .. import values
from . import marks
from .column_search import FEWEST_TELLING, ColumnSearch
from .columns import FIRST, SIDES, Columns
from .headings import OF_A_PLAYER
from .player_columns import MOST
from .questions import chosen_column, favourites_lead

_AGAINST_RATINGS = 2.5  # In standard deviations. By chance, one table in 160 goes so far against the ratings.


def settle_sides(search: ColumnSearch, hints: Columns) -> None:
    """Puts first the player whose result is given first: the left one, unless the table shows otherwise."""
    first, second = search.columns["name"], search.columns["name2"]
    headed = [side for side in SIDES if hints.get("name" + side) in (first, second)]
    is_plain_heading = headed == [FIRST] and "coloured" not in hints and not search.are_cards
    if headed and not is_plain_heading:
        is_second_first = hints["name" + headed[0]] != search.columns["name" + headed[0]]
    elif "winner" in search.columns or "result2" in search.columns:
        is_second_first = False
    else:
        is_second_first = _second_owns_cards(search) if search.are_cards else _is_second_white(search)
    if is_second_first:
        for role in (*OF_A_PLAYER, "rest_of_name", *(["result"] if "result2" in search.columns else [])):
            swapped = {role + new: search.columns.pop(role + old, None) for old, new in permutations(SIDES)}
            search.columns |= {key: column for key, column in swapped.items() if column is not None}
    if not search.are_cards:
        search.columns["coloured"] = search.columns["name"]


def _second_owns_cards(search: ColumnSearch) -> bool:
    """Whether the cards are those of the second column of players.

    The owners have the byes and the ratings, and come in the same order again and again.
    """
    owners, opponents = zip(*search.players, strict=True)
    if all(owners) != all(opponents):
        return all(opponents)
    has_several_rounds = len(set(owners)) < MOST * len(owners)  # In one, a rating fits either name.
    if has_several_rounds and ("rating" in search.columns) != ("rating2" in search.columns):
        return "rating2" in search.columns
    if _is_grouped(owners) != _is_grouped(opponents):
        return _is_grouped(opponents)
    if set(owners) < set(opponents) or set(opponents) < set(owners):
        return set(opponents) < set(owners)  # A word for a bye stands among the opponents.
    steps, other_steps = (len(set(pairwise(names))) for names in (owners, opponents))
    if min(steps, other_steps) < MOST * max(steps, other_steps):
        return other_steps < steps
    return _asked_whose(search)


def _is_second_white(search: ColumnSearch) -> bool:
    """Whether the second column of players is White's.

    Asked only if the byes stand on the left, or the results go against the ratings.
    """
    firsts, seconds = zip(*search.players, strict=True)
    has_byes_first = all(seconds) and firsts.count("") >= FEWEST_TELLING
    return (has_byes_first or _goes_against_ratings(search)) and _asked_whose(search)


def _goes_against_ratings(search: ColumnSearch) -> bool:
    if not {"rating", "rating2", "result"} <= search.columns.keys():
        return False
    white, black, results = (search.cells[search.columns[role]] for role in ("rating", "rating2", "result"))
    ratings = (map(values.whole_number, texts) for texts in (white, black))
    games = zip(*ratings, (marks.of_both(text) or marks.own(text) for text in results), strict=True)
    return favourites_lead(games) < -_AGAINST_RATINGS


def _asked_whose(search: ColumnSearch) -> bool:
    """Whether the result is the second player's."""
    sides = [search.columns["name" + side] for side in SIDES]
    what = "the players whose results are given" if search.are_cards else "White"
    example = search.table.rows[0]
    return chosen_column("side", what, sides, search.table.headings, example, search.notes) == sides[1]


def _is_grouped(names: Sequence[str]) -> bool:
    """Each name's rows stand together."""
    return len(list(groupby(names))) == len(set(names)) < len(names)
