"""Boils any number of evaluated games down to a table of fixed size, from which the win model is fitted."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from ..arrays import Ints
from ..pgn import comments
from ..pgn.game import is_mate, tagged_rating, time_control
from ..pgn.lichess_json import is_json, json_records
from ..pgn.movetext import raw_games
from ..pgn.reader import variant
from ..pgn.records import Record, split_records
from ..sources import Source

BANDS = {
    "under 1200": 1200,
    "1200-1500": 1500,
    "1500-1800": 1800,
    "1800-2100": 2100,
    "2100 and up": 10**6,
    "unrated": 0,
}
SPEEDS = {"bullet": 180, "blitz": 480, "rapid": 1500, "classical": np.inf}  # Lichess's, by seconds for 40 moves.
GROUPS = 200
EDGES = np.r_[np.arange(0, 600, 10), np.arange(600, 1500, 50), 1500, 2000, 3000, 5000]
_OUTCOMES = {"1-0": 1, "1/2-1/2": 0, "0-1": -1}
_GAME_START = "\n[Event "
Block = tuple[str, str]


@dataclass(frozen=True)
class Filters:
    """The defaults are those of Lichess's own fit (lila pull request 11148)."""

    min_rating: int = 2300
    min_minutes: float = 8
    min_plies: int = 10
    time_forfeits: bool = False


WIDE = Filters(min_rating=0, min_minutes=0)


@dataclass
class Sample:
    """Games fall at random into `GROUPS` groups, so that resampling groups resamples whole games.

    A table is (4, groups, bins of the lead's size): positions, the sum of their leads, the sum of the leader's
    results as 1, 0 or -1, and the sum of those results' squares.
    """

    tables: dict[Block, Ints] = field(default_factory=dict)
    games: Counter[Block] = field(default_factory=Counter)
    ratings: Counter[Block] = field(default_factory=Counter)  # The sum of both players'.
    removed: Counter[str] = field(default_factory=Counter)

    def absorb(self, other: "Sample") -> None:
        for block, table in other.tables.items():
            self.tables[block] = self.tables.get(block, 0) + table
        self.games.update(other.games)
        self.ratings.update(other.ratings)
        self.removed.update(other.removed)


def pieces(sources: Sequence[Source], notices: list[str]) -> Iterator[tuple[list[Record], int]]:
    """Batches of games with evaluations, each with a count of the games without, which are never parsed."""
    for name, chunks in (text for source in sources for text in source.texts(notices)):
        head = next(chunks)
        whole = chain([head], chunks)
        if re.match(r"\s*\[Event ", head):
            yield from _dump_pieces(whole)
        else:
            for record in json_records(whole, name, notices) if is_json(head) else split_records(whole):
                yield ([record], 0) if "%eval" in record.movetext else ([], 1)


def _dump_pieces(chunks: Iterable[str]) -> Iterator[tuple[list[Record], int]]:
    rest = ""
    for chunk in chain(chunks, [_GAME_START]):
        *games, rest = (rest + chunk).split(_GAME_START)
        wanted = [
            game if game.lstrip().startswith("[Event ") else _GAME_START + game for game in games if "%eval" in game
        ]
        yield list(split_records(wanted and ["".join(wanted)])), len(games) - len(wanted)


def sample(records: Iterable[Record], without: int, filters: Sequence[Filters]) -> list[Sample]:
    """One sample for each set of filters."""
    samples = [Sample(removed=Counter({"no evaluations": without})) for _ in filters]
    for record in records:
        evaluations = _evaluations(record.movetext)
        ratings = [tagged_rating(record.tags, colour) or 0 for colour in (True, False)]
        control = time_control(record.tags)
        seconds = control[0] + 40 * control[1] if control else np.inf
        band = next(name for name, below in BANDS.items() if sum(ratings) / 2 < below) if all(ratings) else "unrated"
        block = band, next((name for name, below in SPEEDS.items() if seconds < below), "classical")
        for own, each in zip(filters, samples, strict=True):
            if reason := _reason_to_remove(record, own, min(ratings), seconds, len(evaluations)):
                each.removed[reason] += 1
            else:
                _add(each, block, record, evaluations)
                each.ratings[block] += sum(ratings)
    return samples


def _evaluations(movetext: str) -> list[int | None]:
    if "(" in movetext:  # A variation's evaluations are not the game's.
        movetext = " ".join(move.comment for move in next(raw_games(movetext)).moves)
    return [comments.value(*found) for found in comments.EVALUATION.findall(movetext)]


def _reason_to_remove(record: Record, filters: Filters, rating: int, seconds: float, plies: int) -> str | None:
    ending = record.tag("Termination").lower()
    reasons = {
        "no evaluations": not plies,
        "other variants": variant(record.tags) is None,
        "unfinished or abandoned": record.tag("Result") not in _OUTCOMES
        or "abandon" in ending
        or "infraction" in ending,
        "rated too low": rating < filters.min_rating,
        "too fast": seconds < 60 * filters.min_minutes,
        "lost on time": "time" in ending and not filters.time_forfeits,
        "too short": plies < filters.min_plies,
    }
    return next((reason for reason, applies in reasons.items() if applies), None)


def _add(sample: Sample, block: Block, record: Record, evaluations: list[int | None]) -> None:
    """Mate scores are left out. The curve is symmetric, so each position counts from the leader's side."""
    values = np.array([value for value in evaluations if value is not None and not is_mate(value)], int)
    leads, outcome = np.abs(values), _OUTCOMES[record.tag("Result")]
    if block not in sample.tables:
        sample.tables[block] = np.zeros((4, GROUPS, len(EDGES)), np.int64)
    row, bins = sample.tables[block][:, zlib.crc32(values.tobytes()) % GROUPS], EDGES.searchsorted(leads, "right") - 1
    for totals, weights in zip(
        row, (None, leads, np.sign(values) * outcome, np.full(len(leads), outcome**2)), strict=True
    ):
        totals += np.bincount(bins, weights, len(EDGES)).astype(np.int64)
    sample.games[block] += 1
