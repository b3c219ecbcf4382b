"""Extra lines across very large ground, which keep the work on it in proportion to its size.

They become edges of the mesh, and are no walls.
"""

from typing import Any

import numpy as np
import shapely

from core.spaces.polygons.points import GRAIN

MANY_HOLES, HOLES_IN_A_TILE = 500, 40
MANY_CORNERS, THINNING = 200, 4


def tiles(ground: Any) -> Any:
    """Return lines that cut ground with many holes into tiles.

    Triangulating one polygon takes time that grows with its holes times its corners.
    """
    if (holes := shapely.get_num_interior_rings(ground).max(initial=0)) < MANY_HOLES:
        return np.zeros(0, object)
    west, north, east, south = shapely.total_bounds(ground)
    side = np.sqrt((east - west) * (south - north) * HOLES_IN_A_TILE / holes)
    side = np.round(side / GRAIN) * GRAIN or np.ceil(side)  # A grid's walls stay on its lines.
    upright = [[(x, north), (x, south)] for x in np.arange(west + side, east, side)]
    level = [[(west, y), (east, y)] for y in np.arange(north + side, south, side)]
    return shapely.linestrings(np.reshape(upright + level, (-1, 2, 2)))


def collars(ground: Any) -> Any:
    """Return rings round each obstacle that has very many corners, each with fewer than the last.

    Otherwise slivers fan out from such an obstacle, and the line of sight from each of its corners
    crosses a share of them all. With the rings it crosses only a few polygons in each.
    """
    rings, found, spokes = shapely.get_rings(ground), list[Any](), list[Any]()
    for ring in rings[shapely.get_num_coordinates(rings) > MANY_CORNERS]:
        hull = within = shapely.get_coordinates(ring.convex_hull)[:-1]
        gap = 0.0
        while len(hull) > (4 * THINNING if gap else MANY_CORNERS):
            left_out, hull = shapely.points(hull), hull[::THINNING]
            shapely.prepare(thinned := shapely.linearrings(hull))
            gap += 2 * shapely.length(shapely.shortest_line(thinned, left_out)).max() + 8
            collar = _widened(hull, gap)
            found.append(shapely.linearrings(collar))
            # A long, thin band would be slow to triangulate, so spokes cut it into short pieces.
            spokes += np.stack([within[::THINNING], collar], axis=1)[::THINNING].tolist()
            within = collar
    if not found:
        return np.zeros(0, object)
    ends = np.reshape(spokes, (-1, 2, 2))
    across: Any = shapely.linestrings(ends)
    way = ends[:, 1] - ends[:, 0]
    ends[:, 0] += 2 * way / np.hypot(*way.T)[:, None]  # A spoke may begin on its own obstacle.
    # A line that met a wall would bend it when the crossing was rounded.
    lines = np.array(found, object)
    lines = np.delete(lines, shapely.STRtree(rings).query(lines, "dwithin", 4)[0])
    crossing = shapely.STRtree(np.asarray(shapely.linestrings(ends))).query(rings, "intersects")[1]
    return np.concatenate([lines, np.delete(across, crossing)])


def _widened(hull: np.ndarray, gap: float) -> np.ndarray:
    """Move each side of a clockwise, convex ring outwards, and return the new corners."""
    corners = hull[:, 0] + 1j * hull[:, 1]
    after = 1j * np.exp(1j * np.angle(np.roll(corners, -1) - corners))
    between = after + np.roll(after, 1)
    corners = corners + 2 * gap * between / np.maximum(abs(between) ** 2, 0.1)
    return np.asarray(np.stack([corners.real, corners.imag], axis=1).round())
