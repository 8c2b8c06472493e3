"""Samples whole files of games, in independent pieces."""

from collections.abc import Iterator, Sequence

from ..pgn.records import Record
from ..sources import Source
from .sampling import Filters, Sample, pieces, sample

_PIECE_GAMES = 2_000


def scan(sources: Sequence[Source], filters: Sequence[Filters], notices: list[str]) -> Iterator[list[Sample]]:
    """The samples so far, one for each set of filters, after each piece."""
    totals = [Sample() for _ in filters]
    for records, without in _batches(sources, notices):
        for total, part in zip(totals, sample(records, without, filters), strict=True):
            total.absorb(part)
        yield totals


def _batches(sources: Sequence[Source], notices: list[str]) -> Iterator[tuple[list[Record], int]]:
    batch: list[Record] = []
    skipped = 0
    for records, without in pieces(sources, notices):
        batch, skipped = batch + records, skipped + without
        if len(batch) >= _PIECE_GAMES:
            yield batch, skipped
            batch, skipped = [], 0
    yield batch, skipped
