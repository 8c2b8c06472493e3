"""Moves in other languages, figurines and lower case. Read as English, `Sf3` would silently be a pawn move."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import chess

from ..words import quoted
from .snapshots import Snapshot

# King, queen, rook, bishop and knight.
LANGUAGES = {
    "English": "KQRBN",
    "German": "KDTLS",
    "Dutch": "KDTLP",
    "French": "RDTFC",
    "Spanish or Italian": "RDTAC",
    "Portuguese": "RDTBC",
    "Polish": "KHWGS",
    "Czech": "KDVSJ",
    "Hungarian": "KVBFH",
    "Russian": "КФЛСК",
}
# ChessBase's fonts keep their figurines in Unicode's private area.
_FIGURINES = "♔♕♖♗♘" + "♚♛♜♝♞" + "\ue024\ue025\ue026\ue027\ue028"
_UNSPOKEN = "♙♟\ufe0e\ufe0f"  # Pawns, and the marks that choose between text and emoji.
_SIGNS = str.maketrans(_FIGURINES, "KQRBN" * 3, _UNSPOKEN) | str.maketrans("×–—−‑", "x----")
_ENGLISH_PIECES = frozenset(LANGUAGES["English"])

_STANDARD_SAN = re.compile(r"(?:[KQRBN][a-h]?[1-8]?x?|[a-h]x)?[a-h][1-8](?:=[QRBN])?[+#]?|O-O(?:-O)?[+#]?")
_CASTLING = re.compile(r"[0oO][-–]?[0oO](?P<long>[-–]?[0oO])?[+#]*")
_DECORATION = re.compile(r"(?:/?e\.?p\.?)?[+#]*$|:")  # En passant, check, and a colon for a capture.
_LOWER_CASE_PIECE = re.compile(r"^[kqrn](?=.{2})")  # Not b, which is a file too.
_PAWN_LETTER = re.compile(r"^P(?=[a-h])")
_PAWN_MOVE = re.compile(r"[a-h][1-8x]")
_LOWER_CASE_BISHOP = re.compile(r"bx?[a-h][1-8]")
_COMMENT_OR_MOVE = re.compile(r"(?P<comment>\{[^}]*\})|[^\s(){}.]*[a-h][1-8][^\s(){}]*")
_CAUSES = {chess.IllegalMoveError: "is illegal", chess.AmbiguousMoveError: "fits two moves"}


class ReplayedMoves(NamedTuple):
    moves: list[chess.Move]
    snapshots: list[Snapshot]  # Of the start, and after each move.
    fault: str  # Why the next word could not be played.
    language: str


@cache
def _pieces(language: str) -> dict[int, int]:
    return str.maketrans(LANGUAGES[language], "KQRBN")


def in_english(word: str, language: str) -> str:
    if language == "English" and _STANDARD_SAN.fullmatch(word):
        return word
    castling = _CASTLING.fullmatch(word)
    if castling:
        return "O-O-O" if castling["long"] else "O-O"
    if language == "Russian":
        word = word.replace("Кр", "K")  # The king has two letters, and the first is the knight's.
    word = word.translate(_pieces(language)).translate(_SIGNS)
    word = _DECORATION.sub("", word)
    word = _LOWER_CASE_PIECE.sub(lambda piece: piece[0].upper(), word)
    return _PAWN_LETTER.sub("", word)


def variation_in_english(text: str, language: str) -> str:
    """A variation with English piece letters, and its comments as they are."""
    if language == "English" and text.isascii():
        return text
    return _COMMENT_OR_MOVE.sub(lambda found: found["comment"] or in_english(found[0], language), text)


def parse_move(board: chess.Board, word: str, language: str = "English") -> chess.Move:
    """Read one move. Raises `ValueError` unless the word names exactly one legal move."""
    san = in_english(word, language)
    try:
        return board.parse_san(san)
    except ValueError:
        # Where every piece is in lower case, `bc4` may be the bishop's.
        if _LOWER_CASE_BISHOP.fullmatch(san):
            return board.parse_san(san.capitalize())
        raise


def replay(start: chess.Board, words: Sequence[str]) -> ReplayedMoves:
    """Play the moves in the language that gets furthest.

    Another is only tried if the words have letters that English lacks.
    """
    best = _replay(start, words, "English")
    if _looks_dutch(words):
        dutch = _replay(start, words, "Dutch")
        if len(dutch.moves) >= len(best.moves):
            best = dutch
    if best.fault:
        for language in _foreign_languages(words):
            attempt = _replay(start, words, language)
            if len(attempt.moves) > len(best.moves):
                best = attempt
    return best


def _looks_dutch(words: Sequence[str]) -> bool:
    """Whether P stands for the Dutch knight, as it does where pawns move without a letter."""
    return any(word.startswith("P") for word in words) and any(_PAWN_MOVE.match(word) for word in words)


def _foreign_languages(words: Sequence[str]) -> list[str]:
    """The languages with a piece letter that the words use and English lacks."""
    capitals = {letter for word in words for letter in word if letter.isupper()}
    foreign = capitals - _ENGLISH_PIECES
    return [language for language, pieces in LANGUAGES.items() if not foreign.isdisjoint(pieces)]


def _replay(start: chess.Board, words: Sequence[str], language: str) -> ReplayedMoves:
    board = start.copy(stack=False)
    moves: list[chess.Move] = []
    snapshots = [Snapshot(board)]
    fault = ""
    lower_case = _pieces_are_in_lower_case(words)
    for word in words:
        try:
            move = parse_move(board, word, language)
        except ValueError as error:
            fault = f"{quoted(word)} {_CAUSES.get(type(error), 'is not a move')}"
            break
        if not move and board.is_check():
            fault = "a null move leaves the king in check"
            break
        if lower_case and word.startswith("bx") and _bishop_could_capture_instead(board, move):
            fault = f"{quoted(word)} fits both a pawn and a bishop"
            break
        moves.append(move)
        board.push(move)
        snapshots.append(Snapshot(board))
    return ReplayedMoves(moves, snapshots, fault, language)


def _pieces_are_in_lower_case(words: Sequence[str]) -> bool:
    if any(word[:1] in _ENGLISH_PIECES for word in words):
        return False
    return any(word.startswith(("n", "r", "q")) for word in words)


def _bishop_could_capture_instead(board: chess.Board, move: chess.Move) -> bool:
    by_pawn = board.piece_type_at(move.from_square) == chess.PAWN
    attacking_bishops = board.attackers_mask(board.turn, move.to_square) & board.bishops
    return by_pawn and bool(attacking_bishops)
