"""Chances for games and for whole events."""

from .forecast import forecast
from .outlook import Odds
from .settings import MODELS, Settings
from .single_games import game_chances

__all__ = ["MODELS", "Odds", "Settings", "forecast", "game_chances"]
