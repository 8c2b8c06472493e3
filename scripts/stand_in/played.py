"""A member's games, from PGN, in the terms that both sites share. None of Kibitz's readers is used."""

import re
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from .tours import Board, boards_of

_UNDATED = datetime(2026, 1, 1, 12, tzinfo=UTC)
_LIVE_CONTROL = re.compile(r"(\d+)(?:\+(\d+))?")
_MOVES_IN_ESTIMATE = 40  # Both sites class a game by its base time and so many increments.


@dataclass(frozen=True)
class Played:
    board: Board
    when: datetime

    @property
    def tags(self) -> dict[str, str]:
        return self.board.tags

    @property
    def control(self) -> tuple[int, int] | None:
        """Seconds and increment, or None for a game over days. One without the tag is blitz."""
        found = _LIVE_CONTROL.fullmatch(self.tags.get("TimeControl", "300"))
        return (int(found[1]), int(found[2] or 0)) if found else None

    def speed(self, under: dict[str, int], longer: str, over_days: str) -> str:
        if not self.control:
            return over_days
        seconds, increment = self.control
        estimate = seconds + _MOVES_IN_ESTIMATE * increment
        return next((speed for speed, limit in under.items() if estimate < limit), longer)

    def written(self, moves: str, **more_tags: str) -> str:
        tags = "".join(f'[{name} "{value}"]\n' for name, value in (self.tags | more_tags).items())
        return f"{tags}\n{moves} {self.board.result}\n"

    def rating(self, colour: str) -> int:
        rating = self.tags.get(f"{colour}Elo", "")
        return int(rating) if rating.isdecimal() else 1500


def played(pgn: str) -> list[Played]:
    """Newest first. Games without a date or a time are taken to be in that order already."""
    games = [Played(board, _when(board.tags, place)) for place, board in enumerate(boards_of(pgn, 0))]
    return sorted(games, key=lambda game: game.when, reverse=True)


def _when(tags: dict[str, str], place: int) -> datetime:
    try:
        day = datetime.strptime(tags.get("UTCDate") or tags.get("Date", ""), "%Y.%m.%d").replace(tzinfo=UTC)
    except ValueError:
        day = _UNDATED
    if "UTCTime" not in tags:
        return day.replace(hour=12) - timedelta(seconds=place)
    hour, minute, second = map(int, tags["UTCTime"].split(":"))
    return day.replace(hour=hour, minute=minute, second=second)
