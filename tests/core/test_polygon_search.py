"""The searches of a mesh, held to a visibility graph that shares none of their geometry."""

import random
from fractions import Fraction
from itertools import combinations, pairwise
from math import acos, cos, dist, inf, pi, sin, sqrt, tau

import networkx as nx
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from core import kernels
from core.analysis import counterexample, pairs
from core.analysis.audit import audit
from core.errors import LabError
from core.files import layout_text, opening
from core.jobs import finish
from core.runs.run import Run
from core.search.events import Kind
from core.spaces.grid.generators import generate as generate_grid
from core.spaces.polygons import boulders, cells, edits, mesh_file
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout
from core.spaces.polygons.mesh import WALL
from core.spaces.polygons.points import GRAIN, side
from core.spaces.polygons.space import POLYGONS
from core.teaching.narration import caption
from tests.core.test_kernel import assert_runs_alike, compiled
from tests.support import ROOT, layouts, solved, typed

MESHES = ROOT.parent / "shared" / "meshes"
needs_meshes = pytest.mark.skipif(not MESHES.is_dir(), reason="the public meshes are absent")
METHODS = ("polyanya", "funnel", "astar")
SIZE = 10


def layout_of(obstacles, start, goal, size=(SIZE, SIZE), radius=0):
    return PolygonLayout(Land(size, tuple(map(tuple, obstacles)), radius), start, goal)


class Oracle:
    """Each obstacle, and the outside, is fattened by a hair. That closes every place where two
    only touch, and makes a path longer by about a hair for each corner.
    """

    HAIR = 1e-5

    def __init__(self, land):
        self.solid = shapely.union_all([shapely.Polygon(each) for each in land.obstacles])
        fat = self.solid.buffer(self.HAIR, join_style="mitre", mitre_limit=20)
        self.free = shapely.box(0, 0, *land.floor).buffer(-self.HAIR, join_style="mitre") - fat
        self.roomy = self.free.buffer(self.HAIR / 20, join_style="mitre")
        shapely.prepare(self.roomy)
        self.graph = nx.Graph()
        self.corners = [*{*map(tuple, shapely.get_coordinates(self.free).tolist())}]
        self.join([*combinations(self.corners, 2)], self.graph)

    def join(self, legs, graph):
        if legs:
            seen = shapely.covers(self.roomy, shapely.linestrings(legs))
            graph.add_weighted_edges_from(
                (*leg, dist(*leg)) for leg, ok in zip(legs, seen, strict=True) if ok
            )

    def shortest(self, start, goal):
        """A flag on an outline may leave it in any direction that is free."""
        graph, ends = self.graph.copy(), []
        for name, flag in (("start", start), ("goal", goal)):
            near = shapely.get_parts(self.free & shapely.Point(flag).buffer(30 * self.HAIR))
            ends.append([part.representative_point().coords[0] for part in near if part.area])
            graph.add_node(name)
            graph.add_weighted_edges_from((name, each, 0) for each in ends[-1])
        legs = [(a, b) for a in ends[0] + ends[1] for b in self.corners + ends[1] if a != b]
        self.join(legs, graph)
        return nx.single_source_dijkstra_path_length(graph, "start").get("goal", inf)


def random_land(rng, whole):
    def place():
        return tuple(
            rng.randint(-1, SIZE + 1) if whole else round(rng.uniform(-1, 11), 3) for _ in "xy"
        )

    obstacles = []
    while len(obstacles) < rng.randint(1, 9):
        x, y = place()
        near = [
            (x + dx, y + dy)
            for dx, dy in ((rng.randint(-3, 3), rng.randint(-3, 3)) for _ in "abcd")
        ]
        outline = edits.box((x, y), near[0]) if rng.random() < 0.5 else near[: rng.choice([3, 4])]
        if (shape := shapely.Polygon(outline)).is_valid and shape.area > 0.01:
            obstacles.append(tuple(map(edits.rounded, outline)))
    return Land((SIZE, SIZE), tuple(obstacles))


def check_mesh(land, solid):
    mesh, area = land.mesh, 0
    for polygon, corners in enumerate(mesh.polygons):
        dots = [mesh.dots[each] for each in corners]
        turns = [side(dots[i - 2], dots[i - 1], dots[i]) for i in range(len(dots))]
        assert min(turns) >= 0 < max(turns)
        area += Fraction(sum(side(dots[0], *edge) for edge in pairwise(dots)), 2 * GRAIN**2)
        for edge, other in zip(mesh.edges(polygon), mesh.across[polygon], strict=True):
            assert other == WALL or edge[::-1] in mesh.edges(other)
    assert area == pytest.approx((shapely.box(0, 0, *land.floor) - solid).area, abs=1e-4)


