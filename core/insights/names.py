"""Whose games these are. Names match without regard to case, as they do on Lichess and chess.com."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

import chess

from ..errors import InputError
from ..pgn import Game
from ..words import listed, quoted

NAMELESS = ("White", "Black")  # What a game calls a side that has no name.


def folded(name: str) -> str:
    return " ".join(name.casefold().split())


def colours_of(player: str, game: Game) -> list[chess.Color]:
    """None, one, or both for a game against oneself."""
    wanted = folded(player)
    return [colour for colour in chess.COLORS if folded(game.name(colour)) == wanted]


def players(games: Iterable[Game]) -> list[tuple[str, int]]:
    """Each with their number of games, most first. "White" and "Black" stand in only where nobody has a name."""
    everyone = _everyone(games)
    named = [(name, count) for name, count in everyone if name not in NAMELESS]
    return named or everyone


def _everyone(games: Iterable[Game]) -> list[tuple[str, int]]:
    spellings: dict[str, str] = {}
    counts: Counter[str] = Counter()
    for game in games:
        names = {folded(game.name(colour)): game.name(colour) for colour in chess.COLORS}
        for key, name in names.items():
            spellings.setdefault(key, name)
            counts[key] += 1
    return [(spellings[key], count) for key, count in counts.most_common()]


def find_player(games: Sequence[Game], wanted: str | None = None) -> str:
    """As the games spell it. `wanted` is a whole name or words of only one, and by default the one in most games."""
    if not games:
        raise InputError("There are no games to study. Give a PGN file or Lichess's JSON export.")
    if wanted is None:
        most_seen, _games = players(games)[0]
        return most_seen

    names = {folded(name): name for name, _games in _everyone(games)}
    if folded(wanted) in names:
        return names[folded(wanted)]
    words = _words(wanted)
    matches = [name for name in names.values() if words and words <= _words(name)]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise InputError(f"{quoted(wanted)} fits several players: {listed(matches)}. Give the whole name.")

    unknown = f"Nobody called {quoted(wanted)} plays in these games."
    for close in get_close_matches(folded(wanted), names, n=1):
        raise InputError(f"{unknown} Did you mean {names[close]}?")
    raise InputError(f"{unknown} Choose among {listed(name for name, _games in players(games))}.")


def _words(name: str) -> set[str]:
    return set(folded(name).replace(",", " ").split())
