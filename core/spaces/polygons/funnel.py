"""The funnel algorithm, which pulls a path tight within its corridor of polygons.

A portal is the edge between two polygons. From the last corner, two sides bound all that can be
seen through every portal so far. Each portal can only narrow them. When one side would cross the
other, the path must bend at the other's end.
"""

from functools import cache
from itertools import pairwise

from core.search.events import Kind, Milestone, Search
from core.search.outcome import Unreachable
from core.search.rules import Rules
from core.spaces.polygons.corridor import arrival, corridor, zigzag
from core.spaces.polygons.land import GOAL, START, VERTICES
from core.spaces.polygons.points import side
from core.spaces.polygons.problem import MeshProblem

NARROW, HOLD, FIX = "narrow", "hold", "fix"
"""At each step the funnel's sides open or close in, or stay, or the path gets a corner."""
INWARD = (1, -1)
"""These are the signs of a turn inwards, for the right side and for the left."""


def funnel(problem: MeshProblem, rules: Rules) -> Search:
    if not (chain := (yield from corridor(problem, rules))):
        return Unreachable()
    polygons, loose = [event.node for event in chain], zigzag(problem, chain)
    dot = cache(problem.land.dot)
    yield Milestone(Kind.PATH, polygons[-1], loose.cost, loose.path, {"polygons": len(chain)})
    portals = [
        [VERTICES + end for end in problem.mesh.portal(*pair)] for pair in pairwise(polygons)
    ]
    portals.append([GOAL, GOAL])
    path, index = [START], 0
    sides: list[tuple[int, int]] = []
    """Each side is its end, and the index of the portal that it belongs to."""

    def step(name: str, **figures: int) -> Milestone:
        """Return a step whose path is the funnel's tip, the portal, and the ends of any sides."""
        points = [path[-1], *portals[index], *(end for end, _ in sides)]
        figures |= {"portal": index + 1, "portals": len(portals) - 1}
        return Milestone(Kind.STEP, polygons[index], 0, points, figures, name=name)

    while index < len(portals):
        tip, portal, corner = dot(path[-1]), portals[index], None
        if not sides:
            if tip in map(dot, portal) or portal[0] == GOAL:
                index += 1
                continue
            if side(tip, *map(dot, portal)) == 0:  # Seen edge on: go along to its nearer end.
                corner = portal[(tip < dot(portal[0])) == (dot(portal[1]) < dot(portal[0]))], index
            else:
                sides = [(end, index) for end in portal]
                yield step(NARROW, sides=0)
        else:
            moved = 0
            for own, inward in enumerate(INWARD):
                end, (old, _), other = portal[own], sides[own], sides[1 - own]
                if inward * side(tip, dot(old), dot(end)) < 0:
                    continue
                if end != other[0] and inward * side(tip, dot(other[0]), dot(end)) >= 0:
                    corner = other
                    break
                sides[own], moved = (end, index), moved + (end != old)
            if not corner:
                yield step(NARROW if moved else HOLD, sides=moved)
        if corner:
            yield step(FIX, corner=corner[0])
            path, index, sides = [*path, corner[0]], corner[1], []
        index += 1
    found = problem.found([*path, GOAL])
    yield arrival(chain[-1], found)
    return found
