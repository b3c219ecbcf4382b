"""Polyanya: A* whose nodes are wedges, each a root and an interval that is seen from it.

After Cui, Harabor and Grastien, "Compromise-free Pathfinding on a Navigation Mesh" (IJCAI 2017).
A wedge's sides are kept as points that they pass through, rather than as the ends of its interval.
Those points are whole numbers, so every decision about what is seen is exact.
"""

from collections.abc import Iterator
from math import inf, sqrt
from typing import NamedTuple

from core.search.events import EXPAND, GOAL, NO_PARENT, OPEN, Event, Kind, Search
from core.search.order import PriorityQueue
from core.search.outcome import Unreachable
from core.search.rules import Rules
from core.spaces.polygons import land
from core.spaces.polygons.mesh import WALL
from core.spaces.polygons.points import Dot, cost, side
from core.spaces.polygons.problem import MeshProblem

TIE = 1e-3
"""Lengths that differ by fewer millionths than this are taken as equal."""
ARRIVED = -2


class Root(NamedTuple):
    """The start, or a corner that a path bends at."""

    bend: int
    dot: Dot
    g: float
    before: "Root | None"


class Wedge(NamedTuple):
    root: Root
    polygon: int
    """This polygon lies beyond the interval. It is ARRIVED if the root sees the goal."""
    portal: int = 0
    """This is the vertex at the right end of the edge that the interval is on."""
    right: Dot | None = None
    left: Dot | None = None
    """With no sides, the root is on the polygon's outline, and sees all of it."""


class Wedges:
    """Makes the successors of a wedge."""

    def __init__(self, problem: MeshProblem) -> None:
        self.problem, self.mesh = problem, problem.mesh
        self.best: dict[int, float] = {}
        """This holds the shortest way so far to each corner. A longer one need not bend there."""

    def first(self) -> Iterator[Wedge]:
        root, mesh = Root(land.START, self.problem.here, 0, None), self.mesh
        for polygon in self.problem.starts:
            edges = zip(mesh.edges(polygon), mesh.across[polygon], strict=True)
            onward = [(*ends, other) for ends, other in edges if other not in self.problem.starts]
            yield from self._all_of(root, polygon, onward)

    def after(self, wedge: Wedge) -> Iterator[Wedge]:
        root, polygon, portal, right, left = wedge
        corners, across = self.mesh.polygons[polygon], self.mesh.across[polygon]
        first = corners.index(portal) - len(corners)
        edges = [
            (corners[i], corners[i + 1], across[i]) for i in range(first, first + len(corners) - 1)
        ]
        if right is None or left is None:
            yield from self._all_of(root, polygon, edges)
            return
        dots, tip, goal = self.mesh.dots, root.dot, self.problem.there
        rights = [side(tip, right, dots[each]) for each in (portal, *(edge[1] for edge in edges))]
        lefts = [side(tip, left, dots[each]) for each in (portal, *(edge[1] for edge in edges))]
        # A side that grazes the end of the portal casts a shadow, which is seen from that corner.
        shadows = [
            self._turn(root, polygon, portal) if rights[0] == 0 >= rights[1] else None,
            self._turn(root, polygon, edges[-1][1]) if lefts[-1] == 0 <= lefts[-2] else None,
        ]
        if polygon in self.problem.goals:
            hidden = side(tip, right, goal) < 0, side(tip, left, goal) > 0
            if seen_from := shadows[hidden.index(True)] if any(hidden) else root:
                yield Wedge(seen_from, ARRIVED)
        for index, (one, other, beyond) in enumerate(edges):
            if beyond == WALL:
                continue
            if lefts[index] < 0 < rights[index + 1]:
                own_right = dots[one] if rights[index] >= 0 else right
                yield Wedge(
                    root, beyond, one, own_right, dots[other] if lefts[index + 1] <= 0 else left
                )
            if shadows[0] and (rights[index] < 0 or rights[index + 1] <= 0 == rights[index]):
                limit = _past(tip, shadows[0].dot) if rights[index + 1] > 0 else None
                yield from self._through(shadows[0], polygon, one, other, beyond, left=limit)
            if shadows[1] and (lefts[index + 1] > 0 or lefts[index] >= 0 == lefts[index + 1]):
                limit = _past(tip, shadows[1].dot) if lefts[index] < 0 else None
                yield from self._through(shadows[1], polygon, one, other, beyond, right=limit)

    def _all_of(
        self, root: Root, polygon: int, edges: list[tuple[int, int, int]]
    ) -> Iterator[Wedge]:
        if polygon in self.problem.goals:
            yield Wedge(root, ARRIVED)
            return
        for one, other, beyond in edges:
            if beyond != WALL:
                yield from self._through(root, polygon, one, other, beyond)

    def _through(
        self,
        root: Root,
        polygon: int,
        one: int,
        other: int,
        beyond: int,
        right: Dot | None = None,
        left: Dot | None = None,
    ) -> Iterator[Wedge]:
        """Yield the wedge that leaves by one edge of the polygon that the root is in or on."""
        a, b = self.mesh.dots[one], self.mesh.dots[other]
        if side(root.dot, a, b) > 0:
            yield Wedge(root, beyond, one, right or a, left or b)
        elif root.dot in (a, b):
            yield Wedge(root, beyond, one)
        elif turn := self._turn(root, polygon, one if (root.dot < a) == (a < b) else other):
            yield Wedge(turn, beyond, one)  # The edge is seen end on, so go to its nearer end.

    def _turn(self, root: Root, polygon: int, vertex: int) -> Root | None:
        if not self.mesh.is_reflex(polygon, vertex):
            return None
        dot, bend = self.mesh.dots[vertex], land.VERTICES + vertex
        if (g := root.g + length(root.dot, dot)) > self.best.get(bend, inf) - TIE:
            return None
        self.best[bend] = g
        return Root(bend, dot, g, root)

    def interval(self, wedge: Wedge) -> tuple[Dot, Dot]:
        if wedge.polygon == ARRIVED:
            return self.problem.there, self.problem.there
        corners, dots = self.mesh.polygons[wedge.polygon], self.mesh.dots
        a, b = dots[wedge.portal], dots[corners[corners.index(wedge.portal) - 1]]
        if wedge.right is None or wedge.left is None:
            return a, b
        tip = wedge.root.dot
        return _crossing(tip, wedge.right, a, b), _crossing(tip, wedge.left, b, a)


