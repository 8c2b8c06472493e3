"""The complete classical round robins and Swisses of the corpus, each once, with ratings from before their start."""

import datetime
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from core.errors import ChoiceNeeded, InputError
from core.readers import Options, read_tournament
from core.readers.assembly.known_events import Billing
from core.sources import Source
from core.tournament import PRESETS, Format, Game, Guess, Kind, Player, Result, Speed, Tournament
from core.tournament.schedule import rounds_per_cycle

from .corpus import corpus_path

_FORMATS = {"round robin": Format.ROUND_ROBIN, "swiss": Format.SWISS}
_RESULTS = {"1-0": Result.WHITE_WINS, "1/2-1/2": Result.DRAW, "0-1": Result.BLACK_WINS}
_FEWEST_BOARDS = 0.8  # The share of a Swiss's possible games that must be on record. Byes and leavers take the rest.
# The corpus's speeds are model-labelled. Grandmasters who play this often are playing rapid chess.
_GRANDMASTERS = 2500
_MOST_ROUNDS_A_DAY = 1.5
_DAYS_A_ROUND = 2  # At most, rest days included.
_SAME_EVENT_DAYS = 120  # Between two sources' dates for the same games. One may know only the year.
_SAME_PLAYERS = 0.7  # The share of surnames that two sources have in common, since spellings differ.
_EDITION = re.compile(r".*?_\d{4}|.*")  # The start of a file's name, which the files of one event share.


def finished_events() -> dict[int | str, Tournament]:
    """By the corpus's number for the event, or by its name where only a PGN has it."""
    events: dict[int | str, Tournament] = dict(_corpus_events())
    for event in _file_events():
        key = next((key for key, other in events.items() if _same(event, other)), None)
        if key is None:
            events[event.name] = event
        elif _deciders(event) > _deciders(events[key]):
            # The players' dated facts go by the corpus's calendar, so a later date could let the event's own games in.
            events[key] = replace(event, date=min(_start(event), _start(events[key])))
    return events


def _start(event: Tournament) -> datetime.date:
    assert event.date
    return event.date


def _deciders(event: Tournament) -> int:
    return len(event.games) - len(event.regular_games)


def _same(event: Tournament, other: Tournament) -> bool:
    if (len(event.players), event.rounds) != (len(other.players), other.rounds):
        return False
    words = {word for player in other.players for word in re.findall(r"\w{2,}", player.name)}
    in_both = sum(not words.isdisjoint(re.findall(r"\w{2,}", player.name)) for player in event.players)
    days_apart = abs((_start(event) - _start(other)).days)
    return days_apart <= _SAME_EVENT_DAYS and in_both >= _SAME_PLAYERS * len(event.players)


