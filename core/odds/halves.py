"""The simulators count in half points, so that every score is a small whole number."""

from typing import NamedTuple

from ..tournament import Scoring

# A simulated result is White's half points under the usual scoring. Black's are `WIN - result`.
WIN = 2
DRAW = 1
LOSS = 0


def in_halves(points: float) -> int:
    return round(2 * points)


class Awards(NamedTuple):
    """An event's scoring, in half points."""

    win: int
    draw: int
    loss: int
    armageddon_bonus: int

    @classmethod
    def of(cls, scoring: Scoring) -> "Awards":
        return cls(
            win=in_halves(scoring.win),
            draw=in_halves(scoring.draw),
            loss=in_halves(scoring.loss),
            armageddon_bonus=in_halves(scoring.armageddon_bonus),
        )
