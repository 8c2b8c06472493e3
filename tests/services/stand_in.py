"""Lichess's broadcast API on loopback, after its specification, with the ways in which it fails."""

import json
import re
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

TOUR, TOKEN = "Tour1234", "lip_secret"


class Lichess(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url, self.requests, self.failure = f"http://127.0.0.1:{self.server_port}", [], None
        self.rounds = []  # Each round's PGN.

    def about(self):
        over = ['[Result "*"]' not in pgn for pgn in self.rounds]
        rounds = [
            {
                "id": f"Round{n:03}",
                "name": f"Round {n + 1}",
                **({"finishedAt": 1} if done else {"ongoing": all(over[:n])}),
            }
            for n, done in enumerate(over)
        ]
        return {"tour": {"id": TOUR, "name": "Test", "info": {"format": "round-robin"}}, "rounds": rounds}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        lichess, path = self.server, self.path.removeprefix("/api/broadcast/")
        lichess.requests.append(path)
        replies = {TOUR: json.dumps(lichess.about()), f"{TOUR}.pgn": "".join(lichess.rounds)}
        for n, pgn in enumerate(lichess.rounds):
            replies |= {f"round/Round{n:03}.pgn": pgn, f"-/-/Round{n:03}": json.dumps({"tour": {"id": TOUR}})}
        status = 401 if self.headers["Authorization"] != f"Bearer {TOKEN}" else 200 if path in replies else 404
        body = replies.get(path, "{}").encode()
        self.send_response(lichess.failure if isinstance(lichess.failure, int) else status)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Location", "/elsewhere")
        self.end_headers()
        with suppress(OSError):
            for byte in body[:30] if lichess.failure == "stall" else ():
                self.wfile.write(bytes([byte]))
                time.sleep(0.1)
            self.wfile.write(body[: len(body) // 2] if lichess.failure else body)

    def log_message(self, *_):
        pass


@contextmanager
def lichess(pgn):
    with Lichess() as server:
        server.rounds = by_round(pgn)
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


def by_round(pgn):
    rounds = {}
    for game in re.split(r"\n\n+(?=\[)", pgn):
        rounds.setdefault(re.search(r'\[Round "(\d+)', game)[1], []).append(game + "\n\n")
    return ["".join(games) for games in rounds.values()]
