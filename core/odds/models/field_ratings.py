"""A rating for every player at every speed, with the gaps in the file filled in."""

import datetime
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from ...arrays import Floats
from ...players import lookup
from ...tournament import Player, Speed, Tournament
from ...words import listed
from .line_ups import LineUps

UNRATED_DEVIATION = 200  # In rating points. Wide, so that an unrated player's results soon outweigh the guess.
_UNRATED_PERCENTILE = 25  # The unrated are mostly newcomers, and weaker than the field.
_CLUB_RATING = 1800  # For a field without any rating. It only sets how often games are drawn.
_ENOUGH_GAPS = 4  # Fewer say more about those players than about the list.
_OLD_LIST = datetime.timedelta(days=120)  # Few play rated fast games more often, so a newer rating stands as it is.
_SAME_PERIOD = datetime.timedelta(days=366)  # Of a classical and a faster rating, for the two to be compared.
_SHARE_OF_GAIN = 0.6  # So much of a change in the classical rating shows in the next faster list.
_REMEMBERED_GAINS = 4096  # Both speeds for the largest field, which each round of its history asks for again.
_SAME_RATING = 15  # In points. The table's last rating of a player is seldom further from the month's list.
_MONTH = datetime.timedelta(days=31)


def estimated_rating(tournament: Tournament) -> int:
    """What an unrated player is taken to be rated: the lower quartile of the field."""
    rated = [player.rating for player in tournament.players if player.rating]
    if not rated:
        return _CLUB_RATING
    return round(float(np.percentile(rated, _UNRATED_PERCENTILE)))


def unrated_notices(tournament: Tournament, learns_form: bool, given: Mapping[int, int]) -> list[str]:
    if tournament.squads:
        line_ups = LineUps(tournament)
        return unrated_notices(line_ups.people, learns_form, line_ups.of_people(given))
    if not any(player.rating for player in tournament.players):
        return []  # That is said beside the headline.
    guessed = (player for seat, player in enumerate(tournament.players) if not player.rating and seat not in given)
    unrated = list(dict.fromkeys(player.name for player in guessed))
    if not unrated:
        return []
    estimate = estimated_rating(tournament)
    doubt = f", give or take {UNRATED_DEVIATION}" if learns_form else ""
    return [f"Without a rating: {listed(unrated)}. We assume {estimate}{doubt}, which is low for this field."]


def listed_ratings(tournament: Tournament, estimate: int | None = None) -> Floats:
    """Everyone's rating for the regular games, shape (players,), with an estimate for the unrated."""
    estimate = estimate or estimated_rating(tournament)
    return np.array([player.rating or estimate for player in tournament.players], float)


def ratings_by_speed(tournament: Tournament, estimate: int | None = None) -> dict[Speed, Floats]:
    """Everyone's rating at each speed, as arrays (players,).

    `estimate` is for the unrated, in place of the usual one. `rating_list` says which the regular games go by.
    """
    listed = listed_ratings(tournament, estimate)
    rapid = _ratings_at(tournament, Speed.RAPID, listed)
    blitz = _ratings_at(tournament, Speed.BLITZ, listed)
    needs_another_list = len(_speeds(tournament)) > 1 and _speed_of_ratings(tournament) is not Speed.CLASSICAL
    classical = _ratings_at(tournament, Speed.CLASSICAL, listed) if needs_another_list else listed
    return {Speed.CLASSICAL: classical, Speed.RAPID: rapid, Speed.BLITZ: blitz, Speed.ARMAGEDDON: blitz}


def rating_list(tournament: Tournament, speed: Speed) -> Speed:
    """The key in `ratings_by_speed` for a game at this speed.

    An event of one speed plays its regular games by the file's ratings, which stand as the classical ones.
    """
    return Speed.CLASSICAL if _speeds(tournament) == {speed} else speed


def regular_ratings(tournament: Tournament, speed: Speed) -> Floats:
    """Everyone's rating for the regular games of a leg at this speed."""
    return listed_ratings(tournament) if _speeds(tournament) == {speed} else ratings_by_speed(tournament)[speed]


def _speeds(tournament: Tournament) -> set[Speed]:
    return {leg.speed for leg in tournament.legs}


def _speed_of_ratings(tournament: Tournament) -> Speed:
    """The list that the file's ratings are from: the first leg's, unless they match the players' classical ones.

    That is asked only in an event of several speeds, whose files often give one rating for all.
    """
    if tournament.speed is Speed.CLASSICAL or len(_speeds(tournament)) == 1:
        return tournament.speed
    from_classical = _distance_from_list(tournament, Speed.CLASSICAL)
    from_faster = _distance_from_list(tournament, tournament.speed)
    return Speed.CLASSICAL if from_classical < min(from_faster, _SAME_RATING) else tournament.speed


