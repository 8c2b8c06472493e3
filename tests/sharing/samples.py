"""What the files in `released/` hold. They were written once, by the format version in their names: never again."""

import datetime
from dataclasses import replace
from pathlib import Path

from core.odds import Settings
from core.odds.scenario import Scenario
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
