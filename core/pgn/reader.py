"""Files to games. One bad game never costs the others: it gets a notice with its move and the cause."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice, takewhile
from typing import NamedTuple

import chess

from .. import limits
from ..checkpoints import checkpoint
from ..errors import InputError
from ..sources import Source
from ..words import counted, quoted
from . import comments
from .comments import FIRST_CHOICE
from .dialects import Interpreter
from .game import Game, Line, Note, time_spent
from .lichess_json import is_json, json_records
from .movetext import RawGame, RawMove, raw_games
from .notation import ReplayedMoves, replay, variation_in_english
from .records import Record, split_records

_NOTICES_IN_REFUSAL = 3  # Enough to show why nothing could be read.
_WORDS_IN_NOTICE = 8  # Enough to find the text in the file.
_FEWEST_BARE_MOVES = 2  # Without tags or a move number, one word such as `b4` may be prose.
_BATCH = 200  # An engine's habits show over several games.
_UNPLAYABLE = (
    chess.STATUS_EMPTY_BOARD
    | chess.STATUS_MISSING_KING
    | chess.STATUS_TOO_MANY_KINGS
    | chess.STATUS_PAWNS_ON_BACKRANK
    | chess.STATUS_OPPOSITE_CHECK
)
_STANDARD_NAMES = ("", "standard", "normal", "chess", "classical", "fromposition", "odds", "oddschess")
_CHESS960_NAMES = re.compile(r"(chess)?960|fischer+andom(chess)?|frc|dfrc|freestyle(chess)?|wildfr")
_STANDARD_CASTLING_FIELD = re.compile(r" [KQkq]+ ")
_RESULT = re.compile(r"1-0|0-1|1/2-1/2")


def read_games(sources: Sequence[Source], most: int | None = None) -> tuple[list[Game], list[str]]:
    """The games and the notices. Raises `InputError` if there is no game to be had."""
    notices: list[str] = []
    games = list(first_games(sources, notices, most))
    return games, notices


def first_games(sources: Sequence[Source], notices: list[str], most: int | None) -> Iterator[Game]:
    """`iter_games`, with a notice if there are more than `most`."""
    games = iter_games(sources, notices)
    yield from islice(games, most or None)
    if next(games, None):
        notices.append(
            f"Only the first {most:,} games were read, which is the limit here. The command line reads them all."
        )


def has_moves(sources: Sequence[Source], most: int) -> bool:
    """Whether one of the first games of any file has tags and a move. A crosstable's text has neither."""
    for source in sources:
        with suppress(InputError):
            for name, chunks in source.texts([]):
                for record, raw, _place in islice(_raw_games(name, chunks, []), most):
                    if record.header and raw.moves and _starts_legally(record, raw):
                        return True
    return False


def _starts_legally(record: Record, raw: RawGame) -> bool:
    try:
        return bool(_read_game(record, raw).game.moves)
    except InputError:
        return False


def iter_games(sources: Sequence[Source], notices: list[str]) -> Iterator[Game]:
    """Yield the games of these files in constant memory, adding to `notices` on the way."""
    games_in: Counter[str] = Counter()  # By language.
    faults = _Faults(notices)
    for source in sources:
        for name, chunks in source.texts(notices):
            games = _games(name, chunks, faults, games_in)
            interpreter = Interpreter()
            for first in games:
                yield from interpreter.interpret(chain([first], islice(games, _BATCH - 1)))

    if faults.count > limits.GAME_NOTICES:
        notices.append(f"{counted(faults.count - limits.GAME_NOTICES, 'more game has', 'more games have')} faults.")
    for language, count in games_in.items():
        if language != "English":
            notices.append(f"Read {counted(count, 'game')} with {language} piece letters.")
    if not games_in:
        cause = " ".join(notices[:_NOTICES_IN_REFUSAL]) or "The text is empty."
        raise InputError(f"Found no game of chess in {sources[0].name}. {cause} Load a PGN or Lichess's JSON export.")


@dataclass
class _Faults:
    notices: list[str]
    count: int = 0

    def report(self, fault: str) -> None:
        self.count += 1
        if self.count <= limits.GAME_NOTICES:
            self.notices.append(fault)


class _Reading(NamedTuple):
    game: Game
    fault: str  # Why its moves end early.
    language: str


def _games(name: str, chunks: Iterator[str], faults: _Faults, games_in: Counter[str]) -> Iterator[Game]:
    for record, raw, place in _raw_games(name, chunks, faults.notices):
        try:
            game, fault, language = _read_game(record, raw)
        except InputError as error:
            faults.report(f"{place} was left out: {error}.")
            continue
        if fault:
            failed_move = game.number(len(game.moves))
            faults.report(f"{place}, move {failed_move} {fault}. The moves before it were kept.")
        if game.moves or record.header:
            games_in[language] += 1
            yield game


def _raw_games(name: str, chunks: Iterator[str], notices: list[str]) -> Iterator[tuple[Record, RawGame, str]]:
    """Each game with the record of its tags, and with its place for messages."""
    head = next(chunks)
    whole = chain([head], chunks)
    records = json_records(whole, name, notices) if is_json(head) else split_records(whole)
    for record in records:
        label = record.label.removeprefix("Game ")
        games = raw_games(record.movetext)
        yield record, next(games), f"{name}, game {label}"
        for untagged in games:
            yield Record(record.number, "", ""), untagged, f"{name}, the text after game {label}"


