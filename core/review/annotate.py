"""A review as PGN, with the original's comments and variations."""

import re
import textwrap

import chess

from ..pgn import Game, comments
from ..pgn.game import pawns
from ..pgn.movetext import GLYPHS as NUMBERS
from ..pgn.reader import FIRST_CHOICE
from . import explain
from .judgement import GLYPHS
from .verdicts import Review

_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_OWN_SENTENCE = re.compile(
    r"(Inaccuracy|Mistake|Blunder)(: it [^.]*)?\. \w+'s win chance falls[^.]*\.( \S+ was best\.)?"
)


def annotated(review: Review) -> str:
    game, errors = review.game, {error.ply: error for error in review.errors}
    start = game.evaluations[0] if game.fen != chess.STARTING_FEN else None
    # Without a word on these, their evaluations alone would condemn them when the file is read again.
    excused = {error.ply for error in Review(game.without_lines(), review.k).errors}
    words = [_comment(game.comment, start)]
    for ply, (san, note) in enumerate(zip(game.sans, game.notes, strict=True)):
        glyphs, variations, verdict = list(note.glyphs), list(note.variations), ""
        if (error := errors.get(ply)) and error.judgement:
            glyphs = [NUMBERS[GLYPHS[error.judgement]], *(glyph for glyph in glyphs if glyph > 6)]
            verdict, line = explain.sentence(review, error), explain.better_line(game, ply)
            if line and not (variations and explain.better_move(game, ply) in variations[0].split()[:2]):
                variations.insert(0, line)
        elif ply in excused and FIRST_CHOICE not in note.comment:
            verdict = FIRST_CHOICE
        clock = "" if "%clk" in note.comment else _clock(game.clocks[ply])
        comment = _comment(f"{clock} {_OWN_SENTENCE.sub('', note.comment)} {verdict}", game.evaluations[ply + 1])
        words += [
            game.number(ply),
            san,
            *(f"${glyph}" for glyph in glyphs),
            comment,
            *(f"({_one_line(text)})" for text in variations),
        ]
    # A line that starts with % is skipped by readers, and one that starts inside [%eval …] confuses some.
    text = re.sub(
        r"\[%[^\]]*\]| %", lambda command: command[0].replace(" ", "\0"), " ".join(filter(None, [*words, game.result]))
    )
    lines = textwrap.fill(text, 100, break_long_words=False, break_on_hyphens=False).replace("\0", " ")
    return f"{_header(game)}\n{lines}\n\n"


def _header(game: Game) -> str:
    tags = _ROSTER | dict(game.tags) | ({"SetUp": "1", "FEN": game.fen} if game.fen != chess.STARTING_FEN else {})
    tags |= {"Variant": "Chess960"} if game.chess960 else {}
    escaped = {name: re.sub(r'(["\\])', r"\\\1", " ".join(value.split())) for name, value in tags.items()}
    return "".join(f'[{name} "{value}"]\n' for name, value in escaped.items())


def _comment(text: str, evaluation: int | None) -> str:
    if evaluation is not None:
        text = f"[%eval {pawns(evaluation).lstrip('+')}] {comments.EVALUATION.sub('', text)}"
    return f"{{ {' '.join(text.replace('}', ')').split())} }}" if text.strip() else ""


def _clock(seconds: float | None) -> str:
    return (
        "" if seconds is None else f"[%clk {seconds // 3600:.0f}:{seconds // 60 % 60:02.0f}:{seconds % 60 // 1:02.0f}]"
    )


def _one_line(variation: str) -> str:
    return re.sub(
        r"\{[^}]*\}|;([^\n]*)", lambda found: found[0] if found[1] is None else _comment(found[1], None), variation
    )
