"""ARA*: weighted A* in rounds of falling weight, each going on from where the last one stopped."""

from dataclasses import replace
from math import ceil

from core.search.cost import INFINITE
from core.search.events import EXPAND, IMPROVE, NO_PARENT, OPEN, Event, Kind, Milestone, Search
from core.search.order import PriorityQueue
from core.search.outcome import Found, Unreachable, as_path
from core.search.problem import Problem
from core.search.rules import Rules, weighted
from core.search.tables import cost_of, follow, table

USUAL_FIRST, FALL = 3.0, 0.5


def weights(chosen: float) -> list[float]:
    """Return the weight of each round, falling from the chosen one (or from 3) to 1."""
    first = chosen if chosen > 1 else USUAL_FIRST
    return [first - FALL * n for n in range(ceil((first - 1) / FALL))] + [1.0]


def anytime(problem: Problem, rules: Rules) -> Search:
    """Find a path quickly, and then improve it until it is a shortest one."""
    start, open_set = problem.start, PriorityQueue(rules.ties)
    g, parents, expanded_in = (table(problem, blank) for blank in (INFINITE, NO_PARENT, 0))
    g[start], goal, aside, best = 0, start, list[int](), Found([], INFINITE)

    def event(kind: Kind, node: int) -> Event:
        h = problem.estimate(node)
        return Event(kind, node, g[node], h, priority(g[node], h), parents[node])

    for this_round, weight in enumerate(weights(rules.weight), 1):
        priority, expanded = weighted(weight), 0
        yield Milestone(Kind.ROUND, start, figures={"weight": weight})
        for node in list(open_set.waiting):
            yield open_set.put(event(Kind.REQUEUE, node))
        for node in dict.fromkeys(aside):
            yield open_set.put(event(Kind.REOPEN, node))
        if not best.path:
            yield open_set.put(event(OPEN, start))
        aside = []
        while open_set and not problem.is_goal(open_set.first().node):
            node = open_set.take().node
            expanded_in[node], expanded = this_round, expanded + 1
            yield event(EXPAND, node)
            for there, step in problem.neighbours(node):
                if g[node] + step < g[there]:
                    g[there], parents[there] = g[node] + step, node
                    if expanded_in[there] == this_round:  # Once is enough to keep its promise.
                        aside.append(there)
                        yield event(Kind.SET_ASIDE, there)
                    else:
                        kind = IMPROVE if there in open_set.waiting else OPEN
                        yield open_set.put(event(kind, there))
        if not open_set:
            return Unreachable()
        if expanded or not best.path or open_set.first().node != goal:
            goal = open_set.first().node
            # A node that was set aside has made the path cheaper than the goal's g says.
            path = yield from follow(parents, goal)
            cost = yield from cost_of(problem, path)
            best = Found(as_path(map(problem.base, path)), cost) if cost < best.cost else best
        bound = replace(rules, weight=weight).inflation
        figures = {"weight": weight, "bound": bound, "expanded": expanded}
        yield Milestone(Kind.PATH, goal, best.cost, best.path, figures)
    yield Milestone(Kind.DONE, goal, best.cost)
    return best
