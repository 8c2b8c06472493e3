"""Analyses many games, a game to a worker. A journal lets an interrupted run resume."""

import hashlib
import json
import os
import shutil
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

_DIGEST_CHARACTERS = 32  # 128 bits: a short file name that two games will not share.

# What a worker is handed: a stored game to search, the journal's answer, or None for a game that needs no search.
# The last two pass straight through, which keeps the answers in step with the games.
_Piece = dict[str, object] | str | None


class Journal:
    """A folder with a file for each finished game, named for the game, the engine and the nodes."""

    def __init__(self, job: str, nodes: int) -> None:
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        self._folder = cache / "kibitz" / _digest(job, nodes, engines.find())
        self.resumed = 0  # The games that were read back.

    def _path(self, game: Game) -> Path:
        return self._folder / _digest(game.fen, game.chess960, game.moves)

    def read(self, game: Game) -> str | None:
        try:
            text = self._path(game).read_text(encoding="utf-8")
        except OSError:
            return None
        self.resumed += 1
        return text

    def write(self, game: Game, text: str) -> None:
        """Through a draft, so that an interruption leaves no half of a file."""
        with suppress(OSError):  # A cache that cannot be written only costs the chance to resume.
            self._folder.mkdir(parents=True, exist_ok=True)
            draft = self._folder / f"{os.getpid()}.part"
            draft.write_text(text, encoding="utf-8")
            draft.replace(self._path(game))

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)


def _digest(*parts: object) -> str:
    digest = hashlib.sha256(repr(parts).encode()).hexdigest()
    return digest[:_DIGEST_CHARACTERS]


def analysed(games: Iterable[Game], again: bool, nodes: int, workers: Workers, journal: Journal) -> Iterator[Game]:
    """The games in order, those without evaluations (or with `again`, all) searched by each worker's own engine."""
    originals, to_hand_out = tee(games)
    pieces = (_piece(game, again, journal) for game in to_hand_out)
    answers = workers.map(partial(_answer, nodes), pieces)
    for answer, game in zip(answers, originals, strict=True):
        if answer is None:
            yield game
        else:
            journal.write(game, answer)
            searched = stored.from_data(json.loads(answer))
            yield replace(game, evaluations=searched.evaluations, lines=searched.lines, only_moves=searched.only_moves)


def _piece(game: Game, again: bool, journal: Journal) -> _Piece:
    if game.evaluated and not again:
        return None
    return journal.read(game) or stored.to_data(game)


def _answer(nodes: int, piece: _Piece) -> str | None:
    """The searched game, as JSON."""
    if not isinstance(piece, dict):
        return piece
    command = engines.find()
    if command is None:
        raise InputError(engines.HOW_TO_GET_ONE)
    game = stored.from_data(piece)
    for progress in analyse(game, command, nodes):
        game = progress.game
    return json.dumps(stored.to_data(game))
