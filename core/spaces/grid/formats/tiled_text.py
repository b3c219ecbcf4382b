"""Tiled's maps, tilesets and templates as text. XML is brought into the shape of Tiled's JSON.

The parsers that can be had either unpack without limit or lack infinite maps and zstd.
"""

import re
from typing import TYPE_CHECKING, Any

from core.spaces.grid.formats.parts import Part
from core.spaces.parsing import parse_json, parse_xml

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

LAYER_TYPES = {"layer": "tilelayer", "objectgroup": "objectgroup", "group": "group"}


def parsed(text: str, source: str) -> Any:
    """Return a Tiled file's contents as its JSON form has them, whichever form it is in."""
    return _part(parse_xml(text, source)) if re.match(r"\s*+<", text) else parse_json(text, source)


def _part(element: "Element") -> Part:
    part: Part = dict(element.attrib)
    if element.tag in ("map", "group"):
        layers = (each for each in element if each.tag in LAYER_TYPES)
        part["layers"] = [_part(each) | {"type": LAYER_TYPES[each.tag]} for each in layers]
        part["tilesets"] = [*map(_part, element.iterfind("tileset"))]
    elif element.tag in ("tileset", "objectgroup"):
        inner = "tile" if element.tag == "tileset" else "object"
        part[f"{inner}s"] = [*map(_part, element.iterfind(inner))]
    for child in element:
        if child.tag == "properties":
            part["properties"] = {
                each.get("name", ""): each.get("value", each.text or "")
                for each in child.iter("property")
                if each.get("type") != "class"
            }
        elif child.tag == "data":
            chunks = [*map(_tiles, child.iterfind("chunk"))]
            part |= _tiles(child) | ({"chunks": chunks} if chunks else {})
        elif child.tag in ("polygon", "polyline"):
            points = (point.split(",") for point in child.attrib["points"].split())
            part[child.tag] = [{"x": x, "y": y} for x, y in points]
        elif child.tag in ("ellipse", "capsule", "point", "text"):
            part[child.tag] = True
        elif child.tag == "image":
            part |= {f"image{key}": value for key, value in child.attrib.items()}
        elif child.tag == "tileoffset" or element.tag in ("tile", "template"):
            part[child.tag] = _part(child)
    return part


def _tiles(holder: "Element") -> Part:
    listed = [int(tile.get("gid", 0)) for tile in holder.iterfind("tile")]
    return {**holder.attrib, "data": listed or holder.text or ""}


def properties(part: Part) -> dict[str, Any]:
    """Return a part's custom properties by name, with the members of any class among them."""
    found = part.get("properties") or {}
    if isinstance(found, list):
        found = {each["name"]: each.get("value") for each in found}
    flat: dict[str, Any] = {}
    for name, value in found.items():
        flat |= properties({"properties": value}) if isinstance(value, dict) else {name: value}
    return flat
