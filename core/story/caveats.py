"""What must travel with odds that leave the page: the what-ifs, the games in progress, and the guesses."""

from collections.abc import Iterator

from ..odds import Odds
from ..odds.scenario import Scenario
from ..tournament import Tournament
from ..words import counted, listed
from . import opinions
from .sentences import headline as actual_headline
from .sentences import stage as actual_stage
from .what_ifs import after, outcome

_WHAT_IFS_NAMED = 4  # A round of the Candidates.


def stage(scenario: Scenario) -> str:
    words = actual_stage(scenario.actual)
    return f"{words}, with what-ifs" if scenario.has_what_ifs else words


def headline(scenario: Scenario, odds: Odds) -> str:
    """The scenario's headline, which opens with the round if that is not the latest."""
    is_proved = odds.race.settled and odds.champion is not None  # Then no strength has a part in it.
    words = actual_headline(scenario.supposed, odds, scenario.supposes_results if is_proved else scenario.has_what_ifs)
    if scenario.as_of is None:
        return words
    return f"This is how it stood {after(scenario.tournament, scenario.as_of)}. {words}"


def what_ifs(scenario: Scenario) -> Iterator[str]:
    tournament = scenario.supposed
    if scenario.strengths:
        yield f"Supposed strength: {opinions.strengths(tournament, scenario.supposed_ratings)}."
    places = [place for place, _ in scenario.supposed_results if not place.game_in(tournament).pending]
    supposed = [outcome(tournament, place, place.game_in(tournament).result) for place in places]
    if supposed:
        yield f"Supposed, not played: {listed(supposed, _WHAT_IFS_NAMED)}."


def games_in_progress(tournament: Tournament, odds: Odds) -> Iterator[str]:
    games = [board for game in tournament.games if game.pending for board in game.boards or (game,)]
    if odds.race.settled:
        playing = [game for game in games if game.in_progress]
        if playing:
            yield f"{counted(len(playing), 'game has', 'games have')} no result yet."
        return
    evaluated = [game for game in games if game.live]
    others = [game for game in games if game.in_progress and not game.live]
    if evaluated:
        yield f"The odds include an engine's view of {counted(len(evaluated), 'game')} in progress."
    if others:
        verb = "has no evaluation, and counts" if len(others) == 1 else "have no evaluation, and count"
        yield f"{counted(len(others), 'game')} in progress {verb} as not begun."
