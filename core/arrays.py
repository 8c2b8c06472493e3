"""Names for the kinds of array that the core passes around."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]

# glibc hands freed memory back to the system, and faults it in again for the next batch, until it has seen a block
# this large freed. Without it the batched loops are up to a third slower.
np.empty(30 << 20, np.uint8)
