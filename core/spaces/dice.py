"""Seeded random numbers that are the same in every version of the program.

Neither Python nor NumPy promises the same stream in later versions, and a seed must give the same
layout for good. So this is SplitMix64, written out, in whole numbers only.
"""

import numpy as np

from core.errors import LabError
from core.search.cost import Numbers

MAX_SEED = 2**63 - 1
SIDES = 1 << 31
"""Every roll is below this."""


class Dice:
    def __init__(self, seed: int) -> None:
        if not 0 <= seed <= MAX_SEED:
            raise LabError(f"the seed must be a whole number from 0 to {MAX_SEED}")
        self._seed = np.uint64(seed)
        self._used = 0

    def rolls(self, *shape: int) -> Numbers:
        count = int(np.prod(shape))
        z = np.arange(self._used + 1, self._used + count + 1, dtype=np.uint64)
        self._used += count
        z = z * np.uint64(0x9E3779B97F4A7C15) + self._seed
        z = (z ^ (z >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
        z = (z ^ (z >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
        z ^= z >> np.uint64(31)
        return (z >> np.uint64(33)).astype(np.int64).reshape(shape)

    def between(self, low: int, high: int) -> int:
        """Return a number from low to high, both included."""
        return low + int(self.rolls(1)[0]) % (high - low + 1)
