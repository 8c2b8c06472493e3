"""Reads a team event: its matches from its games, and its format from its matches."""
