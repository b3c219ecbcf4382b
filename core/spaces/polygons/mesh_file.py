"""The .mesh format of Polyanya's authors, versions 2 and 3."""

import re
from collections.abc import Iterator
from itertools import islice
from math import dist

import numpy as np

from core.errors import LabError, quoted
from core.spaces.polygons.land import HAIR, TOO_MANY
from core.spaces.polygons.mesh import WALL, Mesh, edges_of, is_convex
from core.spaces.polygons.points import (
    MOST_CORNERS,
    Dot,
    coordinate,
    dot_of,
    point_of,
    side,
    written,
)

BEGINNING = re.compile(r"\s*mesh\s+\d+\s+-?\d", re.IGNORECASE)


class _Words:
    def __init__(self, text: str) -> None:
        self.words = iter(text.split())
        self.subject = "the heading"

    def take(self, count: int) -> list[str]:
        if len(found := list(islice(self.words, min(max(count, 0), 1 << 30)))) < count:
            raise LabError("the file ends too soon")
        return found

    def whole(self, count: int) -> list[int]:
        words = self.take(count)
        try:
            return [*map(int, words)]
        except ValueError:
            odd = next(word for word in words if not re.fullmatch(r"[-+]?\d{1,99}", word))
            raise LabError(f"{quoted(odd)} is not a whole number") from None


def read(text: str) -> Mesh:
    """Read a mesh. Errors number its vertices and polygons as the file does."""
    words = _Words(text)
    try:
        words.take(1)
        version, vertices, count = words.whole(3)
        if version not in (2, 3):
            raise LabError(f"version {version} is not known; versions 2 and 3 are")
        if not (0 < vertices <= MOST_CORNERS and 0 < count <= 4 * MOST_CORNERS):
            raise LabError(
                f"{vertices:,} vertices and {count:,} polygons cannot be read: {TOO_MANY}"
            )
        first, dots = version - 2, list[Dot]()
        for number in range(vertices):
            words.subject = f"vertex {number + first}"
            x, y = map(coordinate, words.take(2))
            dots.append(dot_of((x, y)))
            words.whole(words.whole(1)[0] if version == 2 else 0)
        polygons: dict[int, tuple[list[int], list[int]]] = {}
        dented = False
        for number in range(count):
            words.subject = f"polygon {number + first}"
            *walkable, sides = words.whole(1 + first)
            corners, across = ([each - first for each in words.whole(sides)] for _ in "ca")
            _check(corners, across, vertices, count)
            if walkable != [0]:
                if not is_convex(outline := [dots[corner] for corner in corners]):
                    _check_anticlockwise(outline)
                    dented = True
                polygons[number] = corners, [max(each, WALL) for each in (*across[1:], across[0])]
        words.subject = "the end"
        if extra := next(words.words, None):
            raise LabError(f"{quoted(extra)} follows the last polygon")
    except LabError as error:
        raise LabError(f"at {words.subject}, {error}") from error
    mesh = _joined(dots, polygons, first)
    return _mended(mesh, [number + first for number in polygons]) if dented else mesh


def _check(corners: list[int], across: list[int], vertices: int, polygons: int) -> None:
    if len(set(corners)) < max(len(corners), 3):
        raise LabError("there must be at least three corners, all different")
    if min(corners) < 0 or max(corners) >= vertices:
        raise LabError("a corner is no vertex of this file")
    if max(across) >= polygons:
        raise LabError("a neighbour is no polygon of this file")


def _check_anticlockwise(dots: list[Dot]) -> None:
    """Refuse a clockwise polygon, unless it is a sliver that rounding may have turned over."""
    edges = [*zip(dots, [*dots[1:], dots[0]], strict=True)]
    if sum(side(dots[0], *edge) for edge in edges) < -HAIR * sum(dist(*e) for e in edges) / 2:
        raise LabError("the corners run clockwise")


def _mended(mesh: Mesh, numbers: list[int]) -> Mesh:
    """Return a mesh with its dented polygons cut into triangles, and its slivers closed up.

    Corners that lie along one line seldom do so exactly once they are written as decimals.
    """
    from core.spaces.polygons import stitching  # Shapely is slow to load.

    walls = np.stack([mesh.corners, mesh.onward], 1)[mesh.beyond == WALL].tolist()
    faces = dict(zip(numbers, mesh.polygons, strict=True))
    try:
        mesh, _ = stitching.stitched(np.pad(mesh.places, ((0, 0), (0, 1))), faces, HAIR, 0, walls)
    except stitching.CrossedFace as error:
        raise LabError(f"at polygon {error.number}, {error}") from error
    if not len(mesh):
        raise LabError("no polygon has any area")
    return mesh


def _joined(dots: list[Dot], polygons: dict[int, tuple[list[int], list[int]]], first: int) -> Mesh:
    """Return a mesh of only the walkable polygons, numbered afresh."""

    def edges() -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
        for number, (corners, across) in polygons.items():
            for edge, beyond in zip(edges_of(corners), across, strict=True):
                yield edge, (number, beyond)

    if not polygons:
        raise LabError("no polygon is walkable")
    owners = dict(edges())
    for (one, other), (number, beyond) in edges():
        if (owner := owners[one, other][0]) != number:
            raise LabError(f"polygons {number + first} and {owner + first} overlap along an edge")
        if beyond != WALL and owners.get((other, one)) != (beyond, number):
            raise LabError(
                f"neighbours disagree: polygon {number + first} has polygon {beyond + first} "
                f"across the edge from vertex {one + first} to {other + first}, but not the reverse"
            )
    numbers = {WALL: WALL} | {old: new for new, old in enumerate(polygons)}
    across = [[numbers[each] for each in beyond] for _, beyond in polygons.values()]
    return Mesh(dots, [corners for corners, _ in polygons.values()], across)


def _around(mesh: Mesh, vertex: int, polygons: set[int]) -> list[int]:
    """Return the polygons at a vertex, anticlockwise, with WALL for each gap between them."""

    def beside(polygon: int, step: int) -> int:
        return mesh.across[polygon][mesh.polygons[polygon].index(vertex) + step]

    found = []
    for polygon in sorted(polygons, key=lambda each: (beside(each, 0) != WALL, each)):
        while polygon in polygons:
            polygons.remove(polygon)
            found.append(polygon)
            polygon = beside(polygon, -1)
            if polygon == WALL:
                found.append(WALL)
    return found


def write(mesh: Mesh) -> str:
    """Return a mesh as text, in version 2 of the format."""
    at: list[set[int]] = [set() for _ in mesh.dots]
    for polygon, corners in enumerate(mesh.polygons):
        for vertex in corners:
            at[vertex].add(polygon)
    rows: list[list[object]] = [["mesh"], [2], [len(mesh.dots), len(mesh)]]
    for vertex, dot in enumerate(mesh.dots):
        polygons = _around(mesh, vertex, at[vertex])
        rows.append([*written(point_of(dot)).split(","), len(polygons), *polygons])
    for corners, across in zip(mesh.polygons, mesh.across, strict=True):
        rows.append([len(corners), *corners, across[-1], *across[:-1]])
    return "".join(" ".join(map(str, row)) + "\n" for row in rows)
