"""Regenerates the games of the 2024 Candidates: the source's moves and clocks, and our own evaluations."""

import gzip
from dataclasses import replace

from core import examples
from core.pgn import Game, read_games
from core.pgn.game import Note
from core.review import engines
from core.review.analysis import analyse
from core.review.annotate import annotated
from core.review.verdicts import Review
from core.sources import Source

from .corpus import corpus_path

NODES = 10_000
LAST_ROUND_NODES = 400_000  # Its replay shows every evaluation, and a shallow search underrates won endings.
LAST_ROUND = "14"
FACTS = ("Date", "Round", "White", "Black", "Result", "WhiteElo", "BlackElo", "WhiteTitle", "BlackTitle", "TimeControl")


def source_games() -> list[Game]:
    return list(read_games([Source.from_path(corpus_path("data/events/candidates_2024_lichess.pgn"))])[0])


def evaluated(game: Game, engine: engines.Command) -> Game:
    """The game without its source's comments and evaluations, and with the engine's."""
    tags = {"Event": "Candidates 2024", "Site": "Toronto"} | {name: game.tags[name] for name in FACTS}
    bare = replace(game, tags=tags, comment="", notes=tuple(Note() for _ in game.moves))
    is_last_round = tags["Round"].partition(".")[0] == LAST_ROUND
    *_, done = analyse(bare, engine, LAST_ROUND_NODES if is_last_round else NODES)
    return done.game


def write(games: list[Game]) -> None:
    text = "\n".join(annotated(Review(game)) for game in games)
    examples.path("candidates-2024", ".pgn.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    if not (stockfish := engines.find()):
        raise SystemExit(engines.HOW_TO_GET_ONE)
    write([evaluated(game, stockfish) for game in source_games()])
