"""A player who falls for the scholar's mate in game after game."""

from itertools import product

from tests.helpers import pgn_game

_WAITING_MOVES = list(product(("a3", "a4", "h3"), ("a6", "a5", "h6", "b6")))
_MOVES = ("e4", "e5", "Qh5", "Nc6", "Bc4")


def mated_games(name="Anna", evaluated=False, speed="300+0"):
    """Twelve games that all differ."""
    games = []
    for number, waiting_moves in enumerate(_WAITING_MOVES, 1):
        level, mate = ("{[%eval 0.1]}", "{[%eval #1]}") if evaluated else ("", "")
        moves = " ".join(f"{move} {level}" for move in (*waiting_moves, *_MOVES))
        tags = {"TimeControl": speed, "UTCDate": f"2026.03.{number:02}", "UTCTime": "12:00:00"}
        games.append(pgn_game(f"Rival{number}", name, "1-0", f"{moves} Nf6 {mate} Qxf7#", **tags))
    return "".join(games)