def trial(seed):
    rng = random.Random(seed)
    land = random_land(rng, whole=seed % 4 > 0)
    oracle = Oracle(land)
    check_mesh(land, oracle.solid)
    spots = [(rng.randint(0, 2 * SIZE) / 2, rng.randint(0, 2 * SIZE) / 2) for _ in range(12)]
    spots += [each for outline in land.obstacles for each in outline[:1]]
    spots = [each for each in rng.sample(spots, len(spots)) if each in land]
    inside = oracle.solid.buffer(-1e-5)
    for start, goal in zip(spots[::2], spots[1::2], strict=False):
        layout, true = PolygonLayout(land, start, goal), oracle.shortest(start, goal)
        results = [solved(layout, algorithm=each) for each in METHODS]
        if true == inf:
            assert {each["status"] for each in results} == {"unreachable"}
            continue
        exact, tight, loose = (each["cost"] for each in results)
        assert exact == pytest.approx(true, abs=2e-3)
        assert exact - 1e-6 <= tight <= loose + 1e-6
        assert solved(layout, algorithm="polyanya", heuristic="none")["cost"] == pytest.approx(
            exact
        )
        for result in results:
            path = [*map(tuple, result["path"])]
            assert (path[0], path[-1]) == (start, goal)
            assert sum(dist(*leg) for leg in pairwise(path)) == pytest.approx(
                result["cost"], abs=1e-6
            )
            assert len(path) == 1 or not inside.intersects(shapely.LineString(path))


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(4))
def test_random_obstacles_against_a_visibility_graph(batch):
    for seed in range(40 * batch, 40 * batch + 40):
        trial(seed)


@pytest.mark.parametrize("scale", [1, 70_001])
def test_the_kernel_merges_as_its_plain_twin_does(monkeypatch, scale):
    def meshes():
        lands = (random_land(random.Random(seed), whole=True) for seed in range(30))
        larger = ([[(x * scale, y * scale) for x, y in o] for o in it.obstacles] for it in lands)
        return [Land((SIZE * scale,) * 2, tuple(map(tuple, each))).mesh for each in larger]

    compiled = meshes()
    monkeypatch.setattr(kernels, "load", lambda name: None)
    assert meshes() == compiled


def test_the_contracts_example():
    layout = layout_of([edits.box((30, 10), (60, 50))], (5, 30), (95, 30), (100, 60))
    results = [solved(layout, algorithm=each) for each in METHODS]
    assert round(results[0]["cost"], 3) == 102.327 and results[0]["path"][0] == [5, 30]
    assert [each["bound"] for each in results] == [1, None, None]


@pytest.mark.parametrize("algorithm", METHODS)
def test_no_path_goes_through_a_point_where_two_obstacles_meet(algorithm):
    touching = [edits.box((0, 0), (5, 5)), edits.box((5, 5), (10, 10))]
    assert (
        solved(layout_of(touching, (8, 2), (2, 8)), algorithm=algorithm)["status"] == "unreachable"
    )
    assert solved(layout_of(touching, (5, 5), (2, 8)), algorithm=algorithm)["status"] == "found"
    assert solved(layout_of(touching, (5, 5), (5, 5)), algorithm=algorithm)["path"] == [[5, 5]]


def test_an_island_within_a_hole_within_an_island():
    def ring(low, high):
        inner, outer = (low + 1, high - 1), (low, high)
        bars = [((a, low), (b, high)) for a, b in zip(outer, inner, strict=True)]
        return [edits.box(*bar) for bar in bars] + [edits.box(a[::-1], b[::-1]) for a, b in bars]

    obstacles = [*ring(1, 19), *ring(4, 16), edits.box((9, 9), (11, 11))]
    layout = layout_of(obstacles, (8, 10), (12, 10), (20, 20))
    assert len(layout.land.mesh.islands()) == 3
    assert solved(layout, algorithm="polyanya")["cost"] == pytest.approx(2 + 2 * 2**0.5)
    assert solved(layout.but(goal=(3, 3)), algorithm="polyanya")["status"] == "unreachable"


def test_with_nothing_chosen_the_path_is_the_shortest_and_a_choice_of_astar_is_kept():
    room = opening.preset("courtyard").layout()
    made = [
        room,
        boulders.generate((100, 60), 1),
        POLYGONS.conversion.convert(typed("S.#./...G"))[0],
    ]
    assert {(solved(each)["algorithm"], solved(each)["bound"]) for each in made} == {
        ("polyanya", 1)
    }
    chosen = room.searched_with(algorithm="astar")
    assert layout_text.read(layout_text.write(chosen)).layout() == chosen


