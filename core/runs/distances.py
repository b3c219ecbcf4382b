"""The true costs between one place and every node."""

from core.derived import Latest
from core.jobs import Job, finish
from core.layout import Layout, Place
from core.search.cost import INFINITE, Numbers
from core.spaces.flood import flood
from core.spaces.table import space_of

_NEAREST = Latest[tuple[Place, int]]()


def distances(layout: Layout, place: Place, towards: bool) -> Job[Numbers]:
    """Return the cost from a place to every node or, with `towards`, from every node to it."""
    space = space_of(layout)
    settings = layout.settings.plain().estimating("none")
    blind = layout.with_goals([place], start=place, settings=settings)
    problem = yield from space.problem(blind, None)
    problem = problem.reversed() if towards else problem
    return (yield from flood(problem, layout.ground.size, space.methods.record))


def nearest_reachable(layout: Layout) -> tuple[Place, int] | None:
    """Return the reachable place that lies closest to the goal, and the cost of reaching it."""
    if layout.other_goals or layout.has_states or not (nearest := space_of(layout).reports.nearest):
        return None
    ground, key = layout.ground, (layout.start, layout.goal, layout.settings.plain())
    if (found := _NEAREST.get(ground, key)) is None:  # Every row of a table asks.
        costs = finish(distances(layout, layout.start, towards=False))
        place = nearest(layout, costs < INFINITE)
        found = _NEAREST.put(ground, (place, int(costs[ground.node(place)])), key)
    return found
