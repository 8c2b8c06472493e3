"""The words for a league in which the places at stake are those that stay up."""

from ..odds import Odds
from ..tournament import Tournament
from ..tournament.progress import open_ended
from ..words import a_chance, counted, listed, percent, spoken_percent

_IN_DANGER_NAMED = 3  # More figures than this lose a listener.


def headline(tournament: Tournament, odds: Odds) -> str:
    race = odds.race
    names = tournament.labels
    from_the_bottom = [team for team in reversed(race.order) if not race.left_out[team]]
    if race.presumed is not None:
        presumed = [names[team] for team in from_the_bottom if not race.presumed[team]]
        return f"If the assumptions hold, {listed(presumed) or 'nobody'} will be relegated."
    down = [names[team] for team in from_the_bottom if not race.alive[team]]
    sentences = [f"{listed(down)} {'is' if len(down) == 1 else 'are'} relegated."] if down else []
    if race.contenders:
        sentences.append(_danger(tournament, odds))
    return " ".join(sentences) or "Nobody is relegated."


def risk(odds: Odds, team: int) -> str:
    """The chance of relegation, or what has been proved instead."""
    race = odds.race
    if race.through[team]:
        return "safe"
    if not race.alive[team]:
        return "down"
    if race.presumed is not None:
        return "ahead" if race.presumed[team] else "behind"
    return percent(1 - float(race.chances[team]))


def _danger(tournament: Tournament, odds: Odds) -> str:
    race = odds.race
    names = tournament.labels
    in_danger = race.contenders[::-1]
    if odds.over:
        return f"Nothing known here separates {listed(names[team] for team in in_danger)}, and not all can stay up."
    risks = 1 - race.chances
    first, *others = in_danger[:_IN_DANGER_NAMED]
    opening = f"{names[first]} has"
    if open_ended(tournament):
        opening = f"Over {counted(tournament.rounds, 'round')}, {names[first]} would have"
    sentence = f"{opening} {a_chance(risks[first])} of relegation."
    if not others:
        return sentence
    chances = listed(f"{names[team]} at {spoken_percent(risks[team])}" for team in others)
    return f"{sentence} Then {'come' if len(others) > 1 else 'comes'} {chances}."
