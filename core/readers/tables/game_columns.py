"""Tells the columns of a table of games from what they hold, wherever its header does not say.

The players are the two columns in which the same names keep meeting. Rounds are numbers under which nobody plays twice.
"""

import re
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import combinations, pairwise, permutations
from typing import NamedTuple

from ... import limits
from ...words import listed, quoted
from .. import values
from ..asking import Notes
from . import marks
from .body import Table
from .column_search import CLASHES, FEWEST_TELLING, MOSTLY, ColumnSearch
from .columns import SIDES, Columns, has_any, recognise
from .game_sides import settle_sides
from .player_columns import MOST, has_single_words, holds_names, holds_ratings
from .player_rows import players_in
from .questions import is_so
from .result_columns import find_results, has_results, holds_any_results

_RECURRING = 0.3  # Of the names in either column, those that are in both. After two rounds, it is most.
_ATTENDANCE = 0.25  # Of the rounds. The average player has games in more, but sits at fewer of the boards.
_FEWEST_NUMBERED_GAMES = 20  # No event has so many rounds of one game each, unless it is a match.
_FEWEST_BOARDS = 4  # Smaller sums are one game's under 2-1-0 or 3-1-0.
_SHORTEST_DATE = 6  # Characters, as in 1/2/24.
_OF_THE_ROW = ("round", "date", "board", "event", "section", "colour", "winner")


class Layout(NamedTuple):
    columns: Columns
    notes: Notes
    has_matches: bool = False  # Its players are teams, and its results are their game points.


def completed(table: Table, known: Columns) -> Layout:
    """The columns of a table whose header names both players, with those that it does not name."""
    search = ColumnSearch(table, known)
    if table.rows:
        _complete(search)
    return Layout(search.columns, search.notes)


def inferred(table: Table, may_be_list: bool) -> Layout | None:
    """The columns of a table whose header does not name both players; None unless it holds games."""
    hints = recognise(table.headings)
    search = ColumnSearch(table, {role: hints[role] for role in (*_OF_THE_ROW, "result") if role in hints})
    if len(table.rows) < FEWEST_TELLING or not _find_players(search):
        return None
    if _find_match_scores(search):
        return Layout(search.columns, search.notes, has_matches=True)
    _complete(search)
    if not has_results(search, may_be_list):
        if may_be_list or not _holds_pairings(search):
            return None
        # If every game so far was drawn, the results are one word, whose meaning is then asked.
        if words := search.free(_holds_one_word):
            search.columns["result"] = words[0]
    settle_sides(search, hints)
    return Layout(search.columns, search.notes)


def _holds_pairings(search: ColumnSearch) -> bool:
    """Whether the players have several games, and most of them stand on both sides."""
    firsts, seconds = map(set, zip(*search.players, strict=True))
    return search.players_recur() and 2 * len(firsts & seconds & search.field()) >= len(search.field())


def _holds_one_word(texts: Sequence[str]) -> bool:
    words = set(texts) - {""}
    return len(words) == 1 and all(map(values.has_letter, words))


def _find_players(search: ColumnSearch) -> bool:
    names = {column: _names_in(search.cells[column]) for column in search.free(holds_names)}
    pairs = list(combinations(names, 2))
    shared = {pair: len(names[pair[0]] & names[pair[1]]) for pair in pairs}
    size = {pair: len(names[pair[0]] | names[pair[1]]) for pair in pairs}
    recurring = [pair for pair in pairs if shared[pair] >= max(1, _RECURRING * size[pair])]
    opposed = [pair for pair in recurring if _share_alike(search, *pair) <= CLASHES]
    if opposed:
        first, second = max(opposed, key=size.__getitem__)
    else:
        varied = [column for column in names if len(names[column]) >= MOSTLY * len(search.table.rows)]
        if len(varied) == 1:  # Byes leave gaps among the opponents, which show in a small field's only round.
            varied = [column for column in names if 2 * len(names[column]) > len(search.table.rows)]
        varied = [column for column in varied if not _repeats_names(search, column, varied)]
        if len(varied) > len(SIDES):
            varied = [column for column in varied if len(names[column]) >= MOST * len(search.table.rows)]
        halved = [pair for pair in pairwise(varied) if pair[1] == pair[0] + 1]
        if len(varied) != len(SIDES) and not (recurring and halved):
            return False
        first, second = varied if len(varied) == len(SIDES) else max(recurring, key=size.__getitem__)
    search.columns |= {"name": first, "name2": second}
    _find_rest_of_names(search, names, [pair for pair in recurring if pair != (first, second)])
    return True


