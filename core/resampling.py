"""The bootstrap behind the 95% intervals."""

import numpy as np

from .arrays import Ints


def resampled(size: int, times: int) -> Ints:
    """How often each of `size` things is drawn, in each resample: shape (times, size). Always the same draws."""
    return np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), times)
