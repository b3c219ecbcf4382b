"""Any hashable states can be searched, with a goal that is a state or a test."""

import pytest

from core.jobs import finish
from core.search.best_first import astar
from core.search.blind import breadth_first, depth_first
from core.search.deepening import deepening
from core.search.numbering import StateProblem
from core.search.routes import TreeOf
from core.search.rules import Rules


def pourings(jugs):
    """A jug of 3 litres and one of 5 can each be filled, emptied or poured into the other."""
    a, b = jugs
    right, left = min(a, 5 - b), min(b, 3 - a)
    after = [(3, b), (a, 5), (0, b), (a, 0), (a - right, b + right), (a + left, b - left)]
    return [(each, 1) for each in dict.fromkeys(after) if each != jugs]


@pytest.mark.parametrize("goal", [(3, 4), lambda jugs: 4 in jugs], ids=["state", "test"])
@pytest.mark.parametrize("search", [astar, breadth_first, deepening, depth_first, "tree"])
def test_four_litres_are_measured(search, goal):
    problem = StateProblem((0, 0), goal, pourings)
    if search == "tree":
        found = finish(astar(TreeOf(problem, loops=False), Rules(revisit="acyclic")))
    else:
        found = finish(search(problem, Rules(ties="name")))
    states = [*map(problem.numbering.state, found.path)]
    assert states[0] == (0, 0) and states[-1][1] == 4
    assert found.cost == 6 or search is depth_first
    assert problem.numbering.find((1, 1)) is None