def test_a_polygon_is_entered_by_the_route_of_lower_f_and_not_of_lower_g():
    """Each route is measured at a portal of its own, so g alone would prefer the nearer portal."""
    disagreements = 0
    for seed in range(20):
        run = Run(boulders.generate((100, 60), seed, 1).searched_with(algorithm="astar")).finish()
        latest = {}
        for event in run.timeline:
            if event.kind == Kind.IMPROVE:
                assert event.f < latest[event.node].f
                disagreements += event.g > latest[event.node].g
            latest[event.node] = event
    assert disagreements


@pytest.mark.parametrize("seed", range(30))
def test_a_flag_may_stand_anywhere_on_an_outline_that_others_cross(seed):
    land = random_land(random.Random(seed), whole=True)
    oracle, flags = Oracle(land), []
    for outline in land.obstacles:
        for (x, y), (u, v) in pairwise([*outline, outline[0]]):
            flags += [(x + (u - x) * n / 8, y + (v - y) * n / 8) for n in range(8)]
    flags = [each for each in flags if oracle.free.distance(shapely.Point(each)) < 1e-4]
    assert all(each in land for each in flags)
    for start, goal in zip(flags[::17], flags[::-17], strict=True):
        true = oracle.shortest(start, goal)
        result = solved(PolygonLayout(land, start, goal))
        assert (inf if result["cost"] is None else result["cost"]) == pytest.approx(true, abs=2e-3)
        assert [*map(tuple, result["path"][:1] + result["path"][-1:])] in ([], [start, goal])


def test_the_funnels_path_is_the_shortest_within_its_corridor():
    for seed in range(30):
        run = Run(
            boulders.generate((100, 60), seed, 0.9).searched_with(algorithm="funnel")
        ).finish()
        state, mesh = run.state.seek(len(run.timeline)), run.layout.land.mesh
        kept = state.route(state.latest.node)
        numbers = {old: new for new, old in enumerate(kept)}
        across = [
            [
                numbers[o] if abs(numbers.get(o, -9) - numbers[p]) == 1 else WALL
                for o in mesh.across[p]
            ]
            for p in kept
        ]
        only = Land(type(mesh)(mesh.dots, [mesh.polygons[p] for p in kept], across))
        best = solved(PolygonLayout(only, run.layout.start, run.layout.goal), algorithm="polyanya")
        assert best["cost"] == pytest.approx(run.result()["cost"])


@pytest.mark.parametrize("kind", ["scatter", "maze", "rooms", "caves"])
@pytest.mark.parametrize("moves", [4, 8])
def test_a_grid_as_a_mesh_has_the_same_cells_and_a_path_no_longer(kind, moves):
    grid = generate_grid(kind, (31, 21), moves).searched_with(moves=moves)
    mesh, loss = POLYGONS.conversion.convert(grid)
    assert cells.grid_of(mesh.land) == grid.grid and not loss
    assert layout_text.read(layout_text.write(mesh)).layout() == mesh
    own, again = solved(grid), solved(mesh, algorithm="cells")
    assert [again[key] for key in ("cost", "expanded", "heuristic")] == [
        own[key] for key in ("cost", "expanded", "heuristic")
    ]
    assert sum(dist(*leg) for leg in pairwise(again["path"])) == pytest.approx(own["cost"])
    assert solved(mesh, algorithm="polyanya")["cost"] <= own["cost"]


def test_cells_are_searched_only_while_there_are_some():
    mesh, loss = POLYGONS.conversion.convert(typed("S.3./.#../...G"))
    assert "Terrain" in loss
    slanted = edits.with_obstacle(mesh, 0, [(1, 1), (2, 1), (1, 2)])
    for layout, cause in ((slanted, "no longer follow"), (mesh.but(start=(0, 0)), "middle")):
        with pytest.raises(LabError, match=cause):
            solved(layout, algorithm="cells")


def test_what_the_presets_say():
    room = opening.preset("wrong-corridor").layout()
    assert solved(room)["cost"] > 1.3 * solved(room, algorithm="polyanya")["cost"]
    gap = opening.preset("narrow-squeeze").layout()
    assert solved(edits.with_radius(gap, 2.1))["cost"] > 1.2 * solved(gap)["cost"]
    assert [54, 10] not in solved(edits.with_radius(gap, 0).but(start=(50, 12), goal=(58, 8)))[
        "path"
    ]


@pytest.mark.parametrize("algorithm", METHODS)
def test_every_event_has_a_caption_that_is_true_of_it(algorithm):
    run = Run(opening.preset("courtyard").layout().searched_with(algorithm=algorithm)).finish()
    lowest = 0
    for index, event in enumerate(list(run.timeline)[:-1]):
        head, detail, _ = caption(run, run.state.seek(index + 1), None)
        assert head and detail and event.kind in run.guide.lines
        if event.kind == Kind.EXPAND and algorithm == "polyanya":
            assert lowest - 2 <= (lowest := event.f) <= run.found.cost + 2
        if event.kind == Kind.STEP and run.timeline.milestones[index].name == "fix":
            corner = head.removeprefix("Fixed a corner at ")[:-1]
            assert corner in map(run.layout.name_of, run.found.path)


