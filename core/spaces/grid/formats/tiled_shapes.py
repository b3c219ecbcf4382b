"""Where Tiled's objects, and the collision shapes of its tiles, lie on the grid of cells."""

from collections.abc import Iterator
from math import cos, radians, sin, tau
from typing import Any

import numpy as np
import shapely

from core.errors import LabError
from core.search.cost import Flags
from core.spaces.grid.formats import raster
from core.spaces.grid.formats.parts import Part, number
from core.spaces.grid.formats.tilesets import Tile

ACROSS, DOWN, DIAGONALLY = 1 << 31, 1 << 30, 1 << 29
"""These bits of a tile's number flip it."""
TURNS = np.arange(64) * tau / 64
MOST_STAMPED = 200_000_000


def _moved(shape: Any, matrix: Any, offset: Any = 0) -> Any:
    return shapely.transform(shape, lambda points: points @ np.transpose(matrix) + offset)


def _rotation(thing: Part) -> np.ndarray:
    angle = radians(number(thing, "rotation"))  # Clockwise on the screen, where y runs down.
    return np.array([[cos(angle), -sin(angle)], [sin(angle), cos(angle)]])


def _pair(part: Part, keys: Any = "xy") -> np.ndarray:
    return np.array([number(part, key) for key in keys])


def _outline(thing: Part) -> Any:
    """Return an object's shape in pixels from its own origin, before it is rotated."""
    if listed := thing.get("polygon") or thing.get("polyline"):
        points = [*map(_pair, listed)]
        is_area = thing.get("polygon") and len(points) > 2
        return shapely.Polygon(points) if is_area else shapely.LineString([points[0], *points])
    half = _pair(thing, ("width", "height")) / 2
    if thing.get("ellipse"):
        return shapely.Polygon(half + half * np.stack([np.cos(TURNS), np.sin(TURNS)], 1))
    if thing.get("capsule") and (radius := half.min()) > 0:
        return shapely.LineString([(radius, radius), 2 * half - radius]).buffer(radius)
    return shapely.MultiPoint([(0, 0), half * (2, 0), 2 * half, half * (0, 2)]).convex_hull


def _on_tile(tile: Tile, gid: int) -> tuple[list[Any], np.ndarray]:
    """Return a tile's collision shapes, flipped as its number says, and the size that it has."""
    shapes = [_moved(_outline(each), _rotation(each), _pair(each)) for each in tile.shapes]
    swap = np.eye(2)[:: -1 if gid & DIAGONALLY else 1]
    size, flips = swap @ tile.size, np.array([bool(gid & ACROSS), bool(gid & DOWN)])
    return [_moved(each, np.diag(1 - 2 * flips) @ swap, size * flips) for each in shapes], size


def of_object(
    thing: Part, tile: Tile, cell: np.ndarray, is_isometric: bool, offset: np.ndarray
) -> Iterator[Any]:
    """Yield an object's shapes, in cells.

    The columns of `cell` are one step right and one step down the grid, as they go on the screen.
    `offset` is that of the object's layer, in cells.
    """
    # Objects on an isometric map are measured along its slanting axes, in tile heights.
    to_cells = np.eye(2) / (2 * cell[1, 1] if is_isometric else cell.diagonal())
    origin, turned = to_cells @ _pair(thing) + offset, np.linalg.inv(cell) @ _rotation(thing)
    if not (gid := int(thing.get("gid", 0))):
        yield _moved(_outline(thing), turned @ cell @ to_cells, origin)
        return
    shapes, own_size = _on_tile(tile, gid)
    size = _pair(thing, ("width", "height"))
    size = size if size.all() else own_size if own_size.all() else cell.diagonal()
    scale = size / own_size if own_size.all() else np.ones(2)
    alignment = tile.tileset.get("objectalignment", "unspecified")
    if alignment == "unspecified":
        alignment = "bottom" if is_isometric else "bottomleft"
    anchor = [
        0 if low in alignment else 1 if high in alignment else 0.5
        for low, high in (("left", "right"), ("top", "bottom"))
    ]
    corner = _pair(tile.tileset.get("tileoffset", {})) * scale - size * anchor
    whole = shapely.box(0, 0, *size)
    if is_isometric:  # Only the diamond that it stands on.
        diamond = cell * size[0] / (2 * cell[0, 0])
        whole = _moved(shapely.box(-1, -1, 0, 0), diamond, size * (0.5, 1))
    for shape in [_moved(each, np.diag(scale)) for each in shapes] or [whole]:
        yield _moved(shape, turned, origin + turned @ corner)


def stamp(
    walls: Flags, places: Flags, tile: Tile, gid: int, cell: np.ndarray, offset: np.ndarray
) -> None:
    """Add the walls of a tile whose shapes may reach beyond its cell, at each of its places.

    Such a tile stands on its cell's bottom left corner. `offset` is less than a cell.
    """
    shapes, size = _on_tile(tile, gid)
    corner = _pair(tile.tileset.get("tileoffset", {})) + (0, cell[1, 1] - size[1])
    to_cells = np.linalg.inv(cell)
    shapes = [_moved(each, to_cells, to_cells @ corner + offset) for each in shapes]
    low, high = np.reshape(shapely.total_bounds(shapes), (2, 2))
    low, high = np.floor(low).astype(int) - 1, np.ceil(high).astype(int) + 1
    rows, columns = np.nonzero(places)
    if (high - low).max() > 256 or (high - low).prod() * len(rows) > MOST_STAMPED:
        raise LabError("a tile's collision shape is too large")
    own = raster.walls([_moved(each, np.eye(2), -low) for each in shapes], *(high - low))
    for down, across in np.argwhere(own) + low[::-1]:
        y, x = rows + down, columns + across
        inside = (y >= 0) & (y < walls.shape[0]) & (x >= 0) & (x < walls.shape[1])
        walls[y[inside], x[inside]] = True
