"""Bundled events and games. `python -m scripts.make_examples` regenerates them."""

import json
from functools import cache
from pathlib import Path

from ..pgn import Game, stored
from ..tournament import Tournament, loads

TOURNAMENTS = {
    "candidates-2026": "Candidates 2026, after round 7",
    "candidates-2024": "Candidates 2024",
    "candidates-2018": "Candidates 2018",
    "club-swiss": "A club Swiss, with the names replaced",
    "club-league": "A team league after round 6, with the names replaced",
}


def path(name: str, suffix: str = ".json") -> Path:
    return Path(__file__).with_name(name + suffix)


@cache
def tournament(name: str) -> Tournament:
    return loads(path(name).read_text(encoding="utf-8"))


@cache
def game() -> Game:
    """The last game of the 2024 title match, evaluated by Kibitz."""
    return stored.from_data(json.loads(path("ding-gukesh-2024").read_text(encoding="utf-8")))
