"""The odds as a picture for social media, drawn without a browser."""

import io
import textwrap
from pathlib import Path
from typing import NamedTuple

import streamlit
from PIL import Image, ImageDraw, ImageFont

from core.odds import Odds
from core.story import guesses, sentences
from core.tournament import Tournament
from core.words import points

from ..kit import charts

SIZE = (1200, 630)  # What social sites ask for. All lengths here are in pixels.
_WIDTH, _HEIGHT = SIZE
_MARGIN = 60
_MOST_ROWS = 8  # A whole Candidates.
_FIRST_ROW = 180
_ROOM_FOR_ROWS = 416
_ASSUMPTION_LINES = 3  # Enough for a format, a length and the rules.
_ASSUMPTION_LINE_HEIGHT = 25
_ASSUMPTION_LINE_CHARACTERS = 105  # As many of average width as fit beside the brand.
_TALLEST_ROW = 90  # So that a match's two rows stay together.
_ROOM_FOR_NAME = 350
_BAR_START = 500
_LONGEST_BAR = 500
_SHORTEST_BAR = 3  # So that every player's colour shows.
_BAR_HEIGHT = 34
_BAR_CORNER = 6
_MOST_CHARACTERS = 200  # More than fit a line. It bounds the work of shortening one.
_PAPER = "#fdfcf9"
_INK = "#22262a"
_FAINT = "#6b7075"
# The app's own face covers far more alphabets than Pillow's.
_FACE = next(Path(streamlit.__file__).parent.glob("static/static/media/SourceSansVF-Upright*"), None)


class _Style(NamedTuple):
    size: int
    weight: int = 400
    ink: str = _INK
    anchor: str = "lm"  # Pillow's code: left or right, and middle.
    room: int = _WIDTH - 2 * _MARGIN


_TITLE = _Style(50, weight=700)
_SUBTITLE = _Style(28, ink=_FAINT)
_NAME = _Style(32, weight=600, room=_ROOM_FOR_NAME)
_SCORE = _Style(30, ink=_FAINT, anchor="rm")
_CHANCE = _Style(32, weight=700)
_ASSUMED = _Style(20, ink=_FAINT, room=980)
_BRAND = _Style(28, weight=800, ink=charts.GREEN, anchor="rm")


def png(tournament: Tournament, odds: Odds, stage: str) -> bytes:
    image = Image.new("RGB", SIZE, _PAPER)
    draw = ImageDraw.Draw(image)
    _write(draw, (_MARGIN, 62), tournament.name, _TITLE)
    subtitle = stage if odds.presumed is not None else f"{stage}: each player's chance to win"
    _write(draw, (_MARGIN, 114), subtitle, _SUBTITLE)
    room_for_rows = _ROOM_FOR_ROWS - _write_assumptions(draw, tournament, odds)

    colours = charts.odds_colours(tournament, odds)
    shown = odds.order[:_MOST_ROWS]
    row_height = min(_TALLEST_ROW, room_for_rows // len(shown))
    for row, player in enumerate(shown):
        y = _FIRST_ROW + row * row_height
        length = max(_SHORTEST_BAR, _LONGEST_BAR * odds.win[player] / odds.win.max())
        bar_end = _BAR_START + length
        bar = (_BAR_START, y - _BAR_HEIGHT // 2, bar_end, y + _BAR_HEIGHT // 2)
        _write(draw, (_MARGIN, y), tournament.labels[player], _NAME)
        _write(draw, (_BAR_START - 24, y), points(tournament.scores[player]), _SCORE)
        draw.rounded_rectangle(bar, radius=min(_BAR_CORNER, length // 2), fill=colours[player])
        _write(draw, (bar_end + 14, y), sentences.chance(odds, player), _CHANCE)

    _write(draw, (_WIDTH - _MARGIN, _HEIGHT - 34), "Kibitz", _BRAND)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def _write_assumptions(draw: ImageDraw.ImageDraw, tournament: Tournament, odds: Odds) -> int:
    """At the foot, since a picture travels without its page. Returns the height that they take from the rows."""
    words = " ".join(guesses.sentences(tournament, odds))
    lines = textwrap.wrap(words, _ASSUMPTION_LINE_CHARACTERS, max_lines=_ASSUMPTION_LINES, placeholder="…")
    for from_the_foot, line in enumerate(reversed(lines)):
        _write(draw, (_MARGIN, _HEIGHT - 34 - from_the_foot * _ASSUMPTION_LINE_HEIGHT), line, _ASSUMED)
    return max(len(lines) - 1, 0) * _ASSUMPTION_LINE_HEIGHT


def _write(draw: ImageDraw.ImageDraw, position: tuple[float, float], words: str, style: _Style) -> None:
    """On one line, cut short if it needs more room than the style has."""
    font = _font(style)
    line = " ".join(words.split())[:_MOST_CHARACTERS]
    while font.getlength(line) > style.room:
        line = line.removesuffix("…")[:-1] + "…"
    draw.text(position, line, style.ink, font, style.anchor)


def _font(style: _Style) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not _FACE:
        return ImageFont.load_default(style.size)
    font = ImageFont.truetype(_FACE, style.size)
    font.set_variation_by_axes([style.weight])
    return font
