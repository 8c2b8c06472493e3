"""The page of one episode, which shows nothing later and never refreshes."""

from markupsafe import Markup

from core.story.frozen_view import FrozenView
from core.story.vocabulary import terms
from core.words import percent

from ..markup import macro, table, template
from . import page, tags

_TEMPLATE = "listener/episode_page.html"
_MOST_IN_PLAY = 20


def document(view: FrozenView, site: str, name: str, previous: int | None, is_on_air: bool = True) -> str:
    """The whole page. `previous` is the number of the episode before it. Only an event on air can be caught up."""
    url = f"{site}/e/{name}/episodes/{view.episode.number}"
    card = tags.card_of(view)
    card = card._replace(title=f"{view.episode.heading} · {card.title}", url=url)
    above = macro(_TEMPLATE, "above", view.episode, name, is_on_air)
    below = macro(_TEMPLATE, "below", _in_play(view), [view.headline, *view.shown.points], name, previous, is_on_air)
    return page.frozen(view, card, f"{url}.png", above, below)


def _in_play(view: FrozenView) -> Markup:
    games = view.shown.in_play[:_MOST_IN_PLAY]
    if not games:
        return Markup()
    noun = terms(view.tournament).game
    rows = [(f"{game.white} – {game.black}", *map(percent, game.chances)) for game in games]
    header = ("Win", "Draw", "Loss") if view.tournament.squads else ("1–0", "Draw", "0–1")
    return table(f"The chances of each {noun} in progress", (noun.capitalize(), *header), rows)


def notice(reason: str, name: str) -> str:
    """The page of an episode that cannot be shown. It never turns into the live one, which could spoil it."""
    return template(
        "listener/no_episode.html", card=tags.Card(), picture="", style=page.STYLE, reason=reason, name=name
    )
