"""The layers of a Tiled map: what each says of walls, and its cells if it is chosen for them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import LabError
from core.spaces.grid.formats import solidity, tiled_data, tiles, tilesets
from core.spaces.grid.formats.parts import Part, number
from core.spaces.grid.formats.solidity import Verdict
from core.spaces.grid.formats.tiled_data import Area
from core.spaces.grid.formats.tiled_text import properties
from core.spaces.grid.formats.tiles import Tiles
from core.spaces.grid.formats.tilesets import TILE_BITS, Tile, Tilesets, has_extent, verdict_on
from core.words import printable

MOST_TILES = 300_000_000
"""This limits all the layers together, since each may have to be unpacked."""


class Map:
    def __init__(self, whole: Part, folder: Path | None) -> None:
        self.whole = whole
        self.is_isometric = whole["orientation"] == "isometric"
        self.is_infinite = whole.get("infinite") in (True, "1")
        self.tilesets = Tilesets(whole.get("tilesets", []), tilesets.Files(folder))
        self.layers = list(self._within(whole, "", np.zeros(2), None))
        self.area = self._area()

    def _within(
        self, group: Part, path: str, offset: np.ndarray, verdict: Verdict | None
    ) -> Iterator["Layer"]:
        """Yield a group's layers, each with the offset and the properties that it inherits."""
        for part in group["layers"]:
            name = path + printable(part.get("name", "")[:100]).strip()
            moved = offset + (number(part, "offsetx"), number(part, "offsety"))
            said = solidity.verdict(properties(part), part.get("class")) or verdict
            if part["type"] == "group":
                yield from self._within(part, f"{name}/", moved, said)
            elif kind := {"tilelayer": TileLayer, "objectgroup": ObjectLayer}.get(part["type"]):
                in_cells = np.linalg.solve(self.cell, moved) if moved.any() else moved
                yield kind(self, part, name, in_cells, said)

    @cached_property
    def cell(self) -> np.ndarray:
        """This matrix's columns are one step right and one step down the grid, in pixels."""
        width, height = (number(self.whole, key, None) for key in ("tilewidth", "tileheight"))
        if min(width, height) < 1:
            raise ValueError("tiles have no size")
        if self.is_isometric:
            return np.array([[width / 2, -width / 2], [height / 2, height / 2]])
        across, down = number(self.whole, "skewx"), number(self.whole, "skewy")
        return np.array([[width, across], [down, height]])

    def _area(self) -> Area:
        """Return what all the layers cover, so that a cell has the same name in each."""
        layers = [layer for layer in self.layers if isinstance(layer, TileLayer)]
        areas: list[Area] = []
        for layer in layers:
            shift = layer.shift if self.is_infinite else (0, 0)
            areas += (at for at, _ in tiled_data.chunks(layer.part, self.is_infinite, shift))
        areas = areas or [Area(0, 0, int(self.whole["width"]), int(self.whole["height"]))]
        area = tiled_data.covering(areas)
        if area.width * area.height * len(layers) > MOST_TILES:
            raise LabError(f"its layers can have {MOST_TILES:,} tiles in all")
        return area


@dataclass(eq=False)
class Layer(ABC):
    map: Map
    part: Part
    name: str
    offset: np.ndarray
    """The offset is measured in cells."""
    verdict: Verdict | None
    """The layer's own properties, or those of its group, say this of all that is in it."""

    @property
    @abstractmethod
    def verdicts(self) -> set[Verdict | None]:
        """The file says these of the things in the layer, with None if it is silent on some."""

    @property
    @abstractmethod
    def doubt(self) -> str:
        """This says why the file may say more of the layer than could be read."""

    @abstractmethod
    def tiles(self) -> Tiles:
        """Return the layer's cells, for when it is taken to hold walls."""

    @property
    def tells_apart(self) -> bool:
        """This is true if some things are marked in a way that shows what the others are."""
        return Verdict.SOLID in self.verdicts or {Verdict.WALKABLE, None} <= self.verdicts

    @property
    def is_marked(self) -> bool:
        """This is true if the file says outright that something in the layer is a wall."""
        if self.verdict == Verdict.NOT_SOLID or not self.verdicts:
            return False
        return Verdict.SOLID in (self.verdict, *self.verdicts) or self.tells_apart

    @property
    def is_all_walls(self) -> bool:
        """This is true if the layer as a whole is said, or named, to be of walls."""
        return self.verdict == Verdict.SOLID or solidity.suggests_walls(self.name)

    @cached_property
    def walls(self) -> set[Verdict | None]:
        """Things with these verdicts are walls, if this layer is taken to hold any."""
        only_marked = self.tells_apart and Verdict.WALKABLE not in self.verdicts
        return {Verdict.SOLID} if only_marked and not self.is_all_walls else {Verdict.SOLID, None}

    def _may_be_floor(self, words: re.Pattern[str]) -> bool:
        """Return whether it seems to be the ground, with nothing to stand on where it is empty."""
        is_named = self.verdict == Verdict.WALKABLE or words.search(self.name.rpartition("/")[2])
        return bool(is_named) and self.verdicts == {None} and not self.is_all_walls


