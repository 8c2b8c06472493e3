"""Bundled events and games. `python -m scripts.make_examples` regenerates them."""

import datetime
import json
from functools import cache
from pathlib import Path

from ..pgn import Game, stored
from ..sources import Source
from ..tournament import Tournament, loads

WITH_MOVES = "candidates-2024"
DEFAULT = "candidates-2024-open"  # Four players can still win, and there are moves to recap.
TOURNAMENTS = {
    DEFAULT: "Candidates 2024, before the last round",
    WITH_MOVES: "Candidates 2024",
    "candidates-2026": "Candidates 2026, after round 7",
    "candidates-2018": "Candidates 2018",
    "club-swiss": "A club Swiss, with the names replaced",
    "club-league": "A team league after round 6, with the names replaced",
}
LAST_ROUND_START = datetime.datetime(2024, 4, 21, 18, 30, tzinfo=datetime.UTC)  # Of the 2024 Candidates.


def path(name: str, suffix: str = ".json") -> Path:
    return Path(__file__).with_name(name + suffix)


@cache
def tournament(name: str) -> Tournament:
    if name == DEFAULT:
        whole = tournament(WITH_MOVES)
        return whole.after_round(whole.rounds - 1)
    return loads(path(name).read_text(encoding="utf-8"))


@cache
def moves() -> tuple[Source, ...]:
    """The games of the 2024 Candidates, with their clocks, evaluated by Kibitz."""
    file = path(WITH_MOVES, ".pgn.gz")
    return (Source(file.name, file.read_bytes()),)


def moves_of(reading: Tournament) -> tuple[Source, ...]:
    """The bundled games of this event, if it has any. A link brings the event without them."""
    return moves() if reading in (tournament(DEFAULT), tournament(WITH_MOVES)) else ()


@cache
def game() -> Game:
    """The last game of the 2024 title match, evaluated by Kibitz."""
    return stored.from_data(json.loads(path("ding-gukesh-2024").read_text(encoding="utf-8")))
