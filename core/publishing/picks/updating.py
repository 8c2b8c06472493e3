"""Keeps the stored contest in step with the event that is on air under its name."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...odds.scenario import Scenario
from ...tournament import Kind, Result, Tournament, dumps, loads
from ...versions import text_of
from ..store import Unreadable
from . import matching, offers
from .contest import FORM, Contest, new_contest
from .offers import OnAir
from .storage import ContestStore, Head, Saved

_MISSED_VERSIONS = 30  # Searched for results that were published and taken back while nobody looked.


class Current(NamedTuple):
    head: Head
    contest: Contest


def updated(contests: ContestStore, head: Head, on_air: OnAir, now: float) -> Current:
    """The contest of the event on air, saved if it has changed. Raises `Outdated` if `head` no longer holds.

    Another event under the same name gets a new contest, and an earlier one that is restored gets its own back.
    """
    present = next(iter(contests.contests(head.contest)), None)
    if present and _is_ahead(contest := FORM.read_text(present.contest), on_air):
        contest.lock_overdue(now)
        saved = present._replace(contest=text_of(contest))
    else:
        found = present if present and _is_for(present, on_air) else _other(contests, on_air)
        contest = FORM.read_text(found.contest)
        earlier = _tournament(found.tournament) if found.tournament else None
        for missed in _missed(contests, contest.version, on_air):
            offers.note_results(contest, earlier, missed)
            earlier = missed
        offers.update(contest, earlier, on_air, now)
        saved = Saved(found.number, text_of(contest), dumps(on_air.tournament.before_play()))
        if saved != present:
            contest.fetched = on_air.fetched
            saved = saved._replace(contest=text_of(contest))
    return Current(head if saved == present else contests.save(saved, head), contest)


def start_again(contests: ContestStore, head: Head, version: int, tournament: Tournament) -> None:
    """Begins an empty contest, which knows nothing of the versions before this one."""
    contest = new_contest(version)
    offers.note_results(contest, None, tournament)
    saved = Saved(_next_number(contests.contests()), text_of(contest), dumps(tournament.before_play()))
    contests.save(saved, head, upgrades=True)


def _is_ahead(contest: Contest, on_air: OnAir) -> bool:
    """Whether another replica has already seen something later. A first move or a result counts, whoever saw it."""
    if contest.version != on_air.version:
        return contest.version > on_air.version
    seen = sum(1 + (each.result is not Result.PENDING) for each in contest.pairings if each.has_begun)
    games = (game for game in on_air.tournament.games if game.kind is Kind.REGULAR and offers.has_begun(game))
    return contest.fetched > on_air.fetched and seen >= sum(1 + (not game.pending) for game in games)


def _is_for(saved: Saved, on_air: OnAir) -> bool:
    contest = FORM.read_text(saved.contest)
    if on_air.reference and on_air.reference == contest.reference:
        return True
    return matching.is_version_of(_tournament(saved.tournament), on_air.tournament, contest.billings)


def _other(contests: ContestStore, on_air: OnAir) -> Saved:
    everyone = contests.contests()
    fresh = Saved(_next_number(everyone), text_of(new_contest()), "")
    return next((saved for saved in everyone if _is_for(saved, on_air)), fresh)


def _next_number(newest_first: list[Saved]) -> int:
    return newest_first[0].number + 1 if newest_first else 1


def _missed(contests: ContestStore, seen: int, on_air: OnAir) -> Iterator[Tournament]:
    """The versions of this event that came between the last one seen and the one on air."""
    for number in range(max(seen + 1, on_air.version - _MISSED_VERSIONS), on_air.version):
        with suppress(Unreadable):  # It is damaged, or it took the event off the air.
            content = contests.store.content(contests.name, number)
            if isinstance(content, Scenario) and matching.is_version_of(content.actual, on_air.tournament):
                yield content.actual


_tournament = lru_cache(maxsize=2)(loads)
