"""The games of a session. Between two looks at a broadcast few have changed, so the others are remembered."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ...errors import InputError
from ...pgn.records import Record, split_records
from ...readers.asking import Asked, sentences
from ...readers.decorations import strip_decorations
from ...readers.draft import Pairing
from ...readers.pgn import NOT_RELAYED, read_pgn
from ...services.lichess_broadcasts import BroadcastState, TourRound, TourState
from ...sources import Source
from ...tournament.live_boards import Position
from ...words import quoted

SOURCE = "The broadcast"
# Enough for both sections of an Olympiad. Past these, reading is only slower.
_REMEMBERED_SESSIONS = 128
_REMEMBERED_GAMES = 8192
_TEXTS_A_GAME = 2  # The stream's, and that of the last whole reading.
_NO_PLAYER_YET = re.compile(r"|tb[acd]", re.I)
_ROUND_AND_GAME = re.compile(r"/\w{8}/\w{8}$")
_FIRST_GAME = "Game 1 ("  # As the reader names a game that it is given alone.


class BroadcastGame(NamedTuple):
    id: str  # The end of its `GameURL`, whose other parts change when a round is renamed. Empty without one.
    pgn: str
    named: bool
    has_result: bool


class ListedBoard(NamedTuple):
    """A board as the reader has read it. It is shared between readings, so it must be copied to be changed."""

    pairing: Pairing
    variant: bool
    notices: tuple[str, ...]
    won_without_moves: bool

    @property
    def names(self) -> frozenset[str]:
        return frozenset(entrant.player.name for entrant in (self.pairing.white, self.pairing.black) if entrant)


def pgn_of(broadcast: BroadcastState) -> Source:
    """All the games, each once."""
    games = (board.pgn for _, _, boards in all_boards(broadcast) for board in boards if board.named)
    return Source.from_text("".join(games), SOURCE)


def all_boards(broadcast: BroadcastState) -> Iterator[tuple[TourState, TourRound, list[BroadcastGame]]]:
    """Each session's, in the order of the lists. A game that is listed again counts where it came first."""
    seen = set()
    for tour in broadcast.tours:
        for round in tour.about.rounds:
            boards = []
            for board in _splitter(round.id)(tour.games.get(round.id, "")):
                if board.id not in seen:
                    boards.append(board)
                if board.id:
                    seen.add(board.id)
            yield tour, round, boards


def read_board(board: BroadcastGame, round: TourRound) -> ListedBoard:
    return _reader(board.id or board.pgn)(board.pgn, round.name)


def position_in(game: Record, round: TourRound) -> Position | None:
    """The position that a whole reading would give a game. None unless it is in progress and can be read."""
    board = _board(game)
    with suppress(InputError):
        return read_board(board, round).pairing.position if board.named else None
    return None


@lru_cache(maxsize=_REMEMBERED_SESSIONS)
def _splitter(round_id: str) -> Callable[[str], tuple[BroadcastGame, ...]]:
    """`_boards` with a cache for one round, which holds only its latest text, since every move makes another."""
    return lru_cache(maxsize=1)(_boards)


def _boards(pgn: str) -> tuple[BroadcastGame, ...]:
    return tuple(_board(record) for record in split_records([pgn]) if record.header)


def _board(record: Record) -> BroadcastGame:
    ids = _ROUND_AND_GAME.search(record.tag("GameURL"))
    return BroadcastGame(
        id=ids[0] if ids else "",
        pgn=f"{record.header}\n\n{record.movetext.strip()}\n\n",
        named=not any(_NO_PLAYER_YET.fullmatch(record.tag(side)) for side in ("White", "Black")),
        has_result=record.tag("Result") not in ("", "*"),
    )


@lru_cache(maxsize=_REMEMBERED_GAMES)
def _reader(game: str) -> Callable[[str, str], ListedBoard]:
    """`_read` with a cache for one game, which holds only its latest texts, since every move makes another."""
    return lru_cache(maxsize=_TEXTS_A_GAME)(_read)


def _read(pgn: str, session: str) -> ListedBoard:
    def placed(message: str) -> str:
        return message.replace(_FIRST_GAME, f"{quoted(session)} (")

    try:
        draft = read_pgn([pgn], SOURCE)[0]
    except InputError as error:
        raise InputError(placed(str(error))) from None
    strip_decorations(draft)
    pairing = draft.pairings[0]
    pairing.place = placed(pairing.place)
    doubts = [note.doubt for note in draft.notices if isinstance(note, Asked)]
    won_without_moves = any(doubt.id.startswith(NOT_RELAYED) for doubt in doubts)
    findings = [doubt.assumption for doubt in doubts if not doubt.id.startswith(NOT_RELAYED)]
    notices = tuple(map(placed, [*sentences(draft.notices), *findings]))
    return ListedBoard(pairing, draft.variant, notices, won_without_moves)
