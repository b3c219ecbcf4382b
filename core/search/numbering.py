"""Searching states that are too many to list, by numbering them as they are found."""

from collections.abc import Callable, Hashable, Iterable
from typing import Generic, TypeVar

from core.search.problem import Problem

State = TypeVar("State", bound=Hashable)

NO_GOAL = -1
"""This stands for the goal's number where a test, and no single state, says what the goal is."""


class Numbering(Generic[State]):
    """A two-way table between states and the numbers 0, 1, 2 and so on."""

    def __init__(self) -> None:
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}

    def __len__(self) -> int:
        return len(self.states)

    def number(self, state: State) -> int:
        """Return a state's number, and give it the next one if it is new."""
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def find(self, state: State) -> int | None:
        """Return a state's number, or None if it has not been given one."""
        return self.numbers.get(state)

    def state(self, number: int) -> State:
        return self.states[number]

    def keep(self, count: int) -> None:
        """Forget all but the first few states."""
        del self.states[count:]
        self.numbers = {state: number for number, state in enumerate(self.states)}


class StateProblem(Problem, Generic[State]):
    """A problem that is given in terms of states. `goal` is a state, or a test of one.

    Costs and estimates are whole numbers. Here a step adds 1 or doubles, and costs 1:

    >>> problem = StateProblem(3, lambda n: n > 5, lambda n: [(n + 1, 1), (2 * n, 1)])
    >>> problem.neighbours(problem.start)
    [(1, 1), (2, 1)]
    >>> problem.numbering.state(2), problem.is_goal(2)
    (6, True)
    """

    def __init__(
        self,
        start: State,
        goal: State | Callable[[State], bool],
        neighbours: Callable[[State], Iterable[tuple[State, int]]],
        estimate: Callable[[State], int] = lambda state: 0,
        numbering: Numbering[State] | None = None,
    ) -> None:
        self.numbering = Numbering[State]() if numbering is None else numbering
        self._number, self._state = self.numbering.number, self.numbering.state
        self._neighbours, self._estimate = neighbours, estimate
        self._test = goal if callable(goal) else None
        self.goal = NO_GOAL if callable(goal) else self._number(goal)
        self.start = self._number(start)

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        number = self._number
        return [(number(state), cost) for state, cost in self._neighbours(self._state(node))]

    def estimate(self, node: int) -> int:
        return self._estimate(self._state(node))

    def is_goal(self, node: int) -> bool:
        return self._test(self._state(node)) if self._test else node == self.goal
