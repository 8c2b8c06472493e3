"""What the stand-in holds, its routes, and how it sends and fails."""

import itertools
import json
import re
import threading
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, Self
from urllib.parse import parse_qs, urlsplit

from .tours import DAY, Board, Json, Round, Tour, boards_of, slug

TOUR = "Tour1234"
TOKEN = "lip_secret"
_TICK_SECONDS = 0.02
_CLASSICAL_GAMES = 2  # In each match of a knockout, before its tie-breaks.
_PGN = "application/x-chess-pgn"
_PAGE = "<!DOCTYPE html><html><body><h1>Lichess is down for maintenance</h1></body></html>"


@dataclass(frozen=True)
class Reply:
    pieces: list[str]  # A PGN's games, which are throttled one by one.
    status: int = 200
    kind: str = "application/json"
    streamed: tuple[tuple[Tour, Round], ...] = ()  # The rounds whose changes follow.

    @property
    def text(self) -> str:
        return "".join(self.pieces)


def _json(value: object, status: int = 200) -> Reply:
    return Reply([json.dumps(value)], status)


_NOT_FOUND = _json({"error": "Not found"}, 404)


class Lichess(ThreadingHTTPServer):
    """Serves inside a `with` block."""

    def __init__(self, port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.tours: list[Tour] = []
        self.fide: dict[int, Json] = {}
        self.requests: list[str] = []
        self.agents: set[str] = set()
        self.open_streams = 0
        self.failure: int | str | None = None
        self.failing = ""
        self.games_a_second: float | None = None
        self.requests_a_minute: int | None = None
        self.closing = threading.Event()
        self.lock = threading.Lock()
        self._asked_at: list[float] = []
        self._boards_made = 0
        self._round_numbers = itertools.count()

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(_TICK_SECONDS,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()

    def add(self, pgn: str, name: str = "", rounds: int = 0, **info: str) -> Tour:
        """One tour, with empty rounds up to `rounds`. `info` takes `format`, `tc` and `fideTC`."""
        boards = self._boards(pgn)
        return self._tour(name or _event(boards), _by_round(boards, rounds), info, _first_day(boards))

    def add_by_boards(self, pgn: str, boards: int, name: str = "", rounds: int = 0, **info: str) -> list[Tour]:
        """A group with a tour for each range of so many boards."""
        games = self._boards(pgn)
        group = name or _event(games)
        by_round = _by_round(games, rounds)
        most = max(map(len, by_round.values()))
        tours = []
        for first in range(0, most, boards):
            last = min(first + boards, most)
            share = {round: paired[first:last] for round, paired in by_round.items()}
            tours.append(self._tour(f"{group} | Boards {first + 1}-{last}", share, info, _first_day(games), group))
        return tours

    def add_by_matches(self, pgn: str, matches: int, name: str = "", rounds: int = 0, **info: str) -> list[Tour]:
        """A group with a tour for each range of so many matches. A team moves between them from round to round."""
        games = self._boards(pgn)
        group = name or _event(games)
        by_round = {round: _by_match(boards) for round, boards in _by_round(games, rounds).items()}
        most = max(map(len, by_round.values()))
        tours = []
        for first in range(0, most, matches):
            last = min(first + matches, most)
            share = {round: list(itertools.chain(*paired[first:last])) for round, paired in by_round.items()}
            tour = self._tour(f"{group} | Matches {first + 1}-{last}", share, info, _first_day(games), group)
            tour.team_table = True
            tours.append(tour)
        return tours

    def add_by_stage(self, pgn: str, name: str = "", **info: str) -> list[Tour]:
        """A group with a tour for each stage of a knockout, whose `Round` tags are the stage, a dot and the game."""
        games = self._boards(pgn)
        group = name or _event(games)
        stages: dict[int, dict[str, list[Board]]] = {}
        for board in games:
            stage, game, *_ = _numbers(board)
            rounds = stages.setdefault(stage, {"Game 1": [], "Game 2": [], "Tiebreaks": []})
            rounds[f"Game {game}" if game <= _CLASSICAL_GAMES else "Tiebreaks"].append(board)
        tours = []
        day = _first_day(games)
        for stage, rounds in sorted(stages.items()):
            tours.append(self._tour(f"{group} | Round {stage}", rounds, info, day, group))
            day += len(rounds) * DAY
        return tours

    def add_sections(self, sections: Mapping[str, str], name: str = "Festival", **info: str) -> list[Tour]:
        """A group with a tour for each PGN, by its section's name."""
        tours = [self.add(pgn, f"{name} | {section}", 0, **info) for section, pgn in sections.items()]
        for tour in tours:
            tour.group = name
        return tours

    def _boards(self, pgn: str) -> list[Board]:
        boards = boards_of(pgn, self._boards_made)
        self._boards_made += len(boards)
        return boards

    def _tour(self, name: str, rounds: dict[str, list[Board]], info: Json, day: int, group: str = "") -> Tour:
        made = [
            Round(f"Round{next(self._round_numbers):03}", title, day + index * DAY, boards)
            for index, (title, boards) in enumerate(rounds.items())
        ]
        tour_id = f"Tour{len(self.tours):04}" if self.tours else TOUR
        self.tours.append(Tour(tour_id, name, made, dict(info), group=group))
        return self.tours[-1]

    def failure_for(self, path: str) -> int | str | None:
        return self.failure if self.failing in path else None

    def is_over_its_rate(self) -> bool:
        now = time.monotonic()
        with self.lock:
            self._asked_at = [*(then for then in self._asked_at if now - then < 60), now]
            return self.requests_a_minute is not None and len(self._asked_at) > self.requests_a_minute

    def reply(self, address: str, token: str | None = TOKEN) -> Reply:
        """A wrong token is refused everywhere, and a missing one where the specification asks for it."""
        url = urlsplit(address)
        path = url.path
        needs_token = path.startswith(("/api/broadcast/", "/api/stream/"))
        if token is None and needs_token:
            return _json({"error": "Missing authorization header"}, 401)
        if token not in (TOKEN, None):
            return _json({"error": "No such token"}, 401)
        if path == "/api/broadcast":
            return self._official(int(parse_qs(url.query).get("nb", ["20"])[0]))
        for fide_id, player in self.fide.items():
            if path == f"/api/fide/player/{fide_id}":
                return _json({"id": fide_id, "name": "", "federation": "FID"} | player)
        for tour in self._listed():
            reply = self._of_tour(tour, path)
            if reply:
                return reply
        return _NOT_FOUND

    def _listed(self) -> list[Tour]:
        return [tour for tour in self.tours if tour.listed]

    def _of_tour(self, tour: Tour, path: str) -> Reply | None:
        if path == f"/api/broadcast/{tour.id}":
            return _json(self._with_rounds(tour) | self._group(tour))
        if path == f"/api/broadcast/{tour.id}.pgn":
            return Reply([game for round in tour.rounds for game in tour.games(round)], kind=_PGN)
        if path == f"/broadcast/{tour.id}/players":
            return _json(tour.players())
        for round in tour.rounds:
            if path == f"/api/broadcast/round/{round.id}.pgn":
                return Reply(tour.games(round), kind=_PGN)
            if path == f"/api/stream/broadcast/round/{round.id}.pgn":
                return Reply(tour.games(round) if round.has_started else [], kind=_PGN, streamed=((tour, round),))
            if re.fullmatch(f"/api/broadcast/[^/]+/[^/]+/{round.id}", path):
                games = [{"id": board.id, "status": board.shown_result.replace("1/2", "½")} for board in round.shown]
                about = {"round": tour.round_json(round), "tour": tour.json(), "games": games}
                return _json(about | self._group(tour))
        return None

    def _with_rounds(self, tour: Tour) -> Json:
        return {"tour": tour.json(), "rounds": [tour.round_json(round) for round in tour.rounds]}

    def _group(self, tour: Tour) -> Json:
        """Inside a group, a tour's name lacks what all of them share."""
        if not tour.group:
            return {}
        tours = [
            {
                "id": member.id,
                "name": member.name.removeprefix(f"{tour.group} | "),
                "active": member.is_active,
                "live": member.is_live,
            }
            for member in self._listed()
            if member.group == tour.group
        ]
        group_id = str(tours[0]["id"]).replace("Tour", "Grup")
        return {"group": {"id": group_id, "slug": slug(tour.group), "name": tour.group, "tours": tours}}

    def _official(self, most: int) -> Reply:
        official = [tour for tour in self._listed() if tour.tier]
        official.sort(key=lambda tour: (not tour.is_active, -(tour.tier or 0)))
        lines = [f"{json.dumps(self._with_rounds(tour))}\n" for tour in official[:most]]
        return Reply(lines, kind="application/x-ndjson")


def _event(boards: list[Board]) -> str:
    tags = boards[0].tags if boards else {}
    return tags.get("BroadcastName") or tags.get("Event") or "Test"


def _first_day(boards: list[Board]) -> int:
    tags = boards[0].tags if boards else {}
    try:
        day = datetime.strptime(tags.get("Date", ""), "%Y.%m.%d")
    except ValueError:
        day = datetime(2026, 1, 1)
    return int(day.replace(hour=12, tzinfo=UTC).timestamp() * 1000)


def _numbers(board: Board) -> list[int]:
    """Those of its `Round` tag, and ones for what it lacks."""
    return [*map(int, re.findall(r"\d+", board.tags.get("Round", ""))), 1, 1]


def _by_round(boards: list[Board], at_least: int) -> dict[str, list[Board]]:
    numbers = [_numbers(board)[0] for board in boards]
    last = max([at_least, *numbers])
    rounds: dict[str, list[Board]] = {f"Round {number}": [] for number in range(1, last + 1)}
    for number, board in zip(numbers, boards, strict=True):
        rounds.setdefault(f"Round {number}", []).append(board)
    return rounds


def _by_match(boards: list[Board]) -> list[list[Board]]:
    """One round's. Lichess takes the games between two teams for a match, wherever they stand in the round."""
    matches: dict[frozenset[str], list[Board]] = {}
    for board in boards:
        teams = frozenset(board.tags[f"{colour}Team"] for colour in ("White", "Black"))
        matches.setdefault(teams, []).append(board)
    return list(matches.values())


class _Handler(BaseHTTPRequestHandler):
    server: Lichess
    protocol_version = "HTTP/1.1"

    def do_GET(self) -> None:
        lichess = self.server
        lichess.requests.append(self.path)
        lichess.agents.add(self.headers.get("User-Agent", ""))
        self.close_connection = True
        failure = 429 if lichess.is_over_its_rate() else lichess.failure_for(self.path)
        with suppress(OSError):
            self._send(self._reply(failure), failure)

    def _reply(self, failure: int | str | None) -> Reply:
        if isinstance(failure, int):
            return _json({"error": "Refused"}, failure)
        if failure == "empty":
            return Reply([], kind=_PGN)
        if failure == "html":
            return Reply([_PAGE], kind="text/html")
        token = self.headers.get("Authorization")
        return self.server.reply(self.path, token and token.removeprefix("Bearer "))

    def _send(self, reply: Reply, failure: int | str | None) -> None:
        self.send_response(reply.status)
        self.send_header("Content-Type", reply.kind)
        self.send_header("Transfer-Encoding", "chunked")
        self.send_header("Connection", "close")
        if 300 <= reply.status < 400:
            self.send_header("Location", "/elsewhere")
        self.end_headers()
        if failure == "cut":
            self._write([reply.text[: len(reply.text) // 2]])
        else:
            if failure == "stall":
                self._drip()
            self._write(reply.pieces, self.server.games_a_second if reply.kind == _PGN else None)
            for tour, round in reply.streamed:
                self._stream(tour, round, reply.pieces or tour.games(round))
            self.wfile.write(b"0\r\n\r\n")

    def _write(self, pieces: Iterable[str], a_second: float | None = None) -> None:
        for piece in filter(None, pieces):
            data = piece.encode()
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
            if a_second:
                time.sleep(1 / a_second)

    def _drip(self) -> None:
        """Until the failure is lifted, and often enough that no timeout for a single read ends it."""
        while self.server.failure == "stall" and not self.server.closing.wait(5 * _TICK_SECONDS):
            self._write([" "])

    def _stream(self, tour: Tour, round: Round, first: list[str]) -> None:
        """A game's whole PGN at each change, until either side hangs up."""
        lichess = self.server
        sent = first
        with lichess.lock:
            lichess.open_streams += 1
        try:
            while not (lichess.closing.is_set() or lichess.failure_for(self.path) or self._has_hung_up()):
                games = tour.games(round)
                self._write(game for game in games if game not in sent)
                sent = games
        finally:
            with lichess.lock:
                lichess.open_streams -= 1

    def _has_hung_up(self) -> bool:
        self.connection.settimeout(5 * _TICK_SECONDS)
        try:
            return not self.connection.recv(1)
        except TimeoutError:
            return False
        finally:
            self.connection.settimeout(None)

    def log_message(self, *_: Any) -> None:
        pass
