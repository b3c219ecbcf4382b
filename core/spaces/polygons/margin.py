"""The margin that a character's radius leaves along every wall, and round every corner.

Round a corner the margin is an arc of a circle, and a mesh has only straight edges. So each arc is
replaced by lines that touch it from outside. A path along those keeps the whole radius, and with n
of them to a full circle it is at most 1 / cos(180° / n) times as long as the true one.

Between two such lines a sliver of good ground is lost. That would matter in a gap that is only just
wide enough, or under a flag, so one more line is made to touch the circle exactly there.
"""

from collections.abc import Sequence
from math import cos, pi, tau
from typing import Any

import numpy as np
import shapely

from core.search.cost import Numbers
from core.spaces.polygons.points import Dot

BATCH = 1000
"""This many corners are compared with the walls near them at once, to bound the memory."""
MANY_WALLS, MOST_SAMPLES = 1000, 100_000


def within_reach(ground: Any, radius: float) -> Any:
    """Return the ground without the narrow parts that no character can come near.

    This only saves time. Where walls are many, and short beside the radius, their margins would
    cross each other millions of times.
    """
    walls, step = shapely.get_num_coordinates(ground).sum(), radius / 4
    if walls < MANY_WALLS or walls * radius < shapely.length(ground).sum():
        return ground
    west, north, east, south = shapely.total_bounds(ground)
    if (east - west + step) * (south - north + step) > MOST_SAMPLES * step**2:
        return ground
    x, y = np.mgrid[west : east + step : step, north : south + step : step].reshape(2, -1)
    shapely.prepare(whole := shapely.multipolygons(ground))
    shapely.prepare(rim := shapely.boundary(whole))
    # Wherever a character can stand, a sample is within 0.18 of a radius.
    roomy = shapely.contains_xy(whole, x, y)
    roomy[roomy] = ~shapely.dwithin(rim, shapely.points(x[roomy], y[roomy]), 0.8 * radius)
    discs = shapely.buffer(shapely.points(x[roomy], y[roomy]), 1.4 * radius, quad_segs=2)
    near = shapely.union_all(discs)
    parts = shapely.get_parts(shapely.intersection(ground, near, grid_size=1))
    return parts[shapely.area(parts) > 0]


def outline(ground: Any, radius: float, sides: int, flags: Sequence[Dot]) -> tuple[Any, Any]:
    """Return closed lines that include the margin's whole edge, and shapes that cover the margin.

    The lines may cross themselves and each other. Lengths are in millionths.
    """
    ground = shapely.get_parts(shapely.remove_repeated_points(ground))
    rings = shapely.get_rings(shapely.orient_polygons(ground))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    is_wall = ring[:-1] == ring[1:]
    dots, ring = points[:, 0] + 1j * points[:, 1], ring[:-1][is_wall]
    # Points are complex numbers. Each wall has the ground on its left, and ends at a corner.
    begins, corners = dots[:-1][is_wall], dots[1:][is_wall]
    following = np.arange(len(ring)) + 1
    following[np.diff(ring, append=-1) != 0] = np.flatnonzero(np.diff(ring, prepend=-1))
    normals = 1j * (corners - begins) / abs(corners - begins)
    arcs = np.maximum(np.angle(normals / normals[following]), 0)

    # A line is known by its corner, and by the angle at which it touches, from the wall's normal.
    counts = np.ceil(arcs * sides / tau - 1e-9).astype(int)
    owner = np.repeat(np.arange(len(arcs)), counts + 1)
    angle = (np.arange(len(owner)) - owner.searchsorted(owner)) * (arcs / counts.clip(1))[owner]
    reflex, widest = np.flatnonzero(counts), radius / cos(pi / sides) + 2
    spots = np.array([complex(*flag) for flag in flags], complex)
    for starts, ends, least, most in (
        (begins, corners, 2 * radius, 2 * widest),
        (spots, spots, radius, widest),
    ):
        near, ways = _ways_to(corners[reflex], starts, ends, least, most)
        near, turns = reflex[near], np.angle(normals[reflex[near]] / ways)
        within = (turns > 0) & (turns < arcs[near])
        owner, angle = np.append(owner, near[within]), np.append(angle, turns[within])
    order = np.lexsort((angle, owner))
    owner, angle = owner[order], angle[order]

    # Each line meets the next one round the same corner half-way between where the two touch.
    meets = (np.diff(owner) == 0) & (np.diff(angle) > 1e-9)
    half, owner = np.diff(angle)[meets] / 2, owner[:-1][meets]
    turned = normals[owner] * np.exp(-1j * (angle[:-1][meets] + half))
    bends = corners[owner] + turned * radius / np.cos(half)

    walls = np.arange(len(arcs))
    first, last = begins + radius * normals, corners + radius * normals
    own_first, own_last = ~np.isin(walls, following[reflex]), counts == 0
    edge = [(first[own_first], walls[own_first]), (last[own_last], walls[own_last]), (bends, owner)]
    edge_points, edge_walls = _by_wall(edge)
    cover = [(first, walls), (last, walls), (bends, owner), (first[following][reflex], reflex)]
    cover_points, cover_walls = _by_wall([*cover, (corners, walls), (begins, walls)])
    lines = _rings(edge_points, ring[edge_walls])
    return lines, shapely.polygons(_rings(cover_points, cover_walls))


def _ways_to(
    corners: np.ndarray, begins: np.ndarray, ends: np.ndarray, least: float, most: float
) -> tuple[Numbers, np.ndarray]:
    """Find each corner and segment whose distance apart is within a range.

    Returns the index of the corner, and the way from it to the nearest point of the segment.
    """
    found = [(np.zeros(0, np.int64), np.zeros(0, complex))]
    tree = shapely.STRtree(shapely.box(begins.real, begins.imag, ends.real, ends.imag))
    for skipped in range(0, len(corners) * bool(len(begins)), BATCH):
        low, high = (corners[skipped : skipped + BATCH] + way * (1 + 1j) for way in (-most, most))
        near, segment = tree.query(shapely.box(low.real, low.imag, high.real, high.imag))
        away, along = begins[segment] - corners[near + skipped], ends[segment] - begins[segment]
        share = (-(away * along.conj()).real / np.maximum(abs(along) ** 2, 1)).clip(0, 1)
        ways = away + share * along
        wanted = (abs(ways) >= least) & (abs(ways) <= most)
        found.append((near[wanted] + skipped, ways[wanted]))
    indices, every_way = map(np.concatenate, zip(*found, strict=True))
    return indices, every_way


def _by_wall(lots: list[tuple[np.ndarray, Numbers]]) -> tuple[np.ndarray, Numbers]:
    """Sort several lots of points by the wall of each, keeping their order within a wall."""
    points, walls = map(np.concatenate, zip(*lots, strict=True))
    order = np.argsort(walls, kind="stable")
    return points[order], walls[order]


def _rings(points: np.ndarray, owners: Numbers) -> Any:
    return shapely.linearrings(np.stack([points.real, points.imag], 1), indices=owners)
