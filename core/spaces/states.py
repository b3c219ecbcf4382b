"""A whole space made from a few functions, where states are found as they are searched."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

import numpy as np

from core.errors import LabError, Unlistable, fault
from core.jobs import Job
from core.layout import Ground, Layout, Settings
from core.replay.recording import record
from core.replay.timeline import Timeline
from core.search.arcs import Arcs
from core.search.cost import INFINITE, MILLION, Numbers
from core.search.numbering import Numbering, StateProblem
from core.search.outcome import Halted, Outcome
from core.search.rules import Rules
from core.spaces import head, parts
from core.spaces.draft import Draft
from core.spaces.flood import flood
from core.spaces.formats import Files, Format, Likeness
from core.spaces.hints import Hints
from core.spaces.methods import Coroutine, Methods
from core.spaces.source import lines_of
from core.spaces.space import Space
from core.spaces.values import Option, Parsers

MOST_STATES = 200_000
Neighbours = Callable[[Any], Iterable[tuple[Any, float]]]
Estimate = Callable[[Any, Any], float]
"""An estimate takes a state and the goal, and returns h."""


class Full(Exception):
    """The search has found more states than there are numbers for."""


class _Limited(Numbering[Any]):
    def number(self, state: Hashable) -> int:
        if len(self) == MOST_STATES and self.find(state) is None:
            raise Full
        return super().number(state)


@dataclass(frozen=True)
class States(Ground):
    """The ground of a state space. Any two are equal, whichever states they have numbered."""

    size: ClassVar[int] = MOST_STATES + 1

    @cached_property
    def numbering(self) -> Numbering[Any]:
        return _Limited()

    def __contains__(self, place: object) -> bool:
        return True

    def node(self, place: Hashable) -> int:
        """Return a state's number, or a spare one if the search has not found the state."""
        number = self.numbering.find(place)
        return MOST_STATES if number is None else number

    def place(self, node: int) -> Any:
        return self.numbering.state(node)


@dataclass(frozen=True)
class StateLayout(Layout):
    has_map = False
    name_order = "the one that was found first"
    unit = MILLION
    steps_are_equal = False
    usual: ClassVar[str]
    neighbours: ClassVar[Neighbours]

    states: States
    start: Any
    goal: Any
    settings: Settings = field(default_factory=Settings)
    name: str = ""
    note: str = ""
    extras: tuple[tuple[str, str], ...] = ()

    @property
    def ground(self) -> States:
        return self.states

    @property
    def usual_heuristic(self) -> str:
        return self.usual

    def on(self, ground: States, **changes: Any) -> Self:
        return self.but(states=ground, **changes)

    def afresh(self) -> Self:
        states = States()
        for flag in (self.goal, self.start):
            states.numbering.number(flag)
        return self.on(states)

    def steps_from(self, node: int) -> list[tuple[int, int]]:
        """Return a node's neighbours, each with its cheapest step, without numbering any."""
        cheapest: dict[Hashable, float] = {}
        for state, cost in type(self).neighbours(self.states.place(node)):
            cheapest[state] = min(cost, cheapest.get(state, cost))
        return [(self.states.node(it), round(cost * MILLION)) for it, cost in cheapest.items()]

    def label(self, place: Any) -> str:
        return str(place)

    def by_name(self, first: int, second: int) -> tuple[str, str]:
        return "", "one found first"


class StateDraft(Draft):
    def locate(self, what: str, place: Any) -> Any:
        return place

    def default_flags(self) -> Mapping[str, Any]:
        return {}

    def missing(self, flag: str) -> LabError:
        return LabError(f"{self.source} has no {flag}: add a line '{flag}: …', or give --{flag}")


