"""The choices that a search is run with, and what is known of its estimate."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from core.search.cost import INFINITE, MILLION, millionths

TIES = ("larger-g", "smaller-g", "name", "first", "route")
REVISITS = ("never", "cheaper", "acyclic", "always")
GOAL_TESTS = ("taken", "reached")
TREE_SEARCHES = ("acyclic", "always")

Priority = Callable[[int, int], int]
"""A priority function works out f from g and h."""


@dataclass(frozen=True)
class Rules:
    """The weight and the conventions that a search follows, and what is known of its heuristic.

    >>> Rules().ties, Rules(weight=2).weight
    ('larger-g', 2)
    """

    weight: float = 1.0
    ties: str = "larger-g"
    revisit: str = "never"
    goal_test: str = "taken"
    overestimate_factor: float = 1.0
    """Over any step, h falls by at most this many times the step's cost.

    It is 0 with no estimate, 1 for a consistent one, and infinite where nothing is known.
    """
    admissible: bool = False
    """This is set if h is known never to overestimate, even if it is not consistent."""

    @property
    def inflation(self) -> float:
        """This is the overestimate factor of the weighted h. At 1 that h is consistent."""
        return (
            inf
            if self.overestimate_factor == inf
            else max(1.0, self.weight * self.overestimate_factor)
        )


def weighted(weight: float) -> Priority:
    """Return the priority function f = g + weight × h, in whole numbers.

    An infinite h gives an infinite f, unless the weight is 0.
    """
    parts = millionths(weight)
    if parts == MILLION:
        return lambda g, h: g + h if h < INFINITE else INFINITE
    return lambda g, h: g + h * parts // MILLION if h < INFINITE or not parts else INFINITE
