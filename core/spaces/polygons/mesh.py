"""A navigation mesh: convex polygons, and which lies across each edge."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain
from operator import lt, ne

import numpy as np

from core.search.cost import Numbers
from core.spaces.polygons.points import Dot, side

WALL = -1


def edges_of(corners: Sequence[int]) -> Iterator[tuple[int, int]]:
    return zip(corners, [*corners[1:], *corners[:1]], strict=True)


def is_convex(dots: list[Dot]) -> bool:
    """Return whether these corners run anticlockwise round a convex polygon, with none twice."""
    turns = [*map(side, dots[-2:] + dots, dots[-1:] + dots, dots)]
    onward = [*map(lt, dots[-1:] + dots, dots)]  # A star turns one way too, but goes round twice.
    once = sum(map(ne, onward[-1:] + onward, onward)) <= 2 and len(set(dots)) == len(dots)
    return min(turns) >= 0 < max(turns) and once


class Mesh:
    """A polygon lists its vertices anticlockwise. Its edge i runs from corner i to corner i + 1."""

    def __init__(self, dots: list[Dot], polygons: list[list[int]], across: list[list[int]]) -> None:
        self.dots, self.polygons = dots, polygons
        self.across = across
        """This holds, for each edge of each polygon, the polygon on its other side, or WALL."""
        self._reflex: dict[tuple[int, int], bool] = {}
        self._held: dict[Dot, list[int]] = {}
        """These are the latest answers of `holding`, which is asked about each flag many times."""

    def __eq__(self, other: object) -> bool:
        own = self.dots, self.polygons, self.across
        return isinstance(other, Mesh) and own == (other.dots, other.polygons, other.across)

    def __hash__(self) -> int:
        return hash((len(self.polygons), *self.dots[::97]))

    def __len__(self) -> int:
        return len(self.polygons)

    @cached_property
    def places(self) -> np.ndarray:
        return np.fromiter(chain.from_iterable(self.dots), float).reshape(-1, 2)

    @cached_property
    def corners(self) -> Numbers:
        """This has all polygons' vertices in one row. Each begins at its entry of `firsts`."""
        return np.fromiter(chain.from_iterable(self.polygons), np.int64)

    @cached_property
    def firsts(self) -> Numbers:
        return np.cumsum([0, *map(len, self.polygons)])

    @cached_property
    def onward(self) -> Numbers:
        """This holds, for each of `corners`, the vertex at the other end of its edge."""
        ends = np.roll(self.corners, -1)
        ends[self.firsts[1:] - 1] = self.corners[self.firsts[:-1]]
        return ends

    @cached_property
    def beyond(self) -> Numbers:
        """This is `across` in one row, in the order of `corners`."""
        return np.fromiter(chain.from_iterable(self.across), np.int64)

    @cached_property
    def boxes(self) -> np.ndarray:
        """The rows are each polygon's least x, least y, greatest x and greatest y."""
        places, firsts = self.places[self.corners].T, self.firsts[:-1]
        return np.vstack([each.reduceat(places, firsts, 1) for each in (np.minimum, np.maximum)])

    def holding(self, dot: Dot) -> list[int]:
        """Return the polygons that a point is in: several, if it is on an edge or a corner."""
        if (found := self._held.get(dot)) is None:
            (x, y), dots = dot, self.dots
            west, north, east, south = self.boxes if self.polygons else np.zeros((4, 0))
            near = ((west <= x) & (x <= east)).nonzero()[0]
            near = near[(north[near] <= y) & (y <= south[near])].tolist()
            found = [
                p for p in near if all(side(dots[a], dots[b], dot) >= 0 for a, b in self.edges(p))
            ]
            self._held = dict([*self._held.items(), (dot, found)][-4:])
        return list(found)

    def edges(self, polygon: int) -> Iterator[tuple[int, int]]:
        return edges_of(self.polygons[polygon])

    def portal(self, polygon: int, other: int) -> tuple[int, int]:
        """Return the right and the left end of the edge from one polygon into another."""
        corners, edge = self.polygons[polygon], self.across[polygon].index(other)
        return corners[edge], corners[(edge + 1) % len(corners)]

    def between(self, vertices: Sequence[int]) -> Dot:
        """Return the middle of an edge or of a polygon."""
        if len(vertices) == 2:
            (x, y), (other_x, other_y) = self.dots[vertices[0]], self.dots[vertices[1]]
            return (x + other_x) / 2, (y + other_y) / 2
        xs, ys = zip(*map(self.dots.__getitem__, vertices), strict=True)
        return sum(xs) / len(xs), sum(ys) / len(ys)

    def is_reflex(self, polygon: int, vertex: int) -> bool:
        """Return whether the ground wraps over half-way round a corner. Paths bend nowhere else.

        Where two obstacles meet at a point, that can be so on one side of it only.
        """
        if (polygon, vertex) not in self._reflex:
            first, last = (self._wall(polygon, vertex, step) for step in (0, -1))
            here, reflex = self.dots[vertex], False
            if first and last:
                along = sum((a - c) * (b - c) for a, b, c in zip(first, last, here, strict=True))
                reflex = (turn := side(here, first, last)) < 0 or (turn == 0 and along > 0)
            self._reflex[polygon, vertex] = reflex
        return self._reflex[polygon, vertex]

    def _wall(self, polygon: int, vertex: int, step: int) -> Dot | None:
        """Go round a vertex one way, and return the far end of the first wall."""
        here = polygon
        while True:
            corners = self.polygons[here]
            index = corners.index(vertex)
            if (here := self.across[here][index + step]) == WALL:
                return self.dots[corners[(index + (step or 1)) % len(corners)]]
            if here == polygon:
                return None

    def islands(self) -> list[list[int]]:
        """Return the groups of polygons that can be reached from each other."""
        seen, found = {WALL}, []
        for first in range(len(self)):
            if first not in seen:
                seen.add(first)
                found.append(island := [first])
                for polygon in island:
                    new = set(self.across[polygon]) - seen
                    seen |= new
                    island += sorted(new)
        return found
