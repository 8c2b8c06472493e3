"""Cuts move text into moves, comments, glyphs and variations, without a board. No word is passed over unread."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .. import limits

_TOKEN = re.compile(
    r"""
      (?!\s) (?:  # Spares each space a try at every branch.
      \{ (?P<comment>[^}]*) \}?
    | ; (?P<line_comment>[^\n]*)
    | ^%[^\n]*  # An escaped line.
    | (?P<open>\()
    | (?P<close>\))
    | \$ (?P<glyph>[0-9]{1,3})
    | (?P<result>
        (?: 1\ ?[-–:]\ ?0 | 0\ ?[-–:]\ ?1 | (?:1/2|½|0[.,]5)\ ?[-–:]\ ?(?:1/2|½|0[.,]5) | 1/2 | \* )
        (?![\w-])
      )
    | (?P<number> (?!0000) [0-9]+ (?:\s*[.…]+|(?=\s)) )  # 0000 is a null move.
    | [.…]+
    | (?P<word> [^\s(){};$]+ | \S )
    )
    """,
    re.VERBOSE | re.MULTILINE,
)
# The standard's number for each sign.
GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "□": 7, "=": 10,
    "~": 13, "∞": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18,
    "-+": 19, "+--": 20, "--+": 21, "N": 146, "D": 201,
}  # fmt: skip
_FILLERS = frozenset({"e.p.", "e.p", "ep", "e.p.+", "+", "#", "mate"})
_ATTACHED_SIGNS = "!?‼⁇⁉⁈±∓⩲⩱∞"  # These may follow a move without a space.
_WINS_BY_DIGITS = {"10": "1-0", "01": "0-1"}
_UNCLOSED_COMMENT = "a comment opens with { and never closes"


@dataclass(slots=True)
class RawMove:
    word: str
    comment: str = ""
    glyphs: tuple[int, ...] = ()
    variations: tuple[str, ...] = ()


@dataclass
class RawGame:
    moves: list[RawMove] = field(default_factory=list)
    comment: str = ""
    result: str = ""
    numbered: bool = False  # It opens with a move number, as prose does not.
    fault: str = ""  # Why the moves end early.


def raw_games(text: str) -> Iterator[RawGame]:
    """Split move text into games, of which there is at least one.

    Words after a result start another, which has no tags.
    """
    game = RawGame()
    tokens = _TOKEN.finditer(text)
    for token in tokens:
        kind = token.lastgroup
        word = token[0]
        is_move = kind == "word" and word not in GLYPHS and word.lower() not in _FILLERS
        if game.result and (is_move or kind == "number"):
            yield game
            game = RawGame()

        # The commonest kinds come first, since this loop sees every word of a file.
        if is_move:
            _add_move(game, word)
        elif kind == "number":
            if not game.moves:
                game.numbered = True
        elif kind == "comment" and not word.endswith("}"):
            game.fault = _UNCLOSED_COMMENT
        elif kind in ("comment", "line_comment"):
            _add_comment(game, token[kind])
        elif kind == "glyph":
            _add_glyph(game, int(token["glyph"]))
        elif word in GLYPHS:
            _add_glyph(game, GLYPHS[word])
        elif kind == "open":
            _add_variation(game, token, tokens)
        elif kind == "close":
            game.fault = "a bracket closes that never opened"
        elif kind == "result":
            game.result = _standard_result(word)
        if game.fault:
            break
    yield game


def _add_move(game: RawGame, word: str) -> None:
    if len(game.moves) == limits.PLIES:
        game.fault = f"the game runs past the limit of {limits.PLIES:,} plies"
        return
    bare = word.rstrip(_ATTACHED_SIGNS)
    game.moves.append(RawMove(bare))
    if bare != word and (sign := word.removeprefix(bare)) in GLYPHS:
        _add_glyph(game, GLYPHS[sign])


def _add_comment(game: RawGame, comment: str) -> None:
    """Add a comment to the latest move, or before the first move to the game."""
    subject = game.moves[-1] if game.moves else game
    one_line = " ".join(comment.split())
    subject.comment = f"{subject.comment} {one_line}".strip() if subject.comment else one_line


def _add_glyph(game: RawGame, glyph: int) -> None:
    if game.moves:
        game.moves[-1].glyphs += (glyph,)


def _add_variation(game: RawGame, opening: re.Match[str], tokens: Iterator[re.Match[str]]) -> None:
    """Uses up `tokens` as far as the bracket that closes `opening`, and keeps what lies between as text."""
    depth = 1
    for token in tokens:
        kind = token.lastgroup
        if kind == "comment" and not token[0].endswith("}"):
            game.fault = _UNCLOSED_COMMENT
            return
        if kind == "open":
            depth += 1
            if depth > limits.VARIATION_DEPTH:
                game.fault = f"variations are nested past the limit of {limits.VARIATION_DEPTH}"
                return
        elif kind == "close":
            depth -= 1
            if depth == 0:
                variation = token.string[opening.end() : token.start()].strip()
                if game.moves:
                    game.moves[-1].variations += (variation,)
                return
    game.fault = "a variation opens and never closes"


def _standard_result(word: str) -> str:
    if word == "*":
        return "*"
    digits = re.sub(r"\W", "", word)
    return _WINS_BY_DIGITS.get(digits, "1/2-1/2")
