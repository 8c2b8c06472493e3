"""Rows of cells from delimited or aligned text."""

import csv
import io
import re
from dataclasses import dataclass
from itertools import islice

from ...errors import InputError
from ...tournament import Format
from ..draft import Draft
from ..values import clean, date, points

Row = list[str]
MOST_ROWS = 400_000  # Every round of the largest event, for each player.
MOST_COLUMNS = 400
MOST_CELLS = 8_000_000
_SAMPLE = 200
_STARRED = re.compile(
    r" *\d{1,2}\.? +(?P<name>[^\d\t|]+?)(?: +w?[gmfc])?(?: +[A-Z]{3})? +(?P<rating>\d{3,4})"
    r"(?P<marks>(?: [^\t|*]*)? \*+ [^\t|]*)"
)
_NO_TITLE = re.compile(
    r"sep=|#|from the tournament|last update|export|generated|round \d|pairings|(final|starting) rank", re.I
)


@dataclass
class Sheet:
    source: str
    rows: list[Row]  # All of one width. Empty ones stay, so that rows keep their numbers.
    name: str = ""  # A worksheet's.
    first_row: int = 0  # The file's own number for the first row, from 0.

    def __post_init__(self) -> None:
        width = max((place + 1 for row in self.rows for place, cell in enumerate(row) if cell), default=0)
        if len(self.rows) > MOST_ROWS or width > MOST_COLUMNS or width * len(self.rows) > MOST_CELLS:
            raise too_large(self.source)
        self.rows = [[*map(clean, row[:width]), *[""] * (width - len(row))] for row in self.rows]

    def place(self, row: int) -> str:
        return f"{self.source}{f' ({self.name})' if self.name else ''}, row {self.first_row + row + 1}"

    def draft(self, header: int) -> Draft:
        """An empty draft with what the rows above the header say of the event."""
        rows = [cells for row in self.rows[: max(header, 0)] if (cells := [cell for cell in row if cell])]
        if ["Swiss-Manager"] in rows and ["FIDE"] in rows:  # The last entries of Chess-Results' menu, in a pasted page.
            rows = rows[rows.index(["FIDE"]) + 1 :]
        title = next((cells[0] for cells in rows if len(cells) == 1 and not _NO_TITLE.match(cells[0])), "")
        section = "" if re.match(r"(sheet|tabelle|games|results|players|r(oun)?d? ?\d)", self.name, re.I) else self.name
        draft, text = Draft(self.source, f"{title} {section}".strip()), "\n".join(map(" ".join, rows))
        if rounds := re.search(
            r"(?:Number of rounds|Rundenanzahl)\W+(\d{1,3})|Rd\.\d+/(\d{1,3})|Final Ranking.* after (\d{1,3}) Rounds",
            text,
            re.I,
        ):
            draft.rounds = int(rounds[1] or rounds[2] or rounds[3])
        if day := re.search(r"(?:^Date\W+|^Datum\W+|^Round \d+ on )([\d./-]{8,10})", text, re.I | re.M):
            draft.date = date(day[1])
        if re.search(r"Tournament type\W+Swiss", text, re.I):
            draft.format = Format.SWISS
        return draft


def filled(row: Row) -> int:
    return sum(map(bool, row))


def too_large(source: str) -> InputError:
    return InputError(
        f"{source} is past the limit of {MOST_ROWS:,} rows, {MOST_COLUMNS} columns or {MOST_CELLS:,} cells. "
        "Load one event at a time."
    )


def text_sheet(text: str, source: str) -> Sheet:
    if text.count("\n") > MOST_ROWS:
        raise too_large(source)
    # A browser copies a cell that holds a flag as a line break.
    text = re.sub(r"^(?=\t*\d)((?:\d*\t){1,3})\n(?=\t)", r"\1", text, flags=re.M)
    lines = text.split("\n")
    if grid := _starred_grid(lines):
        return Sheet(source, grid)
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


def _starred_grid(lines: list[str]) -> list[Row] | None:
    """The grids of The Week in Chess and ChessBase have no column names, but their diagonal places the cells."""
    found = [(index, match) for index, line in enumerate(lines[:_SAMPLE]) if (match := _STARRED.fullmatch(line[:500]))]
    if len(found) < 3 or re.search(r"\b(name|player|pts|points|total)\b", " ".join(lines[: found[0][0]]), re.I):
        return None
    rows = [[line] for line in lines[: found[0][0]] if re.search(r"[^\W\d_]", line)]
    rows.append(["Name", "Rating", *map(str, range(1, len(found) + 1)), "Points"])
    for seat, (_, match) in enumerate(found):
        marks = match["marks"].split()
        stars = [place for place, mark in enumerate(marks) if not mark.strip("*")]
        first, last = stars[0] - seat * len(stars), stars[0] + (len(found) - seat) * len(stars)
        if first < 0 or last >= len(marks) or points(total := marks[last].partition("/")[0]) is None:
            return None
        cells = ["".join(marks[place : place + len(stars)]) for place in range(first, last, len(stars))]
        rows.append([match["name"], match["rating"], *cells, total])
    return rows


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
