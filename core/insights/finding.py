"""One thing that a player keeps doing wrong."""

from dataclasses import dataclass, field

Moment = tuple[int, int]  # A game's number among those studied, and a ply.


@dataclass(frozen=True)
class Finding:
    sentence: str
    evidence: str
    advice: str
    topic: str  # Two findings on one topic would say one thing twice.
    games: int  # How many it rests on.
    cost: float  # Roughly the points that the player would gain without the fault. It only ranks the findings.
    comparative: bool = False  # It sets some games or moves against others, where the rest only count.
    moments: frozenset[Moment] = field(default=frozenset(), repr=False)  # The mistakes and blunders behind it.
