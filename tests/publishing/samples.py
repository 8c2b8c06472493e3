"""What the files in `released/` hold. They were written once, by the format version in their names: never again."""

import datetime
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from core.odds import Settings
from core.odds.scenario import Scenario
from core.publishing.store import Store
from core.tournament import Bye, Format, Game, Kind, Player, Result, Scoring, Speed, Tournament, preset

FOLDER = Path(__file__).with_name("released")
SCENARIO = Scenario(
    Tournament(
        "Every field, ½ accented",
        (
            Player("Åsh, Ada", 2700, 2650, 2600, "123", "GM", 1990, 10, 12, 2710, 1.5),
            Player("Birch", withdrawn=True),
            Player("Cedar", 2500),
            Player("Dogwood", 2400),
        ),
        (
            Game(2, 0, 1, Result.DRAW),
            Game(2, 0, 1, Result.BLACK_WINS, Kind.ARMAGEDDON),
            Game(2, 2, 3, Result.WHITE_BY_FORFEIT, colours_known=False, rated=False),
            Game(3, 2, 0, evaluation=-150, ply=41),
            Game(4, 3, 0, inferred=True),
        ),
        5,
        Format.SWISS,
        replace(preset("norway"), scoring=Scoring(4, 2, 0.5, 1)),
        (Bye(3, 3, 0.5),),
        Speed.RAPID,
        datetime.date(2026, 4, 1),
    ),
    Settings("draw-odds", 5000, 7, 20.0, "normal"),
    2,
    ((3, Result.DRAW),),
)

_FIELD = tuple(Player(name, 2700 - 50 * seat) for seat, name in enumerate(("Ash", "Birch", "Cedar", "Dogwood", "Elm")))
KNOCKOUT = Tournament(
    "A cup with byes",
    _FIELD,
    (
        Game(1, 3, 4, Result.DRAW),
        Game(1, 4, 3, Result.DRAW),
        Game(2, 0, 4),
        Game(2, 4, 0, inferred=True),
        Game(2, 1, 2, Result.WHITE_WINS),
        Game(2, 2, 1),
        Game(1, 3, 4, Result.BLACK_WINS, Kind.PLAYOFF),
        Game(1, 4, 3, Result.DRAW, Kind.PLAYOFF),
    ),
    3,
    Format.KNOCKOUT,
    preset("world-cup"),
    bracket=(3, 4, 0, -1, 1, -1, 2, -1),
)
SWISS_WITH_BYES = Tournament(
    "A Swiss with byes",
    _FIELD,
    (Game(1, 0, 2, Result.WHITE_WINS), Game(1, 3, 1, Result.DRAW), Game(2, 4, 0)),
    4,
    Format.SWISS,
    preset("fide-swiss"),
    (Bye(1, 4), Bye(2, 1, 0.5, ahead=True), Bye(2, 2, 1.0, ahead=True), Bye(2, 3, 0.0)),
)


def store_of(sample, folder):
    path = folder / f"{sample.stem}.db"
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(sample.read_text(encoding="utf-8"))
    return Store(f"sqlite:///{path}")
