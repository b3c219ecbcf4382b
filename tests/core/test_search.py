import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.comparison import heuristic_rows, verdict
from core.analysis.yardstick import shortest_cost
from core.files.opening import preset
from core.runs.run import Run
from core.search.best_first import astar
from core.search.events import EXPAND, IMPROVE
from core.search.problem import Problem
from core.search.rules import Rules
from core.spaces.grid.cost import DIAGONAL, UNIT
from core.spaces.grid.heuristics import HEURISTICS, euclidean
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import Grid
from core.teaching.narration import ending
from tests.support import RULES, breadth_first, events, layouts, shortest, solved, typed, walked

CONTRACT = {
    "empty": ([14] * 4, [311, 14, 14, 14]),
    "walls": ([32] * 4, [452, 274, 134, 69]),
    "u-trap": ([33] * 4, [484, 289, 130, 130]),
    "detour": ([29, 29, 29, 39], [443, 257, 133, 136]),
    "walled-off": ([None] * 4, [491] * 4),
}


@pytest.mark.parametrize("name", CONTRACT)
def test_presets_give_the_contracts_figures(name):
    layout = preset(name).layout()
    results = [solved(replace(layout, settings=r.settings)) for r in heuristic_rows(layout)]
    assert ([r["steps"] for r in results], [r["expanded"] for r in results]) == CONTRACT[name]
    assert layout.note


@pytest.mark.slow
@settings(max_examples=2000)
@given(layouts())
def test_against_breadth_first_search(layout):
    steps = breadth_first(layout)
    plain = {name: solved(layout, heuristic=name) for name in ("none", "euclidean", "manhattan")}
    doubled = solved(layout, weight=2)
    assert plain["manhattan"]["expanded"] <= plain["none"]["expanded"]
    for result in (*plain.values(), doubled):
        if layout.goal in steps:
            assert walked(layout, result["path"]) == result["steps"] == result["cost"]
            assert steps[layout.goal] <= result["steps"] <= result["bound"] * steps[layout.goal]
        else:
            assert (result["status"], result["expanded"]) == ("unreachable", len(steps))
            assert (result["cost"], result["steps"], result["path"]) == (None, None, [])
    assert [result["bound"] for result in (*plain.values(), doubled)] == [1, 1, 1, 2]


@pytest.mark.slow
@settings(max_examples=600)
@given(
    layouts(terrain=True, rules=RULES),
    st.sampled_from(list(HEURISTICS)),
    st.sampled_from([0, 0.5, 1, 1, 1, 1.1, 2, 10]),
    st.sampled_from(["larger-g", "smaller-g"]),
)
def test_against_scipy_on_terrain_under_every_rule(layout, heuristic, weight, ties):
    best, result = shortest(layout), solved(layout, heuristic=heuristic, weight=weight, ties=ties)
    assert (result["status"] == "found") == math.isfinite(best)
    if result["path"]:
        assert walked(layout, result["path"]) == pytest.approx(result["cost"])
        assert best - 1e-9 <= result["cost"] <= result["bound"] * best + 1e-9


@pytest.mark.parametrize(
    ("rows", "moves", "corners", "cost"),
    [
        ("S#/#G", 8, "never", None),
        ("S#/#G", 8, "one", None),
        ("S#/#G", 8, "always", 1.414),
        ("S#../.#../...G", 8, "never", 5),
        ("S#../.#../...G", 8, "one", 4.414),
        ("S9G/...", 4, "never", 4),
    ],
)
def test_corner_rules_and_terrain(rows, moves, corners, cost):
    result = solved(typed(rows, moves=moves, corners=corners))
    assert result["cost"] == pytest.approx(cost, abs=1e-3)


def test_ties_do_not_flood_an_open_grid():
    assert solved(typed("S../.../..G"))["expanded"] == 4
    assert solved(typed("S../.../..G"), ties="smaller-g")["expanded"] == 8


def test_the_last_tie_rules_are_smaller_y_then_smaller_x():
    layout = typed(".../.S./..G", heuristic="none")
    taken = [layout.grid.cell(e.node) for e in events(Run(layout)) if e.kind == EXPAND]
    assert taken[:5] == [(1, 1), (1, 0), (0, 1), (2, 1), (1, 2)]


@pytest.mark.parametrize("goal", [(199, 120), (57, 149), (149, 149)])
def test_octile_expands_only_the_path_on_open_ground(goal):
    result = solved(GridLayout(Grid.empty(200, 150), (0, 0), goal, GridSettings(moves=8)))
    assert result["expanded"] == result["steps"] == max(goal)


def test_the_straight_line_along_a_diagonal_is_exactly_its_steps():
    assert DIAGONAL**2 == 2 * UNIT**2 - 1
    assert all(euclidean(n, n) == n * DIAGONAL for n in range(2048))


def test_start_equals_goal():
    run = Run(GridLayout(Grid.empty(3, 3), (1, 1), (1, 1))).finish()
    result = run.result()
    assert [result[key] for key in ("status", "cost", "steps", "expanded")] == ["found", 0, 0, 0]
    assert result["path"] == [[1, 1]]
    assert ending(run, 0).head == "The start is the goal."


def test_an_open_cell_takes_the_parent_of_a_cheaper_route():
    run = Run(preset("walls").layout())
    improved = [(i, e) for i, e in enumerate(events(run)) if e.kind == IMPROVE]
    assert improved
    for index, event in improved:
        old = run.state.seek(index).values(event.node)
        assert event.g < old.g and event.parent != old.parent
        assert run.state.seek(index + 1).route(event.node)[-2] == event.parent


def test_a_second_search_inherits_nothing():
    layout = preset("u-trap").layout()
    first = events(Run(layout))
    abandoned = Run(layout.searched_with(heuristic="none"))
    abandoned.advance()
    assert events(Run(layout)) == first


def test_the_search_needs_no_grid():
    class Doubling(Problem):
        start, goal = 1, 21

        def neighbours(self, node):
            return [(node + 1, 1), (node * 2, 1)]

        def estimate(self, node):
            return 0

    search = astar(Doubling(), Rules())
    with pytest.raises(StopIteration) as end:
        while True:
            next(search)
    assert end.value.value.path == [1, 2, 4, 5, 10, 20, 21]


def test_a_path_is_called_shortest_only_with_reason():
    run = Run(preset("walls").layout({"weight": 2})).finish()
    assert verdict(run, None) == "At most 2 × the shortest"
    assert "It is a shortest" not in ending(run, None).detail
    assert verdict(run, shortest_cost(run)) == "Shortest here · at most 2 × the shortest"
    run = Run(preset("detour").layout({"weight": 2})).finish()
    assert verdict(run, shortest_cost(run)) == "10 longer · at most 2 × the shortest"


def test_manhattan_is_flagged_with_diagonals():
    run = Run(typed("S../..G", moves=8, heuristic="manhattan")).finish()
    assert run.bound == math.sqrt(2)
    assert verdict(run, None) == "Can overestimate · at most √2 ×"
    assert Run(typed("SG", moves=8, heuristic="manhattan", weight=0.7)).bound == 1
