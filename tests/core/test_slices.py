"""However long a path or a search, no one slice of the work grows with it."""

import sys

import numpy as np
import pytest

from core.files.opening import preset
from core.jobs import finish
from core.replay import state, timeline
from core.runs.run import Run
from core.search import outcome, tables
from core.search.events import Kind
from core.spaces.grid import edits
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import WALL, Grid
from tests.support import GRID_METHODS, events, solved


def snake(side):
    cells = np.ones((side, side), np.uint8)
    cells[1::2] = 0
    cells[1::4, -1] = cells[3::4, 0] = 1
    return GridLayout(Grid(cells), (0, 0), (0, side - 2))


def calls_in_each_slice(run):
    counts = []

    def count(frame, event, value):
        counts[-1] += 1

    while not run.done:
        counts.append(0)
        sys.setprofile(count)
        try:
            run.advance()
        finally:
            sys.setprofile(None)
    return counts


@pytest.mark.parametrize("algorithm", ["bfs", "bidirectional", "jps", "ara", "dstar-lite"])
def test_a_long_path_is_traced_and_costed_in_slices(algorithm):
    run = Run(snake(200).searched_with(algorithm=algorithm, weight=10))
    assert max(calls_in_each_slice(run)) < 30_000 < 2 * run.found.steps


@pytest.mark.parametrize("algorithm", GRID_METHODS)
def test_what_is_kept_for_vast_grids_gives_the_same_results(small_budget, monkeypatch, algorithm):
    layout = preset("detour").layout({"algorithm": algorithm})
    usual = solved(layout)
    monkeypatch.setattr(tables, "VAST", 0)
    monkeypatch.setattr(outcome, "LONG_PATH", 0)
    assert solved(layout) == usual


@pytest.mark.parametrize("blind", [False, True])
def test_a_timeline_is_moved_in_slices_and_whole(monkeypatch, blind):
    monkeypatch.setattr(timeline, "MOVED_AT_ONCE", 100)
    recorded, line = events(Run(preset("walls").layout())), timeline.Timeline(0, 0, blind)
    line.extend([recorded[0]._replace(h=0, f=0)])
    line.extend(recorded)
    assert len(list(line.reserving(10_000))) == len(recorded) // 100
    finish(line.reserving(50_000))
    assert list(line)[1:] == recorded and line[0].f == 0


def test_a_far_cursor_is_approached_in_strides(monkeypatch):
    monkeypatch.setattr(state, "STRIDE", 100)
    run = Run(preset("walls").layout()).finish()
    assert [run.state.approach(250) for _ in range(3)] == [True, True, False]
    assert run.state.cursor == 250


def test_a_robots_edit_costs_one_repair_however_many_came_before():
    layout = preset("empty").layout({"algorithm": "dstar-lite", "start": (0, 8), "goal": (29, 8)})
    run, kept = Run(layout).finish(), []
    for step in range(1, 23, 2):
        wall = layout.grid.cell(run.found.path[step + 2])
        layout = edits.paint(layout, [wall], WALL)
        kept.append(len((run := run.with_change(step, layout.grid)).timeline.places(Kind.PATH)))
        run.finish()
    assert kept == list(range(1, 12))


def test_a_robots_steps_are_not_kept_as_objects():
    run = Run(snake(40).searched_with(algorithm="dstar-lite")).finish()
    kept, last = run.timeline.milestones, run.timeline.places(Kind.MOVE)[-1]
    assert kept[last].figures == {"steps": run.found.steps} and kept[last] is not kept[last]
    assert len(list(kept.values())) == len(kept) == run.found.steps + 3
