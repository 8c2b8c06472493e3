"""The comments that engine tournaments write: their scores, their times, and which moves the opponent foresaw."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from typing import NamedTuple

import chess

from . import comments
from .game import Game, centipawns, mate_in
from .notation import in_english

_SCORE = re.compile(
    r"(?<![\w.])(?:([-+]?)([M#]-?)?([0-9]{1,6}(?:[.,][0-9]+)?)|ERR)/([0-9]{1,3})"
    r"(?: ([0-9:]+(?:[.,][0-9]+)?)(s?))?(?![\w/])"
)
_FIELDS = re.compile(r"\b(wv|mt|pv|d|tl)=([^,]*)")
_BRACKETS = re.compile(r"\(([^()]*(?:[a-h][1-8]|[O0]-[O0])[^()]*)\)")
_SQUARE = re.compile(r"[a-h][1-8]")
_DECISIVE_VOTE = 3  # Two engines can disagree all through a drawn game, but hardly through a lost one.
_CLEAR_LEAD = 50  # In centipawns: under it, two engines may well disagree on who is better.


class Dialect(StrEnum):
    CCRL = "CCRL"  # {(h4) +0.59/28 20s}: the prediction of this very move.
    CHESSGUI = "ChessGUI"  # {(Rb8) [%eval -77,23] [%emt 00:02:50]}: the same.
    FRITZ = "Fritz"  # {[%eval 63,35] [%emt 0:03:34] (h6)}: the move expected instead, only on a miss.
    ARENA = "Arena"  # {(Nf5-e3 Nf6-h5) +0.10/8 4}: its own line, whose second move is the expected reply.
    TCEC = "TCEC"  # {d=26, mt=87000, pv=Bf4 a6, wv=-0.09}: the same.
    CUTECHESS = "cutechess"  # {+0.48/36 80s}: no prediction.


class Remark(NamedTuple):
    syntax: Dialect
    score: int | None  # As written, from whichever side.
    seconds: float | None
    line: Sequence[str] = ()


def remark(comment: str) -> Remark | None:
    if "wv=" in comment:
        fields = dict(_FIELDS.findall(comment))
        spent, line = fields.get("mt", ""), fields.get("pv", "").split()
        seconds = comments.seconds(spent) if ":" in spent or not spent.isdecimal() else int(spent[:12]) / 1000
        found = _SCORE.match(f"{fields.get('wv', '').strip()}/1")
        # An engine that prints nothing is logged at depth 1 with no line.
        return Remark(
            Dialect.TCEC, _score(found) if found and (line or fields.get("d") != "1") else None, seconds, line
        )
    brackets = _BRACKETS.search(comment) if "(" in comment else None
    line = brackets[1].split() if brackets else ()
    if "%eval" in comment and (tagged := comments.EVALUATION.search(comment)):
        plain = re.search(r"\] ([0-9.]+)s\b", comment)
        seconds = comments.seconds(plain[1]) if plain else comments.spent(comment)
        if not tagged[3] or seconds is None:
            return None
        syntax = (
            Dialect.CCRL
            if plain
            else Dialect.CHESSGUI
            if brackets and brackets.start() < tagged.start()
            else Dialect.FRITZ
        )
        return Remark(
            syntax, _unless_book(comments.value(*tagged.groups()), int(tagged[3][1:]), seconds), seconds, line
        )
    if "/" in comment and (found := _SCORE.search(comment)) and (found[5] or found[1] or "." in found[0]):
        seconds = comments.seconds(found[5].replace(",", ".")) if found[5] else None
        syntax = Dialect.ARENA if found[5] and not found[6] else Dialect.CCRL if line else Dialect.CUTECHESS
        return Remark(syntax, _unless_book(_score(found), int(found[4]), seconds), seconds, line)
    return None


def _score(found: re.Match[str]) -> int | None:
    if not found[3]:
        return None
    number = float(found[3].replace(",", ".")) * (-1 if "-" in found[1] + (found[2] or "") else 1)
    return (mate_in(int(number)) if int(number) else None) if found[2] else centipawns(100 * number)


def _unless_book(score: int | None, depth: int, seconds: float | None) -> int | None:
    return None if depth <= 1 and not score and not seconds else score


class Interpreter:
    """Gives a file's games their evaluations from White's side. It learns each engine's habit as games go by."""

    def __init__(self) -> None:
        self._from_white: Counter[str] = Counter()  # Evidence for it, less evidence against.
        self._syntax: Counter[Dialect] = Counter()

    def interpret(self, games: Sequence[Game]) -> list[Game]:
        remarks = [[remark(note.comment) if note.comment else None for note in game.notes] for game in games]
        own = [_dialect(game, found) for game, found in zip(games, remarks, strict=True)]
        self._syntax.update(dialect for dialect in own if dialect)
        for game, found, dialect in zip(games, remarks, own, strict=True):
            if dialect:
                self._from_white[game.name(chess.BLACK)] += _agreement(game, found)
        return [
            self._apply(game, found, dialect) if dialect else game
            for game, found, dialect in zip(games, remarks, own, strict=True)
        ]

    def _apply(self, game: Game, remarks: list[Remark | None], dialect: Dialect) -> Game:
        # Only its brackets tell ChessGUI from Fritz, and a game may have none.
        if dialect is Dialect.FRITZ and not any(each and each.line for each in remarks):
            dialect = max((Dialect.FRITZ, Dialect.CHESSGUI, Dialect.ARENA), key=self._syntax.__getitem__)
        evidence, usual = (
            self._from_white[game.name(chess.BLACK)],
            any(each and each.syntax in (Dialect.FRITZ, Dialect.TCEC) for each in remarks),
        )
        from_white = evidence > 0 if abs(evidence) >= _DECISIVE_VOTE else usual and dialect is not Dialect.CHESSGUI
        scores = [each and each.score for each in remarks]
        evaluations = (
            score if score is None or from_white or game.mover(ply) else -score for ply, score in enumerate(scores)
        )
        return replace(
            game,
            evaluations=(game.evaluations[0], *evaluations),
            spent=tuple(each.seconds if each else known for each, known in zip(remarks, game.spent, strict=True)),
            foreseen=tuple(_foreseen(game, remarks, dialect, ply) for ply in range(len(remarks))),
            dialect=dialect,
            black_scores_for_white=from_white,
        )


