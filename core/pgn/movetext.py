"""Cuts move text into moves, comments, glyphs and variations, without a board. No word is passed over unread."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from .. import limits

_TOKEN = re.compile(
    r"""\{(?P<comment>[^}]*)\}? | ;(?P<remark>[^\n]*) | ^%[^\n]* | (?P<open>\() | (?P<close>\))
    | \$(?P<glyph>[0-9]{1,3})
    | (?P<result>(?:1\ ?[-–:]\ ?0|0\ ?[-–:]\ ?1|(?:1/2|½|0[.,]5)\ ?[-–:]\ ?(?:1/2|½|0[.,]5)|1/2|\*)(?![\w-]))
    | (?P<number>(?!0000)[0-9]+(?:\s*[.…]+|(?=\s))) | [.…]+ | (?P<word>[^\s(){};$]+|\S)""",
    re.X | re.M,
)
GLYPHS = {
    "!": 1, "?": 2, "!!": 3, "??": 4, "!?": 5, "?!": 6, "‼": 3, "⁇": 4, "⁉": 5, "⁈": 6, "□": 7, "=": 10,
    "~": 13, "∞": 13,
    "+=": 14, "+/=": 14, "⩲": 14, "=+": 15, "=/+": 15, "⩱": 15, "+/-": 16, "±": 16, "-/+": 17, "∓": 17, "+-": 18,
    "-+": 19, "+--": 20, "--+": 21, "N": 146, "D": 201,
}  # fmt: skip
_FILLERS = frozenset({"e.p.", "e.p", "ep", "e.p.+", "+", "#", "mate"})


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
    """At least one game. Words after a result start another, which has no tags."""
    game, depth, start = RawGame(), 0, 0
    for token in _TOKEN.finditer(text):
        kind, last = token.lastgroup, game.moves[-1] if game.moves else None
        if kind == "comment" and not token[0].endswith("}"):
            game.fault = "a comment opens with { and never closes"
        elif kind == "open":
            start, depth = start if depth else token.end(), depth + 1
            if depth > limits.VARIATION_DEPTH:
                game.fault = f"variations are nested past the limit of {limits.VARIATION_DEPTH}"
        elif kind == "close":
            depth -= 1
            if depth < 0:
                game.fault = "a bracket closes that never opened"
            elif not depth and last:
                last.variations += (text[start : token.start()].strip(),)
        elif depth or kind is None:
            continue
        elif kind in ("comment", "remark"):
            (last or game).comment = f"{(last or game).comment} {' '.join(token[kind].split())}".strip()
        elif kind == "glyph" or token[0] in GLYPHS:
            if last:
                last.glyphs += (GLYPHS.get(token[0]) or int(token["glyph"]),)
        elif kind == "result":
            game.result = (
                "*" if token[0] == "*" else {"10": "1-0", "01": "0-1"}.get(re.sub(r"\W", "", token[0]), "1/2-1/2")
            )
        elif token[0].lower() not in _FILLERS:
            if game.result:
                yield game
                game = RawGame()
            if kind == "number":
                game.numbered |= not game.moves
            elif len(game.moves) == limits.PLIES:
                game.fault = f"the game runs past the limit of {limits.PLIES:,} plies"
            else:
                word = token[0].rstrip("!?‼⁇⁉⁈±∓⩲⩱∞")
                game.moves.append(
                    RawMove(word, glyphs=(glyph,) if (glyph := GLYPHS.get(token[0][len(word) :])) else ())
                )
        if game.fault:
            break
    game.fault = game.fault or ("a variation opens and never closes" if depth else "")
    yield game
