"""Maps from the Tiled editor, as XML or JSON, and which of their layers hold the walls."""

import re
from functools import partial

from core.errors import LabError, prefixed, quoted
from core.spaces.grid.formats import solidity, tiles
from core.spaces.grid.formats.draft import GridDraft
from core.spaces.grid.formats.layers import Advice, Layers
from core.spaces.grid.formats.parts import OPENS_JSON, expecting, in_layer
from core.spaces.grid.formats.tiled_layers import Layer, Map, TileLayer
from core.spaces.grid.formats.tiled_text import parsed
from core.spaces.grid.formats.tiles import Tiles
from core.spaces.grid.model import Grid
from core.spaces.hints import Hints
from core.spaces.values import Parsers


def claims(text: str) -> bool:
    if re.match(r"\s*+<", text):
        return bool(re.search(r"<map\s", text[:5000]))
    return bool(OPENS_JSON.match(text)) and '"layers"' in text and '"orientation"' in text


def read(text: str, source: str, keys: Parsers, hints: Hints) -> GridDraft:
    with expecting("Tiled map", source):
        whole = parsed(text, source)
        if (kind := whole["orientation"]) not in ("orthogonal", "isometric", "oblique"):
            raise LabError(f"{source} is a {quoted(kind)} map, whose tiles do not lie in a grid")
        with prefixed(f"{source}: "):
            tiled = Map(whole, hints.folder)
    usable = []
    for layer in tiled.layers:
        with in_layer(layer.name, source):
            if layer.verdicts or isinstance(layer, TileLayer):
                usable.append(layer)
    if not usable:
        raise LabError(f"{source} has no tile layer, and no objects that could be walls")
    layers = dict(zip(tiles.numbered(layer.name for layer in usable), usable, strict=True))
    draft = GridDraft(source, Grid.empty(1, 1))
    if tiled.area[:2] != (0, 0):
        draft.warnings.append("{}: cell 0,0 is Tiled's tile {},{}".format(source, *tiled.area))
    readers = {name: partial(_tiles, layer, source) for name, layer in layers.items()}
    return Layers(draft, readers, _advice(layers)).draft(hints)


def _tiles(layer: Layer, source: str) -> Tiles:
    with in_layer(layer.name, source):
        return layer.tiles()


def _advice(layers: dict[str, Layer]) -> Advice:
    """Return which layers hold walls, and whether the file leaves no choice about that.

    Properties and collision shapes are followed. A layer's name is only a reason to ask.
    """
    solid = [name for name, layer in layers.items() if layer.is_marked]
    # The shapes on coins and the like are usually for picking them up.
    marked = [name for name in solid if layers[name].verdict or not solidity.PICKUPS.search(name)]
    unsure = [
        name
        for name, layer in layers.items()
        if _may_hold_more(layer, bool(marked)) or (name in solid and name not in marked)
    ]
    named = [name for name in unsure if layers[name].is_all_walls]
    doubts = {
        name: f"{layer.doubt}, so what collides is not known"
        for name, layer in layers.items()
        if layer.doubt
        and not layer.is_all_walls
        and (marked or not isinstance(layer, TileLayer) or layer.is_varied)
    }
    valued = [name for name, layer in layers.items() if isinstance(layer, TileLayer)]
    likely = [name for name in layers if name in marked or name in named]
    if not marked and len(unsure) == 1:
        only = layers[unsure[0]]
        asks_anyway = isinstance(only, TileLayer) and only.is_full  # Which values are walls.
        return Advice(unsure, asks_anyway or unsure[0] not in doubts, valued, doubts)
    return Advice(likely, bool(marked) and not unsure, valued, doubts)


def _may_hold_more(layer: Layer, map_is_marked: bool) -> bool:
    """Return whether a layer could hold walls that the file does not mark."""
    if layer.verdict or (None not in layer.verdicts and (map_is_marked or layer.verdicts)):
        return False
    if layer.is_all_walls or (layer.doubt and isinstance(layer, TileLayer)):
        return True
    if layer.tells_apart:
        return False
    if not isinstance(layer, TileLayer):
        return not solidity.MARKERS.search(layer.name)
    is_scenery = solidity.SCENERY.search(layer.name) or solidity.MARKERS.search(layer.name)
    return not (map_is_marked and (is_scenery or layer.is_full))
