"""Regenerates the bundled events and the bundled game, in Kibitz's own format."""

import datetime
import json
from dataclasses import replace

from core import examples
from core.pgn import Game, read_games, stored
from core.readers import read_tournament
from core.review import engines
from core.review.analysis import analyse
from core.sources import Source
from core.tournament import Tournament, dumps

from .corpus import corpus_path

EVENTS = {
    "candidates-2026": ("events/candidates_2026_lichess_after_r7.pgn", "Candidates 2026"),
    "candidates-2024": ("events/candidates_2024_lichess.pgn", "Candidates 2024"),
    "candidates-2018": ("events/candidates_2018_pgnmentor.pgn", "Candidates 2018"),
}


def read(file: str) -> Tournament:
    return read_tournament([Source.from_path(corpus_path(f"data/{file}"))]).tournament


def club_swiss() -> Tournament:
    """Its players are amateurs and children, so they go by start number."""
    event = read("tournaments/uschess_crosstable.txt")
    players = {seat: replace(player, name=f"Player {seat + 1}") for seat, player in enumerate(event.players)}
    # The file has no date. Its official ratings fit the rules of 2016.
    return replace(event.with_players(players), name="A club Swiss", date=datetime.date(2016, 1, 1))


def famous_game() -> Game:
    game = read_games([Source.from_path(corpus_path("data/events/wch_2024_wrong_ratings.pgn"))])[0][-1]
    players = {"White": "Ding Liren", "Black": "Gukesh D", "WhiteElo": "2728", "BlackElo": "2783"}
    game = replace(game, tags={**game.tags, **players, "Event": "World Championship 2024, game 14"})
    if not (engine := engines.find()):
        raise SystemExit(engines.HOW_TO_GET_ONE)
    *_, done = analyse(game, engine, 300_000)
    return done.game


def main() -> None:
    examples.path("ding-gukesh-2024").write_text(json.dumps(stored.to_data(famous_game())) + "\n", encoding="utf-8")
    examples.path("club-swiss").write_text(dumps(club_swiss()) + "\n", encoding="utf-8")
    for example, (file, name) in EVENTS.items():
        examples.path(example).write_text(dumps(replace(read(file), name=name)) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
