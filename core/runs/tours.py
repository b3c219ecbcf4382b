"""Making the problem of visiting all of a layout's goals."""

from dataclasses import replace
from functools import cache

import numpy as np

from core.derived import Latest
from core.errors import LabError
from core.jobs import Job
from core.layout import BEST_ORDER, TOUR_HEURISTICS, Layout
from core.runs.distances import distances
from core.search.cost import INFINITE, Numbers
from core.search.outcome import Impossible
from core.search.problem import LowerBound
from core.search.tour import Estimate, Onward, Tour, best_orders, members, obstacle, spanning_tree
from core.spaces.table import space_of

_COSTS = Latest[list[Numbers]](costs_only=True)


def legs(layout: Layout) -> list[Layout]:
    """Return a layout for each of the goals alone, with the heuristic that leads to it."""
    heuristic = "none" if layout.heuristic_used in TOUR_HEURISTICS else layout.settings.heuristic
    plain = layout.but(settings=replace(layout.settings, heuristic=heuristic))
    return [plain.with_goals([goal]) for goal in layout.goals]


def _costs_to_goals(layout: Layout) -> Job[list[Numbers]]:
    """Return the true cost from every node to each goal. Every row of a table shares them."""
    key = layout.goals, layout.settings.plain()
    if (costs := _COSTS.get(layout.ground, key)) is None:
        costs = []
        for goal in layout.goals:
            costs.append((yield from distances(layout, goal, towards=True)))
        _COSTS.put(layout.ground, costs, key)
    return costs


def _capped(costs: Numbers, most: int) -> Estimate:
    """Return true costs as an estimate that stays finite, and so consistent, in a dead end."""
    values = costs.data
    return lambda node: min(values[node], most)


def _obstacle(layout: Layout, goals: list[int], costs: list[Numbers]) -> Impossible | None:
    start = layout.ground.node(layout.start)
    if not (pair := obstacle(start, goals, [each.data.__getitem__ for each in costs])):
        return None
    one, other = map(layout.name_of, pair)
    if pair[0] == start:
        return Impossible(f"The goal {other} cannot be reached from the start.")
    return Impossible(f"Neither of the goals {one} and {other} can be reached from the other.")


def _onward(heuristic: str, between: Numbers) -> Job[Onward]:
    if heuristic == BEST_ORDER:
        return (yield from best_orders(between)).item
    edges = np.minimum(between, between.T).tolist()  # A tree's edges have no direction.
    tree = cache(lambda left: spanning_tree(members(left), edges))
    return lambda left, first: tree(left)


def tour(layout: Layout, landmarks: LowerBound | None) -> Job[tuple[Tour, int, Impossible | None]]:
    """Return the problem, the expansions that its heuristic took, and why it has no solution."""
    goals, problems = [*map(layout.ground.node, layout.goals)], []
    for leg in legs(layout):
        problems.append((yield from space_of(layout).problem(leg, landmarks)))
    costs = yield from _costs_to_goals(layout)
    most = work = 0
    for each in costs:
        most = max(most, int(each.max(where=each < INFINITE, initial=0)))
        work += int(np.count_nonzero(each < INFINITE))
        yield None
    if most * len(goals) * (1 + layout.settings.weight) >= INFINITE:
        raise LabError("The goals are too far apart for the cost of visiting them all to be exact.")
    verdict = _obstacle(layout, goals, costs)
    if layout.heuristic_used not in TOUR_HEURISTICS:
        return Tour(problems[0], goals, [problem.estimate for problem in problems]), 0, verdict
    between = np.minimum([each[goals] for each in costs], most).T
    onward = yield from _onward(layout.heuristic_used, between)
    return Tour(problems[0], goals, [_capped(each, most) for each in costs], onward), work, verdict
