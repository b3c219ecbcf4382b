"""The nodes that have been reached and not yet expanded, and the best route to each so far."""

from collections.abc import Callable, Sequence
from operator import lt

from core.search.cost import INFINITE
from core.search.events import IMPROVE, NO_PARENT, OPEN, Event, Kind
from core.search.order import PriorityQueue, route_name
from core.search.problem import Problem
from core.search.routes import Routes
from core.search.rules import Priority
from core.search.tables import Pausing, table


class OpenSet(PriorityQueue):
    """The open nodes of a search, taken by the lowest f or whatever else `order` puts first.

    >>> from core.search.numbering import StateProblem
    >>> open_set = OpenSet(StateProblem("S", "G", lambda state: []), lambda g, h: g + h, "first")
    >>> [open_set.add(node, g).kind.name for node, g in [(0, 7), (1, 5), (0, 4)]]
    ['OPEN', 'OPEN', 'IMPROVE']
    >>> open_set.take().node, open_set.has_expanded(0), open_set.would_keep(1, g=5)
    (0, True, False)
    """

    prefers: Callable[[int, int], bool] = staticmethod(lt)
    """Given a new route's g and the known one's, this says whether the new route is kept."""

    def __init__(self, problem: Problem, priority: Priority, order: str) -> None:
        super().__init__(order)
        self.problem, self.priority = problem, priority
        self.g = table(problem, INFINITE)
        """This holds the cost of the best route so far to every node that has been reached."""
        self._routes = Routes()
        self._by_route = order == "route"
        self._came: dict[int, tuple[int, str]] = {}
        """This has the route's number and name for each open node, and for the last one taken."""
        self._taken = NO_PARENT

    def estimate(self, node: int) -> int:
        return self.problem.estimate(node)

    def has_expanded(self, node: int) -> bool:
        return self.g[node] < INFINITE and node not in self.waiting

    def would_keep(self, node: int, g: int) -> bool:
        """Return whether a route of this cost would replace the best one known to a node."""
        return self.prefers(g, self.g[node])

    def add(self, node: int, g: int, parent: int = NO_PARENT) -> Event:
        """Open or improve a node, and return the event. The parent must be the last one taken."""
        kind = IMPROVE if node in self.waiting else Kind.REOPEN if self.has_expanded(node) else OPEN
        route, name = self._came.get(parent, (NO_PARENT, ""))
        base, h = self.problem.base(node), self.estimate(node)
        name = route_name(name, base) if self._by_route else ""
        self.g[node], self._came[node] = g, (self._routes.extend(route, base), name)
        return self.put(Event(kind, node, g, h, self.priority(g, h), parent), name or base)

    def take(self) -> Event:
        if self._taken not in self.waiting:
            self._came.pop(self._taken, None)
        event = super().take()
        self._taken = event.node
        return event

    def path_to(self, node: int) -> Pausing[Sequence[int]]:
        """Return the route that gave its g to an open node, or to the one just taken."""
        return self._routes.nodes(self._came[node][0])
