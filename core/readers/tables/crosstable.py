"""A table with a row for each player, and a *span* of columns for each round (a Swiss) or each opponent (a grid)."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from ... import limits
from ...tournament import Format
from .. import cards, values
from ..asking import confirm
from ..draft import Draft, Entrant
from . import grid, league_grid, player_columns, totals
from .body import Table
from .by_round import read_rounds
from .columns import Columns, has_any, recognise
from .learned_cards import Learned, learn
from .lines import PlayerLine, Span
from .player_rows import cell, name_in, note_skipped, number_in, player_in
from .questions import column_name
from .ranking import gives_only_scores, take_scores
from .sheets import Row, Sheet, filled

_ROUND_WORD = r"(?:r[a-z]*|kolo|tur|turno|ford|forduló|тур|кр|кръг|γύρος)"
_NUMBERED = re.compile(rf"(?:{_ROUND_WORD}[ ._#]*)?(?P<number>\d{{1,3}})[. ºª°]*(?:{_ROUND_WORD}\.?)?", re.I)
_FIRST_PLACE = re.compile(r"[=T]?1\.?(?: ?[-–] ?\d+\.?|=)?")  # It may be shared.
_WORD = re.compile(r"[^\W\d]{2}")

_NAME_WITHIN_COLUMNS = 3  # In a grid, at most a rank and a title come before the name.
_NAME_WITHIN_ROWS = 99  # The search is made for every row that may be the header, so it must stay short.
_MOST_FOOTER_ROWS = 3  # Sums and remarks under a grid have no column of their own.
_TITLE_WITHIN_ROWS = 3  # Further above a header, a lone cell is more likely a remark on the section before.
_FEWEST_GAMES = 2  # For each player. After one round, any pairs of players could be called sections.


def result_columns(sheet: Sheet, header: int) -> list[Span]:
    """The columns headed 1, 2, 3… or by the players' own names, each with the unheaded ones after it."""
    headings = sheet.rows[header]
    starts = _numbered_columns(headings)
    # A bare 1 with no 2 may be anything, but "Round 1" is a round.
    are_numbered = len(starts) > 1 or any(values.has_letter(headings[start]) for start in starts)
    if not are_numbered:
        starts = _named_columns(sheet, header)
    if not starts:
        return []
    width = _next_heading(headings, starts[0]) - starts[0]
    return [tuple(range(start, min(start + width, _next_heading(headings, start)))) for start in starts]


def _numbered_columns(headings: Row) -> list[int]:
    """The columns for 1, 2, 3 and so on, up to the first number that has none."""
    column_for: dict[int, int] = {}
    for column, heading in enumerate(headings):
        if match := _NUMBERED.fullmatch(heading):
            column_for.setdefault(int(match["number"]), column)
    starts = []
    number = 1
    while number in column_for:
        starts.append(column_for[number])
        number += 1
    return starts


def _named_columns(sheet: Sheet, header: int) -> list[int]:
    """The columns whose headings come again down the side, if nearly every row has one."""
    headings = sheet.rows[header]
    first = header + 1
    body = [row for row in sheet.rows[first : first + _NAME_WITHIN_ROWS] if any(row)]
    starts: list[int] = []
    for side_column in range(min(_NAME_WITHIN_COLUMNS, len(headings))):
        names = {row[side_column] for row in body if row[side_column]}
        named = [column for column in range(side_column + 1, len(headings)) if headings[column] in names]
        if len(named) > len(starts):
            starts = named
    fewest = max(grid.FEWEST_PLAYERS, len(body) - _MOST_FOOTER_ROWS)
    are_words = all(_WORD.search(headings[start]) for start in starts)
    return starts if len(starts) >= fewest and are_words else []


def _next_heading(headings: Row, start: int) -> int:
    """The next column that has a heading, or else the end of the row."""
    for column in range(start + 1, len(headings)):
        if headings[column]:
            return column
    return len(headings)


class _Section(NamedTuple):
    table: Table
    spans: list[Span]
    learned: Learned | None = None


