"""The values that one node's h could take, with every other h left as it is."""

from typing import NamedTuple

import numpy as np

from core.layout import Layout
from core.search.cost import INFINITE, Numbers
from core.search.problem import Listable


class Range(NamedTuple):
    """Both ends are included. There is no value at all if `least` is above `most`."""

    least: int
    most: int

    def in_words(self, layout: Layout) -> str:
        least, most = map(layout.shown, self)
        if self.least >= self.most:
            return "no value" if self.least > self.most else f"only {least}"
        return f"{least} to {most}"

    def as_json(self, layout: Layout) -> list[float | str] | None:
        """Return both ends, with "inf" for infinity, which JSON lacks; or None for no value."""
        ends: list[float | str] = ["inf" if n >= INFINITE else layout.in_units(n) for n in self]
        return ends if self.least <= self.most else None


class Ranges:
    """For each node, the h that is admissible there, and the h that is consistent on its edges."""

    def __init__(self, problem: Listable, true: Numbers, estimate: Numbers) -> None:
        self._true = np.minimum(true, INFINITE)
        self._least, self._most = np.zeros_like(true), np.full_like(true, INFINITE)
        for here, there, cost in problem.steps(np.arange(len(true))):
            # Consistency asks that h(here) ≤ cost + h(there), which bounds each by the other.
            np.minimum.at(self._most, here, cost + estimate[there])
            np.maximum.at(self._least, there, estimate[here] - cost * (estimate[here] < INFINITE))
        self._most[[problem.goal, *problem.other_goals]] = 0

    def of(self, node: int) -> dict[str, Range]:
        consistent = Range(int(self._least[node]), int(self._most[node]))
        return {"admissible": Range(0, int(self._true[node])), "consistent": consistent}
