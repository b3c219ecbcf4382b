"""What a Tiled map's tilesets and templates say: which tiles are solid, and in what shape."""

from bisect import bisect_right
from dataclasses import dataclass, field
from pathlib import Path, PureWindowsPath

from core.errors import LabError, quoted
from core.spaces.grid.formats import companions, solidity
from core.spaces.grid.formats.parts import Part, expecting, number
from core.spaces.grid.formats.solidity import Verdict
from core.spaces.grid.formats.tiled_text import parsed, properties
from core.spaces.source import read_text

TILE_BITS = 0x0FFF_FFFF
"""These bits hold a tile's number. The four above say how it is flipped and turned."""


def verdict_on(part: Part, name: object = "") -> Verdict | None:
    return solidity.verdict(properties(part), part.get("class"), part.get("type"), name)


def has_extent(thing: Part) -> bool:
    """Return whether an object could be in the way: it is more than a point or a label."""
    if thing.get("point") or thing.get("text"):
        return False
    drawn = any(thing.get(key) for key in ("polygon", "polyline", "gid"))
    return drawn or bool(number(thing, "width") or number(thing, "height"))


@dataclass(frozen=True)
class Tile:
    verdict: Verdict | None = None
    shapes: list[Part] = field(default_factory=list)
    """These objects were drawn on the tile in Tiled's collision editor."""
    size: tuple[float, float] = (0, 0)
    tileset: Part = field(default_factory=dict)
    doubt: str = ""
    """If the tileset could not be read, this says why."""


class Files:
    """The tilesets and templates of one map. Each is read once, and only if it is used."""

    def __init__(self, folder: Path | None) -> None:
        self.folder = folder
        self._read: dict[Path, Part] = {}

    def read(self, kind: str, name: str, within: Path | None) -> tuple[Part, Path]:
        """Return a file's contents and its folder, or raise a `LabError` that says why not."""
        if not (path := companions.find(name, self.folder, within)):
            where = "is not in the map's folder or below it" if self.folder else "was not pasted"
            raise LabError(f"its {kind} {quoted(PureWindowsPath(name).name)} {where}")
        if path not in self._read:
            with expecting(kind, path.name):
                self._read[path] = dict(parsed(read_text(path), path.name))
        return self._read[path], path.parent


class Tilesets:
    """The tilesets that a map or a template lists, by the number of the first tile of each."""

    def __init__(self, listed: list[Part], files: Files, within: Path | None = None) -> None:
        self._listed = sorted(listed, key=lambda each: int(each.get("firstgid", 1)))
        self._firsts = [int(each.get("firstgid", 1)) for each in self._listed]
        self._files, self._within = files, within
        self._sets: dict[int, tuple[dict[int, Tile], Tile]] = {}
        self._templates: dict[str, tuple[Part, Tilesets]] = {}

    def tile(self, gid: int) -> Tile:
        gid &= TILE_BITS
        if not gid or (index := bisect_right(self._firsts, gid) - 1) < 0:
            return Tile()
        if index not in self._sets:
            self._sets[index] = self._tiles(self._listed[index])
        special, usual = self._sets[index]
        return special.get(gid - self._firsts[index], usual)

    def _tiles(self, tileset: Part) -> tuple[dict[int, Tile], Tile]:
        """Return the tiles of which a tileset says something, and one that stands for the rest."""
        try:
            if "source" in tileset:
                tileset, _ = self._files.read("tileset", tileset["source"], self._within)
        except LabError as error:
            return {}, Tile(doubt=str(error))
        size = number(tileset, "tilewidth"), number(tileset, "tileheight")
        usual = Tile(solidity.verdict(properties(tileset)), [], size, tileset)
        listed = tileset.get("tiles") or {}
        # Before Tiled 1.2, JSON had the tiles, and apart from them their properties, by number.
        parts = listed if isinstance(listed, dict) else {each["id"]: each for each in listed}
        for key, own in tileset.get("tileproperties", {}).items():
            parts = parts | {key: parts.get(key, {}) | {"properties": own}}
        special = {}
        for key, part in parts.items():
            drawn = filter(has_extent, (part.get("objectgroup") or {}).get("objects", []))
            shapes = [each for each in drawn if verdict_on(each) in (None, Verdict.SOLID)]
            verdict = verdict_on(part) or (Verdict.SOLID if shapes else usual.verdict)
            width, height = (
                number(part, side, number(part, f"image{side}", usual_side))
                for side, usual_side in zip(("width", "height"), size, strict=True)
            )
            special[int(key)] = Tile(verdict, shapes, (width, height), tileset)
        return special, usual

    def completed(self, thing: Part) -> tuple[Part, Tile]:
        """Return an object with what its template adds, and the tile that it shows, if any."""
        tilesets = self
        if name := thing.get("template"):
            if name not in self._templates:
                try:
                    template, folder = self._files.read("template", name, None)
                except LabError as error:
                    return thing, Tile(doubt=str(error))
                listed = [template["tileset"]] if "tileset" in template else []
                self._templates[name] = template["object"], Tilesets(listed, self._files, folder)
            model, own = self._templates[name]
            tilesets = self if "gid" in thing else own
            thing = model | thing | {"properties": properties(model) | properties(thing)}
        return thing, tilesets.tile(int(thing.get("gid", 0)))
