"""The only PGN reader: text to records of tags and move text, and records to games."""

from .game import Game
from .reader import iter_games, read_games

__all__ = ["Game", "iter_games", "read_games"]
