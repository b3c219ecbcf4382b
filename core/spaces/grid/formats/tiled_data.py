"""The numbers in one of Tiled's tile layers, in any of its encodings."""

import base64
import sys
import zlib
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.errors import LabError, quoted
from core.spaces.grid.formats.parts import DAMAGE, Part
from core.spaces.grid.formats.tiles import paste
from core.spaces.grid.model import check_size


class Area(NamedTuple):
    """A rectangle of the map, in tiles."""

    left: int
    top: int
    width: int
    height: int


def chunks(layer: Part, is_infinite: bool, shift: tuple[int, int]) -> list[tuple[Area, Any]]:
    """Return the place and the data of each piece of a layer. One of a fixed size is one piece."""
    pieces = layer.get("chunks", [] if is_infinite else [{**layer, "x": 0, "y": 0}])
    places = (Area(*(int(piece[key]) for key in ("x", "y", "width", "height"))) for piece in pieces)
    return [
        (at._replace(left=at.left + shift[0], top=at.top + shift[1]), piece["data"])
        for at, piece in zip(places, pieces, strict=True)
    ]


def covering(areas: list[Area]) -> Area:
    """Return the least rectangle that holds all of these, if a grid can be so large."""
    left, top = min(area.left for area in areas), min(area.top for area in areas)
    right = max(area.left + area.width for area in areas)
    bottom = max(area.top + area.height for area in areas)
    for area in (*areas, whole := Area(left, top, right - left, bottom - top)):
        check_size(area.width, area.height)
    return whole


def unpacked(layer: Part, pieces: list[tuple[Area, Any]], area: Area) -> NDArray[np.uint32]:
    """Return the layer's tiles over an area, with the bits that say how each is flipped."""
    numbers = np.zeros((area.height, area.width), np.uint32)
    if sum(at.width * at.height for at, _ in pieces) > numbers.size:
        raise LabError("its chunks overlap")
    for (x, y, width, height), data in pieces:
        try:
            found = _numbers(data, layer, width * height)
        except DAMAGE as error:
            raise LabError("its tiles are damaged") from error
        if found.shape != (width * height,):
            amount = "more" if found.size > width * height else "fewer"
            raise LabError(f"it has {amount} tiles than its {width} × {height}")
        paste(found.reshape(height, width), numbers, x - area.left, y - area.top)
    return numbers


def _numbers(data: Any, layer: Part, count: int) -> NDArray[Any]:
    if isinstance(data, list):
        return np.fromiter(data, np.uint32)
    if layer.get("encoding") == "base64":
        packed = base64.b64decode(data)
        return np.frombuffer(_decompressed(packed, layer.get("compression"), 4 * count + 4), "<u4")
    words = data.replace("\n", "").replace("\r", "").strip().removesuffix(",")
    if words.count(",") + 1 != count or not words:
        return np.zeros(words.count(",") + bool(words), bool)
    return np.loadtxt([words], np.uint32, delimiter=",", comments=None, ndmin=1)


def _decompressed(packed: bytes, compression: str | None, most: int) -> bytes:
    if not compression:
        return packed
    if compression in ("zlib", "gzip"):
        try:
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, most)  # Either one.
        except zlib.error as error:
            raise ValueError from error
    if compression != "zstd":
        raise LabError(f"its compression, {quoted(compression)}, is not one of Tiled's")
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    try:
        return zstd.ZstdDecompressor().decompress(packed, most)
    except zstd.ZstdError as error:
        raise ValueError from error
