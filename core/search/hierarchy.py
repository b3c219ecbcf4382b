"""Searching a contraction hierarchy: both searches only climb, and then the shortcuts unfold."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, pairwise

from core.search.arcs import Arcs, Nodes
from core.search.bidirectional import Side, joined
from core.search.cost import INFINITE
from core.search.events import NO_PARENT, Event, Kind, Milestone, Search
from core.search.outcome import Found, Unreachable
from core.search.problem import Problem
from core.search.rules import Rules

NO_MIDDLE = -1


@dataclass(frozen=True, eq=False)
class Hierarchy:
    """A graph with shortcuts added, and its arcs split by whether they lead up or down."""

    ranks: Nodes
    """Each node's rank is its place in the order of contraction, from 0."""
    up: Arcs
    """These arcs lead from each node to nodes of higher rank."""
    down: Arcs
    """These are the arcs that come down to each node from higher ranks, reversed."""
    up_middles: Nodes
    down_middles: Nodes
    work: int
    """This counts the nodes that all the witness searches expanded."""
    story: Sequence[Milestone] = ()
    """These are the milestones of its making, if it is small enough to watch."""

    @cached_property
    def has_free_arcs(self) -> bool:
        return not (self.up.costs.all() and self.down.costs.all())

    def middle(self, tail: int, head: int) -> int:
        """Return the node that an arc bypasses, or `NO_MIDDLE` if it is no shortcut."""
        if (at := self.up.find(tail, head)) is not None:
            return int(self.up_middles[at])
        return int(self.down_middles[self.down.find(head, tail)])

    def unfolded(self, path: Sequence[int]) -> list[int]:
        """Return a path with each shortcut replaced by its halves, which may be shortcuts."""
        longer = [path[0]]
        for tail, head in pairwise(path):
            middle = self.middle(tail, head)
            longer += [head] if middle == NO_MIDDLE else [middle, head]
        return longer


@dataclass
class Climb(Problem):
    """The problem of one trip, with only upward arcs. Reversed, it climbs from the goal."""

    hierarchy: Hierarchy
    start: int
    goal: int
    backward: bool = False

    @property
    def size(self) -> int:
        return len(self.hierarchy.ranks)

    @property
    def work(self) -> int:
        return self.hierarchy.work

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        return (self.hierarchy.down if self.backward else self.hierarchy.up).neighbours(node)

    def estimate(self, node: int) -> int:
        return 0

    def reversed(self) -> "Climb":
        return Climb(self.hierarchy, self.goal, self.start, not self.backward)


class Climber(Side):
    problem: Climb

    def steps_from(self, taken: Event) -> list[tuple[int, int]]:
        """Stall on demand: return no steps if a higher node offers this one a cheaper g."""
        above = self.problem.reversed().neighbours(taken.node)
        stalls = any(self.open.g[higher] + cost < taken.g for higher, cost in above)
        return [] if stalls else self.problem.neighbours(taken.node)


def climb(problem: Climb, rules: Rules) -> Search:
    """Search upward from both ends. Some shortest path goes only up and then only down."""
    yield from problem.hierarchy.story
    ahead, behind = Climber(problem, rules, False), Climber(problem.reversed(), rules, True)
    yield ahead.reach(problem.start, 0, NO_PARENT)
    yield behind.reach(problem.goal, 0, NO_PARENT)
    path: Sequence[int] = [problem.start] * (problem.start == problem.goal)
    best, top = 0 if path else INFINITE, problem.start

    def can_gain(side: Side) -> bool:
        return bool(side.open) and side.open.first().g < best

    turns = cycle([(ahead, behind), (behind, ahead)])
    while can_gain(ahead) or can_gain(behind):
        side, other = next(turns)
        for event in side.expand() if can_gain(side) else ():
            yield event
            if (cost := event.g + other.open.g[event.node]) < best:
                best, top, path = cost, event.node, (yield from joined(ahead, behind, event.node))
                yield Milestone(Kind.PATH, top, best, path)
    if not path:
        return Unreachable()
    while len(longer := problem.hierarchy.unfolded(path)) > len(path):
        yield Milestone(Kind.PATH, top, best, longer, {"unfolded": len(longer) - len(path)})
        path = longer
    yield Milestone(Kind.DONE, problem.goal, best)
    return Found(without_loops(path) if problem.hierarchy.has_free_arcs else path, best)


def without_loops(path: Sequence[int]) -> list[int]:
    """Return a path without the loops that arcs of no cost can put into it."""
    last, at, kept = {node: index for index, node in enumerate(path)}, 0, []
    while at < len(path):
        kept.append(path[at])
        at = last[path[at]] + 1
    return kept
