"""The tables of a saved web page."""

import re

import lxml.etree
import lxml.html

from ..errors import InputError
from .tables.sheets import MOST_COLUMNS, Row, Sheet


def is_web_page(text: str) -> bool:
    return re.search(r"<(!doctype html|html|table|body)\b", text[:5000], re.I) is not None


def read_web_page(text: str, source: str) -> tuple[list[Sheet], str]:
    """Each table under the headings and facts that come before it, and the page's preformatted text."""
    try:
        page = lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8"))
    except (lxml.etree.LxmlError, ValueError) as error:
        raise InputError(f"{source} is not a whole web page ({error}). Save it again.") from error
    sheets, above = [], list[Row]()
    for element in page.iter("h1", "h2", "h3", "table"):
        if element.tag != "table":
            above += [] if element.get("class") == "CRmsg" else [[_text(element)]]  # An organiser's notice is no title.
        elif not any(len(inner) > 1 for inner in element.iterfind(".//table")):
            rows = [
                [text for cell in row if cell.tag in ("td", "th") for text in _cells(cell)]
                for row in element.iter("tr")
            ]
            if max(map(len, rows), default=0) > 2 or (
                len(rows) > 2 and re.fullmatch(r"\s*\d{3,4}\s*", rows[-1][-1] if rows[-1] else "")
            ):
                sheets.append(Sheet(source, [*above[:100], *rows], first_row=-len(above[:100])))
            else:
                above += rows
    return sheets, "\n".join(map(_text, page.iter("pre")))


def _text(element: lxml.etree._Element) -> str:
    return "".join(map(str, element.itertext()))


def _cells(cell: lxml.etree._Element) -> Row:
    span = cell.get("colspan", "1")
    return [_text(cell), *[""] * (min(int(span[:4]), MOST_COLUMNS // 4) - 1 if span.isdecimal() else 0)]
