"""Bidirectional A*: one search from the start and one from the goal take turns."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle

from core.search.cost import INFINITE
from core.search.events import EXPAND, NO_PARENT, Event, Kind, Milestone, Search
from core.search.open_set import OpenSet
from core.search.outcome import Found, Unreachable, as_path
from core.search.problem import Problem, Reversible
from core.search.rules import Rules, weighted
from core.search.tables import Pausing, follow, table

BACKWARD = {Kind.OPEN: Kind.OPEN_BACK, Kind.IMPROVE: Kind.IMPROVE_BACK, EXPAND: Kind.EXPAND_BACK}


class Side:
    """The forward or the backward half of a bidirectional search."""

    def __init__(self, problem: Problem, rules: Rules, backward: bool) -> None:
        self.problem, self.backward = problem, backward
        self.open = OpenSet(problem, weighted(rules.weight), rules.ties)
        self.parents = table(problem, NO_PARENT)

    def _own(self, event: Event) -> Event:
        return event.as_kind(BACKWARD[event.kind]) if self.backward else event

    def reach(self, node: int, g: int, parent: int) -> Event:
        self.parents[node] = parent
        return self._own(self.open.add(node, g, parent))

    def steps_from(self, taken: Event) -> Iterable[tuple[int, int]]:
        return self.problem.neighbours(taken.node)

    def expand(self) -> Iterator[Event]:
        taken = self.open.take()
        yield self._own(taken.as_kind(EXPAND))
        for there, step in self.steps_from(taken):
            if not self.open.has_expanded(there) and self.open.would_keep(there, taken.g + step):
                yield self.reach(there, taken.g + step, taken.node)


def joined(ahead: Side, behind: Side, node: int) -> Pausing[Sequence[int]]:
    """Return the path from start to goal through a node that both sides have reached."""
    onward = yield from follow(behind.parents, node)
    return as_path((yield from follow(ahead.parents, node)), onward[-2::-1])


def bidirectional(problem: Reversible, rules: Rules) -> Search:
    """Search from both ends, and go on after they meet until no cheaper path can exist."""
    ahead, behind = Side(problem, rules, False), Side(problem.reversed(), rules, True)
    blind = rules.weight == 0 or rules.overestimate_factor == 0
    yield ahead.reach(problem.start, 0, NO_PARENT)
    yield behind.reach(problem.goal, 0, NO_PARENT)
    best, path = (0, as_path([problem.start])) if problem.start == problem.goal else (INFINITE, [])
    turns = cycle([(ahead, behind), (behind, ahead)])
    while ahead.open and behind.open:
        # Any other path passes an open node of each side. With no estimate, those two halves
        # are separate and their costs add up; with one, each f already stands for a whole path.
        lowest = ahead.open.first().f, behind.open.first().f
        if path and best <= (sum(lowest) if blind else max(lowest)):
            break
        side, other = next(turns)
        for event in side.expand():
            yield event
            if (cost := event.g + other.open.g[event.node]) < best:
                best, path = cost, (yield from joined(ahead, behind, event.node))
                yield Milestone(Kind.PATH, event.node, best, path)
    if not path:
        return Unreachable()
    yield Milestone(Kind.DONE, problem.goal, best)
    return Found(path, best)