class TileLayer(Layer):
    @property
    def shift(self) -> tuple[int, int]:
        """This is the offset in whole cells: a tile blocks the cell whose middle it covers."""
        across, down = np.floor(self.offset + 0.5).astype(int).tolist()
        return across, down

    def _numbers(self) -> NDArray[np.uint32]:
        pieces = tiled_data.chunks(self.part, self.map.is_infinite, self.shift)
        return tiled_data.unpacked(self.part, pieces, self.map.area)

    @cached_property
    def _used(self) -> list[int]:
        """These are the tile numbers in the layer, with 0 if it has empty cells."""
        return [*map(int, tiles.distinct(self._numbers() & TILE_BITS))]

    @cached_property
    def verdicts(self) -> set[Verdict | None]:
        return {self.map.tilesets.tile(gid).verdict for gid in self._used if gid}

    @property
    def is_full(self) -> bool:
        return 0 not in self._used

    @property
    def is_varied(self) -> bool:
        return len({*self._used} - {0}) > 1

    @property
    def doubt(self) -> str:
        return next(filter(None, (self.map.tilesets.tile(gid).doubt for gid in self._used)), "")

    def _overhangs(self, tile: Tile) -> bool:
        """Return whether a tile's shapes must be placed, since they may reach beyond its cell."""
        if not tile.shapes or tile.verdict != Verdict.SOLID or self.map.is_isometric:
            return False
        moved = any(number(tile.tileset.get("tileoffset", {}), axis) for axis in "xy")
        fits = tile.tileset.get("tilerendersize") == "grid"
        return not fits and (moved or any(tile.size > self.map.cell.diagonal()))

    def tiles(self) -> Tiles:
        flipped, tile = self._numbers(), self.map.tilesets.tile
        numbers = (flipped & TILE_BITS).astype(np.int32)
        large = [gid for gid in self._used if self._overhangs(tile(gid))]
        floor = [gid for gid in self._used if not gid or tile(gid).verdict not in self.walls]
        if large:
            from core.spaces.grid.formats import tiled_shapes  # Shapely is slow to load.

            covered, rest = np.zeros(numbers.shape, bool), self.offset - self.shift
            for gid in tiles.distinct(flipped[np.isin(numbers, large)]).tolist():
                tiled_shapes.stamp(covered, flipped == gid, tile(gid), gid, self.map.cell, rest)
            floor += large
            numbers[covered & np.isin(numbers, floor)] = tiles.SHAPE
        found = tiles.from_numbers(numbers, floor)
        if self._may_be_floor(solidity.FLOOR):
            return replace(found, floor=frozenset(), guess=found.floor or None)
        return found


class Thing(NamedTuple):
    """An object, the tile that it shows if any, and what the file says of it."""

    part: Part
    tile: Tile
    verdict: Verdict | None


class ObjectLayer(Layer):
    @cached_property
    def _listed(self) -> list[tuple[Part, Tile]]:
        """These are the objects that could be in the way, each with its tile."""
        completed = map(self.map.tilesets.completed, self.part.get("objects", []))
        return [(part, tile) for part, tile in completed if has_extent(part) or tile.doubt]

    @cached_property
    def things(self) -> list[Thing]:
        said = [verdict_on(part, part.get("name")) or tile.verdict for part, tile in self._listed]
        others_are_walls, found = Verdict.SOLID in said, []
        for (part, tile), verdict in zip(self._listed, said, strict=True):
            words = " ".join(str(part.get(key, "")) for key in ("name", "type", "class")).strip()
            if words and not (verdict or self.is_all_walls or solidity.suggests_walls(words)):
                is_other = others_are_walls or solidity.MARKERS.search(words)
                verdict = Verdict.NOT_SOLID if is_other else None
            found.append(
                Thing(part, tile, Verdict.NOT_SOLID if verdict == Verdict.WALKABLE else verdict)
            )
        return found

    @cached_property
    def verdicts(self) -> set[Verdict | None]:
        return {thing.verdict for thing in self.things}

    @cached_property
    def tells_apart(self) -> bool:
        """Only properties count: an object that is called a wall says nothing of the others."""
        said = (solidity.verdict(properties(part)) or tile.verdict for part, tile in self._listed)
        return Verdict.SOLID in said

    @property
    def doubt(self) -> str:
        return next(filter(None, (each.tile.doubt for each in self.things if not each.verdict)), "")

    def tiles(self) -> Tiles:
        from core.spaces.grid.formats import raster, tiled_shapes  # Shapely is slow to load.

        left, top, width, height = self.map.area
        frame = self.map.cell, self.map.is_isometric, self.offset - (left, top)
        shapes: list[Any] = []
        for part, tile, verdict in self.things:
            if verdict in self.walls:
                if tile.doubt and "gid" not in part:
                    raise LabError(f"{tile.doubt}, so the shape of an object is not known")
                shapes += tiled_shapes.of_object(part, tile, *frame)
        covered = raster.walls(shapes, width, height)
        return tiles.from_walls(~covered if self._may_be_floor(solidity.WALKWAY) else covered)
