"""Keeps broadcasts up to date. Only a visitor's look starts a fetch, so what nobody watches is not followed."""

import re
import threading
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError
from ..pgn.records import split_records
from ..readers import Options, Reading, read_tournament
from ..services.lichess import ID, Client
from ..sources import Source

PAUSE_SECONDS = 20.0
_WHOLE_EVERY_SECONDS = 1800  # For corrections to finished rounds.
_MOST_FOLLOWED = 10


@dataclass(frozen=True)
class Feed:
    """The last good state, and what has gone wrong since."""

    reading: Reading | None = None
    source: Source | None = None
    fetched: float = 0.0  # By the wall clock.
    trouble: str = ""


class Follower:
    def __init__(self, client: Client, reference: str, options: Options) -> None:
        self._client, self._reference, self._options = client, reference, options
        self._feed, self._lock, self._fetching = Feed(), threading.Lock(), threading.Thread()
        self._tried = self._read_whole = -float("inf")
        self._games: dict[str, str] = {}
        self._finished: set[str] = set()

    def look(self, wait: float = 0.0) -> Feed:
        """The latest state, waiting this many seconds at most for one that is on its way."""
        with self._lock:
            if not self._fetching.is_alive() and time.monotonic() - self._tried >= PAUSE_SECONDS:
                self._fetching = threading.Thread(target=self._refresh, daemon=True)
                self._fetching.start()
        self._fetching.join(wait)
        return self._feed

    def _refresh(self) -> None:
        try:
            self._feed = self._fetch()
        except InputError as error:
            self._feed = replace(self._feed, trouble=str(error))
        except (LookupError, TypeError, AttributeError):
            self._feed = replace(self._feed, trouble="Lichess's reply is not a broadcast. Check the address.")
        finally:
            self._tried = time.monotonic()

    def _fetch(self) -> Feed:
        if self._reference.startswith("round-"):
            self._reference = _id(self._client.data(f"-/-/{self._reference.removeprefix('round-')}")["tour"])
        about = self._client.data(self._reference)
        finished = {_id(round) for round in about["rounds"] if round.get("finishedAt") or round.get("finished")}
        whole = time.monotonic() - self._read_whole > _WHOLE_EVERY_SECONDS
        games = _games(self._client.text(f"{self._reference}.pgn")) if whole else dict(self._games)
        coming = next((_id(round) for round in about["rounds"] if _id(round) not in finished), None)
        for round in () if whole else about["rounds"]:
            if round.get("ongoing") or _id(round) == coming or _id(round) in finished - self._finished:
                fresh = _games(self._client.text(f"round/{_id(round)}.pgn"))
                games = {
                    key: game for key, game in games.items() if key in fresh or f"/{_id(round)}/" not in key
                } | fresh
        if not games:
            raise InputError("This broadcast has no games yet. Come back when its pairings are entered.")
        source = Source.from_text("".join(games.values()), "The broadcast")
        reading = self._feed.reading if source == self._feed.source else self._read(source, about)
        self._games, self._finished, self._read_whole = games, finished, time.monotonic() if whole else self._read_whole
        return Feed(reading, source, time.time())

    def _read(self, source: Source, about: Any) -> Reading:
        stated = re.search(r"(\d+)[- ](?:round|game)\b", str(about["tour"].get("info", {}).get("format")))
        if stated and not self._options.rounds:
            with suppress(InputError):  # It is free text, and may be wrong.
                return read_tournament([source], replace(self._options, rounds=int(stated[1])))
        return read_tournament([source], self._options)


def _id(thing: Any) -> str:
    if not ID.fullmatch(thing["id"]):
        raise LookupError
    return str(thing["id"])


def _games(pgn: str) -> dict[str, str]:
    """By their addresses, which stay the same as names are filled in."""
    return {
        record.tag("GameURL")
        or " ".join(
            record.tag(name) for name in ("Site", "Round", "White", "Black")
        ): f"{record.header}\n\n{record.movetext.strip()}\n\n"
        for record in split_records([pgn])
        if record.header
    }


class Followers:
    """One follower for each broadcast, whoever asks."""

    def __init__(self, client: Client) -> None:
        self._client, self._lock = client, threading.Lock()
        self._followers: OrderedDict[tuple[str, Options], Follower] = OrderedDict()

    def of(self, reference: str, options: Options) -> Follower:
        with self._lock:
            follower = self._followers.pop((reference, options), None) or Follower(self._client, reference, options)
            self._followers[reference, options] = follower
            if len(self._followers) > _MOST_FOLLOWED:
                self._followers.popitem(last=False)
        return follower