def _find_rest_of_names(search: ColumnSearch, names: dict[int, set[str]], recurring: list[tuple[int, int]]) -> None:
    """Find the columns that go with the names.

    Two more columns of recurring words are the other halves of the names, or else the players' teams.
    """
    first, second = search.columns["name"], search.columns["name2"]
    for one, other in recurring:
        if {one, other} & {first, second}:
            continue
        are_halves = (
            one - first == other - second in (-1, 1)
            and all(has_single_words(names[column]) for column in (one, first))
            and 2 * len(names[one]) > len(names[first])
        )
        if are_halves:
            search.columns |= {"name": min(one, first), "name2": min(other, second)}
            search.columns |= {"rest_of_name": max(one, first), "rest_of_name2": max(other, second)}
            return
        if _share_alike(search, one, other) <= CLASHES and _share_alike(search, one, first) == 0:
            search.columns |= {"team": one, "team2": other}
            return


def _share_alike(search: ColumnSearch, one: int, other: int) -> float:
    pairs = zip(search.cells[one], search.cells[other], strict=True)
    return sum(bool(first) and first == second for first, second in pairs) / len(search.table.rows)


def _repeats_names(search: ColumnSearch, column: int, others: list[int]) -> bool:
    """Whether a column's names come from other columns of the same row, as a winner's do."""
    sources = [other for other in others if other != column and _share_alike(search, column, other)]
    return len(sources) > 1 or any(other < column for other in sources)


def _find_match_scores(search: ColumnSearch) -> bool:
    """Scores such as 2½-1½, in one column or two, that nearly always add up to one number of boards."""
    search.players = players_in(search.table.rows, search.columns)
    taken = search.columns.pop("result", None)
    one_column = [(column,) for column in search.free(any)]
    for columns in [*one_column, *combinations(search.free(_holds_points), 2)]:
        scores = [marks.score(":".join(row[column] for column in columns)) for row in search.table.rows]
        totals = Counter(sum(score) for score in scores if score)
        boards, count = max(totals.items(), key=lambda item: item[1], default=(0, 0))
        has_close_match = any(score and min(score) for score in scores) and len(set(scores)) > FEWEST_TELLING
        if boards >= _FEWEST_BOARDS and count >= max(MOST * totals.total(), len(scores) / 2) and has_close_match:
            search.columns |= zip(("result", "result2"), columns, strict=False)
            _find_rounds(search)
            return True
    if taken is not None:
        search.columns["result"] = taken
    return False


def _complete(search: ColumnSearch) -> None:
    search.players = players_in(search.table.rows, search.columns)
    _drop_false_numbers(search)
    _find_rounds(search)
    find_results(search)
    _find_ratings(search)
    _find_points_before(search)
    _find_sections(search)


def _drop_false_numbers(search: ColumnSearch) -> None:
    """Two columns of numbers are not the two players' if most names have another number on the other side."""
    roles = ["number" + side for side in SIDES]
    if not all(role in search.columns for role in roles):
        return
    names = zip(*search.players, strict=True)
    first, second = (
        dict(zip(own, search.cells[search.columns[role]], strict=True)) for own, role in zip(names, roles, strict=True)
    )
    on_both_sides = (first.keys() & second.keys()) - {""}
    if sum(first[name] != second[name] for name in on_both_sides) > max(len(on_both_sides) / 2, FEWEST_TELLING):
        for role in roles:
            del search.columns[role]


def _find_rounds(search: ColumnSearch) -> None:
    if "round" in search.columns and _numbers_the_games(search, search.cells[search.columns["round"]]):
        search.columns["game"] = search.columns.pop("round")
    if "date" not in search.columns and (dates := search.free(_holds_dates)):
        search.columns["date"] = dates[0]
    if "round" not in search.columns and (rounds := search.free(partial(_holds_rounds, search))):
        search.columns["round"] = min(rounds, key=lambda column: len(set(search.cells[column])))


def _numbers_the_games(search: ColumnSearch, texts: Sequence[str]) -> bool:
    rounds = {values.round_and_part(text)[0] for text in texts}
    return len(rounds) == len(texts) >= _FEWEST_NUMBERED_GAMES and len(search.field()) > len(SIDES)


