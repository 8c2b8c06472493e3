"""Renders each published event once for each version, and serves the last page while the next is under way.

Only a request starts any work. `PageCache` belongs to the event loop, and all that it calls runs on threads.
"""

import asyncio
import logging
import math
import time
from collections.abc import Hashable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cached_property, partial

from cachetools import LRUCache
from markupsafe import Markup

from core.errors import InputError
from core.publishing import views
from core.story.profiles import Profiles
from core.story.recap import Story
from core.story.view import EventView
from pages.render.listener import figures, overlay, page, what_ifs
from pages.render.listener.tags import Card, card_of, card_of_a_what_if, card_without_odds
from pages.render.pictures import table

from .. import jobs, memory
from ..events import episodes, event_views, following, live_rounds, picks, published_recaps, shows
from ..events.broadcasts import StillArriving, age
from ..workspaces.event import ShownEvent
from . import addresses
from .replies import HTML, AsyncCache, Reply, tag_of

_CHECK_SECONDS = 1.0  # However many listen, an event is looked at no more often than this.
_QUICK_SECONDS = 0.3  # Enough to learn that nothing has changed. Nobody waits longer if there is a page to show.
_SLOW_SECONDS = 5  # A page shows its age once the next has taken this long,
_OLD_SECONDS = 30  # or at once if nobody has asked for it since two refreshes.
_CACHED_EVENTS = 50
_CACHED_REPLIES = 20  # The JSON, the overlays, and the page and the picture for each address that the site goes by.
_ON_ITS_WAY = "The odds are being worked out, and will appear here in a moment."
_UNDER_WAY = "Kibitz is working on the next."
_FAILED = "Kibitz failed to work out the latest odds."
_log = logging.getLogger(__name__)
# Apart, so that a long forecast never keeps another name from being looked up.
_lookups = ThreadPoolExecutor(4, thread_name_prefix="kibitz-lookup")
_renderers = ThreadPoolExecutor(4, thread_name_prefix="kibitz-render")


@dataclass(frozen=True)
class Absent:
    """Why a name has no page."""

    reason: str
    status: int = 503
    card: Card | None = None  # As much as can be said without a forecast.


@dataclass(frozen=True, eq=False)
class RenderedPage:
    """One version's view with the body of its page. Each reply is made when it is first asked for."""

    name: str
    view: EventView
    status: str
    body: Markup
    trouble: str = ""
    updated: float = field(default_factory=time.time)
    _replies: AsyncCache[Reply] = field(default_factory=lambda: AsyncCache(_CACHED_REPLIES), init=False)
    _tokens: AsyncCache[views.Tokens] = field(default_factory=lambda: AsyncCache(1), init=False)

    @property
    def identity(self) -> Hashable:
        """A key for what is made from this version, which does not keep the version in memory."""
        return self.name, self.updated, self.trouble, self.view.recap

    @cached_property
    def profiles(self) -> Profiles:
        return Profiles(self.view)

    @cached_property
    def card(self) -> Card:
        return card_of(self.view)

    def picture_url(self, site: str) -> str:
        """The URL of the card's picture. A chat caches by URL, so it changes with the news."""
        return f"{site}/e/{self.name}.png?v={tag_of(repr((self.card, self.view.show)).encode())}"

    async def page(self, site: str) -> Reply:
        """The whole page. `site` is the address that it was asked for under, which a link's preview needs."""
        card = self.card._replace(url=f"{site}/e/{self.name}")
        return await self._replies.get(site, lambda: self.page_under(card, self.picture_url(site)))

    async def page_for_any_what_if(self) -> Reply:
        """The whole page under a card without figures, picture or address."""
        return await self._replies.get("what-if", lambda: self.page_under(card_of_a_what_if(self.card.title), ""))

    def page_under(self, card: Card, picture: str) -> Reply:
        """The whole page with any preview. Its version is the same under all, as a refresh asks for the plain one."""
        version = tag_of(repr((self.card, self.body, self.trouble, page.STYLE)).encode())
        text = page.served(card, picture, self.body, self.trouble, version)
        return Reply.of(text.encode(errors="replace"), HTML, version)

    async def figures(self) -> Reply:
        def make() -> Reply:
            return Reply.of(figures.of(self.view, self.trouble, self.updated).encode(), "application/json")

        return await self._replies.get("figures", make)

    async def overlay(self, layout: str) -> Reply:
        def make() -> Reply:
            content = overlay.content(self.view, layout, self.trouble)
            version = tag_of(content.encode(errors="replace"))
            return Reply.of(overlay.document(content, version).encode(errors="replace"), HTML, version)

        return await self._replies.get(("overlay", layout), make)

    async def tokens(self) -> views.Tokens:
        return await self._tokens.get(None, lambda: views.Tokens(self.view.scenario))

    async def fates(self, asked: str) -> dict[str, dict[str, str]]:
        """What has become of a listener's what-ifs."""
        return what_ifs.fates(self.view.scenario, await self.tokens(), asked)

    async def picture(self, site: str) -> Reply:
        view = replace(self.view, address=addresses.on_pictures(site, self.name))

        def make() -> Reply:
            with jobs.for_published():
                return Reply.of(jobs.in_turn(lambda: table.png(view)), "image/png")

        return await self._replies.get(("picture", view.address), make)


