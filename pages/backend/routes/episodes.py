"""The routes of an episode: its page and its picture. They read only what was frozen, and start no forecast."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from cachetools import TTLCache
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from core.errors import InputError
from core.publishing import episodes as stored_episodes
from core.publishing.store import event_name
from core.show import Show
from core.story.episodes import Episode
from core.story.frozen_view import FrozenView
from core.words import quoted
from pages.render.listener import episode_page, page
from pages.render.pictures import table

from .. import jobs
from ..events import database, episodes, following, shows
from . import addresses
from .listener import failure_headers
from .page_cache import Absent
from .replies import HTML, AsyncCache, Reply

_CACHED_REPLIES = 60
_FRESH_SECONDS = 1.0  # A crowd that opens one link is answered without a thread each.
_threads = ThreadPoolExecutor(2, thread_name_prefix="kibitz-episode")
_replies = AsyncCache[Reply](_CACHED_REPLIES, _threads)


class _Found(NamedTuple):
    """All that an episode's page is made from."""

    name: str
    episode: Episode
    previous: int | None  # The number of the one before it.
    is_on_air: bool  # Whether the name still has its event.
    show: Show | None

    def view(self) -> FrozenView:
        return replace(stored_episodes.view_of(database.store(), self.name, self.episode), show=self.show)

    def page(self, site: str) -> Reply:
        text = episode_page.document(self.view(), site, self.name, self.previous, self.is_on_air)
        return Reply.of(text.encode(errors="replace"), HTML)

    def picture(self, address: str) -> Reply:
        view = replace(self.view(), address=address)
        with jobs.for_published():
            return Reply.of(jobs.in_turn(lambda: table.png(view)), "image/png")


_found: TTLCache[tuple[str, str], _Found] = TTLCache(_CACHED_REPLIES, _FRESH_SECONDS)


def routes(base: str) -> list[Route]:
    return [
        Route(base + "/e/{name}/episodes/{number}.png", _picture),
        Route(base + "/e/{name}/episodes/{number}", _page),
        Route(base + "/e/{name}/episodes/{number:int}/", _without_slash),
    ]


def _look_up(typed_name: str, number: str) -> _Found | Absent:
    try:
        name = event_name(typed_name)
    except InputError as error:
        return Absent(str(error), 404)
    if following.published(name).is_unpublished:
        return Absent(f"The host has unpublished {quoted(name)}. Ask them for another link.", 404)
    listing, trouble = episodes.listed(name)
    episode = next((episode for episode in listing.episodes if str(episode.number) == number), None)
    if episode is None:
        missing = Absent(f"{quoted(name)} has no episode {quoted(number)}. Check the link's spelling.", 404)
        return Absent(trouble) if trouble else missing
    if episode.is_removed:
        return Absent(f"The host has removed episode {episode.number}.", 404)
    try:
        previous = episodes.previous(name, episode)
    except InputError:  # The page may be cached, and matters more than its link.
        previous = None
    is_on_air = episodes.is_of_event_on_air(name, episode)
    return _Found(name, episode, previous.number if previous else None, is_on_air, shows.show())


async def _find(request: Request) -> _Found | Absent:
    asked = (request.path_params["name"], request.path_params["number"])
    if cached := _found.get(asked):
        return cached
    found = await asyncio.to_thread(_look_up, *asked)
    if isinstance(found, _Found):
        _found[asked] = found
    return found


async def _page(request: Request) -> Response:
    found = await _find(request)
    site = addresses.site(request)
    policy = {"Content-Security-Policy": page.POLICY}
    if isinstance(found, _Found):
        try:
            reply = await _replies.get((found, "page", site), partial(found.page, site))
            return reply.to(request, policy)
        except InputError as error:
            found = Absent(str(error))
    notice = episode_page.notice(found.reason, request.path_params["name"])
    return HTMLResponse(notice, found.status, policy | failure_headers(found))


async def _picture(request: Request) -> Response:
    found = await _find(request)
    if isinstance(found, _Found):
        address = addresses.on_pictures(addresses.site(request), found.name)
        try:
            reply = await _replies.get((found, "picture", address), partial(found.picture, address))
            return reply.to(request)
        except InputError as error:
            found = Absent(str(error))
    return PlainTextResponse(found.reason, found.status, failure_headers(found))


async def _without_slash(request: Request) -> Response:
    """Redirect an address with a trailing slash."""
    return Response(status_code=308, headers={"Location": f"../{request.path_params['number']}"})
