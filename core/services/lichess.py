"""Lichess's broadcast API: one request at a time, each bounded in size and time, and a minute's rest after a 429."""

import asyncio
import json
import re
import threading
import time
from typing import Any

import httpx

from .. import limits
from ..errors import InputError

URL = "https://lichess.org"
ID = re.compile(r"[A-Za-z0-9]{8}")
_ADDRESS = re.compile(
    r"/broadcast/[^/\s]+/(?:(?P<tour>\w{8})/?(?:$|[?#])|[^/\s]+/(?P<round>\w{8})(?:$|[/?#]))", re.ASCII
)
_REST_SECONDS = 61
_REFUSALS = {
    401: "Lichess refused the request. Set KIBITZ_LICHESS_TOKEN to a valid token with the study:read scope.",
    404: "Lichess has no such broadcast. If the address is a group's, open one of its rounds and paste that.",
    429: "Lichess asked for a pause. Kibitz will try again in a minute.",
}


def reference(pasted: str) -> str:
    """A tournament's id, or `round-` and a round's. Nothing else of what was pasted is ever used."""
    text = pasted.strip()
    if found := _ADDRESS.search(text[:1000]):
        text = found["tour"] or f"round-{found['round']}"
    if not ID.fullmatch(text.removeprefix("round-")):
        raise InputError(
            "That is not the address of a Lichess broadcast. "
            "Copy it from the browser, as in lichess.org/broadcast/name/round-1/AbCd1234."
        )
    return text


class Client:
    def __init__(self, url: str = URL, token: str | None = None, seconds: float = limits.REPLY_SECONDS) -> None:
        self._url, self._seconds = url.rstrip("/"), seconds
        self._headers = {"User-Agent": "Kibitz", "Accept-Encoding": "identity"} | (
            {"Authorization": f"Bearer {token.strip()}"} if token else {}
        )
        self._turn, self._rest_until = threading.Lock(), 0.0

    def text(self, path: str) -> str:
        """Raises `InputError` with the reason, which never holds the token or the reply."""
        with self._turn:
            if time.monotonic() < self._rest_until:
                raise InputError(_REFUSALS[429])
            try:
                return asyncio.run(asyncio.wait_for(self._get(path), self._seconds))
            except (TimeoutError, httpx.TimeoutException):
                raise InputError("Lichess did not answer in time. Kibitz will try again.") from None
            except (httpx.RemoteProtocolError, httpx.ReadError):
                raise InputError("Lichess's reply was cut off. Kibitz will try again.") from None
            except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
                raise InputError("Lichess cannot be reached. Kibitz will try again.") from None

    def data(self, path: str) -> Any:
        text = self.text(path)
        try:
            return json.loads(text)
        except (ValueError, RecursionError):
            raise InputError("Lichess's reply cannot be read. Kibitz will try again.") from None

    async def _get(self, path: str) -> str:
        # Only a deadline around the whole exchange stops a reply that drips. Redirects are not followed.
        async with (
            httpx.AsyncClient(headers=self._headers, timeout=20) as client,
            client.stream("GET", f"{self._url}/api/broadcast/{path}") as reply,
        ):
            if reply.status_code == 429:
                wait = reply.headers.get("Retry-After", "")
                self._rest_until = time.monotonic() + max(_REST_SECONDS, int(wait[:4]) if wait.isdecimal() else 0)
            if (status := reply.status_code) != 200:
                raise InputError(
                    _REFUSALS.get(
                        401 if status == 403 else status,
                        f"Lichess answered with status {status}. Kibitz will try again.",
                    )
                )
            body = bytearray()
            async for chunk in reply.aiter_bytes():
                body += chunk
                if len(body) > limits.REPLY_BYTES:
                    raise InputError(
                        f"This broadcast is past the limit of {limits.REPLY_BYTES // 10**6} MB. "
                        "Download its PGN and upload that."
                    )
            return body.decode(errors="replace")
