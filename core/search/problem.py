"""What a search is told about the world. Nodes are whole numbers, and so are costs."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Any, Protocol, Self

import numpy as np

from core.search.cost import Numbers

LowerBound = Callable[[int, int], int]
"""A lower bound gives a cost that no route from one node to another can beat."""

Changes = Mapping[int, Any]
"""This maps a count of a robot's steps to what the ground becomes after them."""


class Problem(Protocol):
    """What a search needs to know. If nodes have names, they are numbered in name order.

    >>> class Counting(Problem):
    ...     start, goal = 0, 9
    ...     def neighbours(self, node): return [(node + 1, 1)]
    ...     def estimate(self, node): return self.goal - node
    >>> Counting().is_goal(9)
    True
    """

    start: int
    goal: int
    other_goals: Collection[int] = ()
    """A search may end at any of these as well. It should ask `is_goal`."""

    def neighbours(self, node: int) -> Iterable[tuple[int, int]]:
        """Return each node that is one step away, with the cost of that step, in name order."""

    def estimate(self, node: int) -> int:
        """Return h, the estimated cost from a node to the goal, before any weight."""

    def base(self, node: int) -> int:
        """Return the layout's node that this one stands for. They differ in trees and tours."""
        return node

    def is_goal(self, node: int) -> bool:
        return (base := self.base(node)) == self.goal or base in self.other_goals


class Reversible(Problem, Protocol):
    """A problem that can be searched backward, as bidirectional search and landmarks need."""

    def reversed(self) -> Self:
        """Return the problem from the goal to the start, with every step turned round."""


class Listable(Problem, Protocol):
    """A problem whose nodes are known to be 0 to `size` − 1, as the audit needs."""

    size: int

    def estimates(self, nodes: Numbers) -> Numbers:
        """Return h for many nodes at once."""
        return np.fromiter(map(self.estimate, nodes.tolist()), np.int64, len(nodes))

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        """Yield the steps from many nodes at once, as arrays of from, to and cost."""
        rows = [(here, *step) for here in nodes.tolist() for step in self.neighbours(here)]
        here, there, costs = np.array(rows, np.int64).reshape(-1, 3).T
        yield here, there, costs


class Changeable(Reversible, Listable, Protocol):
    """A problem whose ground can change under a robot, while its nodes keep their numbers."""

    def after(self, ground: Any, start: int) -> Self:
        """Return the problem with the same goal on other ground, from a new start."""

    def touched(self, ground: Any) -> Iterable[int]:
        """Return every node whose steps may differ on the other ground."""

    def sparing(self, ground: Any, node: int) -> Any:
        """Return the other ground, changed if need be so that this node stays passable."""
