"""A trip over a mesh, as a search sees it."""

from collections.abc import Iterator, Sequence
from math import dist

from core.search.outcome import Found
from core.search.problem import Listable
from core.spaces.polygons.land import GOAL, START, VERTICES
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.mesh import WALL
from core.spaces.polygons.points import Dot, cost, cost_along, side


class MeshProblem(Listable):
    """The searches work on the mesh itself. For the audit, each polygon is a point within it."""

    def __init__(self, layout: PolygonLayout) -> None:
        self.layout, self.land, self.mesh = layout, layout.land, layout.land.mesh
        self.here, self.there = self.land.dot(START), self.land.dot(GOAL)
        self.starts, self.goals = map(self.mesh.holding, (self.here, self.there))
        """A flag on an edge or a corner is in several polygons."""
        self.size, self.start, self.goal = len(self.mesh), self.starts[0], self.goals[0]
        self.is_blind = layout.heuristic_used == "none"

    def estimate_from(self, dot: Dot) -> int:
        return 0 if self.is_blind else cost(dist(dot, self.there))

    def found(self, bends: Sequence[int]) -> Found:
        """Return a path and its cost, without the points at which it goes straight on."""
        path: list[int] = []
        dots: list[Dot] = []
        vertices = self.mesh.dots
        for bend in bends:
            is_vertex = 0 <= bend - VERTICES < len(vertices)
            dot = vertices[bend - VERTICES] if is_vertex else self.land.dot(bend)
            if dots[-1:] == [dot]:
                continue
            if len(dots) > 1 and _is_between(dots[-2], dots[-1], dot):
                del path[-1], dots[-1]
            path.append(bend)
            dots.append(dot)
        for end in (0, -1):  # Only a flag is shown anywhere but where it stands.
            dots[end] = self.land.shown(path[end])
        return Found(path, cost_along(dots))

    def sample(self, polygon: int) -> Dot:
        flags = {self.start: self.here, self.goal: self.there}
        x, y = flags.get(polygon) or self.mesh.between(self.mesh.polygons[polygon])
        return round(x), round(y)

    def neighbours(self, node: int) -> Iterator[tuple[int, int]]:
        for other in sorted(set(self.mesh.across[node]) - {WALL}):
            portal = self.mesh.between(self.mesh.portal(node, other))
            yield other, cost_along([self.sample(node), portal, self.sample(other)]) + 1

    def estimate(self, node: int) -> int:
        return self.estimate_from(self.sample(node))


def _is_between(before: Dot, dot: Dot, after: Dot) -> bool:
    return side(before, dot, after) == 0 and (before < dot) == (dot < after)
