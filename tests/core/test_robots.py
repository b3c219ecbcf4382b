"""A robot on a grid: its radius, the cost of its turns, and metres on a ROS map."""

import json
import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text, share
from core.jobs import finish
from core.runs.run import Run
from core.search.outcome import Refused
from tests import mazes
from tests.core.test_kernel import assert_runs_alike, compiled
from tests.support import RULES, in_steps, layouts, solved, steps_from, typed

STAIRS = "......./S.####./#..###./##..##./###...G"


@given(layouts(14), st.sampled_from([0.3, 0.5, 0.7, 0.71, 1, 1.5, 1.6, 2.2, 3]))
def test_a_cell_is_open_only_if_its_middle_is_a_radius_from_every_wall(layout, radius):
    cells = np.pad(layout.grid.cells, 1)
    walls = np.argwhere(cells == 0)
    gaps = (abs(np.argwhere(cells >= 0)[:, None] - walls) - 0.5).clip(0)
    is_clear = np.hypot(*gaps.T).min(axis=0).reshape(cells.shape) >= radius
    found = layout.searched_with(radius=radius).passable.cells
    assert (found == (cells * is_clear)[1:-1, 1:-1]).all()


def test_a_radius_closes_a_door():
    door = "....#..../" * 3 + "." * 9 + "/....#...." * 3
    trip = {"start": (1, 3), "goal": (7, 3)}
    assert solved(typed(door, **trip), radius=0.5)["cost"] == 6
    assert solved(typed(door, **trip), radius=0.6)["status"] == "unreachable"


def cheapest_with_turns(layout):
    """NetworkX's cost over cells and angles, or None."""
    own, network = layout.settings, nx.DiGraph()

    def turning(one, other):
        gap = 0 if None in (one, other) else abs((one - other + 180) % 360 - 180)
        return gap / 90 * own.turn_cost

    for cell in map(layout.grid.cell, range(layout.grid.size)):
        for facing in (None, *range(0, 360, 45)):
            for there, cost in steps_from(layout, cell):
                way = round(math.degrees(math.atan2(cell[1] - there[1], there[0] - cell[0]))) % 360
                network.add_edge((cell, facing), (there, way), weight=cost + turning(facing, way))
            if cell == layout.goal:
                network.add_edge((cell, facing), "end", weight=turning(facing, own.goal_heading))
    network.add_node(first := (layout.start, own.start_heading))
    return nx.single_source_dijkstra_path_length(network, first).get("end")


@st.composite
def turning_layouts(draw):
    layout = draw(layouts(8, terrain=True, rules=RULES))
    headings = st.sampled_from([None, *range(0, 360, 360 // layout.settings.moves)])
    return layout.searched_with(
        turn_cost=draw(st.sampled_from([0.5, 2, 7])),
        start_heading=draw(headings),
        goal_heading=draw(headings),
        algorithm=draw(st.sampled_from(["astar", "dijkstra"])),
    )


@given(turning_layouts())
def test_a_path_with_turns_costs_what_networkx_says(layout):
    found, due = Run(layout).finish().found, cheapest_with_turns(layout)
    assert (found and in_steps(found.cost)) == (due if due is None else pytest.approx(due))


@compiled
@settings(max_examples=150)
@given(turning_layouts(), st.sampled_from([1, 2.5]), st.sampled_from(["larger-g", "smaller-g"]))
def test_the_kernel_for_turns_gives_the_coroutines_events(layout, weight, ties):
    assert_runs_alike(layout.searched_with(weight=weight, ties=ties))


def test_turning_makes_the_way_round_cheaper_than_the_stairs():
    assert solved(typed(STAIRS))["steps"] == 9
    found = solved(typed(STAIRS), turn_cost=2)
    assert (found["steps"], found["cost"], found["bound"]) == (11, 15, 1)


def test_the_audit_counts_the_turns():
    plain, turning = (finish(audit(typed(STAIRS, turn_cost=cost))) for cost in (0, 2))
    assert plain.overestimated == turning.overestimated == 0
    assert (turning.levels <= plain.levels).all() and (turning.levels < plain.levels).any()


def test_a_robot_is_saved_whole():
    text = "radius: 0.5\nturn-cost: 1.5\nstart: 0,0,270\ngoal: 2,1,90\n...\n...\n"
    layout = layout_text.read(text).layout()
    assert (layout.settings.start_heading, layout.settings.goal_heading) == (270, 90)
    assert layout_text.read(layout_text.write(layout)).layout() == layout
    assert share.read(share.write(layout)).layout() == layout


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"radius": 1}, "too near a wall or the border"),
        ({"turn_cost": 1, "start_heading": 45}, "multiple of 90°"),
        ({"turn_cost": 1, "algorithm": "jps", "moves": 8}, "one state for each cell"),
    ],
)
def test_what_cannot_be_searched_says_why(settings, cause):
    outcome = Run(typed(STAIRS).searched_with(**settings)).finish().outcome
    assert isinstance(outcome, Refused) and cause in outcome.reason


def test_a_ros_map_takes_metres_in_its_own_frame(run, tmp_path):
    (tmp_path / "map.pgm").write_bytes(mazes.pgm(np.full((40, 60), 254)))
    (tmp_path / "map.yaml").write_text(mazes.ros(origin="[-1.0, 2.0, 0.0]"))
    trip = ["--start=-0.48m,2.52m", "--goal", "1.02m,3.02m", "--radius", "0.3m", "--json"]
    status, out, _ = run("solve", tmp_path / "map.yaml", *trip)
    path = json.loads(out)["path"]
    assert (status, path[0], path[-1]) == (0, [10, 29], [40, 19])
    assert "radius of 12" in run("solve", tmp_path / "map.yaml", *trip, "--radius", "0.6m")[2]


def test_nothing_else_takes_metres():
    with pytest.raises(LabError, match="only a ROS map"):
        typed("radius: 0.3m/" + STAIRS)
