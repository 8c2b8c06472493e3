"""Why a higher-rated player has the lower chance before an event. It gives only reasons that it has measured."""

from collections.abc import Iterator
from typing import NamedTuple

from ..odds import Odds, Settings
from ..odds.models.field_ratings import is_estimated
from ..odds.models.strengths import Strengths
from ..odds.reasons import ChancesWithout, Reason, gap_error, measured
from ..tournament import Format, Speed, Tournament
from ..words import counted, spoken_percent
from . import stakes

_LEADING = 8  # The players whom a preview talks about.
_MOST_SURPRISES = 2
_MOST_REASONS = 2  # More lose a listener.
_LEAST_RATING_GAP = 5  # Closer ratings are as good as equal.
_LEAST_CHANCE_GAP = 0.01  # Chances are read out in whole percentage points.
_NOISE_ERRORS = 4  # In standard errors. There are 28 pairs to compare, so fewer would let noise through.
_NOTABLE_POINTS = 2  # Of rating, for a difference in what age or recent ratings are worth.
_NOTABLE_DRAWS = 0.01


class _Words(NamedTuple):
    fact: str
    why: str = ""  # Why the fact matters, which is said only once.


def surprises(tournament: Tournament, odds: Odds, settings: Settings, chances_of: ChancesWithout) -> Iterator[str]:
    """A note for each of the greatest surprises that has a reason."""
    pairs = _upside_down(tournament, odds)
    if not pairs:
        return
    strengths = settings.game_model.strengths(tournament)
    names = tournament.labels
    chances = odds.race.chances
    explained: set[str] = set()
    for ahead, behind, rating_gap in pairs:
        suspects = dict(_suspects(tournament, strengths, ahead, behind))
        effects = list(measured(tournament, settings, ahead, behind, suspects, chances_of).items())[:_MOST_REASONS]
        if not effects:
            continue
        told = [
            f"{names[behind]} is rated {rating_gap} points above {names[ahead]}, yet has the lower chance to "
            f"{stakes.goal(tournament)}: {spoken_percent(chances[behind])} against {spoken_percent(chances[ahead])}."
        ]
        for place, (reason, effect) in enumerate(effects):
            size = max(round(100 * effect), 1)
            worth = f"adds about {size} more" if place else f"swings it by about {counted(size, 'percentage point')}"
            fact, why = suspects[reason]
            told.append(f"{fact}{'' if why in explained else why}. That {worth}.")
            explained.add(why)
        yield " ".join(told)


def _upside_down(tournament: Tournament, odds: Odds) -> list[tuple[int, int, int]]:
    """The one ahead, the higher-rated one behind, and their gap in rating. Nobody is in two pairs."""
    race = odds.race
    ratings = {
        seat: player.rating
        for seat, player in enumerate(tournament.players)
        if player.rating and race.alive[seat] and not player.withdrawn
    }
    favourites = [seat for seat in stakes.followed_order(tournament, race) if seat in ratings][:_LEADING]
    sizes = {}
    for ahead in favourites:
        for behind, rating in ratings.items():
            gap = float(race.chances[ahead] - race.chances[behind])
            least = max(_NOISE_ERRORS * gap_error(race.chances, ahead, behind, odds.runs), _LEAST_CHANCE_GAP)
            if rating - ratings[ahead] >= _LEAST_RATING_GAP and gap >= least:
                sizes[ahead, behind] = gap * (rating - ratings[ahead])
    pairs: list[tuple[int, int, int]] = []
    named: set[int] = set()
    for ahead, behind in sorted(sizes, key=sizes.__getitem__, reverse=True):
        if named.isdisjoint((ahead, behind)):
            named |= {ahead, behind}
            pairs.append((ahead, behind, ratings[behind] - ratings[ahead]))
    return pairs[:_MOST_SURPRISES]


