"""The tournament value, its rules, its schedule and its standings."""

from .model import OVER_THE_BOARD, Bye, Format, Game, Guess, Kind, Player, Result, Squads, Stake, Tournament
from .rules import PRESETS, Rules, Scoring, Speed, Stage, Tiebreak, preset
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