def read_crosstable(sheet: Sheet, header: int, spans: list[Span]) -> list[Draft]:
    """One draft for each section, from the columns that the header numbers."""
    starts = _section_headers(sheet, header, spans)
    # A later section may have more rounds or fewer, which moves the columns after them.
    sections = [
        _Section(Table(sheet, start, start + 1, end), result_columns(sheet, start) or spans)
        for start, end in pairwise([*starts, len(sheet.rows)])
    ]
    return _read_sections(sections)


def read_by_content(table: Table) -> list[Draft]:
    """One draft for each section, from the columns in which the rows agree; nothing if there are none."""
    starts = _starts_of_numbering(table)
    parts = [replace(table, start=start, end=end) for start, end in pairwise([*starts, table.end])]
    for tables in [parts, [table]] if len(parts) > 1 else [[table]]:
        sections = list(takewhile(bool, map(_found_in, tables)))
        if len(sections) == len(tables):
            return _read_sections([section for section in sections if section])
    return []


def _found_in(table: Table) -> _Section | None:
    if len(table.rows) <= 1:
        return None
    if spans := grid.find_grid(table.rows):
        return _Section(table, spans)
    learned = learn(table.rows)
    return _Section(table, learned.spans, learned) if learned else None


def _starts_of_numbering(table: Table) -> list[int]:
    """The rows at which a column that counts 1, 2, 3 starts again."""
    for texts in table.columns:
        numbers = [values.whole_number(text) or 0 for text in texts]
        if numbers[0] == 1 and all(later == number + 1 or later == 1 < number for number, later in pairwise(numbers)):
            return [index for index, number in zip(table.indexes, numbers, strict=True) if number == 1]
    return [table.start]


def _section_headers(sheet: Sheet, header: int, spans: list[Span]) -> list[int]:
    """A repeated header starts a new section if the numbers start again, and is a page break if not."""
    up_to_first_round = slice(spans[0][-1] + 1)
    opening = sheet.rows[header][up_to_first_round]
    headers = [header]
    for index, (row, next_row) in enumerate(pairwise(sheet.below(header)), header + 1):
        if row[up_to_first_round] == opening and _FIRST_PLACE.fullmatch(next_row[0]):
            headers.append(index)
    return headers


def _read_sections(sections: list[_Section]) -> list[Draft]:
    first = sections[0].table
    drafts = []
    for number, section in enumerate(sections, 1):
        draft = first.sheet.draft(first.header)
        if len(sections) > 1:
            draft.name = _own_label(section, sections) or _title_above(first.sheet, section.table.start)
            draft.name = draft.name or f"Section {number}"
        drafts += _read_section(section, draft)
    return drafts


def _own_label(section: _Section, sections: list[_Section]) -> str:
    """What all its rows have in a column in which the next section's have something else."""
    other = sections[1 if section is sections[0] else 0].table
    for own, others in zip(section.table.columns, other.columns, strict=False):
        if len(set(own)) == len(set(others)) == 1 and own[0] and others[0] and own[0] != others[0]:
            return own[0]
    return ""


def _title_above(sheet: Sheet, start: int) -> str:
    """The nearest cell that has a row to itself."""
    for row in reversed(sheet.rows[max(start - 1 - _TITLE_WITHIN_ROWS, 0) : start]):
        if filled(row) == 1:
            return "".join(row)
    return ""


