"""Streamlit's own files: its scripts, compressed once each, and its first page, with a link's preview in it."""

import re
from dataclasses import replace
from pathlib import Path

from core.sources import zstd
from pages.render import markup
from pages.render.listener import tags

from .replies import HTML, AsyncCache, Reply

_MEDIA_TYPES = {".js": "text/javascript; charset=utf-8", ".css": "text/css; charset=utf-8"}
_TITLE = re.compile("<title>.*?</title>")
_FONT_PRELOAD = re.compile(r'<link\s+rel="preload"[^>]*as="font"[^>]*>')
_LOADED = re.compile(r'"\.(/static/[^"]+)"')
_TEXT_FONT = b"@font-face{font-family:Source Sans;"
_FOR_THE_TABLE = ("Html.*.js", "purify.*.js")  # Streamlit would ask for these only once the table has arrived.
_ZSTD_LEVEL = 17  # A sixth smaller than gzip. Its window is the 8 MB that browsers allow.
FOR_EVER = {"Cache-Control": "public, immutable, max-age=31536000"}  # Each has a hash in its name.


class AppFiles:
    def __init__(self, folder: Path) -> None:
        # Only these are ever opened, so no address can name another file.
        self._paths = {
            f"/{path.relative_to(folder).as_posix()}": path
            for path in (folder / "static").rglob("*")
            if path.suffix in _MEDIA_TYPES
        }
        self._replies = AsyncCache[Reply](len(self._paths))
        self._first_page = _table_first((folder / "index.html").read_text(encoding="utf-8"), folder)

    async def script(self, address: str) -> Reply | None:
        path = self._paths.get(address)
        if path is None:
            return None
        return await self._replies.get(address, lambda: _compressed(path))

    async def prepare(self) -> None:
        """Compresses what the first page loads, so that the first visitor need not wait for that."""
        for address in _LOADED.findall(self._first_page):
            await self.script(address)

    def first_page(self, card: tags.Card, picture: str) -> Reply:
        text = _TITLE.sub(lambda _: tags.markup(card, picture), self._first_page, count=1)
        return Reply.of(text.encode(errors="replace"), HTML)


def _table_first(page: str, folder: Path) -> str:
    """Streamlit's first page, which preloads the scripts that draw a table in place of its large font."""
    scripts = (path.relative_to(folder) for name in _FOR_THE_TABLE for path in folder.glob(f"static/js/{name}"))
    return _FONT_PRELOAD.sub(markup.macro("parts.html", "preloads", [path.as_posix() for path in scripts]), page)


def _compressed(path: Path) -> Reply:
    content = path.read_bytes()
    if path.suffix == ".css":  # The font comes late on a slow line, and text would be invisible until then.
        content = content.replace(_TEXT_FONT, _TEXT_FONT + b"font-display:swap;")
    return replace(Reply.of(content, _MEDIA_TYPES[path.suffix]), zstd=zstd.compress(content, _ZSTD_LEVEL))
