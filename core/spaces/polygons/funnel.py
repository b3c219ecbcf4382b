"""Pulling a path tight within its corridor of polygons.

From the last corner, two sides bound all that can be seen through every door so far. Each door can
only narrow them. When one side would cross the other, the path must bend at the other's end.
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
"""The funnel's steps: its sides open or close in, they stay, or the path gets a corner."""
INWARD = (1, -1)
"""For the right side and for the left: the sign of a turn towards the other."""


def funnel(problem: MeshProblem, rules: Rules) -> Search:
    if not (chain := (yield from corridor(problem, rules))):
        return Unreachable()
    polygons, loose = [event.node for event in chain], zigzag(problem, chain)
    dot = cache(problem.land.dot)
    yield Milestone(Kind.PATH, polygons[-1], loose.cost, loose.path, {"polygons": len(chain)})
    doors = [[VERTICES + end for end in problem.mesh.door(*pair)] for pair in pairwise(polygons)]
    doors.append([GOAL, GOAL])
    path, index = [START], 0
    sides: list[tuple[int, int]] = []
    """The end of each, and the door that it belongs to."""

    def told(name: str, **figures: int) -> Milestone:
        """Its path is the funnel's tip, the door, and the ends of any sides."""
        points = [path[-1], *doors[index], *(end for end, _ in sides)]
        figures |= {"door": index + 1, "doors": len(doors) - 1}
        return Milestone(Kind.STEP, polygons[index], 0, points, figures, name=name)

    while index < len(doors):
        tip, door, corner = dot(path[-1]), doors[index], None
        if not sides:
            if tip in map(dot, door) or door[0] == GOAL:
                index += 1
                continue
            if side(tip, *map(dot, door)) == 0:  # Seen edge on: go along to its nearer end.
                corner = door[(tip < dot(door[0])) == (dot(door[1]) < dot(door[0]))], index
            else:
                sides = [(end, index) for end in door]
                yield told(NARROW, sides=0)
        else:
            moved = 0
            for own, inward in enumerate(INWARD):
                end, (old, _), other = door[own], sides[own], sides[1 - own]
                if inward * side(tip, dot(old), dot(end)) < 0:
                    continue
                if end != other[0] and inward * side(tip, dot(other[0]), dot(end)) >= 0:
                    corner = other
                    break
                sides[own], moved = (end, index), moved + (end != old)
            if not corner:
                yield told(NARROW if moved else HOLD, sides=moved)
        if corner:
            yield told(FIX, corner=corner[0])
            path, index, sides = [*path, corner[0]], corner[1], []
        index += 1
    found = problem.found([*path, GOAL])
    yield arrival(chain[-1], found)
    return found