def _suspects(tournament: Tournament, strengths: Strengths, ahead: int, behind: int) -> Iterator[tuple[Reason, _Words]]:
    """Each way in which the two differ, with the words that hold if it proves to matter."""
    one, other = tournament.labels[ahead], tournament.labels[behind]
    if tournament.squads:
        yield Reason.AGE, _Words(f"The model expects more from players of the ages that {one} has")
        yield Reason.RECENT_RATINGS, _Words(f"Their players' ratings of recent years favour {one}")
        yield Reason.DRAWS, _Words(f"How often their players draw favours {one}")
    else:
        yield from _traits(tournament, strengths, ahead, behind)
        yield from _playoff_ratings(tournament, strengths, ahead, behind)
    if tournament.format is Format.KNOCKOUT:
        yield Reason.SCHEDULE, _Words(f"{one} has the easier path through the bracket")
    elif tournament.has_groups:
        yield Reason.SCHEDULE, _Words(f"{one} has the easier schedule")
    elif tournament.format is Format.SWISS or tournament.byes:
        if any(tournament.games_of(player) for player in (ahead, behind)) or tournament.byes:
            yield Reason.SCHEDULE, _Words(f"{one} has the easier schedule")
    else:
        whites, fewer = (_whites(tournament, player) for player in (ahead, behind))
        if whites > fewer and not tournament.squads:
            yield Reason.SCHEDULE, _Words(f"{one} has White in {counted(whites, 'game')} and {other} in {fewer}")
        else:
            yield Reason.SCHEDULE, _Words(f"The colours fall better for {one}")


def _whites(tournament: Tournament, player: int) -> int:
    return sum(game.white == player and game.colours_known for game in tournament.games_of(player))


def _traits(tournament: Tournament, strengths: Strengths, ahead: int, behind: int) -> Iterator[tuple[Reason, _Words]]:
    one, other = tournament.labels[ahead], tournament.labels[behind]
    first, second = strengths.estimate(ahead), strengths.estimate(behind)
    if first.age_points - second.age_points >= _NOTABLE_POINTS:
        if first.age is not None and second.age is not None and round(first.age) < round(second.age):
            ages = f"{one} is about {round(first.age)} and {other} about {round(second.age)}"
            yield Reason.AGE, _Words(ages, ", and younger players tend to do better for their rating")
        elif first.age is not None and first.age_points >= -second.age_points:
            yield (
                Reason.AGE,
                _Words(f"{one} is about {round(first.age)}, an age at which players tend to beat their rating"),
            )
        elif second.age is not None:
            age = f"{other} is about {round(second.age)}"
            yield Reason.AGE, _Words(f"{age}, an age at which players tend to fall short of their rating")
    if first.rebound_points - second.rebound_points >= _NOTABLE_POINTS:
        name, side = (one, "below") if first.rebound_points >= -second.rebound_points else (other, "above")
        yield (
            Reason.RECENT_RATINGS,
            _Words(f"{name}'s rating is {side} its recent average", ", and ratings tend to drift back"),
        )
    extra_draws = (second.extra_draws or 0) - (first.extra_draws or 0)
    if extra_draws >= _NOTABLE_DRAWS:
        yield (
            Reason.DRAWS,
            _Words(f"Past games suggest more draws for {other} than for {one}", ", and it takes wins to get ahead"),
        )
    elif extra_draws <= -_NOTABLE_DRAWS:
        yield (
            Reason.DRAWS,
            _Words(f"Past games suggest more draws for {one} than for {other}, and here that is the safer way"),
        )


def _playoff_ratings(
    tournament: Tournament, strengths: Strengths, ahead: int, behind: int
) -> Iterator[tuple[Reason, _Words]]:
    rules = tournament.rules
    speeds = [Speed.RAPID if stage.speed is Speed.RAPID else Speed.BLITZ for stage in rules.stages]
    occasion = "a play-off"
    if rules.scoring.armageddon_bonus:
        speeds, occasion = [Speed.BLITZ, *speeds], "armageddon"
    for speed in speeds:
        own, rivals = strengths.ratings_at[speed][[ahead, behind]]
        if own - rivals >= _LEAST_RATING_GAP:
            is_guess = any(is_estimated(tournament, player, speed) for player in (ahead, behind))
            figures = f"{own:.0f} to {rivals:.0f}{' by our estimate' if is_guess else ''}"
            name = tournament.labels[ahead]
            yield Reason.PLAYOFF_RATINGS, _Words(f"For {occasion}, {name} has the higher {speed} rating, {figures}")
            return