def _distance_from_list(tournament: Tournament, speed: Speed) -> float:
    """The median distance of the file's ratings from the table's at this speed. Infinite where it has none."""
    distances = [
        abs(player.rating - listed.value)
        for player, known in zip(tournament.players, tournament.known, strict=True)
        if player.rating and known and (listed := _last_listed(known, speed))
    ]
    return float(np.median(distances)) if distances else np.inf


def with_given(
    tournament: Tournament, ratings_at: Mapping[Speed, Floats], given: Mapping[int, int]
) -> dict[Speed, Floats]:
    """The ratings with these seats' given strengths, which hold at the speed of every leg.

    Other speeds move by as many points, so that a blitz specialist stays one. The unrated have no gap to keep.
    """
    moved = {speed: ratings.copy() for speed, ratings in ratings_at.items()}
    for seat, strength in given.items():
        rating = tournament.players[seat].rating
        for speed, ratings in moved.items():
            gap = ratings[seat] - rating if rating and speed not in _speeds(tournament) else 0
            ratings[seat] = strength + gap
    return moved


def _ratings_at(tournament: Tournament, speed: Speed, classical: Floats) -> Floats:
    """The file's, or else the table's, or else the classical rating moved by the likely gap."""
    own_speed = _speed_of_ratings(tournament)
    stated = np.array([_stated(player, speed) or np.nan for player in tournament.players])
    listed = np.array([_from_table(tournament, seat, speed, own_speed) or np.nan for seat in tournament.field])
    ratings = np.where(np.isnan(stated), listed, stated)
    # A few stated ratings are meant to set those players apart, and say nothing of the others.
    guides = ratings if np.count_nonzero(~np.isnan(ratings)) >= _ENOUGH_GAPS else listed
    gaps = (guides - classical)[~np.isnan(guides)]
    return np.where(np.isnan(ratings), classical + likely_gap(gaps), ratings)


def likely_gap(gaps: Floats) -> int:
    """A faster rating less the classical one, going by these gaps of the player's rivals.

    Faster lists run lower, so a player who is not on one would gain by keeping a classical rating whole. But one
    rival's gap is mostly their own, so the median of a few counts only in part.
    """
    return round(float(np.median(gaps)) * min(len(gaps) / _ENOUGH_GAPS, 1)) if len(gaps) else 0


def is_estimated(tournament: Tournament, seat: int, speed: Speed) -> bool:
    """Whether a rapid or blitz rating is neither stated nor on a recent list."""
    player = tournament.players[seat]
    if _stated(player, speed) or (speed is _speed_of_ratings(tournament) and player.rating):
        return False
    known = tournament.known[seat]
    listed = _last_listed(known, speed) if known else None
    return listed is None or tournament.date is None or tournament.date - listed.date > _OLD_LIST


def _stated(player: Player, speed: Speed) -> int | None:
    return {Speed.CLASSICAL: None, Speed.RAPID: player.rapid}.get(speed, player.blitz)


def _last_listed(known: lookup.Known, speed: Speed) -> lookup.Dated | None:
    return {Speed.CLASSICAL: known.standard, Speed.RAPID: known.rapid}.get(speed, known.blitz)


def _from_table(tournament: Tournament, seat: int, speed: Speed, own_speed: Speed) -> int | None:
    """The last that was known before the event. At `own_speed`, that of the file's ratings, those are newer."""
    rating = tournament.players[seat].rating
    known = tournament.known[seat]
    if known is None or tournament.date is None:
        return None
    if speed is own_speed and rating:
        return rating
    listed = _last_listed(known, speed)
    if listed is None:
        return None
    classical = rating if own_speed is Speed.CLASSICAL else None
    return listed.value + round(_SHARE_OF_GAIN * _gain_since(listed.date, known, classical, tournament.date))


@lru_cache(_REMEMBERED_GAINS)
def _gain_since(listed: datetime.date, known: lookup.Known, classical: int | None, start: datetime.date) -> int:
    """How far the classical rating has moved between an old faster list and the event's start."""
    if start - listed <= _OLD_LIST or known.standard is None:
        return 0
    then = lookup.by_id(known.fide_id, listed + _MONTH)  # A rating seen in a game is known once its month is over.
    if then is None or then.standard is None or listed - then.standard.date > _SAME_PERIOD:
        return 0
    return (classical or known.standard.value) - then.standard.value
