"""A search that is run by hand: `best_first`, with a question in place of each decision."""

from collections.abc import Generator
from enum import Enum
from typing import Any, Literal, NamedTuple

from core.errors import LabError
from core.jobs import finish
from core.layout import Layout
from core.methods.catalog import METHODS
from core.runs.run import Run
from core.search.cost import INFINITE
from core.search.events import EXPAND, GOAL, IMPROVE, NO_PARENT, OPEN, Event, Kind
from core.search.outcome import Found, Outcome, Unreachable
from core.spaces.choosing import check, method_of
from core.teaching.trace import Waiting

STOP = -1
"""This answer, given in place of a node to take, ends the search."""


class Verdict(Enum):
    OPEN = "open"
    IMPROVE = "improve"
    LEAVE = "leave"


Answer = int | Verdict


class Ask(NamedTuple):
    what: Literal["pick", "verdict", "g", "f", "parent"]
    node: int = NO_PARENT
    """This is the neighbour in question, or the node whose parent is wanted."""
    step: int = 0
    g: int = 0
    """This is the neighbour's g, once the student has given it."""


def check_by_hand(layout: Layout) -> None:
    """Raise a `LabError` unless a layout's method can be run by hand."""
    check(layout)
    if layout.has_states:
        search = "A search for all goals" if layout.visits_all else "This search"
        raise LabError(f"{search} cannot be run by hand: it meets a node many times.")
    if not (method := method_of(layout)).open_set:
        *some, last = (each.name for each in METHODS.values() if each.open_set)
        raise LabError(f"{method.name} cannot be run by hand; {', '.join(some)} and {last} can")


class Desk:
    """The state of a search by hand. It follows each answer, whether that is right or wrong."""

    def __init__(self, layout: Layout) -> None:
        check_by_hand(layout)
        self.run = run = Run(layout)
        """The run that is fed this search's events, so that any view can show them."""
        self.layout = run.layout
        finish(run.preparation.complete(run.layout))
        assert run.method.open_set is not None
        self.open_set = run.method.open_set(run.preparation.searched, run.preparation.rules)
        """The method's own open set stays empty: it only says what f is, and which routes win."""
        self.problem = self.open_set.problem
        self.waiting = Waiting(run)
        """This has the open nodes, in the order that the student's own values put them."""
        self.values: dict[int, Event] = {}
        """The latest event of each node that has been reached."""
        self.taken = Event(EXPAND, NO_PARENT, 0, 0, 0, NO_PARENT)
        self.arrived: Event | None = None
        """The goal's event, once it has passed the goal test."""
        self.path: list[int] = []
        """The nodes from the goal back, as far as the parents have been followed."""
        self.ask: Ask | None = None
        """The question that is waiting for an answer, or None once the search is over."""
        self._coroutine = self._search()
        self.do(None)

    @property
    def question(self) -> Ask:
        """This is `ask`, for callers that know that the search is not over."""
        assert self.ask is not None
        return self.ask

    def do(self, answer: Answer | None) -> None:
        """Answer the question, and pass on the events that follow until there is another."""
        try:
            report = self._coroutine.send(answer)
            while isinstance(report, Event):
                self.values[report.node] = report
                self.arrived = report if report.kind == GOAL else self.arrived
                self.waiting.apply(report)
                self.run.feed(report)
                report = next(self._coroutine)
            self.ask = report
        except StopIteration as end:
            self.ask = None
            self.run.feed(end.value)

    def _search(self) -> Generator[Event | Ask, Any, Outcome]:
        """Yield events as any search does, and a question wherever it would decide something."""
        start = self.problem.start
        yield self._reach(start, 0, self.f(start, 0))
        while (node := (yield Ask("pick"))) != STOP:
            self.taken = self.values[node]
            if self.problem.is_goal(node):
                yield self.taken.as_kind(GOAL)
            else:
                yield self.taken.as_kind(EXPAND)
                yield from self._neighbours()
        if not self.arrived and (goal := self.goal_event):
            yield goal.as_kind(GOAL)
        if not self.arrived:
            return Unreachable()
        self.path = [self.arrived.node]
        while self.path[-1] != start:
            self.path.append((yield Ask("parent", self.path[-1])))
        return Found([*map(self.problem.base, self.path[::-1])], self.arrived.g)

    def _neighbours(self) -> Generator[Event | Ask, Any, None]:
        for node, step in self.problem.neighbours(self.taken.node):
            if (yield Ask("verdict", node, step)) == Verdict.LEAVE:
                continue
            g = yield Ask("g", node, step)
            f = (yield Ask("f", node, step, g)) if self.run.method.informed else g
            yield self._reach(node, g, f)
            if self.layout.settings.goal_test == "reached" and self.problem.is_goal(node):
                yield self.values[node].as_kind(GOAL)
                return

    def _reach(self, node: int, g: int, f: int) -> Event:
        """Return the event that opens or improves a node with the student's g and f."""
        kind = IMPROVE if self.is_open(node) else Kind.REOPEN if node in self.values else OPEN
        return Event(kind, node, g, self.open_set.estimate(node), f, self.taken.node)

    def right(self) -> Answer:
        """Return the right answer to the question, given the student's own earlier answers."""
        what, node, step, g = self.question
        if what == "pick":
            return STOP if self.arrived or not self.waiting else self.waiting.lineup(1)[0].node
        if what == "parent":
            return self.values[node].parent
        if what != "verdict":
            return self.taken.g + step if what == "g" else self.f(node, g)
        known = self.values[node].g if node in self.values else INFINITE
        if self.is_closed(node) or not self.open_set.prefers(self.taken.g + step, known):
            return Verdict.LEAVE
        return Verdict.IMPROVE if node in self.values else Verdict.OPEN

    def f(self, node: int, g: int) -> int:
        return self.open_set.priority(g, self.open_set.estimate(node))

    def is_open(self, node: int) -> bool:
        return self.waiting.rank(node) is not None

    def is_closed(self, node: int) -> bool:
        expanded = node in self.values and not self.is_open(node)
        return expanded and self.run.preparation.rules.revisit == "never"

    def event_of(self, base: int) -> Event | None:
        """Return the latest event of a layout's node or, in a tree search, of its first route."""
        if self.run.bases is None:
            return self.values.get(base)
        events = (*self.waiting.lineup(), *reversed(self.values.values()))
        return next((event for event in events if self.problem.base(event.node) == base), None)

    @property
    def goal_event(self) -> Event | None:
        """This is the event of the goal that has ended the search, or else of the next in line."""
        events = (*self.waiting.lineup(), *reversed(self.values.values()))
        return self.arrived or next((it for it in events if self.problem.is_goal(it.node)), None)

    def name(self, node: int) -> str:
        return self.layout.name_of(self.problem.base(node))

    def shown(self, cost: int) -> str:
        return self.layout.shown(cost, 2)

    def worked_priority(self, event: Event) -> str:
        """Return the value that a node is ranked by, worked out as in '317 + 100 = 417'."""
        worked = self.run.guide.priority(self.run.moment(self.run.state), event)
        right = self.run.method.informed and event.f == self.f(event.node, event.g)
        return worked.removeprefix("f = ").removeprefix("h = ") if right else self.shown(event.f)
