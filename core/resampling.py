"""The bootstrap behind the 95% intervals."""

import numpy as np

from .arrays import Ints

_SEED = 0  # Fixed, so that the same data always gives the same interval.


def resampled(size: int, times: int) -> Ints:
    """How often each of `size` things is drawn, in each resample: shape (times, size). Always the same draws."""
    equal_chances = np.full(size, 1 / size)
    return np.random.default_rng(_SEED).multinomial(size, equal_chances, times)
