"""A* from polygon to polygon, as game engines do it."""

from collections.abc import Generator
from itertools import pairwise
from math import dist

from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, OPEN, Event, Search
from core.search.order import PriorityQueue
from core.search.outcome import Found, Unreachable
from core.search.rules import Rules, weighted
from core.spaces.polygons import land
from core.spaces.polygons.mesh import WALL
from core.spaces.polygons.points import cost
from core.spaces.polygons.problem import MeshProblem


def corridor(problem: MeshProblem, rules: Rules) -> Generator[Event, None, list[Event]]:
    """Return the events that took each polygon from the start to the goal. No way gives [].

    A polygon is measured at the middle of the edge by which it is entered. Another route may come
    in by another edge, so routes are compared by f and not by g.
    """
    mesh, priority, waiting = problem.mesh, weighted(rules.weight), PriorityQueue(rules.ties)
    entered = dict.fromkeys(problem.starts, problem.here)
    taken: dict[int, Event] = {}
    for polygon in problem.starts:
        h = problem.estimate_from(problem.here)
        yield waiting.put(Event(OPEN, polygon, 0, h, priority(0, h), NO_PARENT))
    while waiting:
        event = waiting.take()
        taken[polygon := event.node] = event
        if polygon in problem.goals:
            chain = [event]
            while chain[-1].parent != NO_PARENT:
                chain.append(taken[chain[-1].parent])
            return chain[::-1]
        yield event.as_kind(EXPAND)
        for other in sorted(set(mesh.across[polygon]) - {WALL}):
            if other in taken or other in problem.starts:
                continue
            portal = mesh.between(mesh.portal(polygon, other))
            g, h = event.g + cost(dist(entered[polygon], portal)), problem.estimate_from(portal)
            if not (old := waiting.waiting.get(other)) or priority(g, h) < old.f:
                entered[other] = portal
                kind = IMPROVE if old else OPEN
                yield waiting.put(Event(kind, other, g, h, priority(g, h), polygon))
    return []


def zigzag(problem: MeshProblem, chain: list[Event]) -> Found:
    portals = (problem.land.middle_of_portal(a.node, b.node) for a, b in pairwise(chain))
    return problem.found([land.START, *portals, land.GOAL])


def arrival(last: Event, found: Found) -> Event:
    return Event(GOAL, last.node, found.cost, 0, found.cost, last.parent)


def through_middles(problem: MeshProblem, rules: Rules) -> Search:
    if not (chain := (yield from corridor(problem, rules))):
        return Unreachable()
    found = zigzag(problem, chain)
    yield arrival(chain[-1], found)
    return found
