"""Routes from the start, and tree search, in which each route is a node of its own."""

from array import array
from collections.abc import Iterator, Sequence

from core.search.events import NO_PARENT
from core.search.outcome import as_path
from core.search.problem import Problem
from core.search.tables import STRIDE, Pausing


class Routes:
    """A numbered store of routes. Each is an earlier route and one more node, and is fixed."""

    def __init__(self) -> None:
        self.ends = array("i")
        self._before = array("i")

    def extend(self, route: int, node: int) -> int:
        """Add the route that goes on from another to this node, and return its number."""
        self.ends.append(node)
        self._before.append(route)
        return len(self.ends) - 1

    def backward(self, route: int) -> Iterator[int]:
        while route != NO_PARENT:
            yield self.ends[route]
            route = self._before[route]

    def nodes(self, route: int) -> Pausing[Sequence[int]]:
        nodes = array("q")
        for node in self.backward(route):
            nodes.append(node)
            if len(nodes) % STRIDE == 0:
                yield None
        return as_path(nodes[::-1])


class TreeOf(Problem):
    """A problem whose nodes are another's routes. No route is met twice, so none is ever closed."""

    def __init__(self, problem: Problem, loops: bool) -> None:
        self.problem, self.loops = problem, loops
        self.routes = Routes()
        self.start = self.routes.extend(NO_PARENT, problem.start)
        self.goal, self.ends = problem.goal, self.routes.ends

    def base(self, node: int) -> int:
        return self.ends[node]

    def is_goal(self, node: int) -> bool:
        return self.problem.is_goal(self.base(node))

    def neighbours(self, node: int) -> Iterator[tuple[int, int]]:
        passed = () if self.loops else set(self.routes.backward(node))
        for there, step in self.problem.neighbours(self.base(node)):
            if there not in passed:
                yield self.routes.extend(node, there), step

    def estimate(self, node: int) -> int:
        return self.problem.estimate(self.base(node))
