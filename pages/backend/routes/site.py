"""What `server.py` adds to the app: the listener's routes, previews of links, compression and security headers."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlencode

import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route
from starlette.status import WS_1013_TRY_AGAIN_LATER
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from core.errors import InputError
from core.publishing import views
from core.publishing.store import event_name
from pages.render.listener.tags import Card

from .. import config, open_files
from . import addresses, app_files, episodes, linked_pages, listener, picks, shared_what_ifs, show, snapshots
from .bounded import Busy
from .page_cache import RenderedPage

_PREVIEW_SECONDS = 0.5  # The app itself waits behind its preview.
# NumPy lets go of Python's lock at every call, and by default waits 5 ms to get it back from a visitor's thread.
_SWITCH_SECONDS = 0.001
_SECURITY = {"X-Content-Type-Options": "nosniff", "Referrer-Policy": "strict-origin-when-cross-origin"}
_APP_POLICY = "object-src 'none'; base-uri 'self'"
_HOST_POLICY = f"{_APP_POLICY}; frame-ancestors 'self'"  # Any other page may be embedded.

_previews = snapshots.Previews()


def routes() -> list[Route]:
    base = addresses.base()
    return [
        *show.routes(base),
        *linked_pages.routes(base),
        *episodes.routes(base),
        *picks.routes(base),
        *listener.routes(base),
        Route(base + "/preview.png", _snapshot_picture),
    ]


def middleware(static_folder: Path, pages: Iterable[str]) -> list[Middleware]:
    """The headers, and the app's own files. `static_folder` is Streamlit's, and `pages` are those with a preview."""
    with_previews = {"/", *(f"/{stem}" for stem in pages)}
    return [Middleware(_TabLimit), Middleware(_Headers), Middleware(_AppFiles, static_folder, with_previews)]


@asynccontextmanager
async def lifespan(_: object) -> AsyncIterator[None]:
    st.set_option("client.showErrorDetails", "none")  # The log has them.
    open_files.raise_limit()
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()  # What is imported stays, so no collection need stop every thread to look at it.
    config.routes_exist.set()
    yield


async def _snapshot_picture(request: Request) -> Response:
    try:
        reply = await _previews.picture(request.query_params.get("t", ""))
    except Busy:
        return listener.too_many_pictures()
    except InputError as error:
        return PlainTextResponse(str(error), 404)
    return reply.to(request)


async def _preview(request: Request) -> tuple[Card, str]:
    """The card of the event that an address of the app names, and its picture's address."""
    asked = request.query_params
    if "event" in asked:
        found = await listener.latest(asked["event"], _PREVIEW_SECONDS)
        if isinstance(found, RenderedPage):
            site = addresses.site(request)
            try:
                if looking_back := await shared_what_ifs.look_back_card(found, asked):
                    return looking_back, ""
                own = await shared_what_ifs.card(found, site, asked.get("what_if", ""), asked.get("strength", ""))
            except Busy:
                return shared_what_ifs.bare_card(found.card.title, asked), ""
            return own or (found.card, found.picture_url(site))
        if found.status != 404:
            if any(map(asked.get, views.PARAMETERS)):
                return shared_what_ifs.bare_card((found.card or Card()).title, asked), ""
            name = event_name(asked["event"])
            return found.card or Card(), f"{addresses.site(request)}/e/{name}.png"
    elif "t" in asked:
        card = await _previews.card(asked["t"], _PREVIEW_SECONDS)
        if card:
            return card, f"{addresses.site(request)}/preview.png?{urlencode({'t': asked['t']})}"
    return Card(), ""


class _AppFiles:
    def __init__(self, app: ASGIApp, static_folder: Path, pages: set[str]) -> None:
        self._app = app
        self._files = app_files.AppFiles(static_folder)
        self._pages = pages

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            self._preparing = asyncio.create_task(self._files.prepare())
        is_ours = (
            scope["type"] == "http" and scope["method"] == "GET" and scope["path"].startswith(f"{addresses.base()}/")
        )
        response = await self._response(Request(scope)) if is_ours else None
        await (response or self._app)(scope, receive, send)

    async def _response(self, request: Request) -> Response | None:
        path = request.scope["path"].removeprefix(addresses.base())
        if path in self._pages:
            card, picture = await _preview(request)
            # With its query, since a chat may link to this address in place of the one that was pasted.
            return self._files.first_page(card._replace(url=str(request.url)), picture).to(request)
        script = await self._files.script(path)
        return script.to(request, app_files.FOR_EVER) if script else None


class _TabLimit:
    """Turns a new tab of the app away while files are short, so that listeners are served. Its browser tries again."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_refused = scope["type"] == "websocket" and not open_files.has_room_for_a_tab()
        await (WebSocketClose(WS_1013_TRY_AGAIN_LATER) if is_refused else self._app)(scope, receive, send)


class _Headers:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                is_hosts = scope["path"].lower().endswith("/publish")
                policy = {"Content-Security-Policy": _HOST_POLICY if is_hosts else _APP_POLICY}
                headers = MutableHeaders(scope=message)
                for name, value in (_SECURITY | policy).items():
                    headers.setdefault(name, value)
            await send(message)

        await self._app(scope, receive, send_with_headers)
