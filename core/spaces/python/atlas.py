"""Every step of a problem that has been listed whole, and each state's true cost to a goal."""

from typing import Any, NamedTuple

import numpy as np

from core.jobs import finish
from core.search.arcs import Arcs
from core.search.best_first import dijkstra
from core.search.cost import INFINITE, Numbers
from core.search.numbering import NO_GOAL
from core.search.problem import Problem
from core.spaces.arcs import searches
from core.spaces.flood import flood
from core.spaces.methods import with_kernels
from core.spaces.python.listing import Listing
from core.spaces.python.scale import Scale


class Atlas(NamedTuple):
    arcs: Arcs
    goals: list[int]
    true: Numbers


class _Backward(Problem):
    """The steps turned round. The last node is an extra one, with a free step to every goal."""

    def __init__(self, arcs: Arcs) -> None:
        self.followed, self.size, self.start = arcs, arcs.size, arcs.size - 1
        self.goal = NO_GOAL

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        return self.followed.neighbours(node)

    def estimate(self, node: int) -> int:
        return 0

    def compiled_estimate(self, kernel: Any) -> Any:
        return kernel.Estimate()


def atlas_of(listing: Listing, scale: Scale) -> Atlas:
    count, goals = len(listing), np.flatnonzero(listing.goals)
    tails = np.repeat(listing.expanded, np.diff(listing.stops))
    heads, costs = np.array(listing.ends), scale.costs(np.array(listing.costs))
    more = np.full_like(goals, count), goals, np.zeros_like(goals)
    back = Arcs.of(count + 1, *map(np.append, (heads, tails, costs), more))
    true = finish(flood(_Backward(back), count + 1, with_kernels({dijkstra: searches.astar})))
    true[count] = INFINITE
    return Atlas(Arcs.of(count, tails, heads, costs), goals.tolist(), true)
