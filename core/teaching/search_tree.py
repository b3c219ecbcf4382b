"""The search tree that courses draw: a branch for every route that a search has opened."""

from bisect import bisect_left
from dataclasses import dataclass

from core.replay.marks import Mark
from core.runs.run import Run
from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, Event, Kind

MOST_BRANCHES = 250
NEVER = 1 << 62


@dataclass
class Branch:
    """One route of a search. Its times are indices of the search's events."""

    event: Event
    parent: int
    """This is the index of the branch that this one extends, or `NO_PARENT`."""
    opened: int
    taken: int = NEVER
    turn: int = 0
    """If the route is ever expanded, this says in which place, counting from 1."""
    dropped: int = NEVER
    """Then a better route takes the place of this one, or it is cut off at a limit."""

    def mark(self, cursor: int) -> Mark:
        """Return how the route stands at a cursor. One that was dropped has no mark."""
        if self.taken < cursor:
            return Mark.EXPANDED if self.turn else Mark.TAKEN
        return Mark.NONE if self.dropped < cursor else Mark.OPEN


def round_at(run: Run, cursor: int) -> range:
    """Return the events of the tree at a cursor, which are all of them if there are no rounds."""
    edges = [0, *run.timeline.places(Kind.ROUND), len(run.timeline)]
    after = bisect_left(edges, cursor, 1, len(edges) - 1)
    return range(edges[after - 1], edges[after])


class SearchTree:
    """The first branches of a tree, in the order in which they were opened."""

    def __init__(self, run: Run, events: range) -> None:
        self.branches: list[Branch] = []
        self.end = events.stop
        """The tree follows the search up to this cursor, which is early if it has grown full."""
        self._latest: dict[int, int] = {}
        """This maps each node to its newest branch."""
        self._route = [NO_PARENT]
        """The last of these branches is the one that is being expanded."""
        self._turns = 0
        apply = self._best_first if run.guide.is_best_first else self._depth_first
        for index in events:
            if len(self.branches) == MOST_BRANCHES:
                self.end = index
                break
            apply(run.timeline[index], index)

    def _open(self, event: Event, index: int) -> Branch:
        self._latest[event.node] = len(self.branches)
        self.branches.append(Branch(event, self._route[-1], index))
        return self.branches[-1]

    def _take(self, event: Event, index: int) -> None:
        self._route.append(self._latest[event.node])
        branch = self.branches[self._route[-1]]
        branch.taken = index
        if event.kind in (EXPAND, Kind.VISIT):
            branch.turn = self._turns = self._turns + 1

    def _best_first(self, event: Event, index: int) -> None:
        if event.kind in (EXPAND, GOAL):
            self._take(event, index)
            return
        if event.kind == IMPROVE:
            self.branches[self._latest[event.node]].dropped = index
        self._open(event, index)

    def _depth_first(self, event: Event, index: int) -> None:
        if event.kind in (Kind.VISIT, Kind.DONE):
            self._open(event, index)
            self._take(event, index)
        elif event.kind == Kind.CUT:
            self._open(event, index).dropped = index
        elif event.kind == Kind.LEAVE:
            self._route.pop()

    def route_at(self, cursor: int) -> list[int]:
        """Return the branches from the one that was taken last, back to the root."""
        taken = [(it.taken, index) for index, it in enumerate(self.branches) if it.taken < cursor]
        route = [max(taken)[1]] if taken else []
        while route and (parent := self.branches[route[-1]].parent) != NO_PARENT:
            route.append(parent)
        return route
