"""Bytes that are made once, off the event loop, and then sent to anyone who lacks them."""

import asyncio
import gzip
import hashlib
import re
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import Generic, TypeVar

from cachetools import LRUCache
from starlette.requests import Request
from starlette.responses import Response

Made = TypeVar("Made")
HTML = "text/html; charset=utf-8"
_TAG_BYTES = 8
_LEVEL = 6  # Higher levels take several times as long to save a hundredth.
_NOT_REFUSED = r"\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))"
_TAKES_GZIP = re.compile(rf"\bgzip{_NOT_REFUSED}")
_TAKES_ZSTD = re.compile(rf"\bzstd{_NOT_REFUSED}")


def tag_of(content: bytes) -> str:
    return hashlib.blake2s(content, digest_size=_TAG_BYTES).hexdigest()


@dataclass(frozen=True)
class Reply:
    media_type: str
    tag: str
    plain: bytes
    compressed: bytes | None
    zstd: bytes | None = None  # Smaller still, for the browsers that take it.

    @classmethod
    def of(cls, content: bytes, media_type: str, tag: str = "") -> "Reply":
        compressed = None if media_type == "image/png" else gzip.compress(content, _LEVEL, mtime=0)
        return cls(media_type, tag or tag_of(content), content, compressed)

    def to(self, request: Request, extra: Mapping[str, str] | None = None) -> Response:
        headers = {"ETag": f'W/"{self.tag}"', "Cache-Control": "no-cache", "Vary": "Accept-Encoding", **(extra or {})}
        if f'"{self.tag}"' in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        accepted = request.headers.get("accept-encoding", "")
        if self.zstd and _TAKES_ZSTD.search(accepted):
            return Response(self.zstd, 200, headers | {"Content-Encoding": "zstd"}, self.media_type)
        if self.compressed and _TAKES_GZIP.search(accepted):
            return Response(self.compressed, 200, headers | {"Content-Encoding": "gzip"}, self.media_type)
        return Response(self.plain, 200, headers, self.media_type)


class AsyncCache(Generic[Made]):
    """Computes each value once on a thread, for all who ask meanwhile, and caches the latest. No failure is cached."""

    def __init__(self, most: int, threads: Executor | None = None) -> None:
        self._threads = threads
        self._made: LRUCache[Hashable, asyncio.Future[Made]] = LRUCache(most)

    def __contains__(self, key: Hashable) -> bool:
        return key in self._made

    async def get(self, key: Hashable, make: Callable[[], Made]) -> Made:
        if key not in self._made:
            self._made[key] = asyncio.get_running_loop().run_in_executor(self._threads, make)
        making = self._made[key]
        try:
            return await asyncio.shield(making)
        except Exception:
            self._made.pop(key, None)
            raise
