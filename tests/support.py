"""Grids to test on, and answers worked out without any of the product's search code."""

import math
from collections import deque
from pathlib import Path

import numpy as np
import pytest
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import dijkstra

from core.files import layout_text
from core.runs.run import Run
from core.spaces.choosing import methods_for
from core.spaces.grid.cost import UNIT
from core.spaces.grid.layout import CORNERS, GridLayout, GridSettings
from core.spaces.grid.model import Grid

ROOT = Path(__file__).resolve().parents[1]
MOVINGAI = ROOT.parent / "shared" / "movingai"
INPUTS = ROOT / "tests" / "inputs"
needs_movingai = pytest.mark.skipif(not MOVINGAI.is_dir(), reason="the Moving AI maps are absent")
TIES = ("larger-g", "smaller-g")
RULES = [(4, "never"), *((8, corners) for corners in CORNERS)]


def typed(rows, **settings):
    return layout_text.read(rows.replace("/", "\n")).layout(settings)


def solved(layout, **settings):
    return Run(layout.searched_with(**settings)).finish().result()


def events(run):
    return list(run.finish().timeline)


@st.composite
def layouts(draw, side=12, terrain=False, rules=RULES[:1]):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, height = (int(rng.integers(1, side + 1)) for _ in "wh")
    ground = rng.integers(1, rng.choice([2, 3, 10]) if terrain else 2, (height, width))
    cells = ground * (rng.random((height, width)) >= rng.choice([0, 0.1, 0.25, 0.35, 0.5]))
    start, goal = ((int(rng.integers(width)), int(rng.integers(height))) for _ in "sg")
    for x, y in (start, goal):
        cells[y, x] = ground[y, x]
    return GridLayout(
        Grid(cells.astype(np.uint8)), start, goal, GridSettings(*draw(st.sampled_from(rules)))
    )


def step_cost(layout, here, there):
    """None if the rules forbid the step."""
    grid, (x, y), (to_x, to_y) = layout.grid, here, there
    if not (grid.is_open(here) and grid.is_open(there)) or max(abs(to_x - x), abs(to_y - y)) != 1:
        return None
    if x == to_x or y == to_y:
        return grid[there]
    beside = grid.is_open((to_x, y)) + grid.is_open((x, to_y))
    needed = {"never": 2, "one": 1, "always": 0}[layout.settings.corners]
    length = 1 if layout.settings.diagonal == "1" else math.sqrt(2)
    return grid[there] * length if layout.settings.moves == 8 and beside >= needed else None


def steps_from(layout, cell):
    around = ((cell[0] + dx, cell[1] + dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1))
    return [(there, cost) for there in around if (cost := step_cost(layout, cell, there))]


def breadth_first(layout):
    """The number of steps to every reachable cell."""
    steps, queue = {layout.start: 0}, deque([layout.start])
    while queue:
        here = queue.popleft()
        for there, _ in steps_from(layout, here):
            if there not in steps:
                steps[there] = steps[here] + 1
                queue.append(there)
    return steps


def distances_to_goal(layout):
    """SciPy's cost from every node to the goal."""
    grid = layout.grid
    edges = [
        (grid.node(there), node, cost)
        for node in range(grid.size)
        for there, cost in steps_from(layout, grid.cell(node))
    ]
    ends, begins, costs = np.array(edges).reshape(-1, 3).T
    graph = coo_array((costs, (ends.astype(np.int32), begins.astype(np.int32))), (grid.size,) * 2)
    return dijkstra(graph.tocsr(), indices=grid.node(layout.goal))


def shortest(layout):
    return distances_to_goal(layout)[layout.grid.node(layout.start)]


def walked(layout, path):
    """The cost of a path, after checking that it can be walked from flag to flag."""
    cells = [tuple(cell) for cell in path]
    assert (cells[0], cells[-1]) == (layout.start, layout.goal)
    costs = [step_cost(layout, a, b) for a, b in zip(cells, cells[1:], strict=False)]
    assert None not in costs
    return sum(costs)


def in_steps(cost):
    return cost / UNIT


GRID_METHODS = methods_for(typed("SG"))
