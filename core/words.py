"""Numbers and lists as a host would say them."""

import unicodedata
from collections.abc import Iterable

_LISTED_ITEMS = 5  # A longer list is hard to follow by ear.
_QUOTED_CHARACTERS = 40  # Enough to find the place, without burying the message.
_ORDINAL_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 game`, `2,000 games`."""
    if count == 1:
        return f"{count} {noun}"
    plural = plural or f"{noun}s"
    return f"{count:,} {plural}"


def listed(items: Iterable[object], most: int = _LISTED_ITEMS) -> str:
    """`a, b and c`, ending in a count of the rest past `most`. Names with commas are set off by semicolons."""
    words = [str(item) for item in items]
    left_out = len(words) - most
    if left_out > 0:
        words = [*words[:most], f"{left_out:,} more"]
    if not words:
        return ""
    *others, last = words
    if not others:
        return last
    separator = "; " if any("," in word for word in words) else ", "
    return f"{separator.join(others)} and {last}"


def quoted(text: str, most: int = _QUOTED_CHARACTERS) -> str:
    """A piece of the input, cut short, for a message."""
    if len(text) > most:
        text = text[: most - 1] + "…"
    return f"“{text}”"


def points(score: float) -> str:
    """`4½`, `½`, `6`."""
    if score == 0.5:
        return "½"
    if score > 0 and score % 1 == 0.5:
        return f"{int(score)}½"
    return f"{score:g}"


def percent(chance: float, digits: int = 0) -> str:
    """A chance that never rounds to impossible or certain, since only a proof may say that."""
    percentage = chance * 100
    lowest = 10.0**-digits
    highest = 100 - lowest
    if percentage < lowest:
        return f"<{lowest:g}%"
    if percentage > highest:
        return f">{highest:g}%"
    return f"{percentage:.{digits}f}%"


def spoken_percent(chance: float) -> str:
    """A chance for a sentence, where a sign cannot be read out: `under 1%`, `30%`, `over 99%`."""
    return percent(float(chance)).replace("<", "under ").replace(">", "over ")


def change(before: float, after: float, digits: int = 0) -> str:
    """The change between two chances in percentage points, as `percent` shows them, so that a reader's sum holds."""
    moved = _as_shown(after, digits) - _as_shown(before, digits)
    if not moved:
        return "0"
    return f"{'▲' if moved > 0 else '▼'} {abs(moved):.{digits}f}"


def _as_shown(chance: float, digits: int) -> float:
    shown = percent(chance, digits)
    if shown.startswith("<"):
        return 0
    return 100 if shown.startswith(">") else float(shown.removesuffix("%"))


def a_chance(chance: float) -> str:
    """`a 30% chance`, `an 11% chance`."""
    number = percent(float(chance))
    if number.startswith(">"):
        return f"a better than {number[1:]} chance"
    if number.startswith("<"):
        return f"less than a {number[1:]} chance"
    starts_with_a_vowel = number.startswith(("8", "11%", "18%"))
    return f"{'an' if starts_with_a_vowel else 'a'} {number} chance"


def ordinal(number: int) -> str:
    """`1st`, `12th`, `23rd`."""
    if number % 100 in (11, 12, 13):
        return f"{number}th"
    suffix = _ORDINAL_SUFFIXES.get(number % 10, "th")
    return f"{number}{suffix}"


def clock(seconds: float) -> str:
    """`1:29:05`, `9:01`."""
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def unaccented(text: str) -> str:
    """The text without accents: `Hübner` becomes `Hubner`.

    Letters in their own right, such as `ø`, and other alphabets stay.
    """
    decomposed = unicodedata.normalize("NFKD", text)
    return "".join(letter for letter in decomposed if not unicodedata.combining(letter))
