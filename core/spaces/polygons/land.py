"""The ground: a floor, the obstacles on it, and the size of whoever walks there."""

from array import array
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, product
from math import cos, hypot, pi
from typing import Any, NamedTuple

import numpy as np

from core.derived import cached, inherit
from core.errors import LabError
from core.layout import Ground
from core.spaces.polygons.mesh import Mesh
from core.spaces.polygons.points import GRAIN, MOST_CORNERS, Dot, Point, dot_of, point_of

Obstacle = tuple[Point, ...]

BENDS = 1 << 40
"""A path lists points, not search nodes. They are numbered from here, the same in every search."""
START, GOAL, VERTICES = BENDS, BENDS + 1, BENDS + 2
TOO_MANY = f"the limit is {MOST_CORNERS:,} corners"
SIDES = 72
"""So many straight sides stand for a circle, which makes no path longer by as much as 0.1%."""
SIDES_TIMES_CORNERS = 3_000_000
"""Ground with very many corners gets fewer sides, so that its mesh fits in memory."""
HAIR = 3
"""Rounding moves an edge by fewer millionths than this.

A flag may be this far over an outline, and the margin is this much less than the radius, so that a
gap which just fits stays open.
"""
NUDGES = sorted(product(range(1 - HAIR, HAIR), repeat=2), key=lambda way: hypot(*way))


class Piece(NamedTuple):
    """A node of one search."""

    noun: str
    number: int


@dataclass
class Trip:
    """What one search adds to the ground, so that its numbers can be made sense of."""

    noun: str = "polygon"
    flags: tuple[Dot, ...] = ()
    footings: tuple[Dot, ...] = ()
    """The flags stand here on the mesh, at most `HAIR` from where they were put."""
    wedges: "array[float]" = field(default_factory=lambda: array("d"))
    """Each of Polyanya's nodes has x and y for its root, and for both ends of its interval."""


