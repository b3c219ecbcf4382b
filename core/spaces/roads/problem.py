"""Roads, as a search sees them."""

from collections.abc import Iterator
from functools import cached_property
from math import sqrt
from typing import Any

import numpy as np

from core.jobs import Job
from core.search.arcs import Arcs, OfArcs
from core.search.best_first import dijkstra
from core.search.cost import Numbers
from core.search.numbering import NO_GOAL
from core.search.problem import Listable, Reversible
from core.spaces.arcs import searches
from core.spaces.flood import flood
from core.spaces.methods import with_kernels
from core.spaces.roads.layout import RoadLayout
from core.spaces.roads.network import straight


class RoadProblem(Reversible, Listable, OfArcs):
    """Roads as a search sees them. If it is `backward`, it runs from the goal to the start."""

    def __init__(self, layout: RoadLayout, lower_bound: Any = None, backward: bool = False) -> None:
        roads, cost = layout.roads, layout.settings.cost
        self.layout, self.backward, self.size = layout, backward, roads.size
        self._turns = roads.network.turns
        self._from = roads.node(layout.start)
        self._to = self._turns.terminal(roads.node(layout.goal))
        self.goal = self._from if backward and layout.start != layout.goal else self._to
        self.arcs, self._lower_bound = roads.arcs(cost, backward), lower_bound
        self._scale = roads.network.scale(cost) if layout.heuristic_used == "euclidean" else 0.0
        self._places = roads.network.searched_places
        self._target = self._places[self.goal].tolist()

    @cached_property
    def start(self) -> int:  # type: ignore[override]
        """A trip to its own start begins at its end. This is lazy, as `flood` drops the goal."""
        has_arrived = self.goal == self._turns.terminal(self._from)
        return self._to if self.backward or has_arrived else self._from

    @cached_property
    def followed(self) -> Arcs:
        """These are the arcs that are of use on the way to this goal."""
        return self.arcs if self.goal == NO_GOAL else self._turns.towards(self.arcs, self.goal)

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        return [step for step in self.followed.neighbours(node) if step[0] != node]

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        return self.arcs.steps(nodes)

    def estimate(self, node: int) -> int:
        if self._lower_bound:
            ends = (self.goal, node) if self.backward else (node, self.goal)
            return int(self._lower_bound(*ends))
        if not self._scale:
            return 0
        (x, y, z), (to_x, to_y, to_z) = self._places[node].tolist(), self._target
        dx, dy, dz = x - to_x, y - to_y, z - to_z
        return int(sqrt(dx * dx + dy * dy + dz * dz) * self._scale)

    def estimates(self, nodes: Numbers) -> Numbers:
        if self._lower_bound:
            originals = self._turns.originals
            bounds = np.fromiter(map(self.estimate, nodes.tolist()), np.int64, len(nodes))
            return np.where(originals[nodes] == originals[self.goal], 0, bounds)
        metres = straight(self._places[nodes], self._places[self.goal])
        return (metres * self._scale).astype(np.int64)

    def compiled_estimate(self, kernel: Any) -> Any:
        if self._lower_bound:
            return kernel.Landmarks(self._lower_bound.rows, self.goal, self.backward)
        if self._scale:
            return kernel.StraightLine(self._places, self.goal, self._scale)
        return kernel.Estimate()

    def reversed(self) -> "RoadProblem":
        return RoadProblem(self.layout, self._lower_bound, not self.backward)


def costs_to_goal(layout: RoadLayout) -> Job[Numbers]:
    """Return the least that it costs to reach the goal from each node."""
    blind = layout.but(settings=layout.settings.plain().estimating("none"))
    record = with_kernels({dijkstra: searches.astar})
    costs = yield from flood(RoadProblem(blind, backward=True), layout.roads.size, record)
    costs[layout.copies(layout.roads.node(layout.goal))] = 0
    return costs