def test_the_audit_is_against_the_shortest_way_over_the_ground():
    layout = opening.preset("courtyard").layout()
    found = finish(audit(layout))
    assert (found.reachable, found.overestimated, found.inconsistent) == (
        len(layout.land.mesh),
        0,
        0,
    )
    exact = Run(layout.searched_with(algorithm="polyanya")).finish().found.cost
    assert found.true[found.layout.ground.node(layout.start)] == exact
    assert finish(audit(layout.searched_with(weight=2))).overestimated
    fooled = finish(counterexample.find(layout.searched_with(algorithm="funnel")))
    assert solved(fooled)["cost"] > solved(fooled, algorithm="polyanya")["cost"]


def test_a_seed_always_gives_the_same_boulders():
    made = boulders.generate((100, 60), 1)
    assert len(made.land.obstacles) == 18
    assert made.land.obstacles[0] == ((15, 16), (11, 12), (13, 8), (17, 8), (19, 10), (17, 16))
    for seed in range(40):
        assert solved(boulders.generate((20 + 3 * seed, 20 + seed), seed, 1))["status"] == "found"


@needs_meshes
@pytest.mark.parametrize(
    ("name", "scenarios", "step"),
    [("arena", "arena", 1), ("arena-merged", "arena", 1), ("scene_mp_2p_01", "scene_mp_2p_01", 40)],
)
def test_the_public_scenarios(name, scenarios, step):
    """The benchmark takes all of Iron Harvest's."""
    draft = opening.from_file(MESHES / f"{name}.mesh")
    rows = pairs.read((MESHES / f"{scenarios}.mesh.scen").read_text(), "scen")
    assert len(rows) in (160, 2000)
    assert not any(pairs.check(draft, {"algorithm": "polyanya"}, row) for row in rows[::step])
    assert mesh_file.read(mesh_file.write(draft.ground.mesh)) == draft.ground.mesh


@compiled
@settings(max_examples=120)
@given(st.data())
def test_the_kernel_gives_polyanyas_events_and_wedges(data):
    seed = data.draw(st.integers(0, 9999))
    if seed % 3:  # A grid's corners lie in lines, which is where the hard cases are.
        layout = cells.meshed(data.draw(layouts(14)))
    else:
        layout = edits.with_radius(boulders.generate((60, 40), seed), seed % 2 * 0.7)
    if seed % 4 == 0 and not layout.land.radius:  # Products then overflow 64 bits.
        layout = enlarged(layout, 9973)
    ties = data.draw(st.sampled_from(["larger-g", "smaller-g", "name", "first"]))
    layout = layout.searched_with(ties=ties, heuristic="none" if seed % 5 == 0 else None)
    assert_runs_alike(layout)
    compiled_wedges = Run(layout).finish().layout.land.trip.wedges
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ASTAR_LAB_PURE", "1")
        assert Run(layout).finish().layout.land.trip.wedges == compiled_wedges


def enlarged(layout, times):
    def far(point):
        return round(point[0] * times, 6), round(point[1] * times, 6)

    land = Land(far(layout.land.floor), tuple(tuple(map(far, it)) for it in layout.land.obstacles))
    return PolygonLayout(land, far(layout.start), far(layout.goal))


def round_a_disc(corners):
    turns = (tau * n / corners for n in range(corners))
    disc = tuple((round(500 + 400 * cos(it), 6), round(500 + 400 * sin(it), 6)) for it in turns)
    return Run(PolygonLayout(Land((1000, 1000), (disc,)), (50, 500), (950, 500))).finish()


def test_the_work_round_a_round_obstacle_grows_with_its_corners_and_not_their_square():
    few, many = round_a_disc(500), round_a_disc(4000)
    assert many.expanded < 14 * few.expanded
    tangent, arc = sqrt(450**2 - 400**2), 400 * (pi - 2 * acos(400 / 450))
    assert many.found.cost / many.layout.unit == pytest.approx(2 * tangent + arc, abs=1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_tiling_the_ground_changes_no_length(monkeypatch, seed):
    def length():
        if seed % 2:
            return solved(boulders.generate((150, 90), seed))["cost"]
        return solved(cells.meshed(generate_grid("scatter", (50, 40), seed, 0.12)))["cost"]

    whole = length()
    monkeypatch.setattr("core.spaces.polygons.seams.MANY_HOLES", 5)
    monkeypatch.setattr("core.spaces.polygons.seams.HOLES_IN_A_TILE", 3)
    assert length() == pytest.approx(whole, abs=1e-4)
