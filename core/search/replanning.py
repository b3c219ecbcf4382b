"""D* Lite: a robot plans from the goal back to itself, and repairs the plan on any change.

Each node has g, its cost to the goal when it was last expanded, and rhs, what its neighbours' g
say that cost is now. The open set holds exactly the nodes where the two differ.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from core.search.cost import INFINITE, Flags, Numbers
from core.search.events import EXPAND, IMPROVE, NO_PARENT, OPEN, Event, Kind, Report
from core.search.order import PriorityQueue
from core.search.problem import Changeable
from core.search.rules import Rules, weighted
from core.search.tables import Pausing, fill, follow, table

ROUNDING = 16
"""This margin exceeds any rounding error of a weighted estimate, and is too small to see."""


class Checkpoint(NamedTuple):
    """The planner's state before a repair, kept so that the repair can be undone."""

    forward: Changeable
    km: int
    nodes: dict[int, tuple[int, int, int, Event | None]]


class Planner:
    """The state of D* Lite, which lasts from one change of the ground to the next."""

    def __init__(self, problem: Changeable, rules: Rules) -> None:
        self.forward, self.backward = problem, problem.reversed()
        self.priority = weighted(rules.weight)
        self.cautious = weighted(min(rules.weight, 1 / max(rules.overestimate_factor, 1)))
        self.open = PriorityQueue("smaller-g")
        self.g, self.rhs = table(problem, INFINITE), table(problem, INFINITE)
        self.rhs[problem.goal] = 0
        self.via = table(problem, NO_PARENT)
        """For each node, this holds the neighbour that its rhs comes from."""
        self.km = 0
        """The key modifier is added to new keys as the robot moves, so old keys can stay."""
        self.expanded = 0
        self.repairs: list[Checkpoint] = []

    def with_key(self, kind: Kind, node: int) -> Event:
        """Return an event with a node's key, which is its f and then its g.

        A node whose cost has risen gets a cautious f, so that an overestimate cannot delay it.
        """
        g, rhs = self.g[node], self.rhs[node]
        h, least = self.backward.estimate(node), min(g, rhs)
        f = (self.cautious if g < rhs else self.priority)(least, h) + self.km
        return Event(kind, node, least, h, min(f, INFINITE), self.via[node])

    def requeue(self, node: int) -> Event | None:
        """Add a node to the open set if its g and rhs differ, and otherwise remove it."""
        waiting = self.open.waiting.get(node)
        if self.g[node] == self.rhs[node]:
            return self.with_key(Kind.DROP, node) if self.open.waiting.pop(node, None) else None
        new = self.with_key(OPEN, node)
        if waiting:
            new = new.as_kind(IMPROVE if new.g < waiting.g else Kind.REQUEUE)
        return self.open.put(new)

    def update_rhs(self, node: int) -> Event | None:
        """Work out a node's rhs again from its neighbours, and requeue it if that changed."""
        if node == self.forward.goal:
            return None
        offers = ((step + self.g[there], there) for there, step in self.forward.neighbours(node))
        offer = min([(INFINITE, NO_PARENT), *offers])
        if offer == (self.rhs[node], self.via[node]):
            return None
        self._remember(node)
        self.rhs[node], self.via[node] = offer
        return self.requeue(node)

    def compute_shortest_path(self) -> Iterator[Report]:
        """Expand until nothing in the open set could matter to the robot."""
        robot, g, rhs = self.forward.start, self.g, self.rhs
        while self.open:
            first, own = self.open.first(), self.with_key(OPEN, robot)
            if (first.f, first.g) >= (own.f, own.g) and own.g == rhs[robot]:
                return
            self._remember(first.node)
            node = self.open.take().node
            now = self.with_key(Kind.REQUEUE, node)
            if first.f < now.f:  # Its key dates from before the robot moved.
                yield self.open.put(now)
                continue
            self.expanded += 1
            if rhs[node] < g[node]:
                g[node] = rhs[node]
                yield now.as_kind(EXPAND)
                for there, step in self.backward.neighbours(node):
                    if g[node] + step < rhs[there]:
                        self._remember(there)
                        rhs[there], self.via[there] = g[node] + step, node
                        yield self.requeue(there)
            else:
                g[node] = INFINITE
                yield now.as_kind(Kind.RAISE)
                yield self.requeue(node)
                for there, _ in self.backward.neighbours(node):
                    if self.via[there] == node:
                        yield self.update_rhs(there)

    def begin(self) -> Iterator[Report]:
        yield self.requeue(self.forward.goal)
        yield from self.compute_shortest_path()

    def adopt(self, nodes: Numbers, rhs: Numbers, via: Numbers, is_open: Flags) -> Pausing[None]:
        """Take over, in place of `begin`, the nodes of a first plan that a kernel has made."""
        for own, values in (
            (self.rhs, rhs),
            (self.via, via),
            (self.g, np.where(is_open, INFINITE, rhs)),
        ):
            fill(own, nodes, values)
            yield None
        self.expanded = int(np.count_nonzero(~is_open))
        for count, node in enumerate(nodes[is_open].tolist(), 1):
            self.requeue(node)
            if count % 256 == 0:
                yield None

    def repair(self, ground: Any, robot: int) -> Iterator[Report]:
        """Update the plan for new ground, which the robot has found at this node."""
        old = self.forward
        self.repairs.append(Checkpoint(old, self.km, {}))
        self.km += self.priority(0, self.backward.estimate(robot)) + ROUNDING
        self.forward = old.after(ground, robot)
        self.backward, self.expanded = self.forward.reversed(), 0
        for node in old.touched(ground):
            yield self.update_rhs(node)
        yield from self.compute_shortest_path()

    def plan(self) -> Pausing[Sequence[int]]:
        """Return every node from the robot to the goal."""
        return (yield from follow(self.via, self.forward.start))[::-1]

    def _remember(self, node: int) -> None:
        if self.repairs and node not in (nodes := self.repairs[-1].nodes):
            nodes[node] = self.g[node], self.rhs[node], self.via[node], self.open.waiting.get(node)

    def undo_repair(self) -> Pausing[None]:
        """Undo the last repair, finished or not."""
        self.forward, self.km, nodes = self.repairs[-1]
        self.backward = self.forward.reversed()
        while nodes:
            node, (self.g[node], self.rhs[node], self.via[node], waiting) = nodes.popitem()
            self.open.waiting.pop(node, None)
            if waiting:
                self.open.put(waiting)
            if len(nodes) % 1024 == 1023:
                yield None
        self.repairs.pop()
