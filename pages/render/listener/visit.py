"""The figures that a listener's browser remembers, to say at the next visit what has changed."""

from collections.abc import Sequence

from core.publishing import player_keys
from core.story import caveats, stakes
from core.story.view import EventView
from core.story.vocabulary import terms
from core.tournament.part_names import part_name

_DECIMALS = 3


def figures(view: EventView, listed: Sequence[int]) -> dict[str, object]:
    """For `last_visit.js`, and for the choice in `follow.js`. `listed` are the seats in the page's table."""
    tournament = view.tournament
    keys = player_keys.keys(tournament)
    chances = view.odds.race.chances.round(_DECIMALS).tolist()
    return {
        # Two visits are compared only if they answer the same question, of the same event, with the same what-ifs.
        "question": " ".join([tournament.name, stakes.goal(tournament), *caveats.what_ifs(view.scenario)]),
        "heading": f"Chance to {stakes.goal(tournament)}",
        "results": sum(not game.pending for game in view.scenario.actual.games),
        "players": {keys[seat]: [tournament.labels[seat], view.chance(seat), chances[seat]] for seat in listed},
        "fates": _fates(view, listed),
        "prompt": f"Follow a {terms(tournament).player}",
        "hasMore": len(listed) < len(view.order),
    }


def _fates(view: EventView, listed: Sequence[int]) -> dict[str, str]:
    """What is proved, as words that follow a name, by the table's word for it."""
    return {view.chance(seat): fate for seat in listed if (fate := _fate(view, seat))}


def _fate(view: EventView, seat: int) -> str:
    tournament = view.tournament
    race = view.odds.race
    if race.left_out[seat] or race.presumed is not None or view.scenario.has_what_ifs:
        return ""
    if race.through[seat]:
        if view.odds.over and tournament.asks_first_place:
            return f"has won {part_name(tournament) or ''}".strip()
        return f"has secured {stakes.prize(tournament)}"
    if not race.alive[seat]:
        return "has missed out" if view.odds.over else f"can no longer {stakes.goal(tournament)}"
    return f"has finished level for {stakes.prize(tournament)}" if view.odds.over else ""
