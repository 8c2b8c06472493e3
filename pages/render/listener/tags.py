"""What a chat shows when a link is pasted into it."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from core.odds.scenario import Scenario
from core.show import Show
from core.story import caveats, stakes
from core.story.view import EventView
from core.story.vocabulary import terms
from core.words import listed

from ..markup import template


class Card(NamedTuple):
    title: str = "Kibitz"
    description: str = "Who will win? The odds of a chess tournament, round by round."
    url: str = ""  # The page's whole address, where it is known.
    site_name: str = "Kibitz"


def card_of(view: EventView) -> Card:
    """The card of a view, with its caveats, since it travels without its page."""
    words = [f"{view.stage}.", view.headline, *view.caveats, view.note]
    return with_show(Card(view.tournament.name, " ".join(filter(None, words))), view.show)


def with_show(card: Card, show: Show | None) -> Card:
    """The card with the show's name in its title too, since many chats leave the site's name out."""
    return card._replace(title=f"{card.title} · {show.name}", site_name=show.name) if show else card


def card_of_show(show: Show | None, titles: Sequence[str]) -> Card:
    card = Card(show.name, site_name=show.name) if show else Card()
    return card._replace(description=f"The odds of {listed(titles)}.") if titles else card


def card_without_odds(scenario: Scenario) -> Card:
    question = stakes.question(scenario.tournament)
    player = terms(scenario.tournament).player
    return Card(scenario.tournament.name, f"{caveats.stage(scenario)}. {question} See each {player}'s chances.")


def card_of_a_what_if(title: str) -> Card:
    """The card of any what-if of the event with this title, for when there is no time to say which."""
    return Card(f"A what-if · {title}", "A what-if, and not the real odds. See what it would mean.")


def markup(card: Card, picture: str = "") -> Markup:
    """The tags for a page's head. `picture` is a whole URL."""
    return template("listener/tags.html", card=card, picture=picture)
