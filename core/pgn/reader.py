"""Files to games. One bad game never costs the others: it gets a notice with its move and the cause."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice

import chess

from ..errors import InputError
from ..sources import Source
from ..words import counted, quoted
from . import comments
from .dialects import Interpreter
from .game import Game, Line, Note, time_spent
from .lichess_json import is_json, json_records
from .movetext import RawGame, raw_games
from .notation import replay, variation_in_english
from .records import Record, split_records

FIRST_CHOICE = "The engine's first choice."
_MOST_NOTICES = 200
_BATCH = 200  # An engine's habits show over several games.
_UNPLAYABLE = (
    chess.STATUS_EMPTY_BOARD
    | chess.STATUS_MISSING_KING
    | chess.STATUS_TOO_MANY_KINGS
    | chess.STATUS_PAWNS_ON_BACKRANK
    | chess.STATUS_OPPOSITE_CHECK
)


def read_games(sources: Sequence[Source], most: int | None = None) -> tuple[list[Game], list[str]]:
    """The games and the notices. Raises `InputError` if there is no game to be had."""
    notices: list[str] = []
    games = list(islice(iter_games(sources, notices), most and most + 1))
    if most and len(games) > most:
        notices.append(
            f"Only the first {most:,} games were read, which is the limit here. The command line reads them all."
        )
    return games[:most], notices


def iter_games(sources: Sequence[Source], notices: list[str]) -> Iterator[Game]:
    """In constant memory, adding to `notices` on the way."""
    count, languages, faults = 0, Counter[str](), _Faults(notices)
    for name, chunks in (text for source in sources for text in source.texts(notices)):
        games, interpreter = _games(name, chunks, faults, languages), Interpreter()
        while batch := list(islice(games, _BATCH)):
            count += len(batch)
            yield from interpreter.interpret(batch)
    if faults.count > _MOST_NOTICES:
        notices.append(f"{faults.count - _MOST_NOTICES:,} more games have faults.")
    notices += [
        f"Read {counted(n, 'game')} with {language} piece letters."
        for language, n in languages.items()
        if language != "English"
    ]
    if not count:
        cause = " ".join(notices[:3]) or "The text is empty."
        raise InputError(f"Found no game of chess in {sources[0].name}. {cause} Load a PGN or Lichess's JSON export.")


@dataclass
class _Faults:
    notices: list[str]
    count: int = 0

    def report(self, fault: str) -> None:
        self.count += 1
        if self.count <= _MOST_NOTICES:
            self.notices.append(fault)


def _games(name: str, chunks: Iterator[str], faults: _Faults, languages: Counter[str]) -> Iterator[Game]:
    head = next(chunks)
    whole = chain([head], chunks)
    for record in json_records(whole, name, faults.notices) if is_json(head) else split_records(whole):
        for extra, raw in enumerate(raw_games(record.movetext)):
            own = Record(record.number, "", "") if extra else record
            place = f"{name}, {'the text after ' * bool(extra)}game {record.label.removeprefix('Game ')}"
            try:
                game, fault, language = _game(own, raw)
            except InputError as error:
                faults.report(f"{place} was left out: {error}.")
                continue
            if fault:
                faults.report(f"{place}, move {game.number(len(game.moves))} {fault}. The moves before it were kept.")
            if game.moves or own.header:
                languages[language] += 1
                yield game


def variant(tags: Mapping[str, str]) -> str | None:
    """`standard`, `chess960`, or None for a game with other rules."""
    name = re.sub(r"[\W_]", "", tags.get("Variant", "").lower())
    if name in ("", "standard", "normal", "chess", "classical", "fromposition", "odds", "oddschess"):
        return "standard"
    return (
        "chess960"
        if re.fullmatch(r"(chess)?960|fischer+andom(chess)?|frc|dfrc|freestyle(chess)?|wildfr", name)
        else None
    )


def start_position(tags: Mapping[str, str]) -> chess.Board:
    fen = tags.get("FEN", "").strip("?- ") and tags["FEN"]
    if not (kind := variant(tags)):
        raise InputError(f"it is {quoted(tags['Variant'])}, and only standard chess and Chess960 can be read")
    try:
        board = chess.Board(fen or chess.STARTING_FEN, chess960=kind == "chess960")
    except ValueError as error:
        raise InputError(f"its FEN cannot be read ({error})") from error
    if fault := board.status() & _UNPLAYABLE:
        raise InputError(f"its FEN is no legal position ({str(fault.name).lower().replace('_', ' ')})")
    board.chess960 |= board.has_chess960_castling_rights() and not re.search(r" [KQkq]+ ", fen)
    return board


def _game(record: Record, raw: RawGame) -> tuple[Game, str, str]:
    start = start_position(record.tags)
    moves, fault, language = replay(start, [move.word for move in raw.moves])
    if not record.header and (fault or len(moves) < 2) and raw.moves and not (raw.numbered and moves):
        raise InputError(
            f"it has no tags and is not a game, starting {quoted(' '.join(move.word for move in raw.moves[:8]))}"
        )
    fault, played = fault or raw.fault, raw.moves[: len(moves)]
    tags = {
        **record.tags,
        "Result": next(filter(None, re.findall(r"^(?:1-0|0-1|1/2-1/2)", record.tag("Result"))), raw.result or "*"),
    }
    notes = tuple(
        Note(
            move.comment,
            move.glyphs,
            tuple(variation_in_english(text, language) for text in move.variations),
            move.word,
        )
        for move in played
    )
    clocks = tuple(comments.clock(note.comment) for note in notes)
    stated = (comments.spent(note.comment) for note in notes)
    spent = tuple(used if own is None else own for own, used in zip(stated, time_spent(clocks, tags), strict=True))
    evaluations = (
        comments.evaluation(raw.comment) if record.tag("FEN") else None,
        *(comments.evaluation(note.comment) for note in notes),
    )
    game = Game(
        tags,
        start.fen(),
        start.chess960,
        tuple(moves),
        notes,
        evaluations,
        _lines(start, moves, notes),
        clocks,
        spent,
        raw.comment,
    )
    return game, fault, language


def _lines(start: chess.Board, moves: list[chess.Move], notes: tuple[Note, ...]) -> tuple[Line, ...]:
    """The variations that an engine's annotation calls best."""
    lines: list[Line] = [()] * (len(moves) + 1)
    board = start.copy()
    for ply, note in enumerate(notes):
        if FIRST_CHOICE in note.comment:
            lines[ply] = (moves[ply],)
        elif note.variations and "was best" in note.comment:
            for move in moves[len(board.move_stack) : ply]:
                board.push(move)
            lines[ply] = tuple(replay(board, [move.word for move in next(raw_games(note.variations[0])).moves]).moves)
    return tuple(lines)
