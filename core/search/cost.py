"""Costs are whole numbers, so that two routes with the same steps tie exactly.

Floats would not: 1 + √2 + √2 and √2 + √2 + 1 differ in their last bit. Each space says
how many of these whole numbers make a cost of 1.
"""

from functools import lru_cache
from math import ceil, inf, sqrt

import numpy as np
from numpy.typing import NDArray

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
Numbers = NDArray[np.int64]

INFINITE = 1 << 60
MOST_COST = INFINITE // 12
"""No g or finite h may be more than this, so that g + 10 × h stays below `INFINITE`."""
MILLION = 1_000_000


def millionths(weight: float) -> int:
    """Return a weight in whole millionths, so that w × h can be worked out without floats."""
    return int(weight * MILLION + 1e-6)  # Rounded down, so that no bound is exceeded.


def times(weight: float, costs: Numbers) -> Numbers:
    """Return an array of costs times a weight, in two halves so that no product overflows."""
    parts = millionths(weight)
    product = costs // MILLION * parts + costs % MILLION * parts // MILLION
    return np.where(costs < INFINITE, product, INFINITE if parts else 0)


@lru_cache(maxsize=1024)
def number(value: float, places: int = 3) -> str:
    """Format a number without needless zeros, as in 5, 4.414 or 1.5."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".") if places else f"{value:.0f}"


def decimals_for(gap: int, unit: int) -> int:
    """Return the fewest decimal places that always tell apart two costs which differ by so much."""
    return len(str(-(-unit // max(gap, 1)) - 1)) if gap < unit else 0


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, as in '1 step' or '1,200 steps'."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def within(bound: float) -> str:
    """Return a bound a little above 1 in words, such as 'within 0.1%'."""
    return f"within {number(100 * (bound - 1))}%"


def guarantee(bound: float | None) -> str:
    """Return in words what a bound on a path's cost promises."""
    if bound is None or bound == inf:
        return "no guarantee"
    if bound == 1:
        return "always shortest"
    if bound == sqrt(2):
        return "at most √2 × the shortest"
    rounded_up = ceil(round(bound * 1000, 6)) / 1000
    return f"at most {number(rounded_up)} × the shortest"
