import os
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import kernels
from core.jobs import finish
from core.replay import recording
from core.replay.timeline import COLUMNS, Timeline
from core.runs.preparation import rules_of
from core.runs.run import Run
from core.search.best_first import astar
from core.spaces.grid import kernel, regions
from core.spaces.grid.edits import paint
from core.spaces.grid.generators import GENERATORS, generate
from core.spaces.grid.heuristics import HEURISTICS
from core.spaces.grid.layout import GridLayout, GridSettings
from core.spaces.grid.model import Grid
from core.spaces.grid.space import GRIDS, KERNELS
from core.spaces.table import space_of
from tests.support import RULES, TIES, layouts

compiled = pytest.mark.skipif(not kernel.in_use(), reason="the compiled search is not in use")
weights = st.sampled_from([0, 0.3, 1, 1, 1.1, 2, 10]) | st.floats(0, 10)
options = st.fixed_dictionaries(
    {
        "heuristic": st.sampled_from(kernel.FORMULAS),
        "formula": st.sampled_from(["", "", "", "abs(x - 2 * y) + cross * 7.3"]),
        "weight": weights,
        "ties": st.sampled_from(TIES),
    }
)


def assert_twins(layout, backward=False):
    problem, rules = finish(space_of(layout).problem(layout, None)), rules_of(layout)
    problem, blind = problem.reversed() if backward else problem, layout.heuristic_used == "none"
    slow, fast = Timeline(layout.grid.size), Timeline(layout.grid.size, blind=blind)
    assert kernel.can_search(problem, rules)
    outcome = finish(recording.record(astar(problem, rules), slow))
    assert outcome == finish(kernel.record(problem, rules, fast))
    for name in COLUMNS:
        assert np.array_equal(getattr(slow, name)[: len(slow)], getattr(fast, name)[: len(fast)])


@pytest.mark.skipif(not os.environ.get("CI"), reason="only CI is sure to have a compiler")
def test_ci_has_built_the_kernel():
    assert kernel.in_use() != bool(os.environ.get("ASTAR_LAB_PURE"))
    assert set(kernel.FORMULAS) <= set(HEURISTICS)


@pytest.mark.slow
@compiled
@settings(max_examples=1500)
@given(layouts(20, terrain=True, rules=RULES), options, st.booleans())
def test_the_kernel_gives_the_coroutines_events(layout, chosen, backward):
    assert_twins(layout.searched_with(**chosen), backward)


@pytest.mark.slow
@compiled
@settings(max_examples=40)
@given(st.sampled_from(list(GENERATORS)), st.sampled_from(RULES), options)
def test_and_on_grids_that_take_many_slices(kind, rule, chosen):
    assert_twins(generate(kind, (150, 130)).searched_with(moves=rule[0], corners=rule[1], **chosen))


@compiled
@pytest.mark.parametrize("heuristic", kernel.FORMULAS[1:])
def test_and_from_corner_to_corner_of_the_largest_grid(heuristic):
    chosen = GridSettings(8, heuristic=heuristic, weight=10, ties="smaller-g")
    assert_twins(GridLayout(Grid.empty(2048, 2048), (2047, 2047), (0, 3), chosen))


RELATIVES = ("bfs", "dfs", "greedy", "bidirectional", "jps", "ara")


def assert_runs_alike(layout, changes=None):
    def everything():
        run = Run(layout, changes=changes).finish()
        told = run.timeline.milestones.items()
        columns = [getattr(run.timeline, name)[: len(run.timeline)].tolist() for name in COLUMNS]
        return run.outcome, columns, [(at, list(each.path), each.figures) for at, each in told]

    ours = everything()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(kernels, "load", lambda name: None)
        assert ours == everything()


@compiled
@pytest.mark.parametrize("algorithm", RELATIVES)
@settings(max_examples=150)
@given(st.data(), options)
def test_each_relative_gives_its_coroutines_events(algorithm, data, chosen):
    layout = data.draw(layouts(16, terrain=algorithm != "jps", rules=RULES))
    assert_runs_alike(layout := layout.searched_with(algorithm=algorithm, **chosen))
    problem = finish(space_of(layout).problem(layout, None))
    assert KERNELS[GRIDS.methods.get(algorithm).search](problem, rules_of(layout), Timeline())


@compiled
@pytest.mark.parametrize("algorithm", RELATIVES)
@pytest.mark.parametrize("budget", [5000, 10**6])
def test_and_over_many_slices_and_up_to_a_budget(algorithm, budget, monkeypatch):
    monkeypatch.setitem(
        GRIDS.methods.own,
        algorithm,
        replace(GRIDS.methods.get(algorithm), budget=lambda it: budget),
    )
    assert_runs_alike(generate("rooms", (130, 110)).searched_with(algorithm=algorithm, moves=8))


@compiled
@settings(max_examples=150)
@given(layouts(12, terrain=True, rules=RULES), options, st.randoms())
def test_a_repair_is_compared_with_the_same_counts(layout, chosen, rng):
    cells = layout.grid.cells.copy()
    for _ in range(6):
        if (cell := layout.grid.cell(rng.randrange(cells.size))) not in (layout.start, layout.goal):
            cells[cell[::-1]] = rng.choice([0, 0, 1])
    assert_runs_alike(layout.searched_with(algorithm="dstar-lite", **chosen), {1: Grid(cells)})


@given(layouts(side=7, terrain=True))
def test_the_compiled_fill_takes_what_labelling_joins(layout):
    like = layout.grid.cells == layout.grid[layout.start]
    labels = regions.label(like.view("uint8"))
    assert (kernel.joined(like, layout.start) == (labels == labels[layout.start[::-1]])).all()


@compiled
@settings(max_examples=300)
@given(layouts(16, terrain=True, rules=RULES), options, st.data())
def test_and_under_the_other_conventions(layout, chosen, data):
    ties = data.draw(st.sampled_from(["name", "first", "larger-g"]))
    goal_test = data.draw(st.sampled_from(["taken", "reached"]))
    algorithm = data.draw(st.sampled_from(["astar", "dijkstra"]))
    own = {"ties": ties, "goal_test": goal_test, "algorithm": algorithm, "revisit": "never"}
    assert_runs_alike(layout := layout.searched_with(**chosen | own))
    problem = finish(space_of(layout).problem(layout, None))
    assert KERNELS[GRIDS.methods.get(algorithm).search](problem, rules_of(layout), Timeline())


@compiled
@settings(max_examples=300)
@given(layouts(16, terrain=True, rules=RULES), options, st.integers(0, 999))
def test_a_compiled_first_plan_is_repaired_as_the_coroutines_is(layout, chosen, seed):
    layout, rng = (
        layout.searched_with(**chosen, algorithm="dstar-lite"),
        np.random.default_rng(seed),
    )
    cells = [layout.grid.cell(int(node)) for node in rng.integers(layout.grid.size, size=4)]
    assert_runs_alike(layout, {1: paint(layout, cells, 0).grid, 3: paint(layout, cells, 1).grid})


@compiled
@pytest.mark.parametrize("heuristic", ["none", "euclidean", "octile", "manhattan"])
def test_the_kernel_is_right_where_g_outgrows_32_bits(heuristic):
    layout = generate("scatter", (900, 12), 2, 0.15).searched_with(moves=8, heuristic=heuristic)
    assert Run(layout).finish().found.cost > 1 << 32
    assert_twins(layout)