def _is_complete(event: Tournament) -> bool:
    if any(game.pending for game in event.regular_games) or event.speed is not Speed.CLASSICAL:
        return False
    if sum(bool(player.rating) for player in event.players) <= len(event.players) / 2:
        return False
    players = len(event.players)
    games = len(event.regular_games)
    if event.format is Format.SWISS:
        return Guess.LENGTH not in event.guesses and games >= _FEWEST_BOARDS * event.rounds * (players // 2)
    cycles, odd_rounds = divmod(event.rounds, rounds_per_cycle(players))
    all_play_all = games == cycles * players * (players - 1) // 2 and not odd_rounds
    return event.format is Format.ROUND_ROBIN and all_play_all


def _file_events() -> Iterator[Tournament]:
    editions: dict[str, list[Path]] = defaultdict(list)
    for path in sorted(corpus_path("data/events").glob("*.pgn")):
        editions[_EDITION.findall(path.stem)[0]].append(path)
    for paths in editions.values():
        for event in _read([Source.from_path(path) for path in paths]):
            if event.date and _is_complete(event):
                yield replace(event, rules=PRESETS["shared"]) if Guess.RULES in event.guesses else event


def _read(sources: list[Source]) -> Iterator[Tournament]:
    try:
        yield read_tournament(sources).tournament
    except ChoiceNeeded as several:
        for choice in several.choices:
            with suppress(InputError):  # A weekly also holds scraps of events.
                yield read_tournament(sources, Options(event=choice)).tournament


def _corpus_events() -> Iterator[tuple[int, Tournament]]:
    as_text = dict.fromkeys(("round", "white_id", "black_id", "white_team", "black_team"), str)
    games = pd.read_csv(corpus_path("data/corpus/games.csv.gz"), dtype=as_text)
    listed = pd.read_csv(corpus_path("data/corpus/events.csv.gz"))
    listed = listed[(listed["speed"] == Speed.CLASSICAL) & listed["format"].isin(_FORMATS)]
    known_ratings = _known_ratings(games)
    for parts in _editions(listed, games):
        own = games[games["event_id"].isin(parts["event_id"])]
        event = _tournament(parts.iloc[0], own, known_ratings)
        lacks_a_player = event.format is Format.ROUND_ROBIN and len(event.players) < parts.iloc[0]["players"]
        if _is_complete(event) and not lacks_a_player and not _is_too_brisk(event, parts.iloc[0], own):
            yield int(parts.iloc[0]["event_id"]), event


def _editions(listed: pd.DataFrame, games: pd.DataFrame) -> Iterator[pd.DataFrame]:
    """Each event's rows. One that moved town or was suspended has a second, which does not begin at round 1."""
    own = games[games["event_id"].isin(listed["event_id"])]
    first_round = _rounds(own).groupby(own["event_id"]).min()
    listed = listed.sort_values(["event", "start"])
    begins = listed["event_id"].map(first_round).eq(1) | listed["event"].ne(listed["event"].shift())
    for _, parts in listed.groupby(begins.cumsum()):
        yield parts


def _rounds(games: pd.DataFrame) -> "pd.Series[int]":
    """`7.12` is board 12 of round 7."""
    return games["round"].str.split(".").str[0].astype(int)


def _is_too_brisk(event: Tournament, listed: "pd.Series[Any]", games: pd.DataFrame) -> bool:
    days = (pd.Timestamp(games["date"].max()) - pd.Timestamp(games["date"].min())).days + 1
    dates_are_real = not games["date_guessed"].any()
    return bool(dates_are_real and listed["mean_elo"] >= _GRANDMASTERS and event.rounds > _MOST_ROUNDS_A_DAY * days)


def _by_player(games: pd.DataFrame) -> pd.DataFrame:
    """A row for each side of each game."""
    sides = [
        games.rename(columns={side: "name", f"{side}_id": "fide_id", f"{side}_elo": "rating"})
        for side in ("white", "black")
    ]
    return pd.concat(sides)[["name", "fide_id", "rating", "date", "round", "elo_borrowed"]]


def _known_ratings(games: pd.DataFrame) -> pd.DataFrame:
    """Every classical rating with the date on which it was known, the latest last."""
    stated = _by_player(games[(games["speed"] == Speed.CLASSICAL) & (games["elo_borrowed"] == 0)])
    lists = pd.read_csv(corpus_path("data/corpus/players.csv.gz"), dtype={"fide_id": str})
    lists = lists.rename(columns={"standard": "rating", "list_date": "date"})
    return pd.concat([stated, lists])[["fide_id", "rating", "date"]].dropna().sort_values("date", kind="stable")


def _tournament(listed: "pd.Series[Any]", rows: pd.DataFrame, known_ratings: pd.DataFrame) -> Tournament:
    rows = rows.assign(round=_rounds(rows)).sort_values(["tiebreak", "round"], kind="stable")
    regular = rows[rows["tiebreak"] == 0]
    rounds = int(regular["round"].max())
    start = datetime.date.fromisoformat(listed["start"])
    if regular["date"].nunique() == 1:  # A guess, which may be the last day.
        start -= datetime.timedelta(days=_DAYS_A_ROUND * rounds)
    players = _players(regular, start, known_ratings)
    seat = {player.name: place for place, player in enumerate(players)}
    games = []
    for row in rows.to_dict("records"):
        game = Game(row["round"], seat[row["white"]], seat[row["black"]], _RESULTS[row["result"]])
        games.append(replace(game, round=rounds, kind=Kind.PLAYOFF) if row["tiebreak"] else game)

    format = _FORMATS[listed["format"]]
    top_rating = max(player.rating or 0 for player in players)
    known = Billing(listed["event"], start, len(players), top_rating, classical=True).known(format)
    rules = PRESETS[known.rules if known else "shared"]
    if rules.scoring.armageddon_bonus:  # The corpus has no armageddons, so these are scored as classical events.
        rules = PRESETS["shared"]
    return Tournament(listed["event"], players, tuple(games), rounds, format, rules, date=start)


def _players(games: pd.DataFrame, start: datetime.date, known_ratings: pd.DataFrame) -> tuple[Player, ...]:
    """Rated as in their first game, unless that rating may be from a later list. Then the last one known stands."""
    first_games = _by_player(games).sort_values("round", kind="stable").drop_duplicates("name", ignore_index=True)
    is_borrowed = first_games["elo_borrowed"] == 1
    in_a_later_month = (first_games["round"] > 1) & (first_games["date"].str[:7] > games["date"].min()[:7])
    doubtful = is_borrowed | in_a_later_month
    earlier = known_ratings[known_ratings["fide_id"].isin(first_games.loc[doubtful, "fide_id"])]
    last_known = earlier[earlier["date"] < start.isoformat()].groupby("fide_id")["rating"].last()
    ratings = first_games["rating"].mask(doubtful, first_games["fide_id"].map(last_known))
    return tuple(
        Player(name, None if pd.isna(rating) else int(rating), fide_id=fide_id)
        for name, rating, fide_id in zip(first_games["name"], ratings, first_games["fide_id"].fillna(""), strict=True)
    )
