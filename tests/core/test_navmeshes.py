"""Other programs' navigation meshes: .obj files, and .mesh files that rounding has dented."""

import random
from itertools import pairwise
from math import cos, sin

import pytest
import shapely

from core.errors import LabError
from core.files import layout_text, share
from core.spaces.polygons import boulders, edits, mesh_file
from core.spaces.polygons.mesh import WALL, Mesh, is_convex
from core.spaces.polygons.points import point_of
from tests.support import solved

SQUARE = "v 0 0 0\nv 4 0 0\nv 4 0 3\nv 0 0 3\n"


def cost(words, start, goal, **options):
    layout = layout_text.read(words, "f").layout({"start": start, "goal": goal, **options})
    assert share.read(share.write(layout)).layout() == layout
    return solved(layout)["cost"]


def obj(faces, rng=None, places=6):
    """Faces are lists of x, y and height. With `rng`, each choice of spelling is made at random."""
    pick = rng.choice if rng else lambda choices: choices[0]
    order, form = pick([(0, 2, 1), (0, 1, 2)]), pick(["{}", "{}/1", "{}//1", "{}/1/1"])
    shared, backwards, point = pick([True, False]), pick([False, True]), pick(".,")
    lines, numbers, count = ["# A mesh", "mtllib a.mtl", "o Ground", "vt 0 0", "vn 0 1 0"], {}, 0
    for face in faces:
        numbers = numbers if shared else {}
        for corner in face:
            if corner not in numbers:
                numbers[corner] = (count := count + 1)
                words = (f"{corner[axis]:.{places}f}".replace(".", point) for axis in order)
                lines.append(f"v {' '.join(words)}")
        named = [form.format(numbers[corner] - backwards * (count + 1)) for corner in face]
        lines.append(f"f {' '.join(named[:: pick([1, -1])])}")
    return pick(["\n", "\r\n"]).join(lines)


def slab(west, north, east, south, height=0):
    return [(x, y, height) for x, y in edits.box((west, north), (east, south))]


def turned(point, angle):
    x, y = point
    return x * cos(angle) - y * sin(angle), x * sin(angle) + y * cos(angle)


def cut_up(mesh, rng):
    """Some polygons are cut in two, which leaves T-junctions, and some are joined to another."""
    shapes = [shapely.Polygon([point_of(mesh.dots[v]) for v in each]) for each in mesh.polygons]
    for number, shape in enumerate(shapes):
        other, roll = max(mesh.across[number]), rng.random()
        if shape is None:
            continue
        if roll < 0.4:
            half = shapely.box(-9, -9, shape.centroid.x, 99)
            yield from (shape & half, shape - half)
        elif roll < 0.7 and other > number and shapes[other] is not None:
            yield shape | shapes[other]
            shapes[other] = None
        else:
            yield from shapely.get_parts(shapely.constrained_delaunay_triangles(shape))


@pytest.mark.parametrize("seed", range(30))
def test_however_ground_is_cut_up_and_written_its_shortest_path_is_the_same(seed):
    rng, layout = random.Random(seed), boulders.generate((60, 40), seed, 1)
    angle, slope = rng.choice([0, rng.random()]), rng.choice([0, 0.2])
    faces = [
        [(*turned(corner, angle), slope * corner[0]) for corner in shape.exterior.coords[:-1]]
        for shape in cut_up(layout.land.mesh, rng)
    ]
    words = obj(faces + faces[:2], rng, rng.choice([3, 4, 6, 9]))
    flags = [edits.rounded(turned(flag, angle)) for flag in (layout.start, layout.goal)]
    for radius in (0, 0.7):
        true = solved(edits.with_radius(layout, radius))["cost"]
        assert cost(words, *flags, radius=radius) == pytest.approx(true, rel=2e-4)
    draft = layout_text.read(words, "f")
    mesh = draft.ground.mesh
    assert all(is_convex([mesh.dots[vertex] for vertex in each]) for each in mesh.polygons)
    assert ["seen from above" in each for each in draft.warnings] == [True] * bool(slope)


@pytest.mark.parametrize("radius", [0, 0.1])
def test_a_ledge_is_not_crossed_but_its_ramp_is(radius):
    ramp = (
        [(0, 8, 0), (4, 8, 0), (4, 10, 0), (0, 10, 0)],
        [(4, 8, 0), (8, 8, 0), (8, 4, 2), (4, 4, 2)],
    )
    floor = [slab(0, 0, 4, 8), slab(4, 8, 8, 10), slab(4, 0, 8, 4, 2), *ramp]
    round_the_foot = 2 * 37**0.5
    assert cost(obj(floor), (3, 2), (5, 2), radius=radius) == pytest.approx(
        round_the_foot + 2.8 * radius, abs=0.01
    )
    assert cost(obj(floor[:3]), (3, 2), (5, 2), radius=radius) is None


