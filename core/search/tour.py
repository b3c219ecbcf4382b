"""Visiting every one of several goals, where a state is a node and the goals collected so far.

The same node is worth reaching again with other goals collected, so k goals make up to 2 ** k
copies of the ground. A set of goals is a whole number, in which goal i is bit i.
"""

from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import combinations
from operator import add

import numpy as np

from core.jobs import Job
from core.search.cost import INFINITE, Numbers
from core.search.numbering import NO_GOAL
from core.search.problem import Problem

Estimate = Callable[[int], int]
"""An estimate takes a node, and returns h for the way from there to one goal."""
Onward = Callable[[int, int], int]
"""This takes a set of goals and the first to be visited, and estimates the way through the rest."""


def members(goals: int) -> list[int]:
    """Return the index of each goal in a set.

    >>> members(0b1101)
    [0, 2, 3]
    """
    return [index for index in range(goals.bit_length()) if goals >> index & 1]


def spanning_tree(goals: Sequence[int], between: Sequence[Sequence[int]]) -> int:
    """Return the least cost of joining some goals into a tree, by Prim's algorithm.

    A path through the goals is one such tree, so no path through them costs less.

    >>> spanning_tree([0, 1, 2], [[0, 4, 9], [4, 0, 3], [9, 3, 0]])
    7
    """
    to_tree, total = {goal: between[goals[0]][goal] for goal in goals}, 0
    while to_tree:
        total += to_tree.pop(joined := min(to_tree, key=to_tree.__getitem__))
        for goal, cost in to_tree.items():
            to_tree[goal] = min(cost, between[joined][goal])
    return total


def best_orders(between: Numbers) -> Job[Numbers]:
    """Return the cost of the best path through each set of goals, from each of its members.

    This is Held and Karp's table. Each set's row is worked out from those of its subsets.
    """
    sets = np.arange(1 << (count := len(between)))
    has = sets[:, None] >> np.arange(count) & 1
    table, sizes = np.full(has.shape, INFINITE), has.sum(axis=1)
    table[1 << np.arange(count), np.arange(count)] = 0
    for size in range(2, count + 1):
        of_this_size = sets[sizes == size]
        for first in range(count):
            own = of_this_size[has[of_this_size, first] == 1]
            table[own, first] = (table[own ^ 1 << first] + between[first]).min(axis=1)
            yield None
    return table


def obstacle(start: int, goals: Sequence[int], costs: Sequence[Estimate]) -> tuple[int, int] | None:
    """Return two nodes that no one path from the start can both pass, if there are any.

    `costs` gives the true cost to each goal. A tour exists exactly when the start reaches every
    goal, and of any two goals one reaches the other.
    """
    for goal, cost in zip(goals, costs, strict=True):
        if cost(start) == INFINITE:
            return start, goal
    for (one, to_one), (other, to_other) in combinations(zip(goals, costs, strict=True), 2):
        if to_one(other) == to_other(one) == INFINITE:
            return one, other
    return None


class Tour(Problem):
    """The problem of passing every goal of another problem, in any order.

    Its h is the least, over the goals that are left, of the way to one and `onward` from it.
    """

    def __init__(
        self,
        problem: Problem,
        goals: Sequence[int],
        estimates: Sequence[Estimate],
        onward: Onward = lambda left, first: 0,
    ) -> None:
        self.goals, self.every_goal = goals, (1 << len(goals)) - 1
        self.ends, self.collected = array("i"), array("i")
        """These hold each state's node and its set of goals. States are numbered as found."""
        self._numbers: dict[int, int] = {}
        self._bits = {goal: 1 << index for index, goal in enumerate(goals)}
        self._steps = cache(lambda node: [*problem.neighbours(node)])
        self._to_goals = cache(lambda node: [estimate(node) for estimate in estimates])
        self._onward = cache(
            lambda left: [onward(left, n) if left >> n & 1 else INFINITE for n in range(len(goals))]
        )
        self.start, self.goal = self._state(problem.start, 0), NO_GOAL

    def _state(self, node: int, collected: int) -> int:
        """Return the number of the state that is reached by entering a node with some goals."""
        collected |= self._bits.get(node, 0)
        state = self._numbers.setdefault(node << len(self.goals) | collected, len(self.ends))
        if state == len(self.ends):
            self.ends.append(node)
            self.collected.append(collected)
        return state

    def base(self, node: int) -> int:
        return self.ends[node]

    def is_goal(self, node: int) -> bool:
        return self.collected[node] == self.every_goal

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        collected, steps = self.collected[node], self._steps(self.ends[node])
        return [(self._state(there, collected), cost) for there, cost in steps]

    def estimate(self, node: int) -> int:
        left = self.every_goal ^ self.collected[node]
        return min(map(add, self._to_goals(self.ends[node]), self._onward(left))) if left else 0

    def goals_of(self, state: int) -> list[int]:
        """Return the goals that a state has collected."""
        return [self.goals[index] for index in members(self.collected[state])]

    def final_states(self) -> list[int]:
        """Return the states found so far in which every goal has been collected."""
        keys = (goal << len(self.goals) | self.every_goal for goal in self.goals)
        return [self._numbers[key] for key in keys if key in self._numbers]

    def states_along(self, path: Sequence[int]) -> Iterator[int]:
        """Yield the state at each node of a path from the start."""
        collected = 0
        for node in path:
            yield (state := self._state(node, collected))
            collected = self.collected[state]
