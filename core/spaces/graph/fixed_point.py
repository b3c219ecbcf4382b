"""A graph's costs as whole numbers, in a unit that suits them.

Searches add whole numbers, so that equal routes tie exactly. A unit must be fine enough to hold
the smallest cost, and coarse enough that the longest path still fits in 64 bits.
"""

from collections.abc import Sequence
from decimal import Context, Decimal
from math import ceil, floor

from core.errors import LabError
from core.search.cost import INFINITE, MOST_COST

UNIT = 1_000_000
"""This whole number stands for 1, in every place and in most graphs' costs."""
Amount = int | Decimal
"""An amount is a cost or an h in millionths. It is a `Decimal` only if it is finer than that."""
DEAD_END = Decimal("Infinity")
"""This amount is the h of a node from which the goal is said to be out of reach."""
FINE, FINEST = 10**9, 10**18
"""A unit is finer than `FINE` only where a cost would otherwise lose one part in a million."""
NOISE = Context(prec=14)
"""Later digits are only the error of a float, as in 0.30000000000000004."""


def amount_of(value: Decimal) -> Amount:
    """Return a number in millionths."""
    scaled = NOISE.plus(value) * UNIT
    return int(scaled) if scaled == scaled.to_integral_value() else scaled


def in_unit(amount: Amount, unit: int) -> Amount:
    """Return an amount as a number of parts of the given unit, which need not be whole."""
    return amount * (unit // UNIT) if unit >= UNIT else Decimal(amount) * unit / UNIT


def whole_cost(amount: Amount, unit: int) -> int:
    """Return a cost in a unit. Costs round up and h rounds down, so an h stays admissible."""
    return ceil(in_unit(amount, unit))


def whole_h(amount: Amount, unit: int) -> int:
    return INFINITE if amount == DEAD_END else floor(in_unit(amount, unit))


def unit_for(
    costs: Sequence[Amount], given: Sequence[Amount], longest: Amount, least: int = UNIT
) -> int:
    """Return the unit for some costs and h values, where no path costs more than `longest`."""
    given = [h for h in given if h != DEAD_END]
    longest, unit = max([longest, *given]), least
    while unit > 1 and in_unit(longest, unit) > MOST_COST:
        unit //= 10
    while True:
        costs, given = ([n for n in each if in_unit(n, unit) % 1] for each in (costs, given))
        is_close = in_unit(min(costs, default=0), unit) >= UNIT or not costs
        is_full = unit == FINEST or in_unit(longest, 10 * unit) > MOST_COST
        is_enough = is_full or unit >= FINE or not (costs or given)
        if is_close and is_enough and in_unit(longest, unit) <= MOST_COST:
            return unit
        if is_full:
            raise LabError(
                "the costs are too far apart in size, or too large in all, to be added to one "
                "part in a million; round the smallest, or use a larger unit"
            )
        unit *= 10


def written(value: Amount, unit: int = UNIT) -> str:
    """Return a number of parts of a unit as a decimal, with every digit that it has."""
    if value == INFINITE:
        return "inf"
    whole, rest = divmod(value, unit)
    return f"{(Decimal(value) / unit).normalize():f}" if rest else str(whole)
