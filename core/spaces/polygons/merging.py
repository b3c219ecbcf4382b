"""Merging triangles into convex polygons, by the method of Hertel and Mehlhorn."""

import numpy as np

from core import kernels
from core.search.cost import Numbers
from core.spaces.polygons.mesh import WALL, Mesh
from core.spaces.polygons.points import side

KERNEL = "core.spaces.polygons._merging"
Rings = tuple[list[list[int]], list[list[int]]]
"""Rings are each polygon's corners, and what lies across its edges."""


def merged(places: Numbers, triangles: Numbers) -> Mesh:
    """Merge triangles into a mesh. Half-edge 3t + i leaves corner i of triangle t."""
    kernel, dots = kernels.load(KERNEL), [*zip(*places.T.tolist(), strict=True)]
    (kernel.turn if kernel else turn)(places, triangles)
    tails, heads = triangles.ravel(), triangles[:, [1, 2, 0]].ravel()
    edges = np.minimum(tails, heads) * len(places) + np.maximum(tails, heads)
    order = np.argsort(edges, kind="stable")
    shared = np.flatnonzero(np.diff(edges[order]) == 0)
    ones, others, twins = order[shared], order[shared + 1], np.full(len(tails), WALL)
    twins[ones], twins[others] = others, ones
    lengths = np.hypot(*(places[tails[ones]] - places[heads[ones]]).T)
    longest_first = ones[np.argsort(-lengths, kind="stable")]
    return Mesh(dots, *(kernel.rings if kernel else rings)(places, tails, twins, longest_first))


def turn(places: Numbers, triangles: Numbers) -> None:
    """Make each triangle run anticlockwise."""
    clockwise = [side(*corners) < 0 for corners in places[triangles].tolist()]
    triangles[clockwise] = triangles[clockwise, ::-1]


def rings(places: Numbers, tails: Numbers, twins: Numbers, inner: Numbers) -> Rings:
    """Take out each inner edge in turn, unless that would leave a dent at either end of it."""
    tail, twin, begin = tails.tolist(), twins.tolist(), places[tails].tolist()
    after = [half + 1 if half % 3 < 2 else half - 2 for half in range(len(tail))]
    before = [after[half] for half in after]
    gone: set[int] = set()
    for one in inner.tolist():
        other = twin[one]
        joins = (before[one], after[other]), (before[other], after[one])
        if all(side(begin[a], begin[b], begin[after[b]]) >= 0 for a, b in joins):
            gone |= {one, other}
            for a, b in joins:
                after[a], before[b] = b, a
    owner, found = {WALL: WALL}, list[list[int]]()
    for half in range(len(tail)):
        if half not in gone and half not in owner:
            found.append(ring := [])
            while half not in owner:
                owner[half] = len(found) - 1
                ring.append(half)
                half = after[half]
    corners = [[tail[half] for half in ring] for ring in found]
    return corners, [[owner[twin[half]] for half in ring] for ring in found]