@dataclass
class _Entry:
    held: RenderedPage | Absent | None = None
    checking: asyncio.Task[None] | None = None
    started: float = -math.inf  # When the latest check began.
    current_at: float = 0.0  # When the page was last known to be current, by the wall clock.
    failure: str = ""  # Why the latest check gave no page.
    with_age: RenderedPage | None = None  # The page as it was last served while it was behind.

    def served(self) -> RenderedPage | Absent:
        """What is held, with its age if it is behind."""
        held = self.held or Absent(_ON_ITS_WAY)
        if isinstance(held, Absent) or not (self.failure or self._is_overdue()):
            return held
        trouble = f"This page may be out of date: it is {age(self.current_at)} old. {self.failure or _UNDER_WAY}"
        if not self.with_age or self.with_age.view is not held.view or self.with_age.trouble != trouble:
            self.with_age = replace(held, trouble=trouble)
        return self.with_age

    def _is_overdue(self) -> bool:
        is_slow = time.monotonic() - self.started > _SLOW_SECONDS
        return self.checking is not None and (is_slow or time.time() - self.current_at > _OLD_SECONDS)


class PageCache:
    def __init__(self) -> None:
        self._pages: LRUCache[str, _Entry] = LRUCache(_CACHED_EVENTS)
        # Anyone can ask for any name, so one without a page is held only during its check, and displaces none.
        self._being_checked: dict[str, _Entry] = {}

    async def latest(self, name: str, patience: float) -> RenderedPage | Absent:
        """The event's page. It waits `patience` seconds at most, and that long only for a first page."""
        entry = self._pages.get(name) or self._being_checked.get(name) or _Entry()
        now = time.monotonic()
        if entry.checking is None and now >= entry.started + _CHECK_SECONDS:
            entry.started = now
            entry.checking = asyncio.create_task(self._check(name, entry))
            self._being_checked[name] = entry
        if isinstance(entry.held, RenderedPage):
            patience = entry.started + _QUICK_SECONDS - now
        if entry.checking and patience > 0:
            await asyncio.wait([entry.checking], timeout=patience)
        return entry.served()

    async def _check(self, name: str, entry: _Entry) -> None:
        loop = asyncio.get_running_loop()
        last = entry.held if isinstance(entry.held, RenderedPage) else None
        started_at = time.time()
        failure = ""
        try:
            found = await loop.run_in_executor(_lookups, _look_up, name)
            if found.status == 404:
                entry.held = found
            else:
                entry.held = last or found
                entry.held = await loop.run_in_executor(_renderers, _render, name, last)
                entry.current_at = started_at
        except InputError as error:
            failure = str(error)
        except Exception:
            _log.exception("The page of %s could not be made", name)
            failure = _FAILED
        if failure:
            entry.held = last or Absent(failure)
        entry.failure = failure
        entry.checking = None
        del self._being_checked[name]
        if isinstance(entry.held, RenderedPage):
            self._pages[name] = entry
        else:
            self._pages.pop(name, None)


def _look_up(name: str) -> Absent:
    """What to say until there is a page. Raises `InputError` if it cannot be known whether the name is on air."""
    found = following.published(name)
    try:
        scenario = following.latest(name).scenario
    except StillArriving as error:
        return Absent(str(error))
    except InputError as error:
        if found.content or found.trouble:
            raise
        return Absent(str(error), 404)
    return Absent(_ON_ITS_WAY, card=card_without_odds(scenario))


@jobs.for_published()
def _render(name: str, last: RenderedPage | None) -> RenderedPage:
    latest = following.latest(name, wait=last is None)
    view = event_views.of(latest.scenario, latest.boards, wait=last is None)
    view = live_rounds.with_round(view, name, latest)
    view = shows.with_show(view, name)
    view = episodes.with_episodes(view, name, latest)
    view = picks.with_picks(view, name, latest)
    status = _status(latest)
    trouble = f"{latest.status}. {latest.trouble}".removeprefix(". ") if latest.trouble else ""
    if last and last.status == status and _made_from(last.view) == _made_from(view):
        return _with_late_parts(last, published_recaps.of(view, name, latest), trouble)
    view = event_views.in_full(view)
    view = replace(view, recap=published_recaps.of(view, name, latest))  # It starts only once the odds are there.
    body = jobs.in_turn(lambda: page.body(view, name, status))
    memory.release_pages()  # Each version's forecasts leave gaps in the heap, which add up over an event.
    return RenderedPage(name, view, status, body, trouble)


def _with_late_parts(last: RenderedPage, recap: Story | None, trouble: str) -> RenderedPage:
    """The same odds, with a recap that has come since, or with other trouble."""
    if recap != last.view.recap:
        view = replace(last.view, recap=recap)
        last = replace(last, view=view, body=jobs.in_turn(partial(page.body, view, last.name, last.status)))
    return last if last.trouble == trouble else replace(last, trouble=trouble)


def _made_from(view: EventView) -> tuple[object, ...]:
    of_episodes = view.episodes, view.since and view.since.episode, view.forecast_scores
    return (
        view.scenario,
        view.positions,
        view.engine_note,
        view.live_round,
        view.next_round,
        view.show,
        view.note,
        of_episodes,
        view.picks,
    )


def _status(latest: ShownEvent) -> str:
    """The status without a broadcast's age, which would make a new version of every second."""
    return "From Lichess" if latest.sources else latest.status
