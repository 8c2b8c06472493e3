"""Rows of cells from delimited or aligned text."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from ..errors import InputError
from .values import clean

Row = list[str]
MOST_ROWS = 400_000  # Every round of the largest event, for each player.
MOST_COLUMNS = 400
_SAMPLE = 200


@dataclass
class Sheet:
    source: str
    rows: list[Row]  # All of one width. Empty ones stay, so that rows keep their numbers.
    name: str = ""  # A worksheet's.

    def __post_init__(self) -> None:
        width = max((place + 1 for row in self.rows for place, cell in enumerate(row) if cell), default=0)
        if len(self.rows) > MOST_ROWS or width > MOST_COLUMNS or width * len(self.rows) > 20 * MOST_ROWS:
            raise InputError(
                f"{self.source} has more rows or columns than any event within the limits. Load one event at a time."
            )
        self.rows = [[*map(clean, row[:width]), *[""] * (width - len(row))] for row in self.rows]

    def place(self, row: int) -> str:
        return f"{self.source}{f' ({self.name})' if self.name else ''}, row {row + 1}"

    def title(self, header: int) -> str:
        """The first line above the header that reads like an event's name."""
        for row in self.rows[:header]:
            cells = [cell for cell in row if cell]
            if len(cells) == 1 and not re.match(
                r"(sep=|#|from the tournament|last update|export|generated|round \d|pairings|(final|starting) rank)",
                cells[0],
                re.I,
            ):
                return cells[0]
        return ""


def text_sheet(text: str, source: str) -> Sheet:
    if text.count("\n") > MOST_ROWS:
        return Sheet(source, [[]] * (MOST_ROWS + 1))
    lines = text.split("\n")
    sample = [line for line in lines if line.strip()][:_SAMPLE]
    split = {mark: sum(len(row) > 1 for row in _rows("\n".join(sample), mark, source)) for mark in "\t;|,"}
    # Commas also stand in names and decimals, so any other mark that most lines have comes first.
    mark = next(mark for mark, count in split.items() if count >= 0.6 * max(split.values()))
    aligned = sum(len(re.findall(r"\S {2,}(?=\S)", line)) >= 2 for line in sample)
    if aligned > len(sample) / 2 and (
        split[mark] <= len(sample) / 2 or (mark == "," and "," not in max(sample[:3], key=len))
    ):
        return Sheet(source, _aligned_rows(lines))
    rows = _rows(text, mark, source)
    return Sheet(source, [[] if all(re.fullmatch(r"\s*:?-{3,}:?\s*|", cell) for cell in row) else row for row in rows])


def _rows(text: str, mark: str, source: str) -> list[Row]:
    try:
        return list(islice(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True), MOST_ROWS + 1))
    except csv.Error as error:
        raise InputError(
            f"{source} is not a table that can be read ({error}). Look for an unclosed quotation mark."
        ) from error


def _aligned_rows(lines: list[str]) -> list[Row]:
    """Cuts wherever all the table's lines have a space. Shorter lines, such as titles, stay whole."""
    lines = ["" if re.fullmatch(r"[-=_+ ]*", line) else line.rstrip()[: 10 * MOST_COLUMNS] for line in lines]
    table = {line for line in lines if len(re.findall(r"\S {2,}(?=\S)", line)) >= 2}
    inked = {place for line in table for place, letter in enumerate(line) if letter != " "}
    starts = [place for place in sorted(inked) if place - 1 not in inked]
    spans = list(zip(starts, [*starts[1:], None], strict=True))

    def fits(line: str) -> bool:
        return line in table or (
            len(line.split()) > 3 and all(line[start - 1 : start] in ("", " ") for start in starts[1:])
        )

    return [[line[start:end] for start, end in spans] if fits(line) else [line] for line in lines]
