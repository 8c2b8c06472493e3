"""Cuts PGN text into games without reading a move.

A game starts at a tag, never at a blank line: real files have blank lines inside games and none between them.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from ..errors import InputError

# The second form of value allows escapes; the third a stray backslash or quote, as in [Event "Cup \"].
_VALUE = r'"(?:[^"\n]*+"(?=\])|(?:[^"\\\n]|\\.)*+"(?=[ \t]*\])|.{0,1000}?"(?=[ \t]*\]))'
_TAG = re.compile(rf"\[[ \t]*([A-Za-z][\w+#=:-]*)[ \t]*({_VALUE})[ \t]*\]")
_TAGS = re.compile(
    rf"\[[ \t]*[A-Za-z][\w+#=:-]*+[ \t]*{_VALUE}[ \t]*\](?:\s*+\[[ \t]*[A-Za-z][\w+#=:-]*+[ \t]*{_VALUE}[ \t]*\])*+"
)
_ONCE_A_GAME = ("Event", "White", "Black", "Round", "Result")
_LONGEST_GAME = 20_000_000
_SPELLING = {
    name.lower(): name
    for name in (
        *_ONCE_A_GAME,
        *("Site", "Date", "FEN", "Variant", "TimeControl", "Termination", "Section"),
        *(side + field for side in ("White", "Black") for field in ("Elo", "FideId", "Title")),
    )
}


@dataclass
class Record:
    """One game as text. The tags are parsed on first use, so that skipping a game costs next to nothing."""

    number: int
    header: str
    movetext: str

    @cached_property
    def tags(self) -> dict[str, str]:
        return {
            _SPELLING.get(name.lower(), name): (
                re.sub(r'\\(["\\])', r"\1", value[1:-1]) if "\\" in value else value[1:-1]
            ).strip()
            for name, value in _TAG.findall(self.header)
        }

    def tag(self, *names: str) -> str:
        """The first of these tags that says something; PGN's placeholders say nothing."""
        return next((value for name in names if (value := self.tags.get(name, "")).strip("?.- ")), "")

    @property
    def label(self) -> str:
        """How a message names this game."""
        white, black = self.tag("White"), self.tag("Black")
        return f"Game {self.number}" + (f" ({white or '?'} – {black or '?'})" if white or black else "")


def has_tags(text: str) -> bool:
    return _TAG.search(text) is not None


def split_records(chunks: Iterable[str]) -> Iterator[Record]:
    """The games in a stream of text, in constant memory. Text before the first tag is a record without tags."""
    number = 0
    for header, movetext in _sections(chunks):
        *moveless, last = _split_header(header)
        for game_header, game_moves in (*((tags, "") for tags in moveless), (last, movetext)):
            if game_header or game_moves.strip():
                number += 1
                yield Record(number, game_header, game_moves)


def _sections(chunks: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each run of tags with the text up to the next run."""
    rest = ""
    for chunk in chunks:
        text = rest + chunk.replace("\ufeff", "")
        starts = list(_headers(text))
        # The last run may be cut by the chunk's end, and the one before may be the same run up to a cut tag.
        if len(starts) > 2:
            yield from _between(text, starts[:-2], starts[-2].start())
            text = text[starts[-2].start() :]
        if len(text) > _LONGEST_GAME and len(starts) <= 2:
            raise InputError("The file runs for over 20 MB without a new game. Check that it is PGN.")
        rest = text
    yield from _between(rest, list(_headers(rest)), len(rest))


def _headers(text: str) -> Iterator[re.Match[str]]:
    for match in _TAGS.finditer(text):
        start = match.start()
        if start and text[start - 1] != "\n":
            before = text[max(0, start - 500) : start].rpartition("\n")[2]
            if before.rfind("{") > before.rfind("}") or before.startswith((";", "%")):
                continue  # A tag quoted in a comment.
        yield match


def _between(text: str, headers: list[re.Match[str]], end: int) -> Iterator[tuple[str, str]]:
    starts = [*(header.start() for header in headers), end]
    yield "", text[: starts[0]]
    broken = ""
    for header, stop in zip(headers, starts[1:], strict=True):
        movetext = text[header.end() : stop]
        if len(movetext) < 300 and stop < end and re.fullmatch(r"\s*[\[;%][^\n]*\s*", movetext):
            broken += header[0] + "\n"  # A malformed tag or a remark among the tags does not end them.
            continue
        yield broken + header[0], movetext
        broken = ""


def _split_header(header: str) -> list[str]:
    """A run of tags as one game's, or as several when games have tags and nothing else."""
    if header.count("[White ") < 2 and header.count("[Event ") < 2 and header.count("[white ") < 2:
        return [header]
    games: list[str] = []
    start = gap = end = 0
    seen: dict[str, int] = {}
    for tag in _TAG.finditer(header):
        name = tag[1].title()
        if header.count("\n", end, tag.start()) > 1:
            gap = tag.start()
        if name in _ONCE_A_GAME and seen.get(name, -1) >= start:
            cut = gap if gap > seen[name] else tag.start()
            games.append(header[start:cut])
            start = cut
        seen[name], end = tag.start(), tag.end()
    return [*games, header[start:]]
