"""The chances of one game."""
