"""Samples whole files of games, in independent pieces."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ..pgn.records import Record
from ..sources import Source
from .sampling import Filters, Sample, pieces, sample

_PIECE_GAMES = 1_000


def scan(
    sources: Sequence[Source],
    filters: Sequence[Filters],
    notices: list[str],
    mapper: Callable[..., Iterator[list[Sample]]] = map,
) -> Iterator[list[Sample]]:
    """The samples so far, one for each set of filters, after each piece.

    They are whole numbers, so any split adds up the same.
    """
    totals = [Sample() for _ in filters]
    for parts in mapper(partial(_sample, filters), _batches(sources, notices)):
        for total, part in zip(totals, parts, strict=True):
            total.absorb(part)
        yield totals


def _sample(filters: Sequence[Filters], batch: tuple[list[Record], int]) -> list[Sample]:
    return sample(*batch, filters)


def _batches(sources: Sequence[Source], notices: list[str]) -> Iterator[tuple[list[Record], int]]:
    batch: list[Record] = []
    skipped = 0
    for records, without in pieces(sources, notices):
        batch += records
        skipped += without
        if len(batch) >= _PIECE_GAMES:
            yield batch, skipped
            batch, skipped = [], 0
    yield batch, skipped
