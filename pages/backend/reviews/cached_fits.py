"""The win model fitted to uploaded games."""

from collections import deque
from typing import NamedTuple

from core.review import win_model
from core.review.dumps import scan
from core.review.sampling import Filters, Sample
from core.review.win_model import Fit
from core.sources import Source

from .. import cache, jobs


class FilteredSample(NamedTuple):
    sample: Sample
    filters: Filters  # Those that it passed.
    strict_games: int  # How many games would pass, were nothing widened.
    notices: list[str]


@cache.copied
def read(sources: tuple[Source, ...], strict: Filters, wide: Filters) -> FilteredSample:
    notices: list[str] = []
    samples_so_far = jobs.in_turns(scan(sources, [strict, wide], notices))
    strict_sample, wide_sample = deque(samples_so_far, maxlen=1).pop()
    strict_games = strict_sample.games.total()
    if win_model.needs_widening(strict_sample, wide_sample):
        return FilteredSample(wide_sample, wide, strict_games, notices)
    return FilteredSample(strict_sample, strict, strict_games, notices)


@cache.copied
def fit(sources: tuple[Source, ...], strict: Filters, wide: Filters) -> Fit:
    sample = read(sources, strict, wide).sample
    return jobs.in_turn(lambda: win_model.fit(sample))
