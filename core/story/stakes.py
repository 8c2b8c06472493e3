"""What is at stake, in the words that other sentences borrow."""

from ..tournament import Tournament


def _qualifies(tournament: Tournament) -> bool:
    """Someone who has qualified already shows what the places are for."""
    return tournament.stake.qualifying or any(player.qualified for player in tournament.players)


def _choose(tournament: Tournament, first: str, qualifying: str, top: str) -> str:
    if tournament.asks_first_place:
        return first
    if _qualifies(tournament):
        return qualifying
    return top.format(tournament.stake.places)


def goal(tournament: Tournament) -> str:
    """It follows `a chance to`."""
    return _choose(tournament, "win", "qualify", "finish in the top {}")


def prize(tournament: Tournament) -> str:
    return _choose(tournament, "first place", "a qualifying place", "a place in the top {}")


def odds_noun(tournament: Tournament) -> str:
    return _choose(tournament, "title odds", "odds of qualifying", "odds of a top-{} finish")


def heading(tournament: Tournament) -> str:
    return _choose(tournament, "To win", "To qualify", "Top {}")


def achieved(tournament: Tournament) -> str:
    """In a table, for one who is proved to have made it."""
    return _choose(tournament, "clinched", "qualified", "certain")


def question(tournament: Tournament) -> str:
    return _choose(tournament, "Who wins?", "Who qualifies?", "Who finishes in the top {}?")
