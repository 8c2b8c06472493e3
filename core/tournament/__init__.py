"""The tournament value, its rules, its schedule and its standings."""

from .game import OVER_THE_BOARD, Game, Kind, Result
from .model import Bye, Format, Guess, Stake, Tournament
from .player import Player
from .rules import PRESETS, Rules, Scoring, Speed, Stage, Tiebreak, preset
from .squads import Squads
from .stored import dumps, loads

__all__ = [
    "OVER_THE_BOARD",
    "PRESETS",
    "Bye",
    "Format",
    "Game",
    "Guess",
    "Kind",
    "Player",
    "Result",
    "Rules",
    "Scoring",
    "Speed",
    "Squads",
    "Stage",
    "Stake",
    "Tiebreak",
    "Tournament",
    "dumps",
    "loads",
    "preset",
]
