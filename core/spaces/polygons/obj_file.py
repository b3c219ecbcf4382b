"""Navigation meshes in Wavefront's .obj format, as Blender, Unity and Recast export them."""

import re
from collections.abc import Iterator

import numpy as np

from core.errors import LabError, fault, quoted
from core.search.cost import number
from core.spaces.polygons.land import TOO_MANY
from core.spaces.polygons.mesh import Mesh
from core.spaces.polygons.points import GRAIN, MOST_CORNERS, coordinate, point_of, written
from core.spaces.source import lines_of

VERTEX = re.compile(r"(?:^|[\r\n\ufeff])[ \t]*+v(?:[ \t]++[-+]?[\d.][-+\d.,eE]*+){3}")
FACE = re.compile(r"[\r\n][ \t]*+f(?:[ \t]++-?\d[-\d/]*+){2}")
NOT_GROUND = {"vt", "vn", "vp", "o", "g", "s", "mg", "l", "p", "usemtl", "mtllib", "usemap"}
"""These statements are about looks and names, or are loose lines and points."""
MOST_LINES = 2_000_000
HIGHEST_STEP = 0.3
"""Faces are joined across a step this high. Meshes are mostly in metres; a small one gets less."""


def recognises(text: str) -> bool:
    return bool(VERTEX.search(text[:100_000]) and FACE.search(text))


def read(text: str, source: str) -> tuple[Mesh, list[str]]:
    """Return the mesh as it is seen from above, and any warnings."""
    from core.spaces.polygons import stitching  # Shapely is slow to load.

    vertices, faces = _parsed(text, source)
    normals = _normals(vertices, faces)
    up = max((1, 2, 0), key=lambda axis: abs(normals[:, axis]).sum())
    axes = [axis for axis in range(3) if axis != up]
    vertices = (vertices[:, [*axes, up]] * GRAIN).round()
    size = np.ptp(vertices[:, :2], axis=0).max()
    reach, climb = _rounding(vertices, size), min(HIGHEST_STEP * GRAIN, size / 100)
    for index in np.flatnonzero(abs(normals[:, up]) < 1e-3 * abs(normals).max(1)):
        line = list(faces)[index]
        width = np.hypot(*np.ptp(vertices[faces[line], :2], axis=0))
        if np.linalg.norm(normals[index]) * GRAIN**2 > climb * max(width, climb):
            cause = "this face stands upright, so the file is a model and not a navigation mesh"
            raise fault(source, line, f"{cause}; export only the ground that can be walked on")
    try:
        mesh, lines = stitching.stitched(vertices, faces, reach, climb)
    except stitching.CrossedFace as error:
        raise fault(source, error.number, f"in this face, {error}") from error
    if not len(mesh):
        raise LabError(f"{source}: none of its faces has any area")
    if len(mesh.dots) > MOST_CORNERS:
        raise LabError(f"{source} has {len(mesh.dots):,} corners, and {TOO_MANY}")
    if found := stitching.overlap(mesh):
        one, other, (x, y) = found
        where = f"at {written(point_of((round(x, -3), round(y, -3))))}"
        raise LabError(
            f"{source}: the faces on lines {lines[one]} and {lines[other]} overlap when seen from "
            f"above, {where}; a mesh can have only one floor, so export each floor by itself"
        )
    warnings = []
    if np.ptp(heights := vertices[:, 2]) > climb:
        low, high = (number(each / GRAIN) for each in (heights.min(), heights.max()))
        rise = f"{'xyz'[up]} is its height, from {low} to {high}"
        warnings.append(f"{source}: {rise}; lengths are measured as seen from above")
    return mesh, warnings


def _statements(text: str, source: str) -> Iterator[tuple[int, list[str]]]:
    """Yield the words of each statement, with the line on which it ends."""
    words: list[str] = []
    for line, typed in enumerate(lines_of(text, source, MOST_LINES), 1):
        typed = typed.partition("#")[0].strip()
        words += typed.removesuffix("\\").split()
        if words and not typed.endswith("\\"):
            yield line, words
            words = []


def _parsed(text: str, source: str) -> tuple[np.ndarray, dict[int, list[int]]]:
    """Return the vertices that faces use, and each face by its line. Vertices count from 0."""
    vertices: list[list[float]] = []
    faces: dict[int, list[int]] = {}
    for line, (kind, *words) in _statements(text, source):
        try:
            if kind in ("v", "f") and len(words) < 3:
                raise LabError(f"{kind} must be followed by three numbers or more")
            if kind == "v":  # Some exporters write the decimal comma of the user's language.
                vertices.append([coordinate(word.replace(",", ".")) for word in words[:3]])
            elif kind == "f":
                faces[line] = [_vertex(word, len(vertices)) for word in words]
            elif kind not in NOT_GROUND:
                raise LabError(f"expected a vertex, v, or a face, f, not {quoted(kind)}")
        except LabError as error:
            raise fault(source, line, str(error)) from error
    if not faces:
        raise LabError(f"{source} has no faces")
    for line, face in faces.items():
        if max(face) >= len(vertices):
            raise fault(source, line, f"there is no vertex {max(face) + 1}")
    used = sorted({vertex for face in faces.values() for vertex in face})
    numbers = {old: new for new, old in enumerate(used)}
    renumbered = {line: [numbers[vertex] for vertex in face] for line, face in faces.items()}
    return np.array(vertices)[used], renumbered


def _vertex(word: str, count: int) -> int:
    """Read 7, 7/2, 7//3 or 7/2/3. A negative number counts back from the latest vertex."""
    typed = word.partition("/")[0]
    if not re.fullmatch(r"-?[1-9]\d{0,8}", typed, re.ASCII) or int(typed) < -count:
        raise LabError(f"there is no vertex {quoted(typed)}")
    return int(typed) - 1 if int(typed) > 0 else count + int(typed)


def _normals(vertices: np.ndarray, faces: dict[int, list[int]]) -> np.ndarray:
    """Return, for each face, twice its area as seen along each axis, by Newell's method."""
    sizes = [*map(len, faces.values())]
    firsts = np.cumsum([0, *sizes[:-1]])
    corners = vertices[[vertex for face in faces.values() for vertex in face]]
    corners -= np.repeat(corners[firsts], sizes, 0)
    return np.asarray(np.add.reduceat(np.cross(corners, np.roll(corners, -1, 0)), firsts))


def _rounding(vertices: np.ndarray, size: float) -> float:
    """Return how far apart, in millionths, the file's rounding can have left two equal points."""
    places = vertices[:, :2]
    last_digit = next((step for step in (10_000, 1000, 100, 10) if not (places % step).any()), 1)
    # Fewer than three decimal places are more likely exact than rounded.
    return float(max(1.5 * (last_digit % 10_000), 1e-5 * size, 2))
