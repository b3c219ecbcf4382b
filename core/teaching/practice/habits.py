"""The mistakes that students make all through a search, and the order that each one gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice
from typing import Any

from core.layout import Layout
from core.runs.preparation import Preparation
from core.search.best_first import best_first
from core.search.cost import INFINITE
from core.search.events import EXPAND
from core.search.open_set import OpenSet
from core.search.order import RANKS
from core.search.problem import Problem
from core.search.routes import TreeOf
from core.search.rules import TREE_SEARCHES, Priority, weighted
from core.spaces.choosing import method_of

Order = tuple[int, ...]


class Student:
    """A student follows the method and its rules, until a habit changes one of the parts."""

    def __init__(self, layout: Layout, preparation: Preparation) -> None:
        self.method, self.rules = method_of(layout), preparation.rules
        self.problem = preparation.problem
        self.search(preparation.searched)

    def search(self, searched: Any) -> None:
        assert self.method.open_set is not None
        self.open_set = self.method.open_set(searched, self.rules)
        self.searched: Problem = self.open_set.problem

    def order(self, most: int) -> Order:
        """Return the first `most` nodes that the student expands."""
        events = best_first(self.searched, self.open_set, self.rules)
        nodes = (it.node for it in events if it and it.kind == EXPAND)
        return tuple(map(self.searched.base, islice(nodes, most)))


class _Miscounted(Problem):
    """A problem in which every step from a node is out by the same amount."""

    def __init__(self, problem: Problem, error: Callable[[int], int]) -> None:
        self.problem, self.error = problem, error
        self.start, self.goal = problem.start, problem.goal

    def neighbours(self, node: int) -> Iterator[tuple[int, int]]:
        error = self.error(node)
        return ((there, step + error) for there, step in self.problem.neighbours(node))

    def estimate(self, node: int) -> int:
        return self.problem.estimate(node)

    def base(self, node: int) -> int:
        return self.problem.base(node)

    def is_goal(self, node: int) -> bool:
        return self.problem.is_goal(node)


def _never_improves(student: Student) -> None:
    student.open_set.prefers = lambda g, known: known == INFINITE


def _always_replaces(student: Student) -> None:
    student.open_set.prefers = lambda g, known: True


def _other_goal_test(student: Student) -> None:
    other = "taken" if student.rules.goal_test == "reached" else "reached"
    student.rules = replace(student.rules, goal_test=other)


def _closes_nothing(student: Student) -> None:
    if student.rules.revisit not in TREE_SEARCHES:
        student.search(TreeOf(student.problem, loops=False))


def _ranks_by(priority: Priority, needs_h: bool = True) -> Callable[[Student], None]:
    def habit(student: Student) -> None:
        if student.method.informed or not needs_h:
            student.open_set = OpenSet(student.searched, priority, student.rules.ties)

    return habit


def _other_end(student: Student) -> None:
    order = "newest" if student.method.guide.order == "oldest" else "oldest"
    student.open_set.rank = RANKS[order]


def _other_ties(student: Student) -> None:
    right = student.open_set.rank

    def backward(*values: Any) -> tuple[int, ...]:
        first, *rest = right(*values)
        return first, *(-value for value in rest)

    if student.rules.ties != "route":
        student.open_set.rank = backward


def _forgets_g(student: Student) -> None:
    student.searched = _Miscounted(student.searched, lambda node: -student.open_set.g[node])


def _builds_on_f(student: Student) -> None:
    student.searched = _Miscounted(student.searched, student.open_set.estimate)


HABITS = {
    "Never improved an open node": _never_improves,
    "Tested for the goal at the wrong time": _other_goal_test,
    "Took every new route, even a dearer one": _always_replaces,
    "Broke ties the other way": _other_ties,
    "Expanded a node again by another route": _closes_nothing,
    "Went by g alone": _ranks_by(lambda g, h: g, needs_h=False),
    "Went by h alone": _ranks_by(lambda g, h: h),
    "Went by plain g + h": _ranks_by(weighted(1)),
    "Left out the parent's g": _forgets_g,
    "Added each step to the parent's f": _builds_on_f,
    "Took nodes by their age, or from the wrong end": _other_end,
}
"""Each habit is known by the words that a teacher is shown. The likeliest come first."""


def orders(layout: Layout, preparation: Preparation, most: int) -> dict[str, Order]:
    """Return the first `most` nodes that each habit expands, if those are not the right ones."""
    right, found = Student(layout, preparation).order(most), {}
    for name, habit in HABITS.items():
        habit(student := Student(layout, preparation))
        if (order := student.order(most)) != right:
            found[name] = order
    return found
