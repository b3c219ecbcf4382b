"""Projects and levels from the LDtk editor. Each layer of each level is a choice of walls."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from core.errors import LabError, quoted
from core.search.cost import Numbers
from core.spaces.grid.formats import companions, solidity, tiles
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.layers import Advice, Layers
from core.spaces.grid.formats.parts import OPENS_JSON, Part, expecting, in_layer, number
from core.spaces.grid.formats.tiles import Tiles
from core.spaces.grid.model import Grid, check_size
from core.spaces.hints import Hints
from core.spaces.parsing import parse_json
from core.spaces.source import read_text
from core.spaces.values import Parsers
from core.words import printable

SIGN = re.compile(r'"(?:layerInstances"\s*+:\s*+[\[n]|fileType"\s*+:\s*+"LDtk)')


class Sheet(NamedTuple):
    """One layer of one level."""

    level: Part
    layer: Part
    labels: dict[str, str]
    """The project gives these names to the values of an IntGrid layer."""
    solid_tiles: set[int]


class Offer(NamedTuple):
    """A layer that the user can choose: of one level, or of several."""

    name: str
    sheets: list[Sheet]
    is_likely: bool = False
    """This is set if the file suggests that the layer holds walls."""
    is_valued: bool = False
    missing: str = ""
    """This names the level's own file, if that could not be found."""


def claims(text: str) -> bool:
    return bool(OPENS_JSON.match(text) and SIGN.search(text))


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    """Read a project, or a level that was saved in a file of its own."""
    offers: list[Offer] = []
    with expecting("LDtk file", source):
        project = parse_json(text, source)
        root = {"levels": [project]} if "layerInstances" in project else project
        worlds = project.get("worlds") or [root]
        for world in worlds:
            prefix = f"{_name(world)}/" if len(worlds) > 1 else ""
            own = _offers(world, project.get("defs", {}), hints.folder)
            offers += [offer._replace(name=prefix + offer.name) for offer in own]
    if not offers:
        raise LabError(f"{source} has no level with a layer of values or tiles")
    named = dict(zip(tiles.numbered(offer.name for offer in offers), offers, strict=True))
    advice = Advice(
        likely=[name for name, offer in named.items() if offer.is_likely],
        valued=[name for name, offer in named.items() if offer.is_valued],
        has_levels=True,
    )
    readers = {name: partial(_read_offer, offer, source) for name, offer in named.items()}
    return Layers(GridDraft(source, Grid.empty(1, 1)), readers, advice).draft(hints)


def _name(part: Part, key: str = "identifier") -> str:
    return printable(part[key][:100]).strip()


def _read_offer(offer: Offer, source: str) -> Tiles:
    with in_layer(offer.name, source):
        if not offer.sheets:
            where = "is not in the project's folder or below it"
            raise LabError(f"its level's file, {quoted(offer.missing)}, {where}")
        return _tiles(offer.sheets)


def _offers(world: Part, defs: Part, folder: Path | None) -> Iterator[Offer]:
    """Yield each level's layers and, if the levels lie on a map, each layer across all of them."""
    load = cache(lambda path: parse_json(read_text(path), path.name))
    across: dict[tuple[int, str], list[Sheet]] = defaultdict(list)
    for level in world["levels"]:
        layers, name = level["layerInstances"], level.get("externalRelPath")
        if layers is None and (path := companions.find(name, folder)):
            layers = load(path)["layerInstances"]
        if layers is None:
            yield Offer(f"{_name(level)}/missing", [], missing=str(name))
            continue
        sheets = [_sheet(level, layer, defs) for layer in layers]
        has_values = any(layer["__type"] == "IntGrid" for layer in layers)
        for sheet in sheets:
            kind, name = sheet.layer["__type"], _name(sheet.layer, "__identifier")
            if kind == "IntGrid" or _is_likely(sheet) or (kind == "Tiles" and not has_values):
                across[int(level.get("worldDepth", 0)), name].append(sheet)
                yield Offer(f"{_name(level)}/{name}", [sheet], _is_likely(sheet), kind == "IntGrid")
    if world.get("worldLayout") in ("Free", "GridVania"):
        for (depth, name), sheets in across.items():
            if len(sheets) > 1:
                title = "All levels" + f" at depth {depth}" * bool(depth)
                yield Offer(f"{title}/{name}", sheets, any(map(_is_likely, sheets)))


def _sheet(level: Part, layer: Part, defs: Part) -> Sheet:
    labels = {
        str(value.get("value", count)): printable(value["identifier"][:40])
        for own in defs.get("layers", [])
        if own["identifier"] == layer["__identifier"]
        for count, value in enumerate(own.get("intGridValues", []), 1)
        if value.get("identifier")
    }
    solid_tiles = {
        tile
        for tileset in defs.get("tilesets", [])
        if tileset["uid"] == layer.get("__tilesetDefUid")
        for tag in tileset.get("enumTags", [])
        if solidity.is_solid_kind(tag["enumValueId"])
        for tile in tag["tileIds"]
    }
    return Sheet(level, layer, labels, solid_tiles)


