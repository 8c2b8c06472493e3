"""Previews of a listener's what-if. Anyone can make such a link, so the work that they start has a rate limit."""

from collections.abc import Mapping
from dataclasses import replace
from urllib.parse import urlencode

from core import limits
from core.odds import opinions
from core.odds.opinions import Strength
from core.publishing import views
from core.story import shared_what_if
from core.story.shared_what_if import Supposed
from pages.render.listener.tags import Card, card_of_a_what_if, card_without_odds, with_show
from pages.render.pictures import table

from .. import jobs
from ..events import event_views
from . import addresses
from .bounded import BoundedCache, Busy
from .page_cache import RenderedPage
from .replies import Reply

_CACHED = 50
_MINUTE = 60
_cards = BoundedCache[tuple[Card, str]](_CACHED)
_found = BoundedCache[tuple[Strength, ...]](_CACHED)
_pages = BoundedCache[Reply](_CACHED)
_pictures = BoundedCache[Reply](_CACHED, _MINUTE, limits.WHAT_IF_PICTURES_A_MINUTE, limits.WHAT_IF_PICTURE_SECONDS)


async def card(found: RenderedPage, site: str, asked: str, strength: str = "") -> tuple[Card, str] | None:
    """The what-if's card and its picture's address. None if it fits no open game or player. Raises `Busy`."""
    supposed, query = await _read(found, asked, strength)
    if not query:
        return None

    def make() -> tuple[Card, str]:
        description = shared_what_if.description(found.view, supposed)
        own = Card(shared_what_if.title(found.view, supposed), description, f"{site}/e/{found.name}?{query}")
        return with_show(own, found.view.show), f"{found.picture_url(site)}&{query}"

    return await _cards.get((found.identity, site, query), make)


def bare_card(title: str, asked: Mapping[str, str]) -> Card:
    """The card of a what-if or a look back for which no work can be done. The real odds must not stand in."""
    return card_of_a_what_if(title) if asked.get("what_if") or asked.get("strength") else Card(title)


async def look_back_card(found: RenderedPage, asked: Mapping[str, str]) -> Card | None:
    """The card of an address that looks back, which tells nothing later. None if the event lacks that round.

    Raises `Busy`.
    """

    def make() -> tuple[Card, str]:
        return with_show(card_without_odds(views.read(asked, found.view.scenario)), found.view.show), ""

    if views.read({"after": asked.get("after", "")}, found.view.scenario).as_of is None:
        return None
    own, _ = await _cards.get((found.identity, *map(asked.get, views.PARAMETERS)), make)
    return own


async def page(found: RenderedPage, site: str, asked: str) -> Reply:
    """The event's page under the what-if's card. Past the rate limit that says only that it is a what-if."""
    try:
        if own := await card(found, site, asked):
            return await _pages.get((found.identity, own), lambda: found.page_under(*own))
    except Busy:
        return await found.page_for_any_what_if()
    return await found.page(site)


async def picture(found: RenderedPage, site: str, asked: str, strength: str = "") -> Reply:
    """Raises `Busy`, or `InputError` if memory is short. A what-if that has been overtaken gets the real table."""
    supposed, query = await _read(found, asked, strength)
    if not query:
        return await found.picture(site)
    address = addresses.on_pictures(site, found.name)

    def make() -> Reply:
        view = event_views.supposing(
            replace(found.view, address=address), shared_what_if.scenario_of(found.view, supposed)
        )
        return Reply.of(jobs.in_turn(lambda: table.png(view)), "image/png")

    return await _pictures.get((found.identity, address, query), make)


async def _read(found: RenderedPage, asked: str, strength: str) -> tuple[Supposed, str]:
    """The what-ifs that still apply, and one query for all the ways to ask for them."""
    if not asked and not strength:
        return Supposed(), ""
    strengths = await _strengths(found, strength)
    tokens = await found.tokens()
    read = tokens.read(asked)
    results = {place: result for _, place, result in read if place and place.is_open_in(found.view.tournament)}
    spelt = sorted((tokens.of(place, result), place) for place, result in results.items())
    parameters = {"what_if": ".".join(token for token, _ in spelt), "strength": views.spelt_strengths(strengths)}
    query = urlencode({name: text for name, text in parameters.items() if text})
    return Supposed([(place, results[place]) for _, place in spelt], strengths), query


async def _strengths(found: RenderedPage, asked: str) -> tuple[Strength, ...]:
    """Finding a name in a large field takes a while, so that is rate limited too. Raises `Busy`."""
    wanted = tuple(views.asked_strengths({"strength": asked}))
    if wanted and not found.view.odds.over:
        return await _found.get((found.identity, wanted), lambda: opinions.found(wanted, found.view.tournament))
    return ()
