"""One file, decoded no further than its reader asks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from io import BufferedReader
from itertools import chain


@dataclass
class File:
    """Its stream is read once: as bytes, as `pieces` or as `text`. `starts_with` and `head` use none of it up."""

    name: str
    stream: BufferedReader
    chunks: Iterator[str]  # The stream's text, decoded on demand.

    def starts_with(self, signatures: tuple[bytes, ...]) -> bool:
        longest = max(map(len, signatures))
        return self.stream.peek(longest).startswith(signatures)

    @cached_property
    def head(self) -> str:
        """The first piece of the text."""
        return next(self.chunks)

    def pieces(self) -> Iterator[str]:
        """The whole text, for a reader that need not hold it all at once."""
        return chain([self.head], self.chunks)

    @cached_property
    def text(self) -> str:
        return "".join(self.pieces())