def game_of(record: Record) -> Game:
    """Read one record as a game. Raises `InputError` unless every move can be read."""
    game, fault, _ = _read_game(record, next(raw_games(record.movetext)))
    if fault:
        raise InputError(f"{record.label}, move {game.number(len(game.moves))} {fault}.")
    return game


def variant(tags: Mapping[str, str]) -> str | None:
    """`standard`, `chess960`, or None for a game with other rules."""
    name = re.sub(r"[\W_]", "", tags.get("Variant", "").lower())
    if name in _STANDARD_NAMES:
        return "standard"
    if _CHESS960_NAMES.fullmatch(name):
        return "chess960"
    return None


def start_position(tags: Mapping[str, str]) -> chess.Board:
    """The position from which a game starts.

    Raises `InputError` with a clause that says why the game cannot be played.
    """
    rules = variant(tags)
    if not rules:
        raise InputError(f"it is {quoted(tags['Variant'])}, and only standard chess and Chess960 can be read")
    fen = tags.get("FEN", "")
    if not fen.strip("?- "):
        fen = chess.STARTING_FEN
    try:
        board = chess.Board(fen, chess960=rules == "chess960")
    except ValueError as error:
        raise InputError(f"its FEN cannot be read ({error})") from error
    fault = board.status() & _UNPLAYABLE
    if fault:
        cause = str(fault.name).lower().replace("_", " ")
        raise InputError(f"its FEN is no legal position ({cause})")
    # Castling rights given by file letters show Chess960, whatever the tags say.
    if board.has_chess960_castling_rights() and not _STANDARD_CASTLING_FIELD.search(fen):
        board.chess960 = True
    return board


def _read_game(record: Record, raw: RawGame) -> _Reading:
    checkpoint()
    start = start_position(record.tags)
    words = [move.word for move in raw.moves]
    played = replay(start, words)
    if not record.header and _is_prose(raw, played):
        opening = " ".join(words[:_WORDS_IN_NOTICE])
        raise InputError(f"it has no tags and is not a game, starting {quoted(opening)}")

    tags = {**record.tags, "Result": _result(record, raw)}
    notes = tuple(_note(move, played.language) for move in raw.moves[: len(played.moves)])
    clocks = tuple(comments.clock(note.comment) for note in notes)
    start_evaluation = comments.evaluation(raw.comment) if record.tag("FEN") else None
    move_evaluations = [comments.evaluation(note.comment) for note in notes]
    game = Game(
        tags=tags,
        fen=start.fen(),
        chess960=start.chess960,
        moves=tuple(played.moves),
        notes=notes,
        evaluations=(start_evaluation, *move_evaluations),
        lines=_best_lines(played, notes, start.chess960),
        clocks=clocks,
        spent=_spent(notes, clocks, tags),
        comment=raw.comment,
    )
    game.cache_snapshots(played.snapshots)
    return _Reading(game, played.fault or raw.fault, played.language)


def _is_prose(raw: RawGame, played: ReplayedMoves) -> bool:
    """Whether text without tags is prose.

    Text without tags is a game if it opens with a numbered move, or is nothing but moves.
    """
    if not raw.moves or (raw.numbered and played.moves):
        return False
    return bool(played.fault) or len(played.moves) < _FEWEST_BARE_MOVES


def _result(record: Record, raw: RawGame) -> str:
    """The tag's, or else the one after the moves."""
    tagged = _RESULT.match(record.tag("Result"))
    if tagged:
        return tagged[0]
    return raw.result or "*"


def _note(move: RawMove, language: str) -> Note:
    variations = move.variations and tuple(variation_in_english(text, language) for text in move.variations)
    return Note(move.comment, move.glyphs, variations, move.word)


def _spent(notes: Sequence[Note], clocks: Sequence[float | None], tags: Mapping[str, str]) -> tuple[float | None, ...]:
    """Each move's time as its comment states it, or else as the clocks show it."""
    spent = []
    for note, by_clock in zip(notes, time_spent(clocks, tags), strict=True):
        stated = comments.spent(note.comment)
        spent.append(by_clock if stated is None else stated)
    return tuple(spent)


def _best_lines(played: ReplayedMoves, notes: Sequence[Note], chess960: bool) -> tuple[Line, ...]:
    """Read the engine's line in each position from the variations marked as best, or as its answer to an error."""

    def moves_of(variation: str, ply: int) -> Line:
        words = [move.word for move in next(raw_games(variation)).moves]
        moves = replay(played.snapshots[ply].board(chess960), words).moves
        return tuple(takewhile(bool, moves))  # What follows a null move is a threat, and cannot be played.

    lines: list[Line] = [()] * len(played.snapshots)
    for ply, note in enumerate(notes):
        if FIRST_CHOICE in note.comment:
            lines[ply] = (played.moves[ply],)
        elif note.variations and "was best" in note.comment and not comments.is_engines_answer(note.variations[0]):
            lines[ply] = moves_of(note.variations[0], ply)
    for ply, note in enumerate(notes):
        for variation in filter(comments.is_engines_answer, note.variations):
            line = moves_of(variation, ply)
            if line[:1] == (played.moves[ply],):
                lines[ply + 1] = line[1:]
    return tuple(lines)
