"""Cheap randomness: sixteen bits a draw, turned into other distributions by table.

That resolves a chance to 1 in 65,536, far finer than any sampling error here, at a fifth of the cost of floats.
"""

import math
from functools import cache

import numpy as np
from scipy.special import ndtri

from ..arrays import Floats, Ints
from .models.fitted import Curves

FACES = 1 << 16
_QUANTILES = (np.arange(FACES) + 0.5) / FACES
BELL = ndtri(_QUANTILES).astype(np.float32)


def generator(seed: int) -> np.random.Generator:
    return np.random.Generator(np.random.SFC64(seed))


def roll(rng: np.random.Generator, *shape: int) -> Ints:
    count = math.prod(shape)
    return rng.bit_generator.random_raw(-(-count // 4)).view(np.uint16)[:count].reshape(shape)


def draw(rng: np.random.Generator, table: Floats, *shape: int) -> Floats:
    return table.take(roll(rng, *shape), mode="wrap")  # Of the modes, the one without a bounds check's buffer.


@cache
def luck(curves: Curves) -> Floats:
    grid = np.linspace(-20, 20, 40_001)
    return np.interp(_QUANTILES, curves.luck_below(grid), grid).astype(np.float32)


def cuts(chances: Floats) -> tuple[Ints, Ints]:
    """For chances of shape (..., 3), the rolls under which White wins, and under which White does not lose."""
    faces = np.rint(chances.cumsum(axis=-1) * FACES).clip(0, FACES - 1).astype(np.uint16)
    return faces[..., 0], faces[..., 1]


def halves(rolls: Ints, wins: Ints, holds: Ints) -> Ints:
    """White's result in half points: 2, 1 or 0."""
    return np.asarray((rolls < wins).view(np.int8) + (rolls < holds).view(np.int8))
