"""Players from a table's rows, and a list of players as a table or as typed lines."""

import re

from ..errors import InputError
from ..tournament import Player
from ..words import counted, listed, quoted
from . import values
from .columns import Columns
from .draft import Draft
from .sheets import Row, Sheet

_TITLE = re.compile(r"W?[GIFC]M|A[GIFC]M|NM")
_TYPED = re.compile(
    r"(?:\d{1,4}[.)]?[\s,;]+)?(?:(?P<title>(?-i:W?[GIFC]M))[\s,]+)?"
    r"(?P<name>[^,]*?[^\W\d_][^,]*?(?:,[^,\d]+?)??)(?-i:,? \([A-Z]{3}\))?[\s,;:|(–-]+"
    r"(?P<ratings>\d{3,4}(?:[.,] ?\d\b)?(?:[\s,;/|]+\d{3,4}){0,2}|unrated)\)?[\s,;|]*",
    re.I,
)


def cell(row: Row, columns: Columns, role: str) -> str:
    text = row[columns[role]] if role in columns else ""
    return "" if text.lower() in values.BLANKS else text


def name_in(row: Row, columns: Columns, side: str = "") -> str:
    parts = [cell(row, columns, role + side) for role in ("surname", "forename")]
    if all(parts) or "name" + side not in columns:
        return ", ".join(filter(None, parts))
    # A footnote's mark is no part of a name; "NA" may be one.
    name = re.sub(r" ?\*\)$", "", row[columns["name" + side]])
    return ", ".join(filter(None, (name, parts[1]))) if name.strip("-?") else ""


def player_in(row: Row, columns: Columns, place: str, side: str = "") -> Player:
    def text(role: str) -> str:
        return cell(row, columns, role + side)

    def rating(role: str) -> int | None:
        return values.rating(text(role), place) if role + side in columns else None

    before_name = row[at - 1] if (at := columns.get("name" + side, 0)) else ""
    born, provisional = re.search(r"\b(19|20)\d\d\b", text("born")), re.search(r"\d ?[Pp/] ?(\d+)", text("rating"))
    return Player(
        name=name_in(row, columns, side),
        rating=rating("rating") or rating("national"),
        rapid=rating("rapid"),
        blitz=rating("blitz"),
        fide_id=str(values.whole_number(text("fide_id")) or ""),
        title=(text("title") or (before_name if _TITLE.fullmatch(before_name) else "")).upper()[:3],
        born=int(born[0]) if born else None,
        k=min(values.whole_number(text("k")) or 0, 800) or None,
        earlier_games=int(provisional[1]) if provisional else values.whole_number(text("games")[:4]),
        official_rating=rating("official"),
    )


def number_in(row: Row, columns: Columns, side: str = "") -> str:
    text = cell(row, columns, "number" + side)
    return str(number) if (number := values.whole_number(text)) is not None else text


def is_footer(row: Row) -> bool:
    return re.fullmatch(r"(grand )?(totals?|sum|average|mean):?", next(filter(None, row), ""), re.I) is not None


def read_player_table(sheet: Sheet, header: int, columns: Columns) -> Draft:
    draft, skipped = sheet.draft(header), []
    for index, row in enumerate(sheet.rows[header + 1 :], header + 1):
        remark = sum(map(bool, row)) == 1 and (
            columns.get("name") != 0 or len(row[0]) > 40 or ":" in row[0] or row[0].startswith("#")
        )
        if name_in(row, columns) and row != sheet.rows[header] and not is_footer(row) and not remark:
            entrant = draft.entrant(player_in(row, columns, sheet.place(index)), number_in(row, columns))
            entrant.total = values.points(cell(row, columns, "points"))
        elif any(row) and row != sheet.rows[header]:
            skipped.append(index + 1)
    note_skipped(draft, skipped, "player")
    return draft


def note_skipped(draft: Draft, rows: list[int], what: str) -> None:
    if rows:
        draft.notices.append(f"Skipped {counted(len(rows), 'row')} of {draft.source} with no {what}: {listed(rows)}.")


def read_typed_list(lines: list[str], source: str) -> Draft | None:
    """Lines such as `Caruana, Fabiano 2795`; a second and a third number are rapid and blitz ratings."""
    lines = [line for line in (values.clean(line.replace('"', "")) for line in lines) if line]
    matches = [_TYPED.fullmatch(line) if len(line) < 150 else None for line in lines]
    if sum(map(bool, matches)) <= len(lines) / 2 - (len(lines) == 2):
        return None
    draft = Draft(source)
    for number, (line, match) in enumerate(zip(lines, matches, strict=True), 1):
        if (
            number == 1
            and len(lines) > 2
            and (not match or re.search(r"\b(candidates|masters|open|cup|championship|tournament|chess)\b", line, re.I))
        ):
            draft.name = line
            draft.notices.append(f"The first line, {quoted(line)}, was taken for the event's name.")
        elif match:
            ratings = [
                values.rating(text, f"{source}, line {number}")
                for text in re.findall(r"\d{3,4}(?:\.\d)?", match["ratings"])
            ]
            rating, rapid, blitz = [*ratings, None, None, None][:3]
            draft.entrant(Player(match["name"].strip(" ,;|"), rating, rapid, blitz, title=match["title"] or ""))
        elif re.search(r"\d", line):
            raise InputError(
                f"{source}, line {number}: {quoted(line)} is not a name and a rating. Write it as “Ding, Liren 2734”."
            )
        else:
            draft.entrant(Player(line.strip(" ,;|")))
    return draft
