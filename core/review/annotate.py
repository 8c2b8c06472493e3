"""A review as PGN, with the original's comments and variations."""

import re
from itertools import filterfalse

import chess

from ..pgn import Game, comments
from ..pgn.comments import ENGINES_ANSWER, FIRST_CHOICE
from ..pgn.game import Note, pawns
from ..pgn.movetext import GLYPHS as GLYPH_NUMBERS
from . import explain
from .judgement import GLYPHS, Judgement
from .verdicts import Review, Verdict

# The seven tags that PGN requires, with its values for "unknown".
_ROSTER = {"Event": "?", "Site": "?", "Date": "????.??.??", "Round": "?", "White": "?", "Black": "?", "Result": "*"}
_LAST_MOVE_GLYPH = 6  # $1 to $6 are !, ?, !!, ??, !? and ?!, which a judgement replaces.
_LINE_WIDTH = 100  # Well under the 255 characters that PGN allows.

# What `explain.sentence` writes, or wrote in the first release, so that a second annotation replaces the first.
_OWN_SENTENCE = re.compile(
    r"(Inaccuracy|Mistake|Blunder)(: it [^.]*)?\. \w+'s (expected score|win chance) (falls|stays)[^.]*\."
    r"( The engine answers( \d+\.+| [^. ]+)+\.)?( Instead, \d+\.+)?( \S+ was best\.)?"
)
# A line that starts with % is skipped by readers, and one that starts inside [%eval …] confuses some.
_UNBREAKABLE = re.compile(r"\[%[^\]]*\]| %")
_UNBREAKABLE_SPACE = "\0"
_LINE_BREAK = re.compile(r"[\n\v\f\r]")
# As many words as fit, or one that is too long. `textwrap` gives the same, many times as slowly.
_LINE = re.compile(rf"[^ ](?:.{{0,{_LINE_WIDTH - 2}}}[^ ])?(?= |$)|[^ ]+")
_ANY_COMMENT = re.compile(r"\{[^}]*\}|;(?P<rest_of_line>[^\n]*)")


def annotated(review: Review) -> str:
    """The game with its evaluations, and a glyph, a sentence, a better line and the engine's answer for each error."""
    game = review.game
    errors = {error.ply: error for error in review.errors}
    # Without a word on these first choices, their evaluations would condemn them when the file is read again.
    excused = {
        verdict.ply for verdict in review.verdicts if game.lines[verdict.ply] and review.looks_like_error(verdict)
    }

    start_evaluation = game.evaluations[0] if _is_set_up(game) else None
    words = [_comment(game.comment, start_evaluation)]
    for ply, original in enumerate(game.notes):
        note = original
        if "'s " in original.comment:  # As in every sentence of ours, and far quicker to look for.
            note = note._replace(comment=_OWN_SENTENCE.sub("", original.comment))
        if "%clk" not in original.comment:
            note = note._replace(comment=f"{_clock(game.clocks[ply])} {note.comment}")
        if original.variations:
            note = note._replace(variations=tuple(filterfalse(comments.is_engines_answer, note.variations)))
        if ply in errors:
            note = _with_verdict(note, review, errors[ply])
            # The next error's better line is that answer, unless the file's own variation stands for it.
            if ply + 1 not in errors or _has_own_better_line(game, ply + 1):
                note = _with_answer(note, game, ply)
        elif ply in excused and FIRST_CHOICE not in original.comment:
            note = note._replace(comment=f"{note.comment} {FIRST_CHOICE}")
        words += _move_words(game, ply, note)
    words.append(game.result)
    return f"{_header(game)}\n{_wrapped(words)}\n\n"


def _with_verdict(note: Note, review: Review, error: Verdict) -> Note:
    variations = note.variations
    line = review.game.lines[error.ply]  # All of it, since a later reading counts the material at its end.
    if line and not _has_better_line(note, review.game, error.ply):
        variations = (review.game.board_before(error.ply).variation_san(line), *variations)
    return note._replace(
        comment=f"{note.comment} {explain.sentence(review, error)}",
        glyphs=_glyphs(note, error.judgement),
        variations=variations,
    )


