"""The headline when more than first place is at stake."""

from ..odds import Odds
from ..tournament import Tournament
from ..tournament.progress import open_ended, played_out
from ..words import a_chance, counted, listed, points, spoken_percent
from . import stages, stakes
from .vocabulary import round_word

_NAMED = 3  # With more places left, the news is who stands either side of the line.
_ALL_NAMED = 6  # A longer list is hard to follow by ear.
_PLACES_LEFT = {1: "One place is", 2: "Two places are", 3: "Three places are"}


def headline(tournament: Tournament, odds: Odds) -> str:
    race = odds.race
    through = _through(odds)
    if race.presumed is not None:
        presumed = [player for player in race.order if race.presumed[player]]
        return f"If the assumptions hold, {_names(tournament, presumed)} will {stakes.goal(tournament)}."
    if race.settled:
        return _are_through(tournament, through, odds.over) or "Everyone has qualified already."
    if not through:
        return contest(tournament, odds)
    return f"{_are_through(tournament, through, odds.over)} {contest(tournament, odds)}"


def in_brief(tournament: Tournament, odds: Odds) -> str:
    """One sentence to follow the favourites: who is through, or else the chances either side of the line."""
    race = odds.race
    if race.through.any():
        return _are_through(tournament, _through(odds), over=False)
    last_in, first_out = race.order[race.places - 1 : race.places + 1]
    names = tournament.labels
    return (
        f"In the race for the knockout, {names[last_in]} has {a_chance(race.chances[last_in])} to go through, "
        f"and {names[first_out]} {spoken_percent(race.chances[first_out])}."
    )


def _through(odds: Odds) -> list[int]:
    return [player for player in odds.race.order if odds.race.through[player]]


def _names(tournament: Tournament, players: list[int]) -> str:
    most = len(players) if len(players) <= _ALL_NAMED else _NAMED
    return listed((tournament.labels[player] for player in players), most)


def _are_through(tournament: Tournament, through: list[int], over: bool) -> str:
    if not through:
        return ""
    names = _names(tournament, through)
    alone = len(through) == 1
    if stakes.goal(tournament) == "qualify":
        return f"{names} {'has' if alone else 'have'} qualified."
    if stakes.achieved(tournament) == "through":
        return f"{names} {'is' if alone else 'are'} through."
    if over and stakes.prize(tournament) == "a medal":
        return f"{names} {'wins a medal' if alone else 'win medals'}."
    if over:
        return f"{names} {'finishes' if alone else 'finish'} in the top {tournament.stake.places}."
    return f"{names} {'is' if alone else 'are'} sure of {stakes.prize(tournament)}."


def contest(tournament: Tournament, odds: Odds) -> str:
    race = odds.race
    left = race.places_left
    if odds.over:
        return _level(tournament, odds)
    if open_ended(tournament):
        unit = round_word(tournament)
        return f"Over {counted(tournament.rounds, unit)}, {_chances(tournament, odds, 'would have')}"
    is_tied = not stages.ends_in_knockout(tournament) and played_out(tournament)
    if is_tied and not tournament.rules.playoff:
        return _level(tournament, odds)
    opening = ""
    if race.through.any():
        opening = f"{_PLACES_LEFT.get(left, f'{left} places are')} left. "
    return opening + _chances(tournament, odds, "has")


def _level(tournament: Tournament, odds: Odds) -> str:
    """A sentence on contenders whom nothing known tells apart, with nothing left to play."""
    race = odds.race
    level = race.contenders
    places = "the last place" if race.places_left == 1 else f"the last {race.places_left} places"
    scores = {tournament.scores[player] for player in level}
    if stages.ends_in_knockout(tournament) or len(scores) > 1:
        return f"{_names(tournament, level)} cannot be separated for {places}."
    return f"{_names(tournament, level)} are level on {points(scores.pop())} for {places}."


def _chances(tournament: Tournament, odds: Odds, verb: str) -> str:
    race = odds.race
    names = tournament.labels
    contenders = race.contenders
    above = contenders[: race.places_left]
    below = contenders[race.places_left :]
    goal = stakes.goal(tournament)

    def figure(player: int) -> str:
        return spoken_percent(race.chances[player])

    if len(contenders) == 2:
        favourite, other = contenders
        chance = a_chance(race.chances[favourite])
        return f"{names[favourite]} {verb} {chance} to {goal}, and {names[other]} {figure(other)}."
    if len(above) > _NAMED:
        last_in = above[-1]
        sentence = f"{names[last_in]}, just above the line, {verb} {a_chance(race.chances[last_in])} to {goal}."
    else:
        favourite, *others = above
        sentence = f"{names[favourite]} {verb} {a_chance(race.chances[favourite])} to {goal}"
        rest = [f"{names[player]} {figure(player)}" for player in others]
        if rest:
            sentence += f", and {rest[0]}" if len(rest) == 1 else f", {listed(rest)}"
        sentence += "."
    return f"{sentence} {names[below[0]]} is next, at {figure(below[0])}." if below else sentence


def left_out(tournament: Tournament) -> str:
    """A sentence on those who take up no place, or nothing."""
    players = [seat for seat, player in enumerate(tournament.players) if player.qualified]
    if not players:
        return ""
    verb = "has qualified already, and takes" if len(players) == 1 else "have qualified already, and take"
    return f"{_names(tournament, players)} {verb} up no place."
