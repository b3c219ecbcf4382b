"""The search methods that a space offers, and how their events are recorded there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.jobs import Job
from core.layout import Layout
from core.methods.catalog import METHODS, Method
from core.replay.recording import record, within
from core.replay.timeline import Timeline
from core.search.events import Search
from core.search.outcome import Outcome
from core.search.rules import Rules

Coroutine = Callable[[Any, Rules], Search]
Kernel = Callable[[Any, Rules, Timeline], Job[Outcome] | None]
"""A kernel is a compiled twin of a coroutine. It returns None for a search that it cannot do."""
Recorder = Callable[[Coroutine, Any, Rules, Timeline, int | None], Job[Outcome]]
"""A recorder writes the events of a search into a timeline, within a budget of events."""


def with_kernels(kernels: Mapping[Coroutine, Kernel]) -> Recorder:
    """Return a recorder that runs a coroutine's kernel where it can, and else the coroutine."""

    def recorder(
        search: Coroutine, problem: Any, rules: Rules, timeline: Timeline, budget: int | None
    ) -> Job[Outcome]:
        if search in kernels and (job := kernels[search](problem, rules, timeline)):
            return job if budget is None else within(job, timeline, budget)
        return record(search(problem, rules), timeline, budget)

    return recorder


@dataclass(frozen=True)
class Methods:
    problem_type: type | None
    """The catalog's methods are offered if this has the protocols they need. None offers none."""
    own: Mapping[str, Method] = field(default_factory=dict)
    record: Recorder = with_kernels({})
    ties: Sequence[str] = ("larger-g", "smaller-g", "name", "first")
    revisits: Sequence[str] = ("never", "cheaper")
    exact: str = "astar"
    """The method with this key finds a shortest path on every layout."""
    objection: Callable[[Any], str | None] = lambda layout: None
    """This explains in one sentence why no method can search a layout."""
    states: Callable[[Layout, Any], Any] = lambda layout, problem: problem
    """If a layout has several states for each node, this gives the problem that has them."""

    def get(self, key: str) -> Method | None:
        if key in self.own or self.problem_type is None:
            return self.own.get(key)
        method, protocols = METHODS.get(key), self.problem_type.__mro__
        return method if method and all(need in protocols for need in method.needs) else None

    def table(self) -> dict[str, Method]:
        """Return every method by its key, in the order of the menus."""
        keys = [key for key in METHODS if key not in self.own]
        for key, method in self.own.items():
            keys.insert(keys.index(method.after) + 1 if method.after else len(keys), key)
        return {key: found for key in keys if (found := self.get(key))}
