"""The three things most worth telling a player."""

from collections.abc import Iterable, Sequence

from ..words import counted
from .finding import Finding
from .habits import habits
from .moves import Side
from .weak_spots import weak_spots

MOST_FINDINGS = 3
LEAST_GAMES = 10  # Fewer may be one bad evening.
_AMPLE_GAMES = 30  # With fewer, only a glaring weak spot can be told from luck.
_MOST_SHARED = 0.5  # Of the moves behind each of two findings. With more in common, they tell one story.


def findings(sides: Sequence[Side]) -> list[Finding]:
    """The costliest first. Weak spots have the first claim to a place, being the player's own; habits fill the rest."""
    if len(sides) < LEAST_GAMES:
        return []
    candidates = _costliest_first(weak_spots(sides))
    if _analysed(sides) >= LEAST_GAMES:
        candidates += _costliest_first(habits(sides))

    chosen: list[Finding] = []
    for finding in candidates:
        if not any(finding.topic == other.topic or _share_moves(finding, other) for other in chosen):
            chosen.append(finding)
    # Another kind of mistake is still news, where nothing else is.
    for finding in candidates:
        if finding.topic == "kind" and not any(_share_moves(finding, other) for other in chosen):
            chosen.append(finding)
    return _costliest_first(chosen[:MOST_FINDINGS])


def _costliest_first(found: Iterable[Finding]) -> list[Finding]:
    return sorted(found, key=lambda finding: finding.cost, reverse=True)


def _share_moves(one: Finding, other: Finding) -> bool:
    shared = len(one.moments & other.moments)
    return shared > _MOST_SHARED * max(len(one.moments), len(other.moments))


def _analysed(sides: Sequence[Side]) -> int:
    return sum(side.analysed for side in sides)


def caveat(sides: Sequence[Side], found: Sequence[Finding]) -> str:
    """What to keep in mind about the findings, or nothing."""
    analysed = _analysed(sides)
    games = counted(analysed, "analysed game is", "analysed games are")
    needed = f"It takes at least {LEAST_GAMES}, and {_AMPLE_GAMES} or more show much more."
    if not analysed:
        return f"There are too few analysed games to say what you keep doing wrong. {needed}"
    if analysed < LEAST_GAMES:
        return f"{games} too few to say what you keep doing wrong. {needed}"
    if analysed < _AMPLE_GAMES:
        return f"{games} too few to show any but the plainest habits. Bring {_AMPLE_GAMES} or more to be surer."
    if not found:
        return f"Nothing in these {analysed:,} analysed games stands out by more than luck would explain."
    if len(found) < MOST_FINDINGS:
        return f"Nothing else in these {analysed:,} analysed games stands out by more than luck would explain."
    return ""
