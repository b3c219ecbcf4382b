"""What a search reports. Every colour, counter and caption is worked out from these facts."""

from collections.abc import Generator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from core.search.cost import Numbers
from core.search.outcome import Outcome

NO_PARENT = -1


class Kind(IntEnum):
    OPEN = 0
    """A node is reached for the first time, and waits in the open set."""
    IMPROVE = 1
    """A node that is still open takes a cheaper route or, in depth-first search, a newer one."""
    EXPAND = 2
    """A node is taken from the open set; its neighbours come next."""
    GOAL = 3
    """The search ends at the goal: it has been taken or, by another convention, reached."""

    # A* needs only those four. Its relatives add these.
    OPEN_BACK = 4
    IMPROVE_BACK = 5
    EXPAND_BACK = 6
    """These repeat the first three for a second search, which runs from the goal."""
    SCAN = 7
    """A node is looked at in passing, and not kept."""
    REQUEUE = 8
    """An open node gets another place in line, though no cheaper route has reached it."""
    SET_ASIDE = 9
    """A cheaper route reaches an expanded node, which must wait for the next round."""
    REOPEN = 10
    """An expanded node is opened again, by a cheaper route."""
    VISIT = 11
    """A node is added to the end of the one route that is remembered, and expanded."""
    LEAVE = 12
    """The last node of that route is forgotten."""
    CUT = 13
    """A node is not visited, because its f is too high."""
    RAISE = 14
    """A node is taken, and gives up a g that no longer holds."""
    DROP = 15
    """A node leaves the open set without being taken."""

    # Milestones, which change no node.
    ROUND = 16
    """A new round of work begins, and earlier expansions fade."""
    PATH = 17
    """There is a path, though the search goes on."""
    MOVE = 18
    """A robot stands on this node."""
    DONE = 19
    """The path is final."""

    # Contraction hierarchies add these, all of them milestones.
    CONTRACT = 20
    """A node is chosen to be taken out of the graph. Its cost is its rank."""
    WITNESS = 21
    """A search from this node has looked for ways round it. Its path is the nodes expanded."""
    SHORTCUT = 22
    """No witness was found, so an arc is added in place of the path through the node."""
    SPARE = 23
    """A witness was found, which is the milestone's path, so no arc is needed."""

    COUNT = 24
    """From this milestone on, a very long search counts its events and does not record them."""

    STEP = 25
    """A milestone of a kind that only one method has. Its `name` says which."""


# A plain name is read faster than a member of an enum, and these are read for every event.
OPEN, IMPROVE, EXPAND, GOAL = Kind.OPEN, Kind.IMPROVE, Kind.EXPAND, Kind.GOAL


class Event(NamedTuple):
    """Something happened to one node, which has these values afterwards.

    >>> Event(OPEN, node=7, g=2, h=3, f=5, parent=4).as_kind(EXPAND).f
    5
    """

    kind: Kind
    node: int
    g: int
    h: int
    f: int
    parent: int

    def as_kind(self, kind: Kind) -> "Event":
        """Return an event of another kind, with the same node and values."""
        return Event(kind, *self[1:])


@dataclass(frozen=True)
class Milestone:
    """A rare event that is about the whole search, and has more to tell than one node's values."""

    kind: Kind
    node: int
    cost: int = 0
    path: Sequence[int] = ()
    figures: Mapping[str, float] = field(default_factory=dict)
    ground: Any = None
    """If the ground changes at this milestone, this is the new ground."""
    name: str = ""
    """A `STEP` has this name in a trace, and in its method's guide."""

    @cached_property
    def nodes(self) -> Numbers:
        return np.asarray(self.path, np.int64)


Report = Event | Milestone | None
"""A search yields None to pause during long work that has nothing to show."""

Search = Generator[Report, None, Outcome]
"""A search is a coroutine: it yields events for as long as it is pulled, then returns."""