def test_a_small_step_between_two_tiles_is_walked_over():
    assert cost(obj([slab(0, 0, 20, 20), slab(20, 5, 40, 15, 0.2)]), (1, 9), (39, 9)) == 38


def test_faces_that_share_only_a_corner_are_not_joined():
    assert cost(obj([slab(0, 0, 2, 2), slab(2, 2, 4, 4)]), (1, 1), (3, 3)) is None


def test_a_corner_in_the_middle_of_a_shared_edge_does_not_bend_the_funnel():
    words = obj([[*slab(0, 0, 2, 4)[:2], (2, 1, 0), *slab(0, 0, 2, 4)[2:]], slab(2, 0, 4, 4)])
    for y in (0.5, 3):
        assert cost(words, (1, y), (3, y), algorithm="funnel") == 2


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (obj([slab(0, 0, 9, 9), slab(2, 2, 4, 4, 3)]), "lines 10 and 15 overlap .* above, at 3,3"),
        (obj([slab(0, 0, 9, 9), slab(0, 0, 9, 9, 3)]), "overlap"),
        (obj([slab(0, 4, 9, 5), slab(4, 0, 5, 9, 3)]), "overlap"),
        (SQUARE + "v 0 2 0\nf 1 2 3 4\nf 1 3 5", "line 7: this face stands upright"),
        (SQUARE + "f 1 2 4 3", "line 5: in this face, the outline crosses itself"),
        (SQUARE + "f 1 2 5", "line 5: there is no vertex 5"),
        (SQUARE + "f 1 2 0", "line 5: there is no vertex '0'"),
        (SQUARE + "f 1 2 -5", "line 5: there is no vertex '-5'"),
        (SQUARE + "f 1 2 3\nf 1 2", "line 6: f must be followed by three"),
        (SQUARE + "f 1 2 3\ncurv 0 1 1 2", "line 6: expected a vertex"),
        (SQUARE + "v 1 nan 1\nf 1 2 3", "line 5: a coordinate must be finite"),
        (SQUARE + "f 1 2 2", "none of its faces has any area"),
    ],
    ids=range(12),
)
def test_a_faulty_obj_file_is_refused_with_its_cause(words, cause):
    with pytest.raises(LabError, match=cause):
        layout_text.read(words, "f")


def test_a_statement_may_go_on_to_the_next_line_and_a_vertex_may_have_a_colour():
    words = SQUARE.replace("0\n", "0 0.5 0.5 1\n") + "f 1 2 \\\n  3 4 # The floor."
    assert cost(words, (0, 0), (4, 3)) == 5
    placed = layout_text.read(words).layout(place=True)
    assert placed.start != placed.goal


def mesh_text(points, polygons, walls=()):
    owner = {edge: n for n, each in enumerate(polygons) for edge in pairwise([*each, each[0]])}
    across = [
        [WALL if {a, b} in walls else owner.get((b, a), WALL) for a, b in pairwise([*p, p[0]])]
        for p in polygons
    ]
    lines = mesh_file.write(Mesh([(0, 0)] * len(points), polygons, across)).split("\n")
    for number, (x, y) in enumerate(points, 3):
        lines[number] = f"{x!r} {y!r}{lines[number][3:]}"
    return "\n".join(lines)


@pytest.mark.parametrize("seed", range(20))
def test_corners_along_a_line_need_not_stay_so_when_rounded(seed):
    """Corner 4 lies along the diagonal, in a polygon's side or at the tip of a sliver."""
    rng = random.Random(seed)
    angle, share = rng.random(), rng.uniform(0.1, 0.9)
    points = [turned(each, angle) for each in (*edits.box((0, 0), (4, 3)), (4 * share, 3 * share))]
    flags = [edits.rounded(turned(each, angle)) for each in ((4, 0), (0, 3))]
    for polygons in ([[0, 1, 2, 4], [0, 4, 2, 3]], [[0, 1, 2], [0, 2, 4], [0, 4, 3], [4, 2, 3]]):
        assert cost(mesh_text(points, polygons), *flags) == pytest.approx(5)
        assert cost(mesh_text(points, polygons, [{0, 4}, {4, 2}]), *flags) is None


def test_a_wall_of_no_thickness_outlasts_a_new_obstacle():
    points = (*edits.box((0, 0), (4, 3)),)
    words = mesh_text(points, [[0, 1, 2], [0, 2, 3]], [{0, 2}])
    assert cost(f"space: polygons\nobstacle 1,2 1,2.5 1.5,2.5\n{words}", (4, 0), (0, 3)) is None
