"""Players from a table's rows, and a table that lists players."""

import re

from ...tournament import Player
from ...words import counted, listed
from .. import values
from ..draft import Draft
from .columns import Columns
from .sheets import Row, Sheet, filled

_LOWEST_ID = 100_000
_TITLE = re.compile(r"W?[GIFC]M|A[GIFC]M|NM")
_BRACKETED = re.compile(r"(?<=\S) ?[(\[](?:[\d.½]{1,4}[, ]+)?(\d{3,4}|unr\w*\.?)(?:[, ]+[\d.½]{1,4})?[)\]]$", re.I)


def cell(row: Row, columns: Columns, role: str) -> str:
    text = row[columns[role]] if role in columns else ""
    return "" if text.lower() in values.BLANKS else text


def name_in(row: Row, columns: Columns, side: str = "") -> str:
    parts = [cell(row, columns, role + side) for role in ("surname", "forename")]
    if all(parts) or "name" + side not in columns:
        return ", ".join(filter(None, parts))
    # A footnote's mark is no part of a name; "NA" may be one.
    name = re.sub(r" ?\*\)$", "", row[columns["name" + side]])
    if bracket := _rating_in_name(row, columns, side):
        name = name[: bracket.start()]
    return ", ".join(filter(None, (name, parts[1]))) if name.strip("-?") else ""


def _rating_in_name(row: Row, columns: Columns, side: str) -> re.Match[str] | None:
    """Beside a column of ratings, a number in brackets is more likely a birth year that tells namesakes apart."""
    return None if "rating" + side in columns else _BRACKETED.search(cell(row, columns, "name" + side))


def player_in(row: Row, columns: Columns, place: str, side: str = "") -> Player:
    def text(role: str) -> str:
        return cell(row, columns, role + side)

    def rating(role: str) -> int | None:
        return values.rating(text(role), place) if role + side in columns else None

    def other_rating(role: str) -> int | None:
        """Columns headed FIDE, USCF or Grade may hold ids or school years."""
        number = values.whole_number(text(role))
        return rating(role) if number is None or 20 < number < _LOWEST_ID else None

    bracket = _rating_in_name(row, columns, side)
    fide = values.whole_number(text("fide")) or 0
    before_name = row[at - 1] if (at := columns.get("name" + side, 0)) else ""
    born, provisional = re.search(r"\b(19|20)\d\d\b", text("born")), re.search(r"\d ?[Pp/] ?(\d+)", text("rating"))
    return Player(
        name=name_in(row, columns, side),
        rating=rating("rating")
        or other_rating("fide")
        or other_rating("national")
        or (values.rating(bracket[1], place) if bracket else None),
        rapid=rating("rapid"),
        blitz=rating("blitz"),
        fide_id=str(values.whole_number(text("fide_id")) or (fide if fide >= _LOWEST_ID else "")),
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
    """A line of sums, or a remark such as `Arbiter:` and a name."""
    first, *rest = [text for text in row if text] or [""]
    remark = len(rest) == 1 and re.search(r"[^\W\d]:( |$)", first)
    return bool(remark or re.fullmatch(r"(grand )?(totals?|sum|average|mean):?", first, re.I))


def read_player_table(sheet: Sheet, header: int, columns: Columns) -> Draft:
    draft, skipped = sheet.draft(header), []
    for index, row in enumerate(sheet.rows[header + 1 :], header + 1):
        remark = filled(row) == 1 and (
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
