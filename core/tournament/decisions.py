"""What a host has decided about an event, apart from what its source says.

A decision names its players as the source does, so that it finds them in a later file. One that the source could
answer later also holds what the source said at the time, which tells news from what the host has already overruled.
"""

import datetime
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .doubts import Answers
from .game import Game, Kind, Pair
from .model import Format, Leg, Stake, Tournament
from .player import Player
from .prize_list import PrizeList
from .rules import Rules, Scoring, Speed

PLAYOFF_ROUND = 0  # A play-off for first place moves with the last round, so its games have none of their own.
Value = str | int | None


class Who(NamedTuple):
    """A player or a team, as the source names them."""

    name: str
    namesake: int = 0  # How many of that name come before them.


class Fact(StrEnum):
    """A field of `Player` that a host can give."""

    NAME = "name"
    RATING = "rating"
    RAPID = "rapid"
    BLITZ = "blitz"
    FIDE_ID = "fide_id"
    BORN = "born"
    K = "k"
    SEX = "sex"


@dataclass(frozen=True, slots=True)
class Detail:
    who: Who
    fact: Fact
    value: Value
    was: Value
    member: bool = False  # Whether they are one of a team's players.


@dataclass(frozen=True, slots=True)
class Attendance:
    """The host's decision that a player has withdrawn, or is still playing."""

    who: Who
    withdrawn: bool
    round: int  # Of one who has withdrawn, their last. Of one who is still playing, the latest of the event.
    games: int  # How many they had played.
    annulled: bool = False


@dataclass(frozen=True, slots=True)
class Meeting:
    """All games of two players in one round. The games have them in seats 0 and 1, and their boards index `members`."""

    round: int
    players: tuple[Who, Who]
    games: tuple[Game, ...]
    was: tuple[Game, ...] = ()
    members: tuple[Who, ...] = ()


@dataclass(frozen=True, slots=True)
class ByeDecision:
    round: int
    who: Who
    share: float | None  # None is no bye.
    was: float | None = None


@dataclass(frozen=True, slots=True)
class Winner:
    """Who won a play-off."""

    round: int
    who: Who
    was: Who | None = None  # Whom the games gave it to, if anyone.


@dataclass(frozen=True, slots=True)
class Length:
    rounds: int  # Of the first stage.
    guessed: bool = False  # Rounds were added, and there may be more.
    overrules: bool = False  # The source stated another length, so stating one is no news.


@dataclass(frozen=True, slots=True)
class Columns:
    """Which column is which in one table of each file."""

    table: int  # From 0.
    first_row: int
    headings: tuple[tuple[str, int], ...]


@dataclass(frozen=True)
class Decisions:
    """A field's default leaves that matter to the source."""

    name: str | None = None
    date: datetime.date | None = None
    format: Format | None = None
    length: Length | None = None
    match_games: tuple[int, ...] = ()
    speed: Speed | None = None  # Of the first stage.
    later_legs: tuple[Leg, ...] | None = None
    begun_legs: int = 0  # How many of those the source had games of. Its word on any other is news.
    groups: tuple[tuple[Who, str], ...] | None = None  # Each player's. Empty does away with the source's groups.
    rules: Rules | None = None  # How a tie is broken. Their points count only together with `scoring`.
    scoring: Scoring | None = None
    stake: Stake | None = None
    qualified: tuple[Who, ...] = ()
    prizes: PrizeList | None = None
    know_players: bool | None = None
    boards: int | None = None
    game_points: Scoring | None = None
    details: tuple[Detail, ...] = ()
    attendance: tuple[Attendance, ...] = ()
    complete_to: int | None = None  # Up to this round of a Swiss, an absence hides no game.
    meetings: tuple[Meeting, ...] = ()
    byes: tuple[ByeDecision, ...] = ()
    winners: tuple[Winner, ...] | None = None
    ended: bool | None = None  # Whether an event whose games are old is over.
    # How later files are to be read.
    answers: Answers = ()
    merge_names: bool = True
    columns: tuple[Columns, ...] = ()
    # The reading was saved with earlier decisions mixed in, so all of it counts as the host's word.
    mixed_in: bool = False


NO_DECISIONS = Decisions()
MIXED_IN = Decisions(mixed_in=True)


def of_any_stage(decisions: Decisions) -> Decisions:
    """The decisions that still hold once another stage comes first. The rest go by round, or are the first stage's."""
    return Decisions(
        name=decisions.name,
        stake=decisions.stake,
        qualified=decisions.qualified,
        prizes=decisions.prizes,
        know_players=decisions.know_players,
        details=decisions.details,
        answers=decisions.answers,
    )


def whos(field: Sequence[Player]) -> list[Who]:
    """One for each seat."""
    seen: Counter[str] = Counter()
    found = []
    for player in field:
        found.append(Who(player.name, seen[player.name]))
        seen[player.name] += 1
    return found


def members_of(tournament: Tournament) -> tuple[Player, ...]:
    return tournament.squads.members if tournament.squads else ()


def meetings_of(tournament: Tournament) -> dict[tuple[int, Pair], list[Game]]:
    """The games that a source or a host has given, by round and pair, in the order of play."""
    found: dict[tuple[int, Pair], list[Game]] = {}
    for game in tournament.games:
        if not game.owed:
            found.setdefault((round_of(tournament, game), game.pair), []).append(game)
    return found


def round_of(tournament: Tournament, game: Game) -> int:
    is_for_first_place = game.kind is Kind.PLAYOFF and not tournament.is_knockout_round(game.round)
    return PLAYOFF_ROUND if is_for_first_place else game.round
