"""Numbers and lists as a host would say them."""

from collections.abc import Iterable


def counted(count: int, noun: str, plural: str = "") -> str:
    """`1 game`, `2,000 games`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listed(items: Iterable[object], most: int = 5) -> str:
    """`a, b and c`, ending in a count of the rest past `most`. Names with commas are set off by semicolons."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    if len(words) < 2:
        return "".join(words)
    separator = "; " if any("," in word for word in words) else ", "
    return f"{separator.join(words[:-1])} and {words[-1]}"


def quoted(text: str, most: int = 40) -> str:
    """A piece of the input, cut short, for a message."""
    return f"“{text if len(text) <= most else text[: most - 1] + '…'}”"


def points(score: float) -> str:
    """`4½`, `½`, `6`."""
    if score % 1 == 0.5 and score > 0:
        return f"{int(score) or ''}½"
    return f"{score:g}"


def percent(chance: float, digits: int = 0) -> str:
    """A chance that never rounds to impossible or certain, since only a proof may say that."""
    step = 10.0**-digits
    if chance * 100 < step:
        return f"<{step:g}%"
    if chance * 100 > 100 - step:
        return f">{100 - step:g}%"
    return f"{chance * 100:.{digits}f}%"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{suffix}"
