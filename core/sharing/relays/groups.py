"""Which tours of a group are one event. Only their names tell."""

import re

from ...services.relay import About, Group, GroupTour

_PART = re.compile(r"\b(?:boards?|round) *\d+(?: *[-–] *\d+|\+)?|\b(?:quarter|semi)?-?finals?\b", re.I)


def tours_to_follow(about: About) -> tuple[str, ...]:
    """The ids of the tours that make one event with this one, its own included."""
    tours = about.group.tours if about.group else ()
    own = next((tour for tour in tours if tour.id == about.tour.id), None)
    if own is None:
        return (about.tour.id,)
    return tuple(tour.id for tour in tours if _section(tour) == _section(own))


def sections(group: Group) -> tuple[GroupTour, ...]:
    """One tour for each separate event."""
    first: dict[tuple[str, ...], GroupTour] = {}
    for tour in group.tours:
        first.setdefault(_section(tour), tour)
    return tuple(first.values())


def _section(tour: GroupTour) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", _PART.sub("", tour.name).casefold()))
