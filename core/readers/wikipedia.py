"""Makes plain tables of those on a saved Wikipedia page."""

from typing import NamedTuple

import lxml.etree

from . import budget

Element = lxml.etree._Element

_NOT_CONTENT = frozenset({"reference", "mw-editsection", "sortkey", "flagicon"})  # Classes.
_DROPPED = "dropped"  # A tag of our own.
_SPAN_DIGITS = 3  # No tie is longer, and `int` refuses a very long number.


class _Spanning(NamedTuple):
    column: int
    text: str
    last_row: int


def simplify_page(page: Element, source: str) -> None:
    """Drops footnote marks, flags and hidden sort keys, and gives every row all its cells."""
    tables = [table for table in page.iter("table") if "wikitable" in _classes(table)]
    if not tables:
        return
    for element in list(page.iter("sup", "span", "style")):
        is_hidden = "display:none" in element.get("style", "").replace(" ", "")
        if element.tag == "style" or is_hidden or _classes(element) & _NOT_CONTENT:
            element.tag = _DROPPED
    lxml.etree.strip_elements(page, _DROPPED, with_tail=False)
    for table in tables:
        _fill_under_row_spans(table.findall("tr") + table.findall("*/tr"), source)


def _classes(element: Element) -> set[str]:
    return set(element.get("class", "").split())


def _fill_under_row_spans(rows: list[Element], source: str) -> None:
    """Players who tie share one cell for their rank, and at times for their points."""
    spanning: list[_Spanning] = []
    for index, row in enumerate(rows):
        spanning = [cell for cell in spanning if cell.last_row >= index]
        budget.spend(source, cells=len(spanning), characters=sum(len(cell.text) for cell in spanning))
        for column, text, _ in sorted(spanning):
            copy = row.makeelement("td")
            copy.text = text
            row.insert(column, copy)
        for column, cell in enumerate(row):
            height = cell.get("rowspan", "")[:_SPAN_DIGITS]
            if height.isdecimal():
                spanning.append(_Spanning(column, "".join(map(str, cell.itertext())), index + int(height) - 1))
