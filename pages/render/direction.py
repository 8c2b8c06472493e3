"""Keeps a name in a right-to-left script from reversing what stands beside it.

A browser lays out the digits, signs and names that follow such a name in its direction, so that 1–0 reads 0–1.
An invisible left-to-right mark after the name ends that.
"""

import re

_MARK = "\u200e"
_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"  # Hebrew, Arabic and their neighbours.
_NAME = rf"{_LETTER}++(?:[ '\u200c\u200d-]{_LETTER}++)*+{_MARK}?+"
_IN_TEXT = re.compile(_NAME)
_IN_HTML = re.compile(rf"<[^<>]*>|({_NAME})")
_SHOWN_ATTRIBUTE = re.compile(r' (?:title|content)="[^"]*"')  # A tooltip, or a link's preview.
_ANY = re.compile(_LETTER)


def in_text(words: str) -> str:
    """The words with a mark after each right-to-left name."""
    return _IN_TEXT.sub(lambda name: _marked(name[0]), words)


def in_html(html: str) -> str:
    """The same for HTML. Attributes that are not shown stay, since scripts and forms send them back as names."""
    if not _ANY.search(html):
        return html
    return _IN_HTML.sub(lambda found: _marked(found[1]) if found[1] else _in_tag(found[0]), html)


def _in_tag(tag: str) -> str:
    return _SHOWN_ATTRIBUTE.sub(lambda attribute: in_text(attribute[0]), tag)


def _marked(name: str) -> str:
    return name.removesuffix(_MARK) + _MARK