class _Problem(StateProblem[Any]):
    """The problem of a `StateLayout`. Its `arcs` are there once `distances` has listed them."""

    size = States.size
    arcs: Arcs

    def __init__(self, layout: StateLayout, estimate: Estimate) -> None:
        self.layout, self._steps = layout, type(layout).neighbours
        super().__init__(
            layout.start,
            layout.goal,
            lambda state: ((there, round(cost * MILLION)) for there, cost in self._steps(state)),
            lambda state: round(estimate(state, layout.goal) * MILLION),
            layout.states.numbering,
        )

    def estimates(self, nodes: Numbers) -> Numbers:
        return np.fromiter(map(self.estimate, nodes.tolist()), np.int64, len(nodes))

    def steps(self, nodes: Numbers) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
        return self.arcs.steps(nodes)

    def distances(self) -> Job[Numbers]:
        """List every state that the start leads to, and return each one's cost to the goal."""
        seen, rows = Numbering[Any](), list[tuple[int, int, int]]()
        seen.number(self.layout.start)
        here = 0
        while here < len(seen):
            rows += [
                (here, seen.number(n), round(c * MILLION)) for n, c in self._steps(seen.state(here))
            ]
            if len(seen) >= MOST_STATES:
                raise Unlistable(f"There are over {MOST_STATES:,} states: too many to audit.")
            if (here := here + 1) % 256 == 0:
                yield None
        own = np.array([self.numbering.number(seen.state(n)) for n in range(len(seen))])
        tails, heads, costs = np.array(rows, np.int64).reshape(-1, 3).T
        self.arcs = Arcs.of(count := len(self.numbering), own[tails], own[heads], costs)
        back = Arcs.of(count, own[heads], own[tails], costs)
        backward = StateProblem(self.goal, lambda node: False, back.neighbours)
        found, true = (yield from flood(backward, count, _record)), np.full(self.size, INFINITE)
        reached = range(len(backward.numbering))
        true[[backward.numbering.state(n) for n in reached]] = found[: len(reached)]
        return true


def _record(
    search: Coroutine, problem: Any, rules: Rules, timeline: Timeline, budget: int | None
) -> Job[Outcome]:
    try:
        return (yield from record(search(problem, rules), timeline, budget))
    except Full:
        return stopped_full(timeline)


def stopped_full(timeline: Timeline) -> Halted:
    cause = f"Stopped at {MOST_STATES:,} states."
    return Halted(timeline.total, cause, "That is the limit, and there may still be a path.")


def state_space(
    key: str,
    noun: str,
    read_state: Callable[[str], Hashable],
    neighbours: Neighbours,
    heuristics: Mapping[str, Estimate] = {},
) -> Space:
    """Make a space whose files have only keys. `read_state` must read back a state's `str`.

    The first of the heuristics is the usual one. Each earns a bound only by being checked.

    >>> halves = state_space("halves", "number", int, lambda n: [(n // 2, 1)])
    >>> halves.title, list(halves.heuristics)
    ('Halves', ['none'])
    """
    own = {"space": key, "noun": noun, "usual": next(iter(heuristics), "none")}
    layout_type = type(f"{key.title()}Layout", (StateLayout,), own | {"neighbours": neighbours})
    draft = type(f"{key.title()}Draft", (StateDraft,), {"space": key, "layout_type": layout_type})

    def read_flag(flag: str, text: str) -> Hashable:
        try:
            return read_state(text)
        except ValueError as error:
            raise LabError(f"{flag} must be a {noun}, not {text[:40]!r}") from error

    def read(words: str, source: str, keys: Parsers, hints: Hints) -> Draft:
        made: Draft = draft(source, States(), own_form=True)
        for number, line in enumerate(lines_of(words, source), 1):
            if head.KEY_LINE.fullmatch(line := line.strip()):
                head.read_key(made, number, line, keys)
            elif line:
                raise fault(source, number, "expected a line such as 'start: …'")
        return made

    def write(layout: Layout) -> str:
        return f"space: {key}\n" + head.write(layout, ("start", "goal"), lambda it: str(*it))

    def problem(layout: StateLayout, landmarks: object) -> Job[_Problem]:
        yield from ()
        return _Problem(layout, heuristics.get(layout.heuristic_used, lambda *_: 0))

    named = {
        name: parts.Heuristic(name.capitalize(), f"The estimate {name}.") for name in heuristics
    }
    return Space(
        title=key.capitalize(),
        one=f"space of {noun}s",
        draft=draft,
        files=Files(write, [Format(f"space: {key}", (), lambda words, hints: Likeness.NONE, read)]),
        options=dict.fromkeys(("start", "goal"), Option(read_flag, "NODE", f"a {noun}")),
        problem=problem,
        methods=Methods(_Problem, record=_record),
        heuristics={"none": parts.NO_HEURISTIC, **named},
        reports=parts.Reports(has_names=True),
        auditing=parts.Auditing(distances=_Problem.distances),
    )
