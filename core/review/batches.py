"""Analyses many games, a game to a worker. A journal lets an interrupted run resume."""

import hashlib
import json
import os
import shutil
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import tee
from pathlib import Path

from ..errors import InputError
from ..pgn import Game, stored
from ..workers import Workers
from . import engines
from .analysis import analyse


class Journal:
    """A folder with a file for each finished game, named for the game, the engine and the nodes."""

    def __init__(self, job: str, nodes: int) -> None:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self._folder, self.resumed = cache / "kibitz" / _digest(job, nodes, engines.find()), 0

    def _path(self, game: Game) -> Path:
        return self._folder / _digest(game.fen, game.chess960, game.moves)

    def read(self, game: Game) -> str | None:
        with suppress(OSError):
            text = self._path(game).read_text(encoding="utf-8")
            self.resumed += 1
            return text
        return None

    def write(self, game: Game, text: str) -> None:
        with suppress(OSError):  # A cache that cannot be written only costs the chance to resume.
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = self._folder / f"{os.getpid()}.part"
            draft.write_text(text, encoding="utf-8")
            draft.replace(self._path(game))

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def analysed(games: Iterable[Game], again: bool, nodes: int, workers: Workers, journal: Journal) -> Iterator[Game]:
    """The games in order, those without evaluations (or with `again`, all) searched by each worker's own engine."""
    originals, copies = tee(games)
    pieces = ((journal.read(game) or stored.to_data(game)) if again or not game.evaluated else None for game in copies)
    for answer, game in zip(workers.map(partial(_search, nodes), pieces), originals, strict=True):
        if answer is None:
            yield game
        else:
            journal.write(game, answer)
            found = stored.from_data(json.loads(answer))
            yield replace(game, evaluations=found.evaluations, lines=found.lines)


def _search(nodes: int, piece: dict[str, object] | str | None) -> str | None:
    """Text is an answer from the journal, and passes through."""
    if not isinstance(piece, dict):
        return piece
    if not (command := engines.find()):
        raise InputError(engines.HOW_TO_GET_ONE)
    return json.dumps(stored.to_data(deque(analyse(stored.from_data(piece), command, nodes), maxlen=1)[0].game))
