"""Records a search of a world. The usual A* has a twin that is written for speed."""

from heapq import heappop, heappush

from core.jobs import Job
from core.replay.recording import SLICE, record, within
from core.replay.timeline import Timeline
from core.search.best_first import astar
from core.search.cost import INFINITE, MOST_COST
from core.search.events import NO_PARENT, Event, Kind, Search
from core.search.outcome import Found, Outcome, Unreachable
from core.search.routes import Routes
from core.search.rules import Rules, weighted
from core.spaces.methods import Coroutine
from core.spaces.python.scale import Unfit
from core.spaces.python.world import WorldProblem
from core.spaces.states import Full, stopped_full


def recorded(
    search: Coroutine, problem: WorldProblem, rules: Rules, timeline: Timeline, budget: int | None
) -> Job[Outcome]:
    usual = search, rules.ties, rules.revisit, rules.goal_test
    if usual == (astar, "larger-g", "cheaper", "taken"):
        job = within(_astar(problem, rules.weight, timeline), timeline, budget or INFINITE)
    else:
        job = record(_in_range(search(problem, rules), problem.world.scale.unit), timeline, budget)
    try:
        return (yield from job)
    except Full:
        return stopped_full(timeline)


def _in_range(search: Search, unit: int) -> Search:
    """Pass on a search's events, unless a g grows too large to be kept."""
    while True:
        try:
            report = next(search)
        except StopIteration as end:
            outcome: Outcome = end.value
            return outcome
        if isinstance(report, Event) and report.g > MOST_COST:
            raise Unfit(report.g / unit)
        yield report


def _astar(problem: WorldProblem, weight: float, timeline: Timeline) -> Job[Outcome]:
    """`best_first` is the definition: read that. A test holds this to the same events."""
    opened, improved, expanded, reopened = map(
        int, (Kind.OPEN, Kind.IMPROVE, Kind.EXPAND, Kind.REOPEN)
    )
    priority, routes, node = weighted(weight), Routes(), problem.start
    h = problem.estimate(node)
    rows = [opened, node, 0, h, priority(0, h), NO_PARENT]
    heap = [(priority(0, h), 0, node, h, NO_PARENT, NO_PARENT)]
    best, closed = {node: 0}, set[int]()
    try:
        while heap:
            f, less_g, node, h, parent, before = heappop(heap)
            if (g := -less_g) > best[node]:
                continue
            if g > MOST_COST:
                raise Unfit(g / problem.world.scale.unit)
            route = routes.extend(before, node)
            if problem.is_goal(node):
                path = yield from routes.nodes(route)
                rows += Kind.GOAL, node, g, h, f, parent
                return Found(path, g)
            rows += expanded, node, g, h, f, parent
            closed.add(node)
            for there, step in problem.neighbours(node):
                if (through := g + step) < (known := best.get(there, INFINITE)):
                    kind = opened if known == INFINITE else improved
                    if there in closed:
                        kind = reopened
                        closed.remove(there)
                    best[there], h = through, problem.estimate(there)
                    f = priority(through, h)
                    heappush(heap, (f, -through, there, h, node, route))
                    rows += kind, there, through, h, f, node
            if len(rows) >= 6 * SLICE:
                yield from timeline.reserving(len(rows))
                timeline.extend_flat(rows)
                rows = []
                yield None
        return Unreachable()
    finally:
        timeline.extend_flat(rows)
