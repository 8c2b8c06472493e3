"""The odds in the words of a host."""

from ..odds.outlook import Odds
from ..odds.settings import Settings
from ..tournament import Format, Tournament
from ..tournament.attendance import paired_rounds
from ..words import percent, points

_NECK_AND_NECK = 0.05


def stage(tournament: Tournament) -> str:
    unit, last = "game" if tournament.format is Format.MATCH else "round", tournament.current_round
    if not last:
        return f"Before {unit} {tournament.earliest_round + 1} of {tournament.rounds}"
    under_way = any(game.pending and game.round == last for game in tournament.regular_games)
    under_way |= tournament.format is Format.SWISS and paired_rounds(tournament) < last
    return f"{'During' if under_way else 'After'} {unit} {last} of {tournament.rounds}"


def game_number(tournament: Tournament, index: int) -> int | None:
    """Which game of its mini-match this is, or None if the players meet only once in the round."""
    game = tournament.games[index]
    meetings = [
        place
        for place, other in enumerate(tournament.games)
        if other.round == game.round and other.pair == game.pair and other.kind is game.kind
    ]
    return meetings.index(index) + 1 if meetings[1:] else None


def is_over(tournament: Tournament, odds: Odds) -> bool:
    """Whether every round has been played and the winner is known."""
    played = tournament.last_round == tournament.rounds and not any(game.pending for game in tournament.regular_games)
    return played and odds.champion is not None


def chance(odds: Odds, player: int, digits: int = 0) -> str:
    """The chance to win, or what has been proved instead."""
    return odds.status(player) or percent(float(odds.win[player]), digits)


def headline(tournament: Tournament, odds: Odds) -> str:
    names, (first, second, *_) = tournament.labels, odds.order
    if odds.champion is not None:
        over = is_over(tournament, odds)
        if not over or tournament.format is Format.KNOCKOUT:
            return f"{names[first]} {'wins' if over else 'has clinched first place'}."
        level = tournament.scores[first] == max(s for player, s in enumerate(tournament.scores) if player != first)
        return (
            f"{names[first]} wins with {points(tournament.scores[first])} points{', on tie-breaks' if level else ''}."
        )
    lead, chase = chance(odds, first), chance(odds, second)
    if odds.win[first] - odds.win[second] < _NECK_AND_NECK and odds.win[first] > 0.2:
        return (
            f"It is neck and neck: {names[first]} has {_article(lead)} {lead} chance to win, and {names[second]} "
            f"{chase}."
        )
    rest = f", and {names[second]} {chase}" if len(names) == 2 else f". {names[second]} is next, at {chase}"
    return f"{names[first]} has {_article(lead)} {lead} chance to win{rest}."


def _article(number: str) -> str:
    return "an" if number.startswith(("8", "11%", "18%")) else "a"


def finish(tournament: Tournament, odds: Odds) -> str:
    likeliest, rules = max(odds.winning_scores, key=odds.winning_scores.__getitem__), tournament.rules
    tie = (
        "a play-off"
        if rules.playoff
        else "a tie for first that no tie-break settles"
        if rules.tiebreaks
        else "a tie for first"
    )
    if odds.champion is not None or (len(odds.winning_scores) == 1 and odds.tie_for_first in (0, 1)):
        return f"The {'likeliest ' * (len(odds.winning_scores) > 1)}winning score is {points(likeliest)}."
    return f"The likeliest winning score is {points(likeliest)}. The chance of {tie} is {percent(odds.tie_for_first)}."


def footnote(tournament: Tournament, odds: Odds, settings: Settings) -> str:
    """Where the figures come from, until there is nothing left to forecast."""
    if is_over(tournament, odds):
        return "The event is over."
    if not odds.runs:
        return f"Computed exactly under the {settings.model} model."
    source = f"From {odds.runs:,} simulated finishes under the {settings.model} model."
    if odds.champion is not None:
        return source
    return f"{source} Sampling error is at most ±{100 * odds.win_error.max():.2f} percentage points."
