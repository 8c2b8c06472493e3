"""Moves in other languages, figurines and lower case. Read as English, `Sf3` would silently be a pawn move."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import chess

from ..words import quoted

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
_SIGNS = str.maketrans("♔♕♖♗♘♚♛♜♝♞\ue024\ue025\ue026\ue027\ue028×–—−‑", "KQRBN" * 3 + "x----", "♙♟\ufe0e\ufe0f")
_PLAIN = re.compile(r"(?:[KQRBN][a-h]?[1-8]?x?|[a-h]x)?[a-h][1-8](?:=[QRBN])?[+#]?|O-O(?:-O)?[+#]?")


class Replay(NamedTuple):
    moves: list[chess.Move]
    fault: str  # Why the next word could not be played.
    language: str


@cache
def _pieces(language: str) -> dict[int, int]:
    return str.maketrans(LANGUAGES[language], "KQRBN")


def in_english(word: str, language: str) -> str:
    if language == "English" and _PLAIN.fullmatch(word):
        return word
    if re.fullmatch(r"[0oO][-–]?[0oO](?:[-–]?[0oO])?[+#]*", word):
        return "O-O-O" if len(re.findall("[0oO]", word)) == 3 else "O-O"
    word = (word.replace("Кр", "K") if language == "Russian" else word).translate(_pieces(language)).translate(_SIGNS)
    word = re.sub(r"(?:/?e\.?p\.?)?[+#]*$|:", "", word)
    return re.sub(r"^P(?=[a-h])", "", re.sub(r"^[kqrn](?=.{2})", lambda piece: piece[0].upper(), word))


def parse_move(board: chess.Board, word: str, language: str = "English") -> chess.Move:
    """Raises `ValueError` unless the word names exactly one legal move."""
    san = in_english(word, language)
    try:
        return board.parse_san(san)
    except ValueError:
        # Where every piece is in lower case, `bc4` may be the bishop's.
        if re.fullmatch(r"bx?[a-h][1-8]", san):
            return board.parse_san("B" + san[1:])
        raise


def replay(start: chess.Board, words: Sequence[str]) -> Replay:
    """In the language that plays furthest. Another is only tried if the words have letters that English lacks."""
    best = _replay(start, words, "English")
    # Where pawns move without a letter, P is the Dutch knight.
    if any(word[:1] == "P" for word in words) and any(re.match("[a-h][1-8x]", word) for word in words):
        dutch = _replay(start, words, "Dutch")
        best = dutch if len(dutch.moves) >= len(best.moves) else best
    letters = {letter for word in words for letter in word if letter.isupper()} - set("OZ") if best.fault else set()
    if letters - set("KQRBN"):
        fitting = [
            language
            for language, own in LANGUAGES.items()
            if language != "English" and letters & set(own) - set("KQRBN")
        ]
        for attempt in (_replay(start, words, language) for language in fitting):
            best = attempt if len(attempt.moves) > len(best.moves) else best
    return best


def _replay(start: chess.Board, words: Sequence[str], language: str) -> Replay:
    board, moves = start.copy(stack=False), list[chess.Move]()
    lower_case = not any(word[:1] in ("K", "Q", "R", "B", "N") for word in words) and any(
        word[:1] in ("n", "r", "q") for word in words
    )
    for word in words:
        try:
            move = parse_move(board, word, language)
        except ValueError as error:
            cause = {chess.IllegalMoveError: "is illegal", chess.AmbiguousMoveError: "fits two moves"}.get(
                type(error), "is not a move"
            )
            return Replay(moves, f"{quoted(word)} {cause}", language)
        if not move and board.is_check():
            return Replay(moves, "a null move leaves the king in check", language)
        if (
            lower_case
            and word.startswith("bx")
            and board.piece_type_at(move.from_square) == chess.PAWN
            and board.attackers_mask(board.turn, move.to_square) & board.bishops
        ):
            return Replay(moves, f"{quoted(word)} fits both a pawn and a bishop", language)
        moves.append(move)
        board.push(move)
    return Replay(moves, "", language)


def variation_in_english(text: str, language: str) -> str:
    if language == "English" and text.isascii():
        return text
    return re.sub(
        r"\{[^}]*\}|[^\s(){}.]*[a-h][1-8][^\s(){}]*",
        lambda m: m[0] if m[0][0] == "{" else in_english(m[0], language),
        text,
    )