def _with_answer(note: Note, game: Game, ply: int) -> Note:
    """The note with the engine's line after this move, from which a later reading explains the error."""
    line = game.lines[ply + 1]
    if line in ((), game.moves[ply + 1 : ply + 2]) or not all(line):
        return note
    move = f"{game.number(ply)} {game.sans[ply]}"
    answer = game.board_before(ply + 1).variation_san(line)
    return note._replace(variations=(*note.variations, f"{move} {{ {ENGINES_ANSWER} }} {answer}"))


def _has_better_line(note: Note, game: Game, ply: int) -> bool:
    """Whether the first variation starts with the engine's move, with or without a move number."""
    if not note.variations:
        return False
    number_and_move = note.variations[0].split()[:2]
    return explain.better_move(game, ply) in number_and_move


def _has_own_better_line(game: Game, ply: int) -> bool:
    """Whether the first variation starts with the engine's move, but is not the engine's line."""
    note = game.notes[ply]
    if not _has_better_line(note, game, ply) or not all(game.lines[ply]):
        return False
    return note.variations[0].split() != game.board_before(ply).variation_san(game.lines[ply]).split()


def _glyphs(note: Note, judgement: Judgement | None) -> tuple[int, ...]:
    if judgement is None:
        return note.glyphs
    kept = [glyph for glyph in note.glyphs if glyph > _LAST_MOVE_GLYPH]
    return (GLYPH_NUMBERS[GLYPHS[judgement]], *kept)


def _move_words(game: Game, ply: int, note: Note) -> list[str]:
    glyphs = [f"${glyph}" for glyph in note.glyphs]
    comment = _comment(note.comment, game.evaluations[ply + 1])
    variations = [f"({_with_braced_comments(variation)})" for variation in note.variations]
    return [game.number(ply), game.sans[ply], *glyphs, comment, *variations]


def _wrapped(words: list[str]) -> str:
    text = " ".join(word for word in words if word)
    text = _UNBREAKABLE.sub(lambda found: found.group().replace(" ", _UNBREAKABLE_SPACE), text)
    lines = _LINE.findall(_LINE_BREAK.sub(" ", text.expandtabs()))
    return "\n".join(lines).replace(_UNBREAKABLE_SPACE, " ")


def _is_set_up(game: Game) -> bool:
    return game.fen != chess.STARTING_FEN


def _header(game: Game) -> str:
    tags = _ROSTER | dict(game.tags)
    if _is_set_up(game):
        tags["SetUp"] = "1"
        tags["FEN"] = game.fen
    if game.chess960:
        tags["Variant"] = "Chess960"
    return "".join(f'[{name} "{_escaped(value)}"]\n' for name, value in tags.items())


def _escaped(tag_value: str) -> str:
    return _single_spaced(tag_value).replace("\\", "\\\\").replace('"', '\\"')


def _single_spaced(text: str) -> str:
    return " ".join(text.split())


def _comment(text: str, evaluation: int | None) -> str:
    """A comment in braces, with this evaluation in place of any that it had. Nothing, if there is nothing to say."""
    if evaluation is not None:
        value = pawns(evaluation).lstrip("+")
        remarks = comments.EVALUATION.sub("", text)
        text = f"[%eval {value}] {remarks}"
    text = _single_spaced(text).replace("}", ")")  # A brace would end the comment early.
    return "{ " + text + " }" if text else ""


def _clock(seconds_left: float | None) -> str:
    if seconds_left is None:
        return ""
    whole_minutes, seconds = divmod(seconds_left // 1, 60)
    hours, minutes = divmod(whole_minutes, 60)
    return f"[%clk {hours:.0f}:{minutes:02.0f}:{seconds:02.0f}]"


def _with_braced_comments(variation: str) -> str:
    """A comment after a semicolon runs to the end of its line, which wrapping moves."""

    def braced(found: re.Match[str]) -> str:
        if found["rest_of_line"] is None:
            return found.group()
        return _comment(found["rest_of_line"], evaluation=None)

    return _ANY_COMMENT.sub(braced, variation)
