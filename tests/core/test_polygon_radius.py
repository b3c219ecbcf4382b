"""Paths that keep a radius, held to a graph of true circles and their tangents."""

import random
from cmath import phase, rect
from itertools import combinations, pairwise
from math import acos, inf, pi, tau

import networkx as nx
import numpy as np
import pytest
import shapely

from core.analysis.comparison import verdict
from core.analysis.race import Race
from core.analysis.yardstick import shortest_cost
from core.errors import LabError
from core.runs.run import Run
from core.spaces.polygons import edits, land, margin
from core.spaces.polygons.land import Land
from core.spaces.polygons.layout import PolygonLayout
from core.teaching.narration import ending
from tests.core.test_polygon_search import SIZE, random_land
from tests.support import solved


def solid_of(ground):
    border = shapely.box(0, 0, *ground.floor).boundary
    return shapely.GeometryCollection([border, *map(shapely.Polygon, ground.obstacles)])


def true_shortest(ground, start, goal):
    """A shortest path is made of tangents to the circles round corners, and of arcs of those."""
    radius, start, goal = ground.radius, complex(*start), complex(*goal)
    solid, inside = solid_of(ground), shapely.box(0, 0, *ground.floor)
    centres = {complex(*corner) for outline in ground.obstacles for corner in outline}
    graph, touching = nx.Graph(), {centre: set() for centre in centres}

    def is_clear(points):
        shape = shapely.MultiPoint if len(points) > 2 else shapely.LineString
        shape = shape([(each.real, each.imag) for each in points])
        return inside.contains(shape) and solid.distance(shape) > radius - 1e-7

    def tangent(*ends):
        """Each end is a flag, or a centre and an angle."""
        points = [end[0] + rect(radius, end[1]) if isinstance(end, tuple) else end for end in ends]
        if is_clear(points):
            graph.add_edge(*ends, weight=abs(points[0] - points[1]))
            for end in filter(lambda end: isinstance(end, tuple), ends):
                touching[end[0]].add(end)

    graph.add_nodes_from([start, goal])
    tangent(start, goal)
    for sign in (1, -1):
        for centre in centres:
            for flag in (start, goal):
                turn = sign * acos(min(radius / abs(flag - centre), 1))
                tangent(flag, (centre, phase(flag - centre) + turn))
        for one, other in combinations(centres, 2):
            way, apart = phase(other - one), abs(other - one)
            tangent((one, way + sign * pi / 2), (other, way + sign * pi / 2))
            if apart > 2 * radius - 1e-9:
                turn = sign * acos(min(2 * radius / apart, 1))
                tangent((one, way + turn), (other, way + turn + pi))
    for centre, ends in touching.items():
        ends = sorted(ends, key=lambda end: end[1] % tau)
        for one, other in pairwise(ends + ends[:1]):
            arc = (other[1] - one[1]) % tau
            angles = one[1] + np.linspace(0, arc, 3 + int(arc / 0.004))
            if is_clear(centre + radius * np.exp(1j * angles)):
                graph.add_edge(one, other, weight=radius * arc)
    return nx.single_source_dijkstra_path_length(graph, start).get(goal, inf)


def held_to_the_truth(ground, start, goal):
    """Returns whether there is a path."""
    layout, true = PolygonLayout(ground, start, goal), true_shortest(ground, start, goal)
    result = solved(layout)
    assert (result["status"] == "found") == (true < inf)
    if true < inf:
        assert true - 1e-4 <= result["cost"] <= true * result["bound"] + 1e-6
        assert result["bound"] == 1.001 or ground.sides < land.SIDES
        for path in (result["path"], solved(layout, algorithm="funnel")["path"]):
            line = shapely.LineString([path[0], *path])
            assert line.distance(solid_of(ground)) >= ground.radius - 1e-5
    return true < inf


