"""Rows of cells, wherever they came from, and what the rows above a table say of its event."""

import re
from dataclasses import dataclass

from ... import limits
from ...errors import InputError
from ...tournament import Format
from .. import budget, values
from ..draft import Draft

Row = list[str]
NO_HEADER = -1  # In place of a header's index: the table starts in the row after it.


_NO_TITLE = re.compile(
    r"sep=|#|from the tournament|last update|export|generated|round \d|pairings|(final|starting) rank", re.I
)
_NO_SECTION = re.compile(r"sheet|tabelle|games|results|players|r(oun)?d? ?\d", re.I)
_STATED_ROUNDS = re.compile(
    r"(?:Number of rounds|Rundenanzahl)\W+(\d{1,3})|Rd\.\d+/(\d{1,3})|Final Ranking.* after (\d{1,3}) Rounds", re.I
)
_STATED_DATE = re.compile(r"(?:^Date\W+|^Datum\W+|^Round \d+ on )(?P<date>[\d./-]{8,10})", re.I | re.M)
_STATED_SWISS = re.compile(r"Tournament type\W+Swiss", re.I)
_STATED_ROUND_ROBIN = re.compile(r"Tournament type\W+(Double )?Round.robin", re.I)
_FINAL_TABLE = re.compile(
    r"^(Final (ranking|standings|cross.?table)|Endstand|Endtabelle|Classement final|Clasificación final)", re.I | re.M
)
_ROUND_HEADING = re.compile(
    r"(?:\b|_)(?:round|runde|ronda|ronde|rd|r)[ ._-]?(?P<after>\d{1,3})(?!\d)"
    r"|\b(?P<before>\d{1,3})\. ?(?:round|runde|ronda)",
    re.I,
)


@dataclass
class Sheet:
    source: str
    rows: list[Row]  # All of one width. Empty ones stay, so that rows keep their numbers.
    name: str = ""  # A worksheet's.
    first_row: int = 0  # The file's own number for the first row, from 0.

    def __post_init__(self) -> None:
        width = max(map(_used_width, self.rows), default=0)
        height = len(self.rows)
        if height > limits.TABLE_ROWS or width > limits.TABLE_COLUMNS:
            raise too_large(self.source)
        budget.spend(self.source, cells=max(width * height, height, limits.SHEET_LEAST_CELLS))
        self.rows = [_fitted(row, width) for row in self.rows]

    def place(self, index: int) -> str:
        """A row, as messages name it."""
        worksheet = f" ({self.name})" if self.name else ""
        return f"{self.source}{worksheet}, row {self.first_row + index + 1}"

    def above(self, header: int) -> list[Row]:
        return [] if header == NO_HEADER else self.rows[:header]

    def below(self, header: int) -> list[Row]:
        return self.rows[header + 1 :]

    def draft(self, header: int) -> Draft:
        """An empty draft with what the rows above the header say of the event."""
        rows = _without_menu([written(row) for row in self.above(header) if any(row)])
        section = "" if _NO_SECTION.match(self.name) else self.name
        draft = Draft(self.source, f"{_title(rows)} {section}".strip())
        facts = "\n".join(" ".join(row) for row in rows)
        if rounds := _STATED_ROUNDS.search(facts):
            draft.rounds = int(next(filter(None, rounds.groups())))
        if day := _STATED_DATE.search(facts):
            draft.date = values.date(day["date"])
        if _STATED_SWISS.search(facts):
            draft.format = Format.SWISS
        elif _STATED_ROUND_ROBIN.search(facts):
            draft.format = Format.ROUND_ROBIN
        draft.final = _FINAL_TABLE.search(facts) is not None
        return draft


def written(row: Row) -> Row:
    """The cells that are not empty."""
    return [cell for cell in row if cell]


def filled(row: Row) -> int:
    """How many cells are not empty."""
    return len(row) - row.count("")


def round_in(row: Row) -> int | None:
    """The round that a heading names: one cell, and perhaps a date."""
    match written(row):
        case [heading]:
            return round_named(heading)
        case [heading, day] if values.dates(day):
            return round_named(heading)
        case _:
            return None


def round_named(text: str) -> int | None:
    """`Round 3`, `open_r3` or `3. Runde`."""
    match = _ROUND_HEADING.search(text)
    return int(match["after"] or match["before"]) if match else None


def too_large(source: str) -> InputError:
    return InputError(
        f"{source} is past the limit of {limits.TABLE_ROWS:,} rows or {limits.TABLE_COLUMNS} columns. "
        "Load one event at a time."
    )


def _used_width(row: Row) -> int:
    return max((column for column, cell in enumerate(row, 1) if cell), default=0)


def _fitted(row: Row, width: int) -> Row:
    cells = [cell and values.clean(cell) for cell in row[:width]]
    return cells + [""] * (width - len(cells))


def _without_menu(rows: list[Row]) -> list[Row]:
    """A page pasted from Chess-Results starts with the site's menu, whose last entries are these two."""
    if ["Swiss-Manager"] in rows and ["FIDE"] in rows:
        menu_end = rows.index(["FIDE"])
        return rows[menu_end + 1 :]
    return rows


def _title(rows: list[Row]) -> str:
    """The first cell that stands alone and is not one of the usual remarks."""
    for first, *others in rows:
        if not others and not _NO_TITLE.match(first):
            return first
    return ""
