"""Breadth-first and depth-first search, which take nodes by age and ignore costs."""

from core.search.best_first import best_first
from core.search.cost import INFINITE
from core.search.events import Search
from core.search.open_set import OpenSet
from core.search.problem import Problem
from core.search.rules import Rules


class Queue(OpenSet):
    """An open set that ignores h, in which a node keeps the first route that reaches it."""

    prefers = staticmethod(lambda g, known: known == INFINITE)

    def __init__(self, problem: Problem, order: str) -> None:
        super().__init__(problem, lambda g, h: g, order)

    def estimate(self, node: int) -> int:
        return 0


class Stack(Queue):
    """A stack, in which a waiting node goes back on top with each new route that reaches it.

    So the search always goes on from the node just expanded, as the recursive form does.
    """

    prefers = staticmethod(lambda g, known: True)


class ReversedNeighbours(Problem):
    """A problem with its neighbours reversed, so that a stack has the first name on top."""

    def __init__(self, problem: Problem) -> None:
        self.problem, self.start, self.goal = problem, problem.start, problem.goal

    def neighbours(self, node: int) -> list[tuple[int, int]]:
        return list(self.problem.neighbours(node))[::-1]

    def estimate(self, node: int) -> int:
        return 0

    def base(self, node: int) -> int:
        return self.problem.base(node)

    def is_goal(self, node: int) -> bool:
        return self.problem.is_goal(node)


def queue(problem: Problem, rules: Rules) -> OpenSet:
    return Queue(problem, "oldest")


def stack(problem: Problem, rules: Rules) -> OpenSet:
    by_name = rules.ties in ("name", "route")
    return Stack(ReversedNeighbours(problem) if by_name else problem, "newest")


def breadth_first(problem: Problem, rules: Rules) -> Search:
    """Find a path of the fewest steps. It is the cheapest only if all steps cost the same."""
    return best_first(problem, queue(problem, rules), rules)


def depth_first(problem: Problem, rules: Rules) -> Search:
    """Find some path, which is often a very long one."""
    open_set = stack(problem, rules)
    return best_first(open_set.problem, open_set, rules)
