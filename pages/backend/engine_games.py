"""Games between engines, read and compared."""

from operator import itemgetter
from typing import NamedTuple

from core import limits
from core.pgn import Game, read_games
from core.review import compact
from core.similarity.pairs import Thresholds, usual_seconds
from core.similarity.study import EngineStudy, study
from core.sources import Source

from . import cache, jobs
from .memory import bytes_to_read, file_sizes


class EngineGames(NamedTuple):
    games: list[Game]
    notices: list[str]
    usual_seconds: float


def read(sources: tuple[Source, ...]) -> EngineGames:
    reading, _size = _sized_reading(sources)
    return reading


@cache.results.cached(itemgetter(1))
def _sized_reading(sources: tuple[Source, ...]) -> tuple[EngineGames, int]:
    """The reading with its bytes, and those of the files that are its key."""

    def reading() -> tuple[EngineGames, int]:
        games, notices = read_games(sources, limits.VISITOR_GAMES)
        games = list(map(compact.compact, games))
        size = sum(map(compact.size, games)) + sum(file_sizes(sources).values())
        return EngineGames(games, notices, usual_seconds(games)), size

    return jobs.cancellable(reading, bytes_to_read(sources), jobs.stop_if_unwanted)


@cache.copied
def studied(sources: tuple[Source, ...], thresholds: Thresholds) -> EngineStudy:
    games = read(sources).games
    return jobs.in_turn(lambda: study(games, thresholds))