@dataclass(frozen=True)
class Land(Ground):
    floor: Point | Mesh
    """The floor is a rectangle of this size, or a mesh from a file."""
    obstacles: tuple[Obstacle, ...] = ()
    radius: float = 0
    most_sides: int = SIDES
    """At most this many sides stand for a circle. It is fewer only in the middle of a drag."""
    dragged: "tuple[int, Land] | None" = None
    """In the middle of a drag, this is the index of an obstacle, and the land without it."""
    grazing: tuple[Dot, ...] = field(default=(), compare=False)
    """These flags stand so near the margin's curve that it must be exact beside them."""
    trip: Trip = field(default_factory=Trip, repr=False, compare=False)

    def but(self, **changes: Any) -> "Land":
        changed = replace(self, **{"trip": Trip(), "grazing": (), "dragged": None, **changes})
        return inherit(changed, self, Land._floor_shapes)

    def fitted_to(self, *flags: Point) -> "Land":
        """Return this ground, meshed so that no straight side of the margin covers these flags."""
        grazing = tuple(dot for dot in map(dot_of, flags) if self._grazes(dot))
        return self if grazing == self.grazing else self.but(grazing=grazing)

    def _grazes(self, dot: Dot) -> bool:
        if not self.radius:
            return False
        away, radius = np.hypot(*(self._corners() - dot).T), self.radius * GRAIN
        return bool(((away >= radius - HAIR) & (away <= radius * self.detour + HAIR)).any())

    @cached
    def _corners(self) -> np.ndarray:
        own = self.floor.places if isinstance(self.floor, Mesh) else np.zeros((0, 2))
        drawn = np.array([*chain.from_iterable(self.obstacles)]).reshape(-1, 2) * GRAIN
        return np.concatenate([own, drawn])

    @property
    def sides(self) -> int:
        return min(self.most_sides, max(SIDES_TIMES_CORNERS // (self.corner_count + 1), 8))

    @property
    def detour(self) -> float:
        """The margin's straight sides multiply a path's length by at most this."""
        return 1 / cos(pi / self.sides) if self.radius else 1.0

    @cached_property
    def corner_count(self) -> int:
        own = len(self.floor.dots) if isinstance(self.floor, Mesh) else 0
        return own + sum(map(len, self.obstacles))

    @property
    def bounds(self) -> tuple[Point, Point]:
        """These are the corners of the floor's bounding box."""
        if not isinstance(self.floor, Mesh):
            return (0, 0), self.floor
        boxes = self.floor.boxes
        return point_of(boxes[:2].min(1).tolist()), point_of(boxes[2:].max(1).tolist())

    @property
    @cached
    def mesh(self) -> Mesh:
        """This is the navigation mesh. Making it raises `LabError` if an obstacle is at fault."""
        if self.corner_count > MOST_CORNERS:
            raise LabError(f"there are {self.corner_count:,} corners, and {TOO_MANY}")
        if isinstance(self.floor, Mesh) and not (self.obstacles or self.radius):
            return self.floor
        from core.spaces.polygons import meshing  # Shapely is slow to load.

        if self.dragged:
            index, rest = self.dragged
            if (patched := rest._to_patch().without(self.obstacles[index])) is not None:
                return meshing.mesh_of(patched)
        return meshing.mesh_of(self._triangles())

    def _triangles(self) -> np.ndarray:
        from core.spaces.polygons import meshing

        margin = round(self.radius * GRAIN) - HAIR, self.sides, self.grazing
        return meshing.triangles_of(self._floor_shapes(), self.obstacles, *margin)

    @cached
    def _to_patch(self) -> Any:
        from core.spaces.polygons.patching import Triangles

        return Triangles(self._triangles())

    @cached
    def _floor_shapes(self) -> Any:
        from core.spaces.polygons import meshing

        floor = self.floor
        return meshing.outline_of(floor) if isinstance(floor, Mesh) else meshing.rectangle(floor)

    def footing(self, point: Point) -> Dot | None:
        """Return where a point stands on the mesh, or None if it does not.

        Where outlines cross, the mesh's corner is rounded. A point that is exactly on an outline
        can then be a hair outside the mesh, and stands on the nearest dot that is inside.
        """
        x, y = dot_of(point)
        nudged = ((x + dx, y + dy) for dx, dy in (NUDGES[:1] if self.radius else NUDGES))
        return next(filter(self.mesh.holding, nudged), None)

    @property
    def size(self) -> int:
        if self.trip.noun != "cell":
            return len(self.mesh)
        return round(self.bounds[1][0]) * round(self.bounds[1][1])

    def __contains__(self, place: object) -> bool:
        if not isinstance(place, Piece):
            return isinstance(place, tuple) and self.footing(place) is not None
        count = len(self.trip.wedges) // 6 if place.noun == "wedge" else self.size
        return place.noun == self.trip.noun and place.number < count

    def node(self, place: Piece | Point) -> int:
        """Return a piece's number, or that of the polygon or the cell that a point is in."""
        if isinstance(place, Piece):
            return place.number
        if self.trip.noun == "cell":
            return int(place[1]) * round(self.bounds[1][0]) + int(place[0])
        dot = self.footing(place) if self.trip.noun == "polygon" else None
        return self.mesh.holding(dot)[0] if dot else 0

    def place(self, node: int) -> Piece | Point:
        return Piece(self.trip.noun, node) if node < BENDS else point_of(self.shown(node))

    def middle_of_portal(self, polygon: int, other: int) -> int:
        mesh = self.mesh
        edge = int(mesh.firsts[polygon]) + mesh.across[polygon].index(other)
        return VERTICES + len(mesh.dots) + edge

    def middle_of_cell(self, cell: int) -> int:
        return VERTICES + len(self.mesh.dots) + len(self.mesh.corners) + cell

    def shown(self, bend: int) -> Dot:
        """Return a point of a path as it is reported, with each flag exactly where it was put."""
        return self.trip.flags[bend - START] if bend < VERTICES else self.dot(bend)

    def dot(self, bend: int) -> Dot:
        """Return the flag, vertex, middle of an edge or middle of a cell that has this number."""
        mesh, index = self.mesh, bend - VERTICES
        if index < len(mesh.dots):
            return self.trip.footings[bend - START] if index < 0 else mesh.dots[index]
        if (index := index - len(mesh.dots)) < len(mesh.corners):
            return mesh.between([mesh.corners[index], mesh.onward[index]])
        y, x = divmod(index - len(mesh.corners), round(self.bounds[1][0]))
        return dot_of((x + 0.5, y + 0.5))