def _holds_rounds(search: ColumnSearch, texts: Sequence[str]) -> bool:
    """Consecutive numbers that repeat, under each of which a player has one game. A blank is the number above."""
    numbers = {text: values.round_and_part(text)[0] for text in set(texts) - {""}}
    rounds = set(numbers.values())
    if not texts[0] or None in rounds or len(rounds) > MOSTLY * len(texts):
        return False
    lowest, highest = min(filter(None, rounds)), max(filter(None, rounds))
    if highest > limits.ROUNDS or len(rounds) < MOST * (highest - lowest + 1):
        return False
    opponents: dict[tuple[int | None, str], str] = {}
    firsts = {first for first, _ in search.players}  # A word for a bye is never among them, and may well clash.
    clashes = 0
    round = None
    for text, (first, second) in zip(texts, search.players, strict=True):
        round = numbers.get(text, round)
        if first and second:
            clashes += opponents.setdefault((round, first), second) != second
            clashes += second in firsts and opponents.setdefault((round, second), first) != first
    rounds_each = len(opponents) / max(len({name for _, name in opponents}), 1)
    are_boards = len(rounds) > 1 and (rounds_each == 1 or rounds_each < _ATTENDANCE * len(rounds))
    if clashes > CLASHES * len(texts) or are_boards:
        return False
    # Where White always won, a column of ones is the results, unless another can be.
    return set(texts) != {"1"} or len(search.free(holds_any_results)) > 1 or "result" in search.columns


def _find_ratings(search: ColumnSearch) -> None:
    """Find the columns of ratings, each for the side whose names it follows."""
    if any(role + side in search.columns for role in ("rating", "fide", "national") for side in SIDES):
        return
    found = search.free(holds_ratings)

    def ratings_given(choice: dict[int, int]) -> int:
        rows = list(enumerate(search.players))
        return len({(pair[side], search.cells[choice[side]][row]) for row, pair in rows for side in choice})

    choices = [dict(enumerate(pair)) for pair in permutations(found, len(SIDES))]
    if len(found) == 1:
        choices = [{side: found[0]} for side in range(len(SIDES))]
    if search.columns.get("name2", 0) < search.columns.get("name", 0):
        choices.reverse()
    if len(found) == 1:
        choices.sort(key=lambda choice: search.columns.get("name" + SIDES[min(choice)]) != found[0] - 1)
    if choices:
        best = min(choices, key=ratings_given)
        search.columns |= {"rating" + SIDES[side]: column for side, column in best.items()}


def _find_points_before(search: ColumnSearch) -> None:
    """Find the players' points so far, which in the pairings of one round are two columns that are nearly alike."""
    if search.players_recur() or has_any(search.columns, "points", "points2"):
        return
    for first, second in combinations(search.free(_holds_points), 2):
        rows = [(_points(row[first]), _points(row[second])) for row in search.table.rows]
        gaps = [abs(one - other) for one, other in rows if one is not None and other is not None]
        counts_rows = len(set(search.cells[first])) == len(rows) and not any(gap % 1 for gap in gaps)
        if gaps and sum(gaps) <= len(gaps) and not counts_rows:
            sides = SIDES if search.columns.get("name", 0) < search.columns.get("name2", 0) else SIDES[::-1]
            search.columns |= {"points" + sides[0]: first, "points" + sides[1]: second}
            return


def _find_sections(search: ColumnSearch) -> None:
    if has_any(search.columns, "section", "event", "team2"):
        return
    for column in search.free(search.divides_players):
        texts = search.cells[column]
        are_boards = len(SIDES) * len(set(texts)) >= len(search.field()) - 1
        if are_boards or not (search.players_recur() or any(map(values.has_letter, texts))):
            continue
        names = listed(map(quoted, dict.fromkeys(texts)), most=3)
        question = f"Are {names} in {search.name(column)} separate sections?"
        assumption = "We assume that all the players are in one section."
        subject = (column, search.table.headings[column])
        if search.players_recur() or is_so("sections", subject, question, False, assumption, search.notes):
            search.columns["section"] = column
        return


def _names_in(texts: Sequence[str]) -> set[str]:
    """A column's names without what stands in brackets, which may change from round to round."""
    return {re.sub(r" ?[(\[].*", "", text) for text in set(texts) if text and not values.is_bye(text)}


def _holds_dates(texts: Sequence[str]) -> bool:
    return all(len(text) >= _SHORTEST_DATE and values.dates(text) for text in set(texts) - {""})


def _points(text: str) -> float | None:
    return values.points(text.strip("()[] "))


def _holds_points(texts: Sequence[str]) -> bool:
    scores = [_points(text) for text in set(texts) - {""}]
    return all(score is not None and score % 0.5 == 0 and score < limits.ROUNDS for score in scores)
