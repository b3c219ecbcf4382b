"""Vehicles, held to SciPy's costs, shapely's geometry and rsplan's curves."""

import json
import math
import random

import numpy as np
import pytest
import rsplan
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text, opening, share
from core.jobs import finish
from core.runs.run import Run
from core.spaces.grid.model import Grid
from core.spaces.vehicle import controls, curves, heuristics, nav2, paths, reeds_shepp
from core.spaces.vehicle.body import Body
from core.spaces.vehicle.layout import NEVER, VehicleLayout, VehicleSettings, objection
from core.spaces.vehicle.space import VEHICLES as SPACE
from tests.core.test_kernel import assert_runs_alike, compiled
from tests.support import solved, typed
from tests.vehicles import VEHICLES, control_set, faults_of, lattice_graph, needs_vehicles

LOT = "/".join(["." * 12] * 8)


def scattered(rng, own, width, height):
    """A layout with a few blocks, and flags in poses that have room; or None."""
    cells = np.ones((height, width), np.uint8)
    for _ in range(rng.randrange(6)):
        x, y = rng.randrange(width), rng.randrange(height)
        cells[y : y + rng.randint(1, height // 3), x : x + rng.randint(1, 3)] = 0
    headings = [None, *(round(math.degrees(it), 1) for it in own.controls.headings)]
    for _ in range(40):
        start, goal = ((rng.randrange(width), rng.randrange(height)) for _ in "sg")
        if cells[start[::-1]] and cells[goal[::-1]]:
            layout = VehicleLayout(Grid(cells), start, goal, own)
            turned = {f"{flag}_heading": rng.choice(headings) for flag in ("start", "goal")}
            if not objection(layout := layout.searched_with(**turned)):
                return layout
    return None


@st.composite
def vehicles(draw):
    rng = random.Random(draw(st.integers(0, 2**32)))
    radius, body, reverse = rng.choice(
        [(1, None, NEVER), (2, Body(3, 1.5), 2), (2.5, Body(1, 1), 1), (3.5, None, 3)]
        + [(1.5, Body(4, 3), 2)]
    )
    own = VehicleSettings(turning_radius=radius, body=body, reverse=reverse)
    layout = scattered(rng, own, rng.randint(12, 22), rng.randint(10, 16))
    assume(layout)
    return layout


def poses_of(layout, flag):
    slots, node = layout.ground.slots, layout.node_of(flag)
    return [node] if node % slots < slots - 1 else [*range(node - slots + 1, node)]


def costs_to_goal(layout):
    return dijkstra(lattice_graph(layout).T, indices=poses_of(layout, "goal"), min_only=True)


def assert_right(layout):
    """Every heuristic finds SciPy's cost, by a path that can be driven."""
    due = costs_to_goal(layout)[poses_of(layout, "start")].min()
    for heuristic in SPACE.heuristics:
        found = Run(layout.searched_with(heuristic=heuristic)).finish().found
        assert (found.cost if found else math.inf) == due
        assert not (found and faults_of(layout, paths.as_json(layout, found.path)))


@settings(max_examples=40)
@given(vehicles())
def test_the_lattice_gives_scipys_costs(layout):
    assert_right(layout)


@needs_vehicles
@pytest.mark.parametrize("name", ["ackermann", "diff"])
def test_and_so_do_nav2s_control_sets(name):
    packed = nav2.packed("primitives", (VEHICLES / f"{name}.json").read_text())
    for seed, body in enumerate((None, Body(5, 3))):
        own = VehicleSettings(primitives=packed, body=body)
        assert_right(scattered(random.Random(seed), own, 50, 40))


@needs_vehicles
@pytest.mark.parametrize(
    ("goal", "cost"),
    [("90,60,0", 30), ("80,30,90", 38.223), ("50,60,0", 83.291), ("60,60,180", 86.552)],
)
def test_the_reference_costs(run, tmp_path, goal, cost):
    (ground := tmp_path / "open.txt").write_text(("." * 130 + "\n") * 130)
    car = ["--primitives", VEHICLES / "ackermann.json", "--reverse", "never"]
    out = run("solve", ground, *car, "--start", "60,60,0", "--goal", goal, "--json")[1]
    assert round(json.loads(out)["cost"], 3) == cost


@settings(max_examples=25)
@given(vehicles())
def test_every_heuristic_is_admissible_and_consistent(layout):
    true, steps = costs_to_goal(layout), lattice_graph(layout).tocoo()
    reaching = np.flatnonzero(np.isfinite(true))
    is_used = np.isfinite(true[steps.col])
    for heuristic in ("euclidean", "curves", "walls", "both"):
        problem = finish(SPACE.problem(layout.searched_with(heuristic=heuristic), None))
        h = np.zeros(len(true))
        h[reaching] = problem.estimates(reaching)
        assert (h <= true).all()
        assert (h[steps.row] <= h[steps.col] + steps.data + 1)[is_used].all()


def test_the_audit_agrees():
    found = finish(audit(opening.preset("parallel-parking").layout()))
    assert found.overestimated == found.inconsistent == 0 < found.levels.max()


@settings(max_examples=60)
@given(vehicles(), st.sampled_from(list(SPACE.heuristics)))
def test_a_path_of_hybrid_astar_can_be_driven(layout, heuristic):
    run = Run(layout := layout.searched_with(algorithm="hybrid", heuristic=heuristic)).finish()
    assert run.bound is None
    if run.found:
        path, own = paths.as_json(layout, run.found.path), layout.settings
        assert not faults_of(layout, path)
        for flag, (x, y, heading) in (("start", path[0]), ("goal", path[-1])):
            due = layout.heading_of(flag)
            assert math.dist((x, y), getattr(layout, flag)) < 1e-4
            assert due is None or math.cos(math.radians(heading - due)) > 0.9999
        steps = curves.progress(run.found.path.poses)
        driven = np.where(steps < -1e-9, -steps * min(own.reverse, 1e9), steps).sum()
        assert run.found.cost / layout.unit == pytest.approx(driven, 0.005, 1e-6)


def test_the_independent_check_finds_each_fault():
    layout = typed("turning-radius: 3/body: 2x1/reverse: never/S..#.G/" + "....../" * 2)
    assert faults_of(layout, [[1, 1, 0], [2, 1, 0], [3, 1, 0]]) == set()
    assert faults_of(layout, [[1, 0, 0], [2, 0, 0]]) == {"hits a wall"}
    assert faults_of(layout, [[2, 1, 0], [1, 1, 0]]) == {"backs up"}
    assert "skids" in faults_of(layout, [[1, 1, 0], [2, 1.3, 0]])
    assert "turns too sharply" in faults_of(layout, [[1, 1, -15], [2, 1, 15]])


@compiled
@settings(max_examples=30)
@given(vehicles(), st.data())
def test_each_kernel_gives_its_coroutines_events(layout, data):
    choices = {
        "algorithm": ["astar", "dijkstra", "hybrid", "hybrid"],
        "heuristic": list(SPACE.heuristics),
        "weight": [1, 1, 2.5],
        "ties": ["larger-g", "smaller-g"],
    }
    chosen = {key: data.draw(st.sampled_from(values)) for key, values in choices.items()}
    assert_runs_alike(layout.searched_with(**chosen))


def test_reeds_shepp_curves_arrive_and_are_as_short_as_rsplans():
    rng = random.Random(1)
    for reach in (1, 3, 8) * 200:
        start = curves.Pose(0, 0, rng.uniform(-4, 4))
        goal = curves.Pose(*(rng.uniform(-most, most) for most in (reach, reach, 4)))
        theirs = rsplan.path(start, (goal.x, -goal.y, goal.heading), 1.5, 0, 1, 0).total_length
        assert reeds_shepp.cheapest(start, goal, 1.5, 1)[0] == pytest.approx(theirs)
        for reverse in (1, 2, math.inf):
            legs = reeds_shepp.cheapest(start, goal, 1.5, reverse)[1]
            x, y, heading = curves.along(start, legs)[-1]
            assert math.dist((x, y), goal[:2]) + abs(math.sin((heading - goal.heading) / 2)) < 1e-6
            assert reverse < math.inf or all(leg.length > 0 for leg in legs)


def gears(layout):
    found = Run(layout).finish().found
    signs = np.sign(curves.progress(paths.poses_along(layout, found.path))) if found else [0]
    return "".join(" FB"[int(it)] for n, it in enumerate(signs) if not n or it != signs[n - 1])


def test_what_the_presets_say_of_themselves():
    parallel, bay, turn, alley = (opening.preset(name).layout() for name in SPACE.presets)
    assert [gears(it) for it in (parallel, bay, turn)] == ["BF", "FB", "FBF"]
    assert {gears(it.searched_with(reverse=NEVER)) for it in (parallel, bay, turn)} == {" "}
    assert gears(turn.searched_with(turning_radius=3)) == "F"
    runs = {it: Run(alley.searched_with(heuristic=it)).finish() for it in SPACE.heuristics}
    counts = [runs[it].expanded for it in ("both", "walls", "curves", "euclidean", "none")]
    assert counts == sorted(set(counts))

    def deepest(run):
        places = map(alley.ground.place, run.timeline.node[: len(run.timeline)].tolist())
        return max(x for x, y, *_ in places if 9 <= y <= 21 and x < 42)

    assert deepest(runs["both"]) < 30 < 36 < deepest(runs["curves"])


def test_the_words_say_that_the_bound_is_the_lattices(run):
    assert "on this lattice" in run("solve", "reverse-in")[1]
    assert "no guarantee" in run("solve", "reverse-in", "--algorithm", "hybrid")[1]
    anytime = solved(opening.preset("dead-end").layout(), algorithm="ara")
    assert (anytime["cost"], anytime["bound"]) == (
        solved(opening.preset("dead-end").layout())["cost"],
        1,
    )


def test_a_vehicle_is_saved_whole_with_its_control_set(run, tmp_path):
    (tmp_path / "moves.json").write_text(json.dumps(control_set()))
    head = "primitives: moves.json\nbody: 1x0.5\nreverse: never\nstart: 1,1,0\ngoal: 5,3,270\n"
    (path := tmp_path / "car.txt").write_text(head + LOT.replace("/", "\n"))
    layout = opening.from_file(path).layout()
    assert solved(layout)["cost"] == pytest.approx(4 + math.pi / 2, abs=1e-3)
    (tmp_path / "moves.json").unlink()
    assert layout_text.read(layout_text.write(layout)).layout() == layout
    assert share.read(share.write(layout)).layout() == layout


@pytest.mark.parametrize(
    ("head", "cause"),
    [
        ("body: 4x2/start: 0,3,0/goal: 8,3,0", "At the start, 0,3 at 0°, the vehicle overlaps"),
        (
            "start: 2,3,10/goal: 8,3",
            "lacks the start's heading, 10°; the nearest",
        ),
        ("start: 2,3/goal: 8,3/body: 4", "LENGTHxWIDTH"),
        ("start: 2,3/goal: 8,3/reverse: 0.5", "reverse must be never, or from 1"),
        ("start: 2,3/goal: 8,3/primitives: controls1:abc", "damaged"),
        ("start: 2,3/goal: 8,3/algorithm: jps", "Jump points cannot"),
    ],
)
def test_a_fault_gets_one_message_with_its_cause(run, tmp_path, head, cause):
    (path := tmp_path / "car.txt").write_text(f"turning-radius: 3/{head}/{LOT}".replace("/", "\n"))
    status, out, err = run("solve", path)
    assert (status, out, err.count("\n")) == (2, "", 1) and cause in err


def test_the_limit_on_poses():
    def on(side):
        own = VehicleSettings(turning_radius=5)
        return objection(VehicleLayout(Grid.empty(side, side), (9, 9), (99, 99), own))

    assert on(1024) is None and "the limit is 20,000,000" in on(1200)


def test_no_damage_to_a_control_set_gets_past_its_reader_unnamed():
    text, rng, refused = json.dumps(control_set()), random.Random(2), 0
    for _ in range(600):
        at = rng.randrange(len(text))
        junk = rng.choice(["", "null", "-", "9e999", "[]", '"', "7", "true", "NaN"])
        try:
            nav2.packed("primitives", text[:at] + junk + text[at + rng.randint(0, 4) :])
        except LabError as error:
            refused += "not a sound Nav2 control set" in str(error)
    assert refused > 400


@pytest.mark.parametrize("radius", [0.5, 1, 2, 2.5, 3.7, 5, 10, 33])
def test_an_eighth_of_our_moves_stands_for_all(radius):
    moves = controls.made_for(radius)
    shares = [
        {round(it.length / heuristics._hopped(it), 6) for it in each}
        for each in (moves.unlike, moves.moves)
    ]
    assert min(shares[0]) == min(shares[1])
