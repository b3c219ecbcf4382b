"""Turns a person's numbers into the whole ones that a search adds up.

Costs are rounded up, so that rounding an estimate to the nearest never makes it too high.
"""

from collections.abc import Iterable
from math import ceil, floor, inf
from sys import float_info
from typing import Any

import numpy as np

from core.errors import LabError
from core.search.cost import MILLION, MOST_COST, Numbers

NOISE = 1e-4
"""A value this near to a whole number is taken to be one, as 0.1 × 3 × 10 should be."""
TOLERANCE = 9e-7
USUAL_UNIT = 10**9
TOO_WIDE = "the costs are too large, or too far apart in size, to add up to one part in a million"


class Unfit(LabError):
    """A cost is too small or too large for the unit in use."""

    def __init__(self, cost: float) -> None:
        super().__init__(TOO_WIDE)
        self.cost = cost


def real(value: Any, what: str, least: float = -inf) -> float:
    """Return a person's number as a float, or say what is wrong with it."""
    try:
        if value >= least:
            return float(value)
    except OverflowError:
        return float_info.max
    except (TypeError, ValueError):
        pass
    raise LabError(f"{what} must be a number{' from 0 up' * (least == 0)}, not {value!r:.60}")


class Scale(dict[Any, int]):
    """This maps each cost to a whole number, of which `unit` make a cost of 1."""

    def __init__(self, unit: int) -> None:
        self.unit = unit

    def __missing__(self, cost: Any) -> int:
        exact = real(cost, "a cost", 0) * self.unit
        if exact > MOST_COST or abs((whole := ceil(exact - NOISE)) - exact) > exact * TOLERANCE:
            raise Unfit(float(cost))
        self[cost] = whole
        return whole

    def costs(self, costs: np.ndarray) -> Numbers:
        whole: Numbers = np.ceil(costs * float(self.unit) - NOISE).astype(np.int64)
        return whole

    def estimates(self, hs: np.ndarray) -> Numbers:
        most = MOST_COST / self.unit
        whole = np.floor(hs.clip(-most, most) * float(self.unit) + 0.5).astype(np.int64)
        return np.where(hs >= most, MOST_COST, whole)

    def estimate(self, h: float) -> int:
        exact = h * self.unit + 0.5
        return floor(exact) if abs(exact) < MOST_COST else MOST_COST if h > 0 else -MOST_COST


def unit_for(costs: Iterable[float], farthest: float) -> int:
    """Return a unit that is fine enough for these costs, and leaves room for a g of `farthest`."""
    steps, unit = np.unique(np.asarray(costs, float)), 1
    while farthest * unit <= MOST_COST:
        exact = steps * float(unit)
        is_fine = (abs(np.ceil(exact - NOISE) - exact) <= exact * TOLERANCE).all()
        is_ample = unit >= USUAL_UNIT and exact[exact > 0].min(initial=inf) >= MILLION
        if is_fine and (is_ample or farthest * unit * 1000 > MOST_COST):
            return unit
        unit *= 10
        if unit > 1e300:
            break
    raise LabError(TOO_WIDE)
