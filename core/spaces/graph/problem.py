"""A graph, as a search sees it."""

from collections.abc import Iterator
from functools import reduce

import numpy as np

from core.derived import cached
from core.errors import LabError
from core.search.arcs import Arcs, OfArcs
from core.search.cost import INFINITE, MOST_COST, Numbers
from core.search.problem import Changeable, LowerBound
from core.spaces import formula
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import BOTH, COST, HEAD, TAIL, Graph


@cached
def adjacency(graph: Graph, backward: bool) -> Arcs:
    tails, heads = graph.arcs[:, [HEAD, TAIL] if backward else [TAIL, HEAD]].T
    return Arcs.of(graph.size, tails, heads, graph.arcs[:, COST])


def estimates(layout: GraphLayout) -> Numbers:
    """Return every node's h. With landmarks it is 0 here, since they are measured later."""
    return reduce(np.minimum, (_estimates_to(name, layout) for name in layout.goals))


def _estimates_to(name: str, layout: GraphLayout) -> Numbers:
    graph, heuristic = layout.graph, layout.heuristic_used
    start, goal = graph.node(layout.start), graph.node(name)
    if layout.settings.formula:
        places = graph.places / UNIT
        flags = ((x, y) for x, y in places[[start, goal]])
        values = formula.parse(layout.settings.formula).at(places[:, 0], places[:, 1], *flags)
        return formula.costs(values, graph.unit, layout.name_of)
    if heuristic in ("euclidean", "manhattan"):
        dx, dy = np.abs(graph.places - graph.places[goal]).T
        far = np.hypot(dx, dy) if heuristic == "euclidean" else dx + dy
        if far.max() * (graph.unit / UNIT) > MOST_COST:
            raise LabError("The nodes' places are too far apart beside costs as small as these.")
        return np.asarray(far * (graph.unit / UNIT) + formula.NUDGE, np.int64)
    return np.maximum(graph.given, 0) if heuristic == "given" else np.zeros(graph.size, np.int64)


class GraphProblem(Changeable, OfArcs):
    """A graph as a search sees it. If it is `backward`, it runs from the goal to the start."""

    def __init__(
        self,
        layout: GraphLayout,
        to_goal: Numbers,
        lower_bound: LowerBound | None,
        backward: bool = False,
    ) -> None:
        graph, flags = layout.graph, (layout.start, layout.goal)
        self.layout, self.backward, self.size = layout, backward, graph.size
        self.start, self.goal = map(graph.node, flags[::-1] if backward else flags)
        self.other_goals = frozenset(map(graph.node, layout.other_goals))
        self.arcs = adjacency(graph, backward)
        self._to_goal, self._lower_bound = to_goal, lower_bound
        # Backward, the way to the start is at least what the estimate falls by on it.
        at_start = to_goal[self.goal] if to_goal[self.goal] < INFINITE else 0
        self._h = np.maximum(at_start - to_goal, 0) if backward else to_goal

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        return self.arcs.neighbours(node)

    def estimate(self, node: int) -> int:
        if self._lower_bound is None:
            return self._h.data[node]
        if self.backward:
            return self._lower_bound(self.goal, node)
        return min(self._lower_bound(node, goal) for goal in (self.goal, *self.other_goals))

    def estimates(self, nodes: Numbers) -> Numbers:
        if self._lower_bound is None:
            return self._h[nodes]
        return np.fromiter(map(self.estimate, nodes.tolist()), np.int64, len(nodes))

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        return self.arcs.steps(nodes)

    def reversed(self) -> "GraphProblem":
        return GraphProblem(self.layout, self._to_goal, self._lower_bound, not self.backward)

    def after(self, ground: Graph, start: int) -> "GraphProblem":
        layout = self.layout.on(ground, start=ground.place(start))
        return GraphProblem(layout, self._to_goal, self._lower_bound, self.backward)

    def touched(self, ground: Graph) -> list[int]:
        both = np.concatenate((self.layout.graph.arcs, ground.arcs))[:, :BOTH]
        rows, counts = np.unique(both, axis=0, return_counts=True)
        return sorted(set(rows[counts == 1, TAIL].tolist()))

    def sparing(self, ground: Graph, node: int) -> Graph:
        return ground