def _read_section(section: _Section, draft: Draft) -> list[Draft]:
    table, spans, learned = section
    in_spans = {column for span in spans for column in span}
    known = recognise(["" if column in in_spans else text for column, text in enumerate(table.headings)])
    if "team" in known and not has_any(known, "name", "surname") and len(spans) == len(table.rows):
        known["name"] = known["team"]
    free = [column for column in range(len(table.headings)) if column not in in_spans | set(known.values())]
    columns = player_columns.completed(table, known, free, draft.notices)
    among_rounds = range(spans[0][0], spans[-1][0])  # These may have the scores so far, which are no totals.
    free = [column for column in free if column not in columns.values() and column not in among_rounds]
    lines = _lines(section, columns, draft)
    draft.entrants = [line.entrant for line in lines]
    _keep_rows_apart(draft.entrants)
    if not learned and gives_only_scores(lines):
        take_scores(lines)
    elif not learned and grid.is_grid(lines):
        draft.format = Format.ROUND_ROBIN
        texts = grid.grid_texts(lines, [table.headings[span[0]] for span in spans], draft.source)
        if league_grid.holds_matches(texts, of_teams=columns.get("team", -1) == columns.get("name")):
            league_grid.add_matches(draft, lines, texts)
            return [draft]
        totals.add_games(draft, lines, grid.read_grid(lines, texts, spans, draft), table.headings, columns, free)
    elif lines:
        totals.add_games(draft, lines, read_rounds(lines, draft.source, learned), table.headings, columns, free)
        draft.fewest_rounds = len(spans)
        draft.rounds = draft.rounds and max(draft.rounds, len(spans))
        cards.mend_grid(draft)
    for column in [*unread_rounds(table, spans), *(learned.unread if learned else [])][:1]:
        finding = f"We left out {column_name(table.headings, column)}, which looks like a round."
        confirm(draft.notices, "column", finding, "If it is one, put it with the others.", blocks_verdicts=True)
    return _by_section(draft, lines, [columns["section"]] if "section" in columns else free)


def unread_rounds(table: Table, spans: list[Span]) -> list[int]:
    """The columns outside the spans whose cells are mostly games, as in 12w1."""
    in_spans = {column for span in spans for column in span}
    found = []
    for column, texts in enumerate(table.columns):
        sample = [cards.normal(text) for text in texts[:_NAME_WITHIN_ROWS] if text and column not in in_spans]
        cells = cards.read_cells(text for text in sample if values.has_letter(text))
        games = [text for text in sample if text in cells and 0 < cells[text].opponent <= len(texts)]
        if len(set(games)) > max(len(sample) / 2, 1):
            found.append(column)
    return found


def _lines(section: _Section, columns: Columns, draft: Draft) -> list[PlayerLine]:
    table, spans, learned = section
    limits.enforce_field(len(table.rows), rounds=0)
    lines = []
    skipped = []
    for index in table.indexes:
        row = table.sheet.rows[index]
        place = table.sheet.place(index)
        if learned or name_in(row, columns) or number_in(row, columns):
            total = values.points(cell(row, columns, "points"))
            player = player_in(row, columns, place)
            team = cell(row, columns, "team") if columns.get("team") != columns.get("name") else ""
            entrant = Entrant(player, number_in(row, columns), total, team)
            lines.append(PlayerLine(place, entrant, [grid.text_in(row, span) for span in spans], row))
        else:
            skipped.append(index)
    note_skipped(draft, table.sheet, skipped, "player")
    return lines


def _keep_rows_apart(entrants: list[Entrant]) -> None:
    """Number the entrants by row, if their own numbers repeat.

    Namesakes in two rows are two players, so each needs a number of their own.
    """
    numbers = {entrant.number for entrant in entrants}
    if len(numbers) < len(entrants):
        for row, entrant in enumerate(entrants, 1):
            entrant.number = f"row {row}"


def _by_section(draft: Draft, lines: list[PlayerLine], candidates: list[int]) -> list[Draft]:
    """A draft for each word of a column, if players with different words there never meet."""
    games = [(game.white, game.black) for game in draft.pairings if game.black]
    for column in candidates if len(games) >= _FEWEST_GAMES * len(lines) else []:
        label = {line.entrant: line.row[column] for line in lines}
        sizes = Counter(label.values())
        are_labels = len(sizes) > 1 and all(text and size > 1 for text, size in sizes.items())
        if are_labels and all(label[white] == label[black] for white, black in games):
            parts = {
                text: replace(
                    draft,
                    name=f"{draft.name} {text}".strip(),
                    entrants=[],
                    pairings=[],
                    notices=list(draft.notices),
                    extra_points=list(draft.extra_points),
                    rivals=set(),
                )
                for text in sizes
            }
            for entrant, text in label.items():
                parts[text].entrants.append(entrant)
            for pairing in draft.pairings:
                parts[label[pairing.white]].pairings.append(pairing)
            return list(parts.values())
    return [draft]
