"""Checking a heuristic for admissibility and consistency, at every node."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

import numpy as np

from core.derived import Latest
from core.jobs import Job
from core.layout import Layout
from core.runs.distances import distances
from core.search.cost import INFINITE, Numbers, times
from core.search.problem import Listable
from core.spaces.table import space_of

SLICE = 4096
_TRUE_COSTS = Latest[Numbers](costs_only=True)
"""The costs to the goal stay the same while a formula is typed."""


class Check(NamedTuple):
    true: Numbers
    estimate: Numbers
    """This is each node's h times the weight."""
    inconsistency: Numbers
    """This is the most by which h falls more than a step costs; at the goal, it is h itself."""

    def slices(self) -> Iterator[Numbers]:
        """Yield the nodes that can reach the goal, a few thousand at a time."""
        for begin in range(0, len(self.true), SLICE):
            yield begin + np.flatnonzero(self.true[begin : begin + SLICE] < INFINITE)


def check(layout: Layout, problem: Listable, weight: float) -> Job[Check]:
    """Work out each node's true cost, the h that a search would get, and its inconsistency."""
    ground, key = layout.ground, (layout.goals, layout.settings.plain())
    if own := space_of(layout).auditing.distances(problem):
        true = yield from own
    elif (known := _TRUE_COSTS.get(ground, key)) is not None:
        true = known
    else:
        true = yield from distances(layout, layout.goal, towards=True)
        for goal in layout.other_goals:
            np.minimum(true, (yield from distances(layout, goal, towards=True)), out=true)
        _TRUE_COSTS.put(ground, true, key)
    found = Check(true, *np.zeros((2, problem.size), np.int64))
    batches: Callable[[], Iterable[Numbers]] = found.slices
    if hasattr(problem, "arcs"):  # Its one-way steps may lead into dead ends, which count too.
        batches = partial(np.array_split, np.arange(problem.arcs.size), problem.size // SLICE + 1)
    for count, nodes in enumerate(batches()):
        found.estimate[nodes] = times(weight, problem.estimates(nodes))
        yield count * SLICE / problem.size
    for nodes in batches():
        for here, there, cost in problem.steps(nodes):
            excess = found.estimate[here] - found.estimate[there] - cost
            broken = np.flatnonzero(excess > 0)
            np.maximum.at(found.inconsistency, here[broken], excess[broken])
        yield None
    goals = [problem.goal, *problem.other_goals]
    found.inconsistency[goals] = np.maximum(found.inconsistency[goals], found.estimate[goals])
    return found
