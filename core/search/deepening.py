"""IDA* and iterative deepening: depth-first rounds under a rising limit, on one route at a time."""

from collections.abc import Iterator

from core.search.events import NO_PARENT, Event, Kind, Milestone, Search
from core.search.outcome import Found, Unreachable
from core.search.problem import Problem
from core.search.rules import Rules, weighted

VISIT, LEAVE, CUT = Kind.VISIT, Kind.LEAVE, Kind.CUT


def deepening(problem: Problem, rules: Rules, by_depth: bool = False) -> Search:
    """Search depth first, and raise the limit on f to the lowest f that it last cut off.

    With `by_depth`, the limit is on the number of steps instead.
    """
    priority, estimate = weighted(rules.weight), problem.estimate
    route: dict[int, Event] = {}

    def ways_on(parent: int, g: int) -> Iterator[tuple[int, int, int]]:
        """Return each neighbour that is not on the route already, with its g and its parent."""
        return ((n, g + step, parent) for n, step in problem.neighbours(parent) if n not in route)

    threshold: int | None = 0 if by_depth else priority(0, estimate(problem.start))
    most_held = 0
    while threshold is not None:
        yield Milestone(Kind.ROUND, problem.start, 0 if by_depth else threshold)
        lowest_cut = None
        untried: list[Iterator[tuple[int, int, int]]] = [iter([(problem.start, 0, NO_PARENT)])]
        while (way := next(untried[-1], None)) or route:
            if way is None:  # Every way on has been tried, so step back.
                untried.pop()
                yield route.popitem()[1].as_kind(LEAVE)
                continue
            node, g, parent = way
            h = estimate(node)
            f = priority(g, h)
            if (measure := len(route) if by_depth else f) > threshold:
                lowest_cut = measure if lowest_cut is None else min(lowest_cut, measure)
                yield Event(CUT, node, g, h, f, parent)
            elif problem.is_goal(node):
                yield Milestone(Kind.DONE, node, g, figures={"held": most_held})
                return Found([*map(problem.base, (*route, node))], g)
            else:
                route[node] = Event(VISIT, node, g, h, f, parent)
                untried.append(ways_on(node, g))
                most_held = max(most_held, len(route))
                yield route[node]
        threshold = lowest_cut
    return Unreachable()


def iterative_deepening(problem: Problem, rules: Rules) -> Search:
    """Search depth first to a depth of 0, then 1, and so on. The path has the fewest steps."""
    return deepening(problem, rules, by_depth=True)
