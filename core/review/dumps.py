"""Samples whole files of games, in independent pieces."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from ..pgn.lichess_json import is_json, json_records
from ..pgn.records import Record, split_records
from ..sources import Source
from .sampling import Filters, Sample, sample

_PIECE_GAMES = 1_000  # Enough work to be worth sending to another process, in little memory.
_EVALUATION_MARK = "%eval"
_EVENT_TAG = "[Event "
_GAME_START = "\n" + _EVENT_TAG
_STARTS_WITH_EVENT_TAG = re.compile(r"\s*\[Event ")


class _Piece(NamedTuple):
    evaluated: list[Record]
    unevaluated: int  # Only counted: their moves are never parsed.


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
    pieces = _gathered(_read(sources, notices))
    for samples in mapper(partial(_sample, filters), pieces):
        for total, part in zip(totals, samples, strict=True):
            total.absorb(part)
        yield totals


def _sample(filters: Sequence[Filters], piece: _Piece) -> list[Sample]:
    return sample(piece.evaluated, piece.unevaluated, filters)


def _gathered(small_pieces: Iterable[_Piece]) -> Iterator[_Piece]:
    evaluated: list[Record] = []
    unevaluated = 0
    for piece in small_pieces:
        evaluated += piece.evaluated
        unevaluated += piece.unevaluated
        if len(evaluated) >= _PIECE_GAMES:
            yield _Piece(evaluated, unevaluated)
            evaluated = []
            unevaluated = 0
    yield _Piece(evaluated, unevaluated)


def _read(sources: Sequence[Source], notices: list[str]) -> Iterator[_Piece]:
    for source in sources:
        for name, chunks in source.texts(notices):
            head = next(chunks)
            whole = chain([head], chunks)
            if _STARTS_WITH_EVENT_TAG.match(head):
                yield from _split_at_event_tags(whole)
            elif is_json(head):
                yield from _one_by_one(json_records(whole, name, notices))
            else:
                yield from _one_by_one(split_records(whole))


def _one_by_one(records: Iterable[Record]) -> Iterator[_Piece]:
    for record in records:
        if _EVALUATION_MARK in record.movetext:
            yield _Piece([record], unevaluated=0)
        else:
            yield _Piece([], unevaluated=1)


def _split_at_event_tags(chunks: Iterable[str]) -> Iterator[_Piece]:
    """The quick way through a dump: not even the tags of a game without evaluations are read."""
    unfinished = ""
    for chunk in chain(chunks, [_GAME_START]):  # One more start ends the last game.
        *games, unfinished = (unfinished + chunk).split(_GAME_START)
        evaluated = [_with_its_start(game) for game in games if _EVALUATION_MARK in game]
        records = list(split_records(["".join(evaluated)])) if evaluated else []
        yield _Piece(records, unevaluated=len(games) - len(evaluated))


def _with_its_start(game: str) -> str:
    """Splitting takes it from every game but a file's first."""
    if game.lstrip().startswith(_EVENT_TAG):
        return game
    return _GAME_START + game
