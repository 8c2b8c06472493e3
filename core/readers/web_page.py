"""The tables of a saved web page."""

import re

import lxml.etree
import lxml.html

from .. import limits
from ..errors import InputError
from . import budget, papi, vega, wikipedia
from .tables import team_rows
from .tables.sheets import Row, Sheet

_TAG_WITHIN = 5_000  # Characters. A page opens with its tags; further down, one may be a quotation.
_MOST_ROWS_ABOVE = 100  # Every table gets a copy, and its header must stay within reach of the search for it.
_SPAN_DIGITS = 4  # Any more are ignored, since `int` refuses a very long number.
_FACT_CELLS = 2  # A label and its value, as in "Number of rounds" and "9".
_FEWEST_LIST_ROWS = 3  # A header and two players.
_ORGANISERS_NOTICE = "CRmsg"  # The class of a heading on Chess-Results that is no title.
_TEXT_HOLDERS = ("td", "th", "h1", "h2", "h3", "pre")

Element = lxml.etree._Element


def is_web_page(text: str) -> bool:
    return re.search(r"<(!doctype html|html|table|body)\b", text[:_TAG_WITHIN], re.I) is not None


def read_web_page(text: str, source: str) -> tuple[list[Sheet], str]:
    """Each table under the headings and facts that come before it, and the page's preformatted text."""
    page = _parse(text, source)
    vega.simplify_page(page)
    papi.simplify_page(page)
    team_rows.simplify_page(page)
    _spend_on_repeats(page, source)
    wikipedia.simplify_page(page, source)
    sheets = []
    headings_and_facts: list[Row] = []
    for element in page.iter("h1", "h2", "h3", "table"):
        if element.tag != "table":
            if element.get("class") != _ORGANISERS_NOTICE:
                headings_and_facts.append([_text(element)])
        elif not _frames_other_tables(element):
            rows = [_cells(row) for row in element.iter("tr")]
            if _may_hold_players(rows):
                above = headings_and_facts[:_MOST_ROWS_ABOVE]
                budget.spend(source, characters=sum(sum(map(len, row)) for row in above))
                sheets.append(Sheet(source, above + rows, first_row=-len(above)))
            else:
                headings_and_facts += rows
    preformatted = "\n".join(_text(element) for element in page.iter("pre"))
    return sheets, preformatted


def _spend_on_repeats(page: Element, source: str) -> None:
    """A span makes cells out of nothing, and text is read once for each cell or heading that it stands in."""
    for cell in page.iterfind(".//*[@colspan]"):
        budget.spend(source, cells=_span(cell))
    for element in page.iter(*_TEXT_HOLDERS):
        if len(element):
            inner = sum(1 for _ in element.iterdescendants(*_TEXT_HOLDERS))
            if inner:
                budget.spend(source, cells=inner, characters=len(_text(element)))


def _parse(text: str, source: str) -> Element:
    nodes = text.count("<") - text.count("</") + text.count("=")
    limits.enforce(nodes, limits.PAGE_NODES, f"tags and attributes in {source}", "Save one table at a time.")
    try:
        return lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except (lxml.etree.LxmlError, ValueError) as error:
        raise InputError(f"{source} is not a whole web page ({error}). Save it again.") from error


def _frames_other_tables(table: Element) -> bool:
    """An inner table of one row is only the layout of a cell."""
    return any(len(inner) > 1 for inner in table.iterfind(".//table"))


def _may_hold_players(rows: list[Row]) -> bool:
    """A table wider than one of facts, or a narrow one that ends in a rating."""
    if any(len(row) > _FACT_CELLS for row in rows):
        return True
    if len(rows) < _FEWEST_LIST_ROWS:
        return False
    last_row = rows[-1]
    last_cell = last_row[-1] if last_row else ""
    return re.fullmatch(r"\s*\d{3,4}\s*", last_cell) is not None


def _cells(row: Element) -> Row:
    """A cell that spans several columns is followed by empty ones."""
    cells = []
    for cell in row:
        if cell.tag in ("td", "th"):
            cells.append(_text(cell))
            cells += [""] * (_span(cell) - 1)
    return cells


def _span(cell: Element) -> int:
    span = cell.get("colspan", "1")
    if not span.isdecimal():
        return 1
    return min(int(span[:_SPAN_DIGITS]), limits.CELL_SPAN)


def _text(element: Element) -> str:
    return "".join(map(str, element.itertext()))
