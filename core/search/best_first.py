"""A*, and the searches that differ from it only in what they take first."""

from core.search.events import EXPAND, GOAL, Event, Search
from core.search.open_set import OpenSet
from core.search.outcome import Found, Unreachable
from core.search.problem import Problem
from core.search.rules import Rules, weighted


def best_first(problem: Problem, open_set: OpenSet, rules: Rules) -> Search:
    """Expand the first node of the open set until the goal is found.

    The numbered comments are the lines of the window's Code tab. This is A* on three towns:

    >>> from core.search.numbering import StateProblem
    >>> roads = {"S": [("A", 1), ("G", 5)], "A": [("G", 2)]}
    >>> problem = StateProblem("S", "G", roads.get)
    >>> open_set = OpenSet(problem, lambda g, h: g + h, "larger-g")
    >>> for event in best_first(problem, open_set, Rules()):
    ...     print(event.kind.name, problem.numbering.state(event.node), event.g, end="; ")
    OPEN S 0; EXPAND S 0; OPEN A 1; OPEN G 5; EXPAND A 1; IMPROVE G 3; GOAL G 3;
    """
    yield open_set.add(problem.start, g=0)  # 1
    while open_set:  # 2
        taken = open_set.take()  # 3
        if problem.is_goal(taken.node):  # 4
            return (yield from arrive(open_set, taken))
        yield taken.as_kind(EXPAND)  # 5
        for neighbour, step in problem.neighbours(taken.node):  # 6
            if rules.revisit == "never" and open_set.has_expanded(neighbour):
                continue
            if open_set.would_keep(neighbour, taken.g + step):  # 7
                reached = open_set.add(neighbour, taken.g + step, parent=taken.node)  # 8
                yield reached
                if rules.goal_test == "reached" and problem.is_goal(neighbour):
                    return (yield from arrive(open_set, reached))
    return Unreachable()  # 9


def arrive(open_set: OpenSet, goal: Event) -> Search:
    """End a search at the goal, with the path that is found by following its parents back."""
    path = yield from open_set.path_to(goal.node)
    yield goal.as_kind(GOAL)
    return Found(path, cost=goal.g)


def astar(problem: Problem, rules: Rules) -> Search:
    """Search by the lowest f = g + weight × h. The path is shortest if that h is consistent."""
    return best_first(problem, OpenSet(problem, weighted(rules.weight), rules.ties), rules)


def dijkstra(problem: Problem, rules: Rules) -> Search:
    """Search by the lowest g. The path is shortest if the goal is tested when it is taken."""
    return best_first(problem, OpenSet(problem, lambda g, h: g, rules.ties), rules)


def greedy(problem: Problem, rules: Rules) -> Search:
    """Search by the lowest h. It heads for the goal, and its path can be of any length."""
    return best_first(problem, OpenSet(problem, lambda g, h: h, rules.ties), rules)