def _dialect(game: Game, remarks: list[Remark | None]) -> Dialect | None:
    found = [(ply, each) for ply, each in enumerate(remarks) if each]
    if len(found) < 2:
        return None
    lines = [(ply, each) for ply, each in found if each.line]
    syntax = Counter(each.syntax for _, each in lines or found).most_common(1)[0][0]
    own_lines = sum(len(each.line) > 1 and _is_move(each.line[0], game, ply) for ply, each in lines[:20])
    return Dialect.ARENA if syntax is not Dialect.TCEC and own_lines > min(len(lines), 20) / 4 else syntax


def _agreement(game: Game, remarks: list[Remark | None]) -> int:
    """A game's vote: for, if Black's clear scores mostly have the sign of White's before them, and against if not.

    White's own are the same from either side. Without them, the last scores are set against the result.
    """
    scores = [
        each.score if each and each.score is not None and abs(each.score) >= _CLEAR_LEAD else 0 for each in remarks
    ]
    black = [ply for ply in range(1, len(scores)) if scores[ply] and not game.mover(ply)]
    products = [scores[ply] * scores[ply - 1] for ply in black if scores[ply - 1]]
    products = products or [scores[ply] * {"1-0": 1, "0-1": -1}.get(game.result, 0) for ply in black[-3:]]
    balance = sum((product > 0) - (product < 0) for product in products)
    return ((balance > 2) - (balance < -2)) * (_DECISIVE_VOTE if game.result in ("1-0", "0-1") else 1)


def _foreseen(game: Game, remarks: list[Remark | None], dialect: Dialect, ply: int) -> bool | None:
    own, before = remarks[ply], remarks[ply - 1] if ply else None
    if dialect is Dialect.FRITZ:
        return not own.line if own and before and before.score is not None else None
    if dialect in (Dialect.ARENA, Dialect.TCEC):
        return (
            _is_move(before.line[1], game, ply)
            if before and len(before.line) > 1 and _is_move(before.line[0], game, ply - 1)
            else None
        )
    return _is_move(own.line[0], game, ply) if own and own.line else None


def _is_move(word: str, game: Game, ply: int) -> bool:
    """Whether a word in any notation names the move that was played. Mostly the squares tell, with no board."""
    played, move = game.notes[ply].word, game.moves[ply]
    if word == played:
        return True
    squares, own = _SQUARE.findall(word), [chess.SQUARE_NAMES[move.from_square], chess.SQUARE_NAMES[move.to_square]]
    if played[:1] in "O0" or not squares:
        san = game.sans[ply].rstrip("+#")
        return san[0] == "O" and (
            in_english(word, "English").rstrip("+#") == san
            or squares == own
            or squares == [own[0], "gc"[len(san) > 3] + own[0][1]]
        )
    if squares != own[-len(squares) :]:
        return False
    promoted = re.search(r"[18]=?([QRBNqrbn])", word)
    if move.promotion and promoted and promoted[1].lower() != chess.piece_symbol(move.promotion):
        return False
    return len(squares) == 2 or _same_man(
        in_english(word, "English"), game.sans[ply] if len(_SQUARE.findall(played)) > 1 else played, own[0]
    )


def _same_man(word: str, san: str, origin: str) -> bool:
    # Italian, German and French letters; their R, for the king, cannot be told from a rook.
    piece, hint = re.split(r"(?<=^[A-Z])|^(?![A-Z])", _SQUARE.split(word)[0].replace("x", ""), maxsplit=1)
    piece = piece.translate(str.maketrans("DTLAFSC", "QRBBBNN"))
    return piece == (san[0] if san[0].isupper() else "") and all(letter in origin for letter in hint)
