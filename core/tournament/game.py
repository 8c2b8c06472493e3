"""One game, or one match between teams, and its result."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from ..situation import Situation


class Result(StrEnum):
    WHITE_WINS = "1-0"
    DRAW = "½-½"
    BLACK_WINS = "0-1"
    WHITE_BY_FORFEIT = "+-"
    BLACK_BY_FORFEIT = "-+"
    BOTH_FORFEIT = "--"
    PENDING = "*"
    # An arbiter can penalise one player of a game that was played.
    HALF_TO_WHITE = "½-0"
    HALF_TO_BLACK = "0-½"

    @property
    def shares(self) -> tuple[float, float]:
        """White's and Black's part of the point."""
        return _SHARES[self]

    @property
    def reversed(self) -> "Result":
        """The same outcome with the players swapped."""
        return Result(self[::-1])

    @property
    def by_forfeit(self) -> "Result":
        """The same win without play. Any other result stays."""
        return _BY_FORFEIT.get(self, self)


OVER_THE_BOARD = (Result.WHITE_WINS, Result.DRAW, Result.BLACK_WINS)  # The order of every array of chances.
_BY_FORFEIT = {Result.WHITE_WINS: Result.WHITE_BY_FORFEIT, Result.BLACK_WINS: Result.BLACK_BY_FORFEIT}
_SHARES = {
    Result.WHITE_WINS: (1.0, 0.0),
    Result.DRAW: (0.5, 0.5),
    Result.BLACK_WINS: (0.0, 1.0),
    Result.WHITE_BY_FORFEIT: (1.0, 0.0),
    Result.BLACK_BY_FORFEIT: (0.0, 1.0),
    Result.BOTH_FORFEIT: (0.0, 0.0),
    Result.PENDING: (0.0, 0.0),
    Result.HALF_TO_WHITE: (0.5, 0.0),
    Result.HALF_TO_BLACK: (0.0, 0.5),
}
_BEFORE_PLAY: dict[str, Any] = {"evaluation": None, "ply": 0, "situation": None, "begun": False}
_PLAYED = frozenset({*OVER_THE_BOARD, Result.HALF_TO_WHITE, Result.HALF_TO_BLACK})
Pair = tuple[int, int]


class Kind(StrEnum):
    REGULAR = "regular"
    ARMAGEDDON = "armageddon"  # Follows a drawn regular game, in its round.
    PLAYOFF = "play-off"  # Breaks a tie on points, or a level knockout match.


@dataclass(frozen=True, slots=True)
class Game:
    """A game of a tournament, or a match between teams. `white` and `black` are places in `Tournament.players`."""

    round: int
    white: int
    black: int
    result: Result = Result.PENDING
    kind: Kind = Kind.REGULAR
    colours_known: bool = True
    inferred: bool = False  # The file does not list it, but the format demands it.
    rated: bool = True
    evaluation: int | None = None  # Of a game in progress, in centipawns from White's side.
    ply: int = 0
    round_known: bool = True  # False where `round` only holds a place for a game that is not yet scheduled.
    begun: bool = False  # An unfinished game has moves.
    # In a team event this is a match. Its boards are games between places in `Squads.members`.
    boards: tuple["Game", ...] = ()
    unlisted_points: tuple[float, float] | None = None  # White's and Black's game points from all other boards.
    board: int = 0  # Of a game within a match, from 1.
    situation: Situation | None = None  # Of a game that has an evaluation, where its moves are known.

    @property
    def pending(self) -> bool:
        return self.result is Result.PENDING

    @property
    def owed(self) -> bool:
        """Whether the format demands it, and neither a source nor a host has given it."""
        return self.inferred and self.pending

    @property
    def live(self) -> bool:
        return self.pending and (self.evaluation is not None or any(board.live for board in self.boards))

    @property
    def in_progress(self) -> bool:
        return self.live or (self.pending and (self.begun or any(board.begun for board in self.boards)))

    @property
    def has_board_results(self) -> bool:
        return any(not board.pending for board in self.boards)

    def before_play(self) -> "Game":
        """The game without what was known of it while it was being played."""
        if not (self.boards or self.begun or self.ply or self.situation) and self.evaluation is None:
            return self  # A live event's versions then share their finished games.
        boards = tuple(board.before_play() for board in self.boards)
        return replace(self, boards=boards, **_BEFORE_PLAY)

    def in_round(self, round: int) -> "Game":
        return replace(self, round=round, boards=tuple(board.in_round(round) for board in self.boards))

    def unplayed(self, keep_line_up: bool) -> "Game":
        boards = tuple(board.unplayed(False) for board in self.boards) if keep_line_up else ()
        return replace(self, result=Result.PENDING, boards=boards, unlisted_points=None, **_BEFORE_PLAY)

    @property
    def played(self) -> bool:
        return self.result in _PLAYED

    @property
    def pair(self) -> Pair:
        return (self.white, self.black) if self.white < self.black else (self.black, self.white)

    def opponent_of(self, player: int) -> int:
        return self.black if player == self.white else self.white

    def share_of(self, player: int) -> float:
        white_share, black_share = self.result.shares
        return white_share if player == self.white else black_share

    @property
    def winner(self) -> int | None:
        return next((player for player in self.pair if self.share_of(player) == 1), None)

    @property
    def armageddon_winner(self) -> int | None:
        """Who goes through if this game is an armageddon, in which Black wins a draw."""
        return self.black if self.result is Result.DRAW else self.winner

    def with_result(self, result: Result) -> "Game":
        """A game that has a result has been scheduled, in the round and colours that it shows."""
        if self.owed and result is not Result.PENDING:
            return replace(self, result=result, round_known=True, colours_known=True)
        return replace(self, result=result)
