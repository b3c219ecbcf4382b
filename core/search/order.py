"""The order in which open nodes are taken, with its rules for breaking ties."""

from collections.abc import Callable
from heapq import heappop, heappush
from typing import Any

from core.search.events import Event

Rank = Callable[[Any, Any, Any, Any], tuple[Any, ...]]
"""A rank gives a sort key from f, g, name and age, for one node or for arrays of nodes."""

# `age` counts up as nodes are opened or improved. Under "route", `name` is the whole route's.
RANKS: dict[str, Rank] = {
    "larger-g": lambda f, g, name, age: (f, -g, name, age),
    "smaller-g": lambda f, g, name, age: (f, g, name, age),
    "name": lambda f, g, name, age: (f, name, age),
    "route": lambda f, g, name, age: (f, name, age),
    "first": lambda f, g, name, age: (f, age),
    "oldest": lambda f, g, name, age: (age,),
    "newest": lambda f, g, name, age: (-age,),
}


def criteria(order: str) -> list[str]:
    """Return the values that an order compares, in turn, such as f, g, name and age."""
    return [("f", "g", "name", "age")[abs(number) - 1] for number in RANKS[order](1, 2, 3, 4)]


def route_name(before: str, node: int) -> str:
    """Extend a route's name by a letter for this node, so that routes sort as words do."""
    return before + chr(node)


class PriorityQueue:
    """A priority queue of nodes, in one of the orders of `RANKS`.

    A heap cannot change an entry, so a node with new values is pushed again, and the old entry
    is skipped when it comes to the top.
    """

    def __init__(self, order: str) -> None:
        self.waiting: dict[int, Event] = {}
        """This holds the latest event of each node in the queue."""
        self.rank = RANKS[order]
        self._heap: list[tuple[Any, ...]] = []
        self._age = 0

    def __bool__(self) -> bool:
        return bool(self.waiting)

    def put(self, event: Event, name: int | str | None = None) -> Event:
        """Add a node or replace its values, and return the event so that it can be yielded."""
        self.waiting[event.node] = event
        rank = self.rank(event.f, event.g, event.node if name is None else name, self._age)
        heappush(self._heap, (*rank, event))
        self._age += 1
        return event

    def first(self) -> Event:
        """Return the latest event of the node that is first in line."""
        while True:
            event: Event = self._heap[0][-1]
            if self.waiting.get(event.node) is event:
                return event
            heappop(self._heap)

    def take(self) -> Event:
        """Remove the node that is first in line, and return its latest event."""
        event = self.first()
        heappop(self._heap)
        return self.waiting.pop(event.node)