def _solid_entities(layer: Part) -> Iterator[Part]:
    for entity in layer.get("entityInstances", []):
        listed = entity.get("fieldInstances", [])
        fields = {each["__identifier"]: each["__value"] for each in listed}
        kinds = entity["__identifier"], *entity.get("__tags", [])
        is_in_walls = solidity.suggests_walls(layer["__identifier"])
        verdict = solidity.verdict(fields, *kinds)
        if verdict == solidity.Verdict.SOLID or (is_in_walls and not verdict):
            yield entity


def _is_likely(sheet: Sheet) -> bool:
    layer = sheet.layer
    if layer["__type"] == "Entities":
        return any(_solid_entities(layer))
    if layer["__type"] == "AutoLayer":  # It only dresses an IntGrid layer.
        return False
    is_tagged = any(tile.get("t") in sheet.solid_tiles for tile in layer.get("gridTiles", []))
    names = layer["__identifier"], *sheet.labels.values()
    return is_tagged or any(map(solidity.suggests_walls, names))


def _side(layer: Part) -> float:
    if (side := number(layer, "__gridSize", 1)) < 1:
        raise LabError("its cells have no size")
    return side


def _values(sheet: Sheet) -> Numbers:
    """Return a layer's cells where they lie in its level. Of tiles and entities, a wall is 1."""
    layer = sheet.layer
    width, height = int(layer["__cWid"]), int(layer["__cHei"])
    check_size(width, height)
    side = _side(layer)
    offset = np.array([number(layer, f"__pxTotalOffset{axis}") / side for axis in "XY"])
    own = np.zeros((height, width), np.int64)
    if layer["__type"] == "Entities":
        return _covered(layer, side, offset, width, height)
    if layer["__type"] == "Tiles":
        solid = [tile for tile in layer["gridTiles"] if tile.get("t") in sheet.solid_tiles]
        for tile in solid or layer["gridTiles"]:
            tiles.paste(np.ones((1, 1), int), own, *(int(each // side) for each in tile["px"]))
    elif "intGridCsv" not in layer:  # Before LDtk 0.8, values counted from 0, and gaps were left.
        for cell in layer["intGrid"]:
            own.flat[int(cell["coordId"])] = int(cell["v"]) + 1
    elif len(listed := layer["intGridCsv"]) == own.size:
        own = np.fromiter(listed, np.uint16).astype(np.int64).reshape(height, width)
    else:
        raise LabError(f"it has {len(listed):,} values, but is {width} × {height}")
    moved = np.zeros_like(own)
    tiles.paste(own, moved, *np.floor(offset + 0.5).astype(int).tolist())
    return moved


def _covered(layer: Part, side: float, offset: np.ndarray, width: int, height: int) -> Numbers:
    import shapely  # It is slow to load.

    from core.spaces.grid.formats import raster

    boxes: list[Any] = []
    for entity in _solid_entities(layer):
        size = np.array([number(entity, key, side) for key in ("width", "height")])
        corner = (np.array(entity["px"]) - size * entity.get("__pivot", 0)) / side + offset
        if not abs(corner).max() < 1e9:
            raise ValueError("px")
        boxes.append(shapely.box(*corner, *(corner + size / side)))
    return raster.walls(boxes, width, height).astype(np.int64)


def _stitched(sheets: list[Sheet]) -> Numbers:
    """Return several levels' cells, each at its place in the world."""
    side = _side(sheets[0].layer)
    places = np.array(
        [[round(number(s.level, f"world{a}", None) / side) for a in "XY"] for s in sheets]
    )
    places -= places.min(0)
    sizes = [(int(sheet.layer["__cWid"]), int(sheet.layer["__cHei"])) for sheet in sheets]
    width, height = (places + sizes).max(0).tolist()
    check_size(width, height)
    if sum(across * down for across, down in sizes) > 4 * width * height:
        raise LabError("its levels lie on top of each other")
    world = np.full((height, width), tiles.NOWHERE)
    for sheet, (x, y), (across, down) in zip(sheets, places, sizes, strict=True):
        own, window = _values(sheet), world[y : y + down, x : x + across]
        np.maximum(own, window, out=window)
    return world


def _tiles(sheets: list[Sheet]) -> Tiles:
    """Return a layer's tiles. Only their names can say which of an IntGrid's values are walls."""
    sheet = sheets[0]
    found = tiles.from_numbers(_stitched(sheets) if sheets[1:] else _values(sheet), [0])
    if sheet.layer["__type"] != "IntGrid":
        return found
    used, labels = {*found.values} - {"0", tiles.OUTSIDE}, sheet.labels
    name = _name(sheet.layer, "__identifier")
    open_ = {value for value in used if solidity.suggests_floor(labels.get(value, name))}
    is_plain = len(used) < 2 and solidity.suggests_walls(name) and not open_
    if is_plain or (used and all(solidity.suggests_walls(labels.get(each, "")) for each in used)):
        return replace(found, labels=labels)
    guess = frozenset(used - open_ or {"0"} if used else ())
    return replace(found, floor=frozenset(), labels=labels, guess=guess)
