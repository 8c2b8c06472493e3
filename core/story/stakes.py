"""What is at stake, in the words that other sentences borrow."""

from collections.abc import Sequence
from typing import NamedTuple

from ..arrays import Floats
from ..odds.race import Race
from ..tournament import Stake, Tournament
from ..tournament.part_names import part_name
from .vocabulary import has_medals

MEDALS = 3


class GoingThrough(Stake):
    """The places in a closing knockout, as the stake of the stages before it."""


class _Wording(NamedTuple):
    """`{}` stands for the number of places, or for the part of an event that is won."""

    goal: str
    prize: str
    odds_noun: str
    heading: str
    achieved: str
    question: str

    def filled(self, detail: object) -> "_Wording":
        return _Wording(*(words.format(detail) for words in self))


_FIRST = _Wording("win", "first place", "title odds", "To win", "clinched", "Who wins?")
_PART = _Wording("win {}", "first place in {}", "odds of winning {}", "To win", "clinched", "Who wins {}?")
_GOLD = _Wording("win gold", "gold", "odds of gold", "Gold", "clinched", "Who wins gold?")
_MEDAL = _Wording("win a medal", "a medal", "odds of a medal", "Medal", "certain", "Who wins a medal?")
_QUALIFYING = _Wording(
    "qualify", "a qualifying place", "odds of qualifying", "To qualify", "qualified", "Who qualifies?"
)
_GOING_THROUGH = _Wording(
    "go through", "a place in the knockout", "odds of going through", "Go through", "through", "Who goes through?"
)
_STAYING_UP = _Wording("stay up", "a safe place", "odds of staying up", "To stay up", "safe", "Who stays up?")
_TOP = _Wording(
    "finish in the top {}",
    "a place in the top {}",
    "odds of a top-{} finish",
    "Top {}",
    "certain",
    "Who finishes in the top {}?",
)


def _qualifies(tournament: Tournament) -> bool:
    """Someone who has qualified already shows what the places are for."""
    return tournament.stake.qualifying or any(player.qualified for player in tournament.players)


def first(tournament: Tournament) -> _Wording:
    """The words for first place, whatever is at stake."""
    if part := part_name(tournament):
        return _PART.filled(part)
    return _GOLD if has_medals(tournament) else _FIRST


def wins(tournament: Tournament) -> str:
    """`wins`, `wins gold`, `wins Group A`."""
    return first(tournament).goal.replace("win", "wins", 1)


def asks_relegation(tournament: Tournament) -> bool:
    return tournament.stake.relegation and not tournament.asks_first_place and not _qualifies(tournament)


def asks_going_through(tournament: Tournament) -> bool:
    return isinstance(tournament.stake, GoingThrough)


def _wording(tournament: Tournament) -> _Wording:
    if tournament.asks_first_place:
        return first(tournament)
    if asks_going_through(tournament):
        return _GOING_THROUGH
    if _qualifies(tournament):
        return _QUALIFYING
    if asks_relegation(tournament):
        return _STAYING_UP
    if has_medals(tournament) and tournament.stake.places == MEDALS:
        return _MEDAL
    return _TOP.filled(tournament.stake.places)


def goal(tournament: Tournament) -> str:
    """What is at stake, in words that follow `a chance to`."""
    return _wording(tournament).goal


def prize(tournament: Tournament) -> str:
    return _wording(tournament).prize


def odds_noun(tournament: Tournament) -> str:
    return _wording(tournament).odds_noun


def heading(tournament: Tournament) -> str:
    return _wording(tournament).heading


def achieved(tournament: Tournament) -> str:
    """A table's word for one who is proved to have made it."""
    return _wording(tournament).achieved


def question(tournament: Tournament) -> str:
    return _wording(tournament).question


def followed(tournament: Tournament, chances: Floats) -> Floats:
    """The chances that a chart or a recap follows. Where the places at stake stay up, those are of relegation."""
    return 1 - chances if asks_relegation(tournament) else chances


def followed_noun(tournament: Tournament) -> str:
    """`chance to win`, `chance of relegation`."""
    return "chance of relegation" if asks_relegation(tournament) else f"chance to {goal(tournament)}"


def followed_places(tournament: Tournament, race: Race) -> int:
    """How many win a place, or else go down."""
    return len(tournament.players) - race.places if asks_relegation(tournament) else race.places


def followed_order(tournament: Tournament, race: Race) -> list[int]:
    """The favourites first, or else the likeliest to go down."""
    return race.order[::-1] if asks_relegation(tournament) else race.order


def excerpt(tournament: Tournament, table: Sequence[int], rows: int) -> Sequence[int]:
    """The top of a table that is too long, or its foot in a fight against relegation."""
    return table[-rows:] if asks_relegation(tournament) else table[:rows]


def to_watch(tournament: Tournament, race: Race) -> list[int]:
    """The favourites first. In a fight against relegation or to go through, those whose fate is most open."""
    if not asks_relegation(tournament) and not asks_going_through(tournament):
        return race.contenders
    return sorted(race.contenders, key=lambda team: abs(race.chances[team] - 0.5))