def trial(seed, sides=land.SIDES, radius=0):
    """Half of the flags stand on a circle round a corner, where straight sides would cover them."""
    rng = random.Random(seed)
    radius = radius or rng.choice([0.25, 0.5, 1, round(rng.uniform(0.05, 1.2), 3)])
    ground, more = (random_land(rng, whole=seed % 2) for _ in "ab")
    outlines = ground.obstacles + more.obstacles
    obstacles = tuple(o for o in outlines if shapely.Polygon(o).minimum_clearance > 1e-3)[:7]
    ground = ground.but(obstacles=obstacles, radius=radius, most_sides=sides)
    solid = solid_of(ground)
    corners, flags = [complex(*each) for outline in ground.obstacles for each in outline], []
    for _ in range(60):
        spot = complex(rng.uniform(0, SIZE), rng.uniform(0, SIZE))
        if len(flags) % 2 == seed // 2 % 2:
            spot = rng.choice(corners) + rect(radius + 1e-6, rng.uniform(0, tau))
        flag = edits.rounded((spot.real, spot.imag))
        if min(solid.distance(shapely.Point(flag)), *flag, SIZE - max(flag)) >= radius:
            flags.append(flag)
    return [held_to_the_truth(ground, *pair) for pair in pairwise(flags[:4])]


@pytest.mark.slow
def test_random_obstacles_against_true_circles():
    found = [each for seed in range(30) for each in trial(seed)]
    assert sum(found) > 20 and not all(found)


def test_a_rough_margin_keeps_its_own_wider_bound():
    assert sum(sum(trial(seed, sides=16)) for seed in range(6))


def test_leaving_out_what_is_out_of_reach_changes_nothing(monkeypatch):
    monkeypatch.setattr(margin, "MANY_WALLS", 0)
    monkeypatch.setattr(shapely, "length", lambda shapes: np.zeros(len(shapes)))
    assert sum(sum(trial(seed, radius=1)) for seed in range(100, 106))


@pytest.mark.parametrize("spare", [-1e-3, 0, 1e-3])
@pytest.mark.parametrize("way", [(6, 8), (2.8, 9.6), (9.36, 3.52), (0, 10)])
@pytest.mark.parametrize("wall", [False, True])
def test_a_gap_is_open_exactly_when_the_character_fits(way, spare, wall):
    """The gap is 10 wide, at a slant, from a corner to another corner or to a wall."""
    tip, step = 50 + 50j, complex(*way)
    far = [tip + step * each for each in ((1 + 1j, 1 - 1j) if wall else (1,))]
    spikes = [
        [tip, tip - step * (20 + 1j), tip - step * (20 - 1j)],
        [*far, tip + step * (20 - 1j), tip + step * (20 + 1j)],
    ]
    obstacles = tuple(tuple(edits.rounded((z.real, z.imag)) for z in each) for each in spikes)
    flags = [edits.rounded((z.real, z.imag)) for z in (tip + step * 3j, tip - step * 3j)]
    ground = Land((100, 100), obstacles, 5 - spare)
    assert held_to_the_truth(ground, *flags) == (spare >= 0)


def test_a_flag_within_the_round_margin_is_refused():
    ground = Land((100, 60), (edits.box((30, 10), (50, 30)),), 5)
    assert PolygonLayout(ground, (53, 34), (90, 30))
    with pytest.raises(LabError, match="too near"):
        PolygonLayout(ground, (53, 33.999), (90, 30))


def test_no_words_call_a_path_with_a_radius_the_shortest():
    layout = PolygonLayout(Land((100, 60), (edits.box((30, 10), (60, 50)),), 2), (5, 30), (95, 30))
    said = {}
    for name in ("polyanya", "funnel", "astar"):
        run = Run(layout.searched_with(algorithm=name)).finish()
        said[name] = ending(run, shortest_cost(run)).detail, verdict(run, shortest_cost(run))
    assert said["polyanya"][1] == "At most 1.001 × the shortest"
    assert said["funnel"][1] == "Within 0.1% here · no guarantee"
    assert "within 0.1% of the shortest" in said["polyanya"][0] and "0.1%" in said["funnel"][0]
    assert said["astar"][0].startswith("That is at least")
    race = Race(layout, [layout.settings, layout.searched_with(algorithm="funnel").settings])
    while not race.done:
        race.advance()
    assert "Every path found is within 0.1% of the shortest." in race.verdict().detail