def _past(tip: Dot, corner: Dot) -> Dot:
    """Return a point further along the line from the tip through a corner."""
    return 2 * corner[0] - tip[0], 2 * corner[1] - tip[1]


def _crossing(tip: Dot, through: Dot, a: Dot, b: Dot) -> Dot:
    """Return where a wedge's side crosses the edge from a to b."""
    if (near := float(side(tip, through, a))) == 0:
        return a
    share = near / (near - side(tip, through, b))
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def length(a: Dot, b: Dot) -> float:
    """Return a distance, by sums that round alike in every version of Python, and in C."""
    dx, dy = float(a[0] - b[0]), float(a[1] - b[1])
    return sqrt(dx * dx + dy * dy)


def estimate(*dots: Dot) -> float:
    """Return the shortest way from a root, through an interval's right and left, to the goal."""
    root, right, left, goal = ((float(x), float(y)) for x, y in dots)
    if root in (right, left) or right == left:
        return length(root, right) + length(right, goal) if right == left else length(root, goal)
    if (height := side(right, left, goal)) > 0:  # On the root's side: aim at its reflection.
        dx, dy = left[0] - right[0], left[1] - right[1]
        share = 2 * height / (dx * dx + dy * dy)
        goal = goal[0] + share * dy, goal[1] - share * dx
    if side(root, right, goal) >= 0 >= side(root, left, goal):
        return length(root, goal)
    return min(length(root, end) + length(end, goal) for end in (right, left))


def polyanya(problem: MeshProblem, rules: Rules) -> Search:
    maker, waiting, wedges = Wedges(problem), PriorityQueue(rules.ties), list[Wedge]()
    successors, parent = maker.first(), NO_PARENT
    while True:
        for wedge in successors:
            root, (right, left) = wedge.root, maker.interval(wedge)
            problem.land.trip.wedges.extend((*root.dot, *right, *left))
            is_blind = problem.is_blind and wedge.polygon != ARRIVED
            h = 0 if is_blind else estimate(root.dot, right, left, problem.there)
            g, f = cost(root.g), cost(root.g + h)
            yield waiting.put(Event(OPEN, len(wedges), g, f - g, f, parent))
            wedges.append(wedge)
        if not waiting:
            return Unreachable()
        taken = waiting.take()
        wedge, parent, successors = wedges[taken.node], taken.node, iter(())
        if wedge.polygon == ARRIVED:
            break
        if wedge.root.g > maker.best.get(wedge.root.bend, 0):
            yield taken.as_kind(Kind.DROP)
        else:
            yield taken.as_kind(EXPAND)
            successors = maker.after(wedge)
    bends, last = [land.GOAL], wedge.root
    while last.before:
        bends.append(last.bend)
        last = last.before
    found = problem.found([land.START, *bends[::-1]])
    yield Event(GOAL, taken.node, found.cost, 0, found.cost, taken.parent)
    return found
