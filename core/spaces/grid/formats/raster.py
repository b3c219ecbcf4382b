"""From shapes to walls: the cells to block so that no step can cross any of the shapes.

A path runs between the middles of cells. So a cell is a wall if a shape covers its middle, and one
of two open cells is made a wall if a shape lies between them. A shape that was drawn a few pixels
too large therefore closes no corridor, and the thinnest fence still holds.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import shapely

from core.errors import LabError
from core.search.cost import Flags, Numbers

STEPS = ((1, 0), (0, 1), (1, 1), (1, -1))
MOST_CROSSINGS = 5_000_000
TINY = 1e-9


def walls(shapes: Sequence[Any], width: int, height: int) -> Flags:
    """Return which cells are walls. Cell x,y is the square from x,y to x + 1,y + 1."""
    parts = shapely.get_parts(shapely.get_parts(shapely.make_valid(np.array(shapes, object))))
    areas = _edges(shapely.get_rings(shapely.orient_polygons(parts)))
    edges = np.concatenate([areas, _edges(parts[shapely.get_dimensions(parts) == 1])])
    blocked = _covered(areas, edges, width, height)
    for dx, dy in STEPS:
        # Each line of steps is known by where it meets the left edge or, going down, the top one.
        along, across = ((1, 0), (-dy, 1)) if dx else ((0, 1), (1, 0))
        lines = (-width, height + width) if dx else (0, width)
        line, place, _ = _crossings(edges @ np.transpose([along, across]), *lines)
        behind = np.floor(place.clip(-1, max(width, height)))
        # An outline may cross one step several times, and their mean says which cell is nearer.
        steps, which = np.unique(line + 1j * behind, return_inverse=True)
        share = np.bincount(which, place - behind) / np.bincount(which).clip(1)
        one = (np.outer(steps.real, along[::-1]) + np.outer(steps.imag, (dx, dy))).astype(int)
        other = one + (dx, dy)
        inside = ((np.minimum(one, other) >= 0) & (np.maximum(one, other) < (width, height))).all(1)
        (x, y), (u, v), nearer = one[inside].T, other[inside].T, share[inside] < 0.5 - TINY
        possible = ~(blocked[y, x] | blocked[v, u] | blocked[y, u] | blocked[v, x])
        blocked[np.where(nearer, y, v)[possible], np.where(nearer, x, u)[possible]] = True
    return blocked


def _edges(lines: Any) -> np.ndarray:
    """Return the two ends of every edge, measured so that the middles of cells are whole."""
    points, owner = shapely.get_coordinates(lines, return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], 1)[owner[:-1] == owner[1:]] - 0.5)


def _crossings(edges: np.ndarray, first: int, last: int) -> tuple[Numbers, np.ndarray, Numbers]:
    """Return y and x wherever an edge meets a line of whole y, and which edge it is.

    An edge that lies along such a line meets it at its own first end.
    """
    low = np.ceil(edges[:, :, 1].min(1) - TINY).clip(first, last + 1).astype(int)
    high = np.floor(edges[:, :, 1].max(1) + TINY).clip(first - 1, last).astype(int)
    if (counts := (high - low + 1).clip(0)).sum() > MOST_CROSSINGS:
        raise LabError("its shapes are too many, or too large, to be made into cells")
    edge = np.repeat(np.arange(len(edges)), counts)
    y = low[edge] + np.arange(len(edge)) - edge.searchsorted(edge)
    begin, way = edges[edge, 0], edges[edge, 1] - edges[edge, 0]
    share = np.divide(y - begin[:, 1], way[:, 1], np.zeros(len(y)), where=abs(way[:, 1]) > TINY)
    return y, begin[:, 0] + way[:, 0] * share.clip(0, 1), edge


def _covered(areas: np.ndarray, edges: np.ndarray, width: int, height: int) -> Flags:
    """Return the cells whose middles are inside an area, by its winding number, or on an edge."""
    y, x, edge = _crossings(areas, 0, height - 1)
    turns = np.zeros((height, width + 1), np.int32)
    signs = np.diff((areas[edge, :, 1] > y[:, None]).astype(np.int32))[:, 0]
    np.add.at(turns, (y, np.ceil(x).clip(0, width).astype(int)), signs)
    covered: Flags = turns.cumsum(1, np.int32)[:, :-1] != 0
    for view, order in ((covered, 1), (covered.T, -1)):
        row, place, _ = _crossings(edges[:, :, ::order], 0, len(view) - 1)
        column = place.round().clip(0, view.shape[1] - 1).astype(int)
        exact = abs(place - column) < TINY
        view[row[exact], column[exact]] = True
    return covered
