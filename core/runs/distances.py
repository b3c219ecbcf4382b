"""True distances."""

from functools import cache

from core.jobs import Job, finish
from core.layout import Layout, Place
from core.search.cost import INFINITE, Numbers
from core.spaces.flood import flood
from core.spaces.table import space_of


def distances(layout: Layout, place: Place, towards: bool) -> Job[Numbers]:
    """The cost from a place to every node or, with `towards`, from every node to the place."""
    space = space_of(layout)
    blind = layout.but(start=place, goal=place, settings=layout.settings.plain().estimating("none"))
    problem = yield from space.problem(blind)
    problem = problem.reversed() if towards else problem
    return (yield from flood(problem, layout.ground.size, space.compiled))


def nearest_reachable(layout: Layout) -> tuple[Place, int] | None:
    """The node that can be reached and lies closest to the goal, and the least that it costs."""
    asked, memo = (layout.start, layout.goal, layout.settings.plain()), layout.ground.memo
    if memo.get("nearest", [None])[0] != asked:  # Every row of a table asks.
        costs = cache(lambda: finish(distances(layout, layout.start, towards=False)))
        place = space_of(layout).nearest(layout, lambda: costs() < INFINITE)
        memo["nearest"] = asked, place and (place, int(costs()[layout.ground.node(place)]))
    found: tuple[Place, int] | None = memo["nearest"][1]
    return found
