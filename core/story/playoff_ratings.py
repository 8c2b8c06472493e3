"""The estimated rapid and blitz ratings that the odds rest on, once a play-off is likely enough for them to matter."""

from collections.abc import Collection, Iterator

from ..odds import Odds
from ..odds.models.field_ratings import is_estimated, ratings_by_speed
from ..tournament import Format, Speed, Stage, Tournament
from ..tournament.matches import matches
from ..tournament.progress import open_ended
from ..tournament.standings import first_place
from ..words import listed
from . import stages

_LIKELY = 0.1  # At a stage this likely, 100 rating points move a player's odds by about two percentage points.
_STAGE_ENDS_LEVEL = 0.3  # Roughly, for two or four fast games.
_CONTENDER = 0.05  # In a larger field, the least chance that is worth a rating.
_MOST_NAMED = 4  # More figures lose a listener.


def sentences(tournament: Tournament, odds: Odds, given: Collection[int]) -> Iterator[str]:
    """Yield at most one sentence, about the first speed at which a contender's rating is an estimate."""
    if tournament.squads or odds.over or odds.race.settled or odds.race.presumed is not None:
        return
    tournament, odds, seats = stages.present(tournament, odds)
    contenders = [player for player in _contenders(tournament, odds) if seats[player] not in given]
    for speed in _likely_speeds(tournament, odds):
        estimated = [player for player in contenders if is_estimated(tournament, player, speed)][:_MOST_NAMED]
        if estimated:
            occasion = "armageddon or a play-off" if tournament.rules.scoring.armageddon_bonus else "a play-off"
            ratings = ratings_by_speed(tournament)[speed]
            figures = listed(f"{tournament.labels[player]} at {ratings[player]:.0f}" for player in estimated)
            estimate = f"{speed} ratings: {figures}"
            if len(estimated) == 1:
                estimate = f"{tournament.labels[estimated[0]]}'s {speed} rating at {ratings[estimated[0]]:.0f}"
            yield f"For {occasion}, we estimate {estimate}."
            return


def _contenders(tournament: Tournament, odds: Odds) -> list[int]:
    """The likeliest first, and then whoever meets one of them in a knockout's play-off."""
    race = odds.race
    found = [player for player in race.contenders if race.chances[player] >= _CONTENDER or len(race.contenders) == 2]
    if tournament.format is Format.KNOCKOUT:
        pairs = [match.pair for match in matches(tournament) if match.in_playoff and match.winner is None]
        found += [player for pair in pairs if not set(pair).isdisjoint(found) for player in pair if player not in found]
    return found


def _likely_speeds(tournament: Tournament, odds: Odds) -> Iterator[Speed]:
    """The rating lists that the games to come are likely to need, the earliest first."""
    stages, chance = _playoff_ahead(tournament, odds)
    for stage in stages:
        if chance >= _LIKELY and stage.speed is not Speed.CLASSICAL:
            yield Speed.RAPID if stage.speed is Speed.RAPID else Speed.BLITZ
        chance *= _STAGE_ENDS_LEVEL
    if _is_late(tournament) and any(map(tournament.awaits_armageddon, tournament.regular_games)):
        yield Speed.BLITZ


def _playoff_ahead(tournament: Tournament, odds: Odds) -> tuple[tuple[Stage, ...], float]:
    """The stages that are left, and the chance that the first of them is played."""
    rules = tournament.rules
    if tournament.format is Format.KNOCKOUT:
        playoffs = [match.playoff for match in matches(tournament) if match.in_playoff and match.winner is None]
        return (playoffs[0].stages, 1) if playoffs else (rules.stages, _STAGE_ENDS_LEVEL)
    if not tournament.asks_first_place:
        return (), 0
    playoff = first_place(tournament)
    if playoff and len(playoff.contenders) > 1:
        return playoff.stages, 1
    # Earlier in a larger field, the chance of a tie is spread over too many pairs for one rating to tell.
    is_near = tournament.format is Format.MATCH or _is_late(tournament)
    return rules.stages, odds.tie_for_first if is_near and not rules.tiebreaks_decide_first_place else 0


def _is_late(tournament: Tournament) -> bool:
    return tournament.last_round >= tournament.rounds - 1 and not open_ended(tournament)
