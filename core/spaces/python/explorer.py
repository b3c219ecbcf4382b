"""Calls a person's functions, checks what they return, and lists it."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from math import inf
from typing import Any, NamedTuple

from core.errors import LabError
from core.jobs import Job
from core.spaces.python.listing import Listing
from core.spaces.python.scale import TOO_WIDE, real
from core.spaces.states import MOST_STATES

LONGEST_TEXT = 1000
MOST_TEXT = 200_000_000
"""States that grow without end would fill the memory long before there were too many."""
Function = Callable[[Any], Any]


class Functions(NamedTuple):
    start: Hashable
    is_goal: Function
    neighbours: Function
    heuristics: Mapping[str, Function]
    label: Function = str
    show: Function | None = None


class Mistake(LabError):
    """A person's function has returned the wrong thing. `line` is where it is defined."""

    def __init__(self, function: object, cause: str) -> None:
        super().__init__(cause)
        self.line: int = getattr(getattr(function, "__code__", None), "co_firstlineno", 0)


class Explorer(Listing):
    """A listing that expands each state when its steps are first asked for."""

    def __init__(self, functions: Functions) -> None:
        super().__init__(list(functions.heuristics))
        self.functions = functions
        self._states: list[Any] = []
        self._numbers: dict[Any, int] = {}
        self._bulk = 0
        if not _is_hashable(functions.start):
            raise LabError(f"start {_unhashable(functions.start)}")
        self._add(functions.start)

    def survey(self) -> Job[None]:
        """Expand states, nearest first, until there are no more or there are too many."""
        while not self.is_whole and len(self) <= MOST_STATES and self._bulk < MOST_TEXT:
            self._expand(len(self.expanded))
            yield None

    def steps(self, state: int) -> Iterable[tuple[int, float]]:
        if state not in self._turns:
            self._expand(state)
        return super().steps(state)

    def _add(self, state: Any) -> int:
        own, number = self.functions, len(self._states)
        self._numbers[state] = number
        self._states.append(state)
        self.goals.append(bool(own.is_goal(state)))
        self.labels.append((label := own.label(state))[:LONGEST_TEXT])
        self._bulk += len(label)
        if own.show:
            text = own.show(state)
            text = "\n".join(map(str, text)) if isinstance(text, list | tuple) else str(text)
            self.drawings.append(text[:LONGEST_TEXT])
        for name, heuristic in own.heuristics.items():
            h = heuristic(state)
            try:
                self.estimates[name].append(real(h, "h"))
            except LabError as error:
                raise Mistake(heuristic, f"for {state!r:.60}, {error}") from None
        return number

    def _expand(self, state: int) -> None:
        own, find, ends, costs = self._states[state], self._numbers.get, self.ends, self.costs
        try:
            given = self.functions.neighbours(own)
            steps = given.items() if isinstance(given, dict) else given
            steps = list(steps) if hasattr(steps, "__iter__") else [steps]
        except Exception:
            if not self.goals[state]:
                raise
            steps = []  # No search asks for the steps from a goal, so there need not be any.
        for step in steps if steps != [None] or not self.goals[state] else ():
            try:
                after, cost = step
                there = find(after)
                if not 0 <= cost < inf:
                    raise ValueError
                costs.append(cost)
            except (TypeError, ValueError, OverflowError):
                if fault := _fault(step):
                    raise Mistake(self.functions.neighbours, f"from {own!r:.60}, {fault}") from None
                continue
            ends.append(self._add(after) if there is None else there)
        self._turns[state] = len(self.expanded)
        self.expanded.append(state)
        self.stops.append(len(ends))


def _is_hashable(state: object) -> bool:
    try:
        hash(state)
    except TypeError:
        return False
    return True


def _unhashable(state: object) -> str:
    return f"must be hashable, and {state!r:.60} is not: use tuples and frozensets"


def _fault(step: Any) -> str:
    """Say what is wrong with a step. One that costs infinity is no step, and no fault."""
    if not isinstance(step, tuple | list) or len(step) != 2:
        return f"each neighbour must be a pair of a state and a cost, not {step!r:.60}"
    if not _is_hashable(step[0]):
        return f"each state {_unhashable(step[0])}"
    try:
        return "" if real(step[1], "a cost", 0) == inf else TOO_WIDE
    except LabError as error:
        return str(error)
