"""Regenerates the track record. Each event is forecast with the coefficients of its date."""

import json
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress

import pandas as pd

from core.errors import InputError
from core.odds import Settings, forecast
from core.odds.backtest import STORED, replay, summarise
from core.odds.models.fitted import stored
from core.odds.models.past_games import read_games
from core.readers import Options, read_tournament
from core.sources import Source
from core.tournament import Format, Guess, Speed, Tournament

from .corpus import corpus_path

# These are not what they seem: one has a wrong rating, and two hold half an event each.
_LEFT_OUT = ("wrong_ratings", "norway_2021")


def file_events() -> Iterator[Tournament]:
    for path in sorted(corpus_path("data/events").glob("*.pgn")):
        with suppress(InputError):  # A weekly of many events, which the results table holds anyway.
            event = read_tournament([Source.from_path(path)]).tournament.without_guesses(*Guess)
            over = (
                not any(game.pending for game in event.games)
                or forecast(event, Settings(simulations=100)).champion is not None
            )
            if over and not any(part in path.name for part in _LEFT_OUT):
                yield event


def table_events(games: pd.DataFrame) -> Iterator[Tournament]:
    """The complete classical round robins."""
    for _, own in games[(games["speed"] == Speed.CLASSICAL) & games["round_robin"]].groupby("event_id"):
        event = read_tournament([Source.from_text(own.to_csv(index=False))], Options(rules="shared")).tournament
        if event.format is Format.ROUND_ROBIN and len(event.regular_games) == len(own):
            yield event


def distinct_events(games: pd.DataFrame) -> list[Tournament]:
    events: dict[object, Tournament] = {}
    for event in (*file_events(), *table_events(games)):
        ratings = sorted(player.rating or 0 for player in event.players)
        assert event.date
        same = (
            key
            for key, other in events.items()
            if other.date and other.date.year == event.date.year and _alike(ratings, other)
        )
        events.setdefault(next(same, len(events)), event)
    return list(events.values())


def _alike(ratings: list[int], other: Tournament) -> bool:
    theirs = sorted(player.rating or 0 for player in other.players)
    return len(ratings) == len(theirs) and sum(a == b for a, b in zip(ratings, theirs, strict=True)) > len(ratings) / 2


def main() -> None:
    events = distinct_events(read_games(corpus_path("data/corpus")))
    unseen = [stored(event.date) for event in events]
    with ProcessPoolExecutor() as executor:
        record = summarise(list(executor.map(replay, events, unseen)))
    STORED.write_text(json.dumps(record) + "\n", encoding="utf-8")
    for what in ("games", "winners"):
        for model, scores in record[what].items():
            print(what, model, {name: value for name, value in scores.items() if name != "calibration"})


if __name__ == "__main__":
    main()
