import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import binary_dilation

from core.errors import LabError
from core.spaces import goals
from core.spaces.grid import edits, movement
from core.spaces.grid.generators import generate
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import WALL, Grid
from core.spaces.grid.patch import GridPatch
from core.spaces.grid.problem import GridProblem
from core.spaces.history import History
from tests.support import RULES, layouts, typed

cells = st.tuples(st.integers(-5, 20), st.integers(-5, 20))


@given(cells, cells)
def test_a_line_has_no_gaps(begin, end):
    line = edits.line(begin, end)
    assert (line[0], line[-1]) == (begin, end)
    assert all(
        abs(a[0] - b[0]) + abs(a[1] - b[1]) == 1 for a, b in zip(line, line[1:], strict=False)
    )


@given(layouts(terrain=True), cells, cells, st.sampled_from([1, 2, 3, 9]))
def test_painting_covers_the_line_and_spares_the_flags(layout, begin, end, brush):
    painted = edits.paint(layout, edits.line(begin, end), WALL, brush)
    for cell in edits.line(begin, end):
        if cell in layout.grid:
            flag = cell in (layout.start, layout.goal)
            assert painted.grid[cell] == (layout.grid[cell] if flag else WALL)


def test_a_brush_off_the_grid_paints_nothing():
    layout = typed("S../..G")
    assert edits.paint(layout, [(-3, 1), (1, -4), (9, 9)], WALL, 3) is layout


def test_a_flag_never_lands_on_a_wall():
    layout = typed("S#G")
    assert goals.carrying(layout, 0)((1, 0)) is layout
    with pytest.raises(LabError, match="on a wall"):
        GridLayout(layout.grid, (1, 0), (2, 0))


def test_resizing_keeps_the_top_left_and_brings_flags_inside():
    assert edits.resize(typed("S5../.#../...G"), 2, 2) == typed("S5/.G")
    assert edits.resize(typed("SG"), 3, 2) == typed("SG./...")


@given(st.lists(layouts(side=3, terrain=True), min_size=2, max_size=8, unique_by=pickle.dumps))
def test_undo_and_redo_visit_every_layout(steps):
    steps = [step for step, last in zip(steps, [None, *steps], strict=False) if step != last]
    history = History(steps[0], "0")
    for index, step in enumerate(steps[1:], 1):
        history.change(step, str(index))
    for index in reversed(range(len(steps))):
        assert (history.layout, history.tag) == (steps[index], str(index))
        history.undo()
    for step in steps:
        assert history.layout == step
        history.redo()
    assert not history.can_redo


def test_undo_stores_the_change_and_not_the_grid():
    city = generate("scatter", (512, 512))
    patch = GridPatch.between(city, edits.paint(city, edits.line((5, 5), (40, 40)), WALL))
    assert patch.values.nbytes + patch.lengths.nbytes < 1000
    assert not any(isinstance(value, Grid) for value in patch.others.values())


@given(layouts(side=5), st.integers(3, 9), st.integers(3, 9), st.sampled_from([0, 0.5, 1]))
def test_no_resize_opens_a_border(layout, width, height, anchor):
    (x, y), (far_x, far_y) = layout.start, layout.goal
    grid = Grid(np.pad(layout.grid.cells, 1))
    room = layout.on(grid, start=(x + 1, y + 1), goal=(far_x + 1, far_y + 1))
    cells = edits.resize(room, width, height, (anchor, 1 - anchor)).grid.cells
    assert cells.shape == (height, width) and cells.sum() == cells[1:-1, 1:-1].sum()


@given(layouts(9, terrain=True, rules=RULES), st.lists(st.integers(0, 999), max_size=6))
def test_steps_and_changes_are_the_same_however_a_grid_was_come_by(layout, picks):
    rule = layout.settings.moves, layout.settings.corners
    for pick in picks:
        before, cell = GridProblem(layout), layout.grid.cell(pick % layout.grid.size)
        layout = edits.paint(layout, [cell], pick % 2, brush=1 + pick % 3)
        whole = movement._exits(layout.grid.cells, *rule)
        assert movement.exits(layout.grid, *rule).tolist() == whole.reshape(-1).tolist()
        near = binary_dilation(before.layout.grid.cells != layout.grid.cells, np.ones((3, 3)))
        assert list(before.touched(layout.grid)) == np.flatnonzero(near).tolist()
