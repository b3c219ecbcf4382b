"""Making a navigation mesh of another program's faces, which need not be convex or fit exactly.

A face is a list of vertex numbers. Vertices have heights, so that two faces whose edges lie one
above the other are parted by a ledge, and not joined.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import chain

import numpy as np
import shapely

from core.errors import LabError
from core.spaces.components import connected_components
from core.spaces.polygons.mesh import WALL, Mesh, edges_of, is_convex
from core.spaces.polygons.points import Dot

Edge = tuple[int, int]
Faces = dict[int, list[int]]
"""Each face is kept under the number by which a message would name it."""


class CrossedFace(LabError):
    def __init__(self, number: int) -> None:
        super().__init__("the outline crosses itself")
        self.number = number


def stitched(
    vertices: np.ndarray,
    faces: Mapping[int, list[int]],
    reach: float,
    climb: float = 0,
    walls: Collection[Edge] = (),
) -> tuple[Mesh, list[int]]:
    """Return a mesh, and the number of the face that each of its polygons came from.

    `vertices` has rows of x, y and height, in millionths. Points count as one if they are within
    `reach` on the ground and within `climb` in height. Nothing is joined across one of `walls`.
    """
    vertices, same = _welded(vertices, reach, climb)
    shut = {(same[one], same[other]) for one, other in walls}
    welded = {
        number: [one for one, other in edges_of([same[each] for each in face]) if one != other]
        for number, face in faces.items()
    }
    kept = _anticlockwise(vertices, welded, reach)
    vertices = _mend_junctions(vertices, kept, shut, 2 * reach, climb)
    dots: list[Dot] = [*zip(*vertices[:, :2].astype(np.int64).T.tolist(), strict=True)]
    parts = [(number, part) for number in kept for part in _convex(number, kept[number], dots)]
    return _joined(dots, [part for _, part in parts], shut), [number for number, _ in parts]


def _welded(vertices: np.ndarray, reach: float, climb: float) -> tuple[np.ndarray, list[int]]:
    """Return the distinct vertices, and which of them stands for each of the given ones."""
    places, place = np.unique(vertices[:, 0] + 1j * vertices[:, 1], return_inverse=True)
    points = np.asarray(shapely.points(places.real, places.imag))
    near = shapely.STRtree(points).query(points, "dwithin", reach)
    place = connected_components(len(places), *near)[place]
    order = np.lexsort((vertices[:, 2], place))
    place, heights = place[order], vertices[order, 2]
    is_new = np.append(True, (np.diff(place) != 0) | (np.diff(heights) > climb))
    same = np.empty(len(order), np.int64)
    same[order] = is_new.cumsum() - 1
    return np.stack([places[place].real, places[place].imag, heights], 1)[is_new], same.tolist()


def _anticlockwise(vertices: np.ndarray, faces: Faces, reach: float) -> Faces:
    """Return the faces turned one way, without repeats and without slivers that have no width."""
    numbers = [*{frozenset(face): n for n, face in faces.items() if len(set(face)) > 2}.values()]
    if not numbers:
        return {}
    rings = [faces[number] for number in numbers]
    owners = np.repeat(np.arange(len(rings)), [*map(len, rings)])
    outlines = shapely.linearrings(vertices[[*chain.from_iterable(rings)], :2], indices=owners)
    hulls = shapely.convex_hull(outlines)
    wide = 4 * shapely.area(hulls) > reach * shapely.length(hulls)
    turned = np.asarray(shapely.is_ccw(outlines))
    return {numbers[n]: rings[n][:: 1 if turned[n] else -1] for n in np.flatnonzero(wide).tolist()}


def _mend_junctions(
    vertices: np.ndarray, faces: Faces, walls: set[Edge], reach: float, climb: float
) -> np.ndarray:
    """Where a face's corner lies along another's edge, give that face the corner too.

    At a ledge the corner is a new vertex, at the edge's own height. Returns all the vertices.
    """
    owner = {edge: number for number, face in faces.items() for edge in edges_of(face)}
    loose = np.array([e for e in owner if e[::-1] not in owner and e not in walls], np.int64)
    if not len(loose):
        return vertices
    ends = np.unique(loose)
    tree = shapely.STRtree(np.asarray(shapely.points(vertices[ends, :2])))
    edge, near = tree.query(shapely.linestrings(vertices[loose][:, :, :2]), "dwithin", reach)
    begin, along = vertices[loose[edge, 0]], np.diff(vertices[loose[edge]], axis=1)[:, 0]
    way = vertices[ends[near]] - begin
    share = (way * along)[:, :2].sum(1) / np.maximum((along * along)[:, :2].sum(1), 1)
    rise = share * along[:, 2] - way[:, 2]
    added: list[np.ndarray] = []
    between: dict[Edge, dict[float, int]] = defaultdict(dict)
    for n in np.flatnonzero((share > 0) & (share < 1)).tolist():
        pair, vertex = tuple(loose[edge[n]].tolist()), int(ends[near[n]])
        if vertex in faces[owner[pair]]:
            continue
        if abs(rise[n]) <= climb:
            between[pair][share[n]] = vertex
        elif share[n] not in between[pair]:
            between[pair][share[n]] = len(vertices) + len(added)
            added.append(vertices[vertex] + (0, 0, rise[n]))
    for number in {owner[pair] for pair in between}:
        faces[number] = [
            vertex
            for pair in edges_of(faces[number])
            for _, vertex in [(0, pair[0]), *sorted(between[pair].items())]
        ]
    return np.vstack([vertices, *added])


def _convex(number: int, face: list[int], dots: list[Dot]) -> Iterator[list[int]]:
    """Yield a face as it is if it is convex, and otherwise its triangles."""
    corners = [dots[vertex] for vertex in face]
    if len(face) == 3 or is_convex(corners):
        yield face
        return
    vertex_at = dict(zip(corners, face, strict=True))
    shape = shapely.make_valid(shapely.Polygon(corners), method="structure", keep_collapsed=False)
    for triangle in shapely.get_parts(shapely.constrained_delaunay_triangles(shape)):
        points = shapely.orient_polygons(triangle).exterior.coords[:3]
        if not all(point in vertex_at for point in points):
            raise CrossedFace(number)
        yield [vertex_at[point] for point in points]


def _joined(dots: list[Dot], polygons: list[list[int]], walls: set[Edge]) -> Mesh:
    """Join polygons that share an edge, without any vertex that only cuts such an edge in two."""
    edges = {edge for polygon in polygons for edge in edges_of(polygon)}
    on_a_wall = {end for edge in edges if edge[::-1] not in edges or edge in walls for end in edge}
    uses = Counter(chain.from_iterable(polygons))
    needed = sorted(vertex for vertex in uses if uses[vertex] > 2 or vertex in on_a_wall)
    numbers = {old: new for new, old in enumerate(needed)}
    polygons = [[vertex for vertex in polygon if vertex in numbers] for polygon in polygons]
    owner = {
        edge: number
        for number, polygon in enumerate(polygons)
        for edge in edges_of(polygon)
        if edge not in walls and edge[::-1] not in walls
    }
    across = [[owner.get(edge[::-1], WALL) for edge in edges_of(each)] for each in polygons]
    renumbered = [[numbers[vertex] for vertex in polygon] for polygon in polygons]
    return Mesh([dots[vertex] for vertex in needed], renumbered, across)


def overlap(mesh: Mesh) -> tuple[int, int, Dot] | None:
    """Return two polygons that overlap and a point in both, or None if there are no such."""
    sizes, corners = np.diff(mesh.firsts), mesh.places[mesh.corners]
    owners = np.repeat(np.arange(len(mesh)), sizes)
    middles = (np.add.reduceat(corners, mesh.firsts[:-1]) / sizes[:, None])[owners]
    shrunk = middles + 0.999 * (corners - middles)  # So that neighbours do not touch.
    shapes = shapely.polygons(shapely.linearrings(shrunk, indices=owners))
    tree = shapely.STRtree(shapes)
    for first in range(0, len(shapes), 100):  # In batches, since every pair might overlap.
        ones, others = tree.query(shapes[first : first + 100], "intersects")
        for n in np.flatnonzero(ones + first != others)[:1]:
            one, other = int(ones[n] + first), int(others[n])
            point = shapely.point_on_surface(shapes[one] & shapes[other])
            return one, other, (point.x, point.y)
    return None
