"""From obstacles to a mesh. Shapely finds the ground and cuts it into triangles."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Any

import numpy as np
import shapely

from core.errors import LabError
from core.spaces.polygons import margin, seams
from core.spaces.polygons.merging import merged
from core.spaces.polygons.mesh import WALL, Mesh
from core.spaces.polygons.points import GRAIN, Dot, Point

Outline = Sequence[Point]


class BadOutline(LabError):
    def __init__(self, index: int, cause: str) -> None:
        super().__init__(cause)
        self.index = index


def shapes_of(outlines: Sequence[Outline]) -> Any:
    """Return shapes in millionths. An outline may touch itself, but not cross itself."""
    if not outlines:
        return np.zeros(0, object)
    corners = (np.array([*chain.from_iterable(outlines)]) * GRAIN).round()
    owners = np.repeat(np.arange(len(outlines)), [*map(len, outlines)])
    shapes = shapely.polygons(shapely.linearrings(corners, indices=owners))
    for index in np.flatnonzero(~shapely.is_valid(shapes)).tolist():
        mended = shapely.make_valid(shapes[index])
        if not mended.area:
            raise BadOutline(index, "this obstacle's corners enclose nothing")
        if abs(mended.area - shapes[index].area) > 1e-9 * mended.area:
            raise BadOutline(index, "this obstacle's outline crosses itself")
        if shapely.difference(shapes[index].boundary, mended.buffer(0).buffer(1)).length:
            raise BadOutline(index, "this obstacle's outline goes out and back along one line")
        shapes[index] = mended.buffer(0)
    return shapes


def outline_of(mesh: Mesh) -> Any:
    """Return the ground that a mesh covers. A wall of no thickness is left as a hairline crack."""
    owners = np.repeat(np.arange(len(mesh)), np.diff(mesh.firsts))
    pieces = shapely.polygons(shapely.linearrings(mesh.places[mesh.corners], indices=owners))
    ends = np.stack([mesh.corners, mesh.onward], 1)[mesh.beyond == WALL]
    walls = shapely.linestrings(mesh.places[ends])
    pairs = shapely.STRtree(walls).query(walls)
    along = (mesh.places[ends[:, 1]] - mesh.places[ends[:, 0]]) @ [1, 1j]
    one, other = pairs[:, abs(np.angle(-along[pairs[0]] / along[pairs[1]])) < 1e-3]
    shared = shapely.intersection(walls[one], walls[other])
    cracks = shapely.buffer(shared[shapely.length(shared) > 0], 2, cap_style="square")
    return _faces(np.concatenate([walls, shapely.get_exterior_ring(cracks)]), pieces, cracks)


def _faces(lines: Any, within: Any, without: Any) -> Any:
    """Return the areas that lines enclose, if they are in `within` and not in `without`.

    All the lines are cut at their crossings and rounded in one go. Rounding after each obstacle
    could open a crack where two only touch.
    """
    cut = shapely.union_all(shapely.multilinestrings(lines), grid_size=1)
    faces = shapely.get_parts(shapely.polygonize([cut]))
    tree = shapely.STRtree(shapely.point_on_surface(faces))
    inside, outside = (tree.query(each, predicate="intersects")[1] for each in (within, without))
    is_kept = np.zeros(len(faces), bool)
    is_kept[inside], is_kept[outside] = True, False
    return faces[is_kept]


@lru_cache(maxsize=1)
def _cut_out(floor: tuple[bytes, ...], obstacles: tuple[bytes, ...]) -> Any:
    """Cut obstacles out of a floor. Both are given as WKB, so that a drag reuses the result."""
    within, without = (shapely.from_wkb(np.array(each, object)) for each in (floor, obstacles))
    lines = shapely.get_parts(shapely.boundary(np.concatenate([within, without])))
    return _faces(lines, within, without)


def ground_of(floor: Any, obstacles: Any) -> Any:
    """Return what is left of the floor, as polygons with holes."""
    rim = shapely.get_parts(shapely.boundary(floor))
    nearby = shapely.STRtree(np.concatenate([obstacles, rim])).query(obstacles, "dwithin", 4)
    alone = np.bincount(nearby[0], minlength=len(obstacles)) == 1
    ground = floor
    if not alone.all():
        ground = _cut_out(*(tuple(shapely.to_wkb(each)) for each in (floor, obstacles[~alone])))
    ground = _with_holes(ground, obstacles[alone])
    return ground[~shapely.is_empty(ground)]


def _less_margin(ground: Any, radius: float, sides: int, flags: Sequence[Dot]) -> Any:
    """Return the ground on which the middle of a character can be."""
    ground = margin.within_reach(ground, radius)
    if not len(ground):
        return ground
    lines, cover = margin.outline(ground, radius, sides, flags)
    return _faces(lines, ground, cover)


def _with_holes(faces: Any, obstacles: Any) -> Any:
    """Make holes for obstacles that touch nothing, which is far quicker than cutting."""
    plain = (shapely.get_num_interior_rings(obstacles) == 0) & (shapely.get_type_id(obstacles) == 3)
    if not plain.all():
        return _cut_out(*(tuple(shapely.to_wkb(each)) for each in (faces, obstacles)))
    rings, faces = shapely.get_exterior_ring(obstacles), faces.copy()
    owners, holes = shapely.STRtree(shapely.get_point(rings, 0)).query(faces, "contains")
    for face in np.unique(owners):
        outside, *old = shapely.get_rings(faces[face])
        faces[face] = shapely.polygons(outside, [*old, *rings[np.sort(holes[owners == face])]])
    return faces


def rectangle(size: Point) -> Any:
    return shapes_of([[(0, 0), (size[0], 0), size, (0, size[1])]])


def triangulated(ground: Any) -> np.ndarray:
    """Return the three corners of each triangle of a constrained Delaunay triangulation."""
    rings = shapely.get_coordinates(shapely.constrained_delaunay_triangles(ground))
    return np.asarray(rings.reshape(-1, 4, 2)[:, :3])


def triangles_of(
    floor: Any, outlines: Sequence[Outline], radius: int, sides: int, flags: Sequence[Dot]
) -> np.ndarray:
    """Triangulate a floor less its obstacles and less a margin, whose radius is in millionths."""
    try:
        ground = ground_of(floor, shapes_of(outlines))
        if radius > 0:
            ground = _less_margin(ground, radius, sides, flags)
        if len(lines := np.concatenate([seams.tiles(ground), seams.collars(ground)])):
            ground = _faces(np.concatenate([shapely.get_rings(ground), lines]), ground, ground[:0])
        return triangulated(ground)
    except shapely.errors.GEOSException as error:
        raise LabError(f"this ground cannot be cut into triangles ({error})") from error


def mesh_of(triangles: np.ndarray) -> Mesh:
    corners = triangles.reshape(-1, 2)
    places, vertices = np.unique(corners[:, 0] + 1j * corners[:, 1], return_inverse=True)
    return merged(
        np.stack([places.real, places.imag], 1).round().astype(np.int64), vertices.reshape(-1, 3)
    )
