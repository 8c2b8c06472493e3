"""Brings a contest up to date with a version of its event: its results, its locks, and what is on offer."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from ... import limits
from ...arrays import Floats
from ...odds import Odds
from ...tournament import Game, Result, Tournament
from ...tournament.game import Pair
from . import matching
from .contest import Contest, Pairing

_DIGITS = 9  # Of a stored chance, so that replicas agree on it.


@dataclass(frozen=True, eq=False)
class OnAir:
    """The version of an event that listeners are shown."""

    tournament: Tournament
    chances: Callable[[tuple[int, ...]], Mapping[int, Floats]]  # Before play, of these places in its `games`.
    version: int = 0
    odds: Odds | None = None  # Before play. Without them the pick of the winner stays as it was.
    starts: Mapping[Pair, float | None] = field(default_factory=dict)  # Of each pair's next game, where it is listed.
    unlisted_start: float | None = None
    reference: str = ""  # Of a broadcast,
    fetched: float = 0.0  # and when it was last read.


def note_results(contest: Contest, earlier: Tournament | None, tournament: Tournament) -> dict[int, Pairing]:
    """Records a version's results, and locks all that has begun. Gives each game's pairing by its place in `games`."""
    matching.reseat(contest, earlier, tournament)
    if (tournament.name, tournament.date) not in contest.billings:
        contest.billings.append((tournament.name, tournament.date))
    pairings = matching.pairings_in(contest, tournament)
    kept = set(map(id, contest.pairings))
    for pairing in contest.pairings:
        pairing.result = None
        pairing.is_offered = pairing.is_later = pairing.has_begun = False
    for index, pairing in pairings.items():
        game = tournament.games[index]
        pairing.has_begun = has_begun(game)
        pairing.is_locked |= pairing.has_begun or pairing.session in contest.locked_sessions
        if _is_cancelled(tournament, game):
            pairing.result = None
        else:
            pairing.result = game.result.reversed if pairing.is_reversed else game.result
        if pairing.has_begun and id(pairing) not in kept:
            contest.pairings.append(pairing)
    contest.title.is_locked |= tournament.current_round > 0 or tournament.earliest_round > 0
    return pairings


def update(contest: Contest, earlier: Tournament | None, on_air: OnAir, now: float) -> None:
    """Records the version on air, and offers its next games. A locked game keeps the odds at which it was offered."""
    contest.lock_overdue(now)  # First, since a time that has passed holds even if the schedule has moved since.
    tournament = on_air.tournament
    pairings = note_results(contest, earlier, tournament)
    contest.version, contest.reference = on_air.version, on_air.reference
    if on_air.odds:
        contest.is_over = on_air.odds.over

    reached = _round_reached(tournament)
    for index, pairing in pairings.items():
        # Its time has passed, and it may have been played without the file saying so.
        pairing.is_locked |= pairing.round < reached and tournament.games[index].round_known
    due = [] if contest.is_over else _due(tournament, pairings, reached)
    for pairing in pairings.values():
        pairing.starts = pairing.starts if pairing.is_locked else None
        if contest.is_over and pairing.result is Result.PENDING:
            pairing.result = None
    slots = len(contest.offered)
    kept = set(map(id, contest.pairings))
    for index in due:
        pairing = pairings[index]
        pairing.is_offered = True
        if not pairing.is_locked:
            pairing.starts = on_air.starts.get(tournament.games[index].pair, on_air.unlisted_start)
        if id(pairing) not in kept:
            contest.pairings.append(pairing)
    later = [] if contest.is_over else _later(tournament, pairings)
    for index in later:
        pairings[index].is_later = True
    contest.pairings += [pairings[index] for index in later if id(pairings[index]) not in kept]
    if not contest.title.is_locked:
        starts = [pairings[index].starts for index in due] or [on_air.unlisted_start]
        contest.title.starts = min(filter(None, starts), default=None)
    contest.lock_overdue(now)

    still_open = tuple(index for index in due + later if pairings[index].takes_picks)
    for index, chances in (on_air.chances(still_open) if still_open else {}).items():
        pairing = pairings[index]
        pairing.chances = tuple(np.round(chances[::-1] if pairing.is_reversed else chances, _DIGITS).tolist())
        if pairing.slot is None:
            pairing.slot, slots = slots, slots + 1
    if on_air.odds:
        _update_title(contest, tournament, on_air.odds)


def _update_title(contest: Contest, tournament: Tournament, odds: Odds) -> None:
    title = contest.title
    if not title.is_locked:
        playing = [seat for seat in odds.order if not tournament.players[seat].withdrawn]
        title.chances = {contest.seats[seat]: round(float(odds.win[seat]), _DIGITS) for seat in playing}
    is_decided = title.is_locked and (odds.over or odds.champion is not None)
    title.winners = tuple(contest.seats[seat] for seat in np.flatnonzero(odds.alive)) if is_decided else ()


def has_begun(game: Game) -> bool:
    return not game.pending or game.in_progress or game.has_board_results


def _is_cancelled(tournament: Tournament, game: Game) -> bool:
    has_left = any(tournament.players[seat].withdrawn for seat in game.pair)
    return not has_begun(game) and (tournament.ended or has_left)


def _round_reached(tournament: Tournament) -> int:
    """The latest round that is well under way, which neither a postponed game nor one played ahead changes."""
    games = [game for game in tournament.scheduled_games if game.round_known]
    size = Counter(game.round for game in games)
    begun = Counter(game.round for game in games if has_begun(game))
    reached = max((round for round in begun if 2 * begun[round] > size[round]), default=tournament.earliest_round)
    return reached + 1 if 2 * begun[reached + 1] >= size[reached + 1] > 0 else reached


def _due(tournament: Tournament, pairings: Mapping[int, Pairing], reached: int) -> list[int]:
    """The games to offer, top board first: each pair's next, in the round that has been reached and the one after.

    A game whose round is only a guess is not offered, since nobody could say when it locks.
    """

    next_games: dict[Pair, int] = {}
    for index, pairing in pairings.items():
        game = tournament.games[index]
        is_to_come = pairing.result is Result.PENDING and not pairing.has_begun and game.round_known
        is_near = tournament.is_knockout_round(game.round) or game.round <= reached + 1
        if is_to_come and reached <= game.round and is_near:
            next_games.setdefault(game.pair, index)

    def board_order(index: int) -> list[tuple[float, int]]:
        seats = tournament.games[index].pair
        is_knockout = tournament.is_knockout_round(tournament.games[index].round)
        scores = [0.0 if is_knockout else tournament.scores[seat] for seat in seats]
        return sorted(zip(scores, (tournament.players[seat].rating or 0 for seat in seats), strict=True), reverse=True)

    ranked = sorted(next_games.values(), key=board_order, reverse=True)
    # Those that were offered stay so, although results may since have changed the order of the boards.
    boards = Counter(pairings[index].session for index in ranked if pairings[index].slot is not None)
    due = []
    for index in ranked:
        pairing = pairings[index]
        if pairing.slot is not None:
            due.append(index)
        elif boards[pairing.session] < limits.PICK_BOARDS:
            boards[pairing.session] += 1
            due.append(index)
    return due


def _later(tournament: Tournament, pairings: Mapping[int, Pairing]) -> list[int]:
    """The rest of a fixed schedule, once the next games are on offer."""
    if len(pairings) > limits.PICK_SCHEDULE_GAMES:
        return []
    to_come = (index for index, each in pairings.items() if each.result is Result.PENDING and not each.is_locked)
    fixed = (index for index in to_come if matching.has_fixed_schedule(tournament, pairings[index].round))
    return [index for index in fixed if tournament.games[index].round_known and not pairings[index].is_offered]
