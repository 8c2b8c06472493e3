"""The stored form of a tournament, key by key. `stored.py` converts to and from it.

Stored data outlives the code: once a version is released, a change here needs a new one and a migration.
"""

import datetime

from ..versions import Count, Points, Signed, Wire
from .model import Format, Kind, Result
from .rules import Speed, Tiebreak


class Player(Wire):
    name: str
    rating: Count | None = None
    rapid: Count | None = None
    blitz: Count | None = None
    fide_id: str = ""
    title: str = ""
    born: Count | None = None
    k: Count | None = None
    earlier_games: Count | None = None
    official_rating: Count | None = None
    earlier_points: Points = 0.0
    withdrawn: bool = False


class GameDetails(Wire):
    kind: Kind = Kind.REGULAR
    colours_known: bool = True
    inferred: bool = False
    rated: bool = True
    evaluation: Signed | None = None
    ply: Count = 0


class Game(Wire, array_like=True):
    round: Count
    white: Count
    black: Count
    result: Result
    details: GameDetails | None = None


class Bye(Wire, array_like=True):
    round: Count
    player: Count
    share: float
    ahead: bool = False


class Scoring(Wire, array_like=True):
    win: float
    draw: float
    loss: float
    armageddon_bonus: float


class Stage(Wire):
    speed: Speed
    games: Count


class Rules(Wire):
    name: str
    summary: str
    scoring: Scoring
    tiebreaks: tuple[Tiebreak, ...] = ()
    playoff: tuple[Stage, ...] = ()
    tiebreaks_before_playoff: bool = False


class Tournament(Wire):
    kibitz: int  # First, so that a file is recognised by its opening.
    name: str
    date: datetime.date | None
    format: Format
    speed: Speed
    rounds: Count
    rules: Rules
    players: tuple[Player, ...]
    games: tuple[Game, ...]
    byes: tuple[Bye, ...]
    bracket: tuple[Signed, ...] = ()
