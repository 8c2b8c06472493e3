"""The odds as a picture for social media, drawn without a browser."""

import io
from pathlib import Path

import streamlit
from PIL import Image, ImageDraw, ImageFont

from core.odds import Odds
from core.story import sentences
from core.tournament import Tournament
from core.words import points

from ..kit import charts

SIZE = (1200, 630)
_ROWS, _MARGIN, _BAR_START, _BAR_WIDTH = 8, 60, 500, 500
_PAPER, _INK, _FAINT = "#fdfcf9", "#22262a", "#6b7075"
# The app's own face covers far more alphabets than Pillow's.
_FACE = next(Path(streamlit.__file__).parent.glob("static/static/media/SourceSansVF-Upright*"), None)


def _font(size: int, weight: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    if not _FACE:
        return ImageFont.load_default(size)
    font = ImageFont.truetype(_FACE, size)
    font.set_variation_by_axes([weight])
    return font


def png(tournament: Tournament, odds: Odds, stage: str) -> bytes:
    image = Image.new("RGB", SIZE, _PAPER)
    draw, colours = ImageDraw.Draw(image), charts.odds_colours(tournament, odds)

    def write(
        x: float,
        y: float,
        words: str,
        size: int,
        weight: int = 400,
        room: int = 1080,
        ink: str = _INK,
        anchor: str = "lm",
    ) -> None:
        font, words = _font(size, weight), " ".join(words.split())[:200]
        while font.getlength(words) > room:
            words = words[:-2] + "…"
        draw.text((x, y), words, ink, font, anchor)

    write(_MARGIN, 62, tournament.name, 50, 700)
    write(_MARGIN, 114, f"{stage}: each player's chance to win", 28, ink=_FAINT)
    shown = odds.order[:_ROWS]
    for row, player in enumerate(shown):
        y, length = 180 + row * min(90, 416 // len(shown)), max(3, _BAR_WIDTH * odds.win[player] / odds.win.max())
        write(_MARGIN, y, tournament.labels[player], 32, 600, room=350)
        write(_BAR_START - 24, y, points(tournament.scores[player]), 30, ink=_FAINT, anchor="rm")
        draw.rounded_rectangle((_BAR_START, y - 17, _BAR_START + length, y + 17), min(6, length // 2), colours[player])
        write(_BAR_START + length + 14, y, sentences.chance(odds, player), 32, 700)
    write(SIZE[0] - _MARGIN, SIZE[1] - 34, "Kibitz", 28, 800, ink=charts.GREEN, anchor="rm")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
