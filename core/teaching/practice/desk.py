"""A search that is run by hand: `best_first`, with a question in place of each decision."""

from collections.abc import Generator
from enum import Enum
from typing import Literal, NamedTuple

from core.errors import LabError
from core.jobs import finish
from core.layout import Layout
from core.methods.catalog import METHODS, check, method_of
from core.runs.run import Run
from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, OPEN, Event, Kind
from core.search.outcome import Found, Unreachable
from core.teaching.trace import Waiting

STOP = -1
"""In place of a node to take."""


class Verdict(Enum):
    OPEN = "open"
    IMPROVE = "improve"
    LEAVE = "leave"


Answer = int | Verdict
"""A node of the search, STOP, a cost or a verdict."""


class Ask(NamedTuple):
    what: Literal["pick", "verdict", "g", "f", "parent"]
    node: int = NO_PARENT
    """The neighbour in question, or the node whose parent is wanted."""
    step: int = 0
    """What the step to that neighbour costs."""
    g: int = 0
    """Its g, once that has been given."""


def check_by_hand(layout: Layout) -> None:
    check(layout)
    if not (method := method_of(layout)).open_set:
        *some, last = (each.name for each in METHODS.values() if each.open_set)
        raise LabError(f"{method.name} cannot be run by hand; {', '.join(some)} and {last} can")


class Desk:
    """It does as it is told, right or wrong. `right` always goes by what is on the desk now."""

    def __init__(self, layout: Layout) -> None:
        check_by_hand(layout)
        self.run = run = Run(layout)
        """It is never advanced: its events are those that are made here."""
        self.layout = run.layout
        finish(run.preparation.complete(run.layout))
        assert run.method.open_set is not None
        self.rule = run.method.open_set(run.preparation.searched, run.preparation.rules)
        """The method's own open set, asked only how it ranks and what it keeps."""
        self.problem = self.rule.problem
        self.waiting = Waiting(run)
        self.values: dict[int, Event] = {}
        """The latest event of each node that has been reached."""
        self.taken = Event(EXPAND, NO_PARENT, 0, 0, 0, NO_PARENT)
        self.arrived: Event | None = None
        """The goal, once it has passed its test."""
        self.path: list[int] = []
        """From the goal back, as far as the parents have been followed."""
        self._questions = self._search()
        self.ask: Ask | None = next(self._questions)

    def do(self, answer: Answer) -> None:
        try:
            self.ask = self._questions.send(answer)
        except StopIteration:
            self.ask = None

    def _search(self) -> Generator[Ask, Answer, None]:
        self._record(OPEN, self.problem.start, 0, self.f(self.problem.start, 0))
        while (node := _whole((yield Ask("pick")))) != STOP:
            self.taken = self.values[node]
            if self.problem.is_goal(node):
                self._arrive(self.taken)
            else:
                self._put(self.taken.called(EXPAND))
                yield from self._neighbours()
        if not self.arrived and (goal := self.standing(self.problem.goal)):
            self._arrive(goal)
        if not self.arrived:
            self.run.outcome = Unreachable()
            return
        self.path = [self.arrived.node]
        while self.path[-1] != self.problem.start:
            self.path.append(_whole((yield Ask("parent", self.path[-1]))))
        self.run.outcome = Found([*map(self.problem.base, self.path[::-1])], self.arrived.g)

    def _neighbours(self) -> Generator[Ask, Answer, None]:
        for node, step in self.problem.neighbours(self.taken.node):
            if (yield Ask("verdict", node, step)) == Verdict.LEAVE:
                continue
            g = _whole((yield Ask("g", node, step)))
            f = _whole((yield Ask("f", node, step, g))) if self.run.method.informed else g
            kind = IMPROVE if self.is_open(node) else Kind.REOPEN if node in self.values else OPEN
            self._record(kind, node, g, f)
            if self.layout.settings.goal_test == "reached" and self.problem.is_goal(node):
                self._arrive(self.values[node])
                return

    def _record(self, kind: Kind, node: int, g: int, f: int) -> None:
        self.rule.g[node] = g
        self._put(Event(kind, node, g, self.rule.estimate(node), f, self.taken.node))

    def _arrive(self, goal: Event) -> None:
        self.arrived = goal
        self._put(goal.called(GOAL))

    def _put(self, event: Event) -> None:
        self.values[event.node] = event
        self.waiting.apply(event)
        self.run.timeline.extend([event])
        self.run.expanded += event.kind == EXPAND

    def right(self) -> Answer:
        assert self.ask is not None
        what, node, step, g = self.ask
        if what == "pick":
            return STOP if self.arrived or not self.waiting else self.waiting.lineup(1)[0].node
        if what == "parent":
            return self.values[node].parent
        if what != "verdict":
            return self.taken.g + step if what == "g" else self.f(node, g)
        if self.is_closed(node) or not self.rule.would_keep(node, self.taken.g + step):
            return Verdict.LEAVE
        return Verdict.IMPROVE if node in self.values else Verdict.OPEN

    def f(self, node: int, g: int) -> int:
        return self.rule.priority(g, self.rule.estimate(node))

    def is_open(self, node: int) -> bool:
        return self.waiting.rank(node) is not None

    def is_closed(self, node: int) -> bool:
        expanded = node in self.values and not self.is_open(node)
        return expanded and self.run.settings.revisit == "never"

    def standing(self, base: int) -> Event | None:
        """The values of one of the layout's nodes: in a tree search, of its first route in line."""
        if self.run.bases is None:
            return self.values.get(base)
        events = (*self.waiting.lineup(), *reversed(self.values.values()))
        return next((event for event in events if self.problem.base(event.node) == base), None)

    def name(self, node: int) -> str:
        return self.layout.name_of(self.problem.base(node))

    def shown(self, cost: int) -> str:
        return self.layout.shown(cost, 2)

    def sum(self, event: Event) -> str:
        """What it is ranked by, worked out: '317 + 100 = 417'."""
        worked = self.run.guide.priority(self.run.moment(self.run.state), event)
        right = self.run.method.informed and event.f == self.f(event.node, event.g)
        return worked.removeprefix("f = ").removeprefix("h = ") if right else self.shown(event.f)


def _whole(answer: Answer) -> int:
    assert isinstance(answer, int)
    return answer
