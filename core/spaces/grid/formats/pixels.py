"""From a picture's bytes to its pixels, upright and within the limit."""

import io
import re
import struct
import warnings

import numpy as np
from PIL import ExifTags, Image, ImageOps

from core.errors import LabError

FORMATS = ("PNG", "JPEG", "GIF", "BMP")
MAX_PIXELS = 64_000_000


def decoded(data: bytes, source: str) -> Image.Image:
    """Return a picture in mode L, RGB or RGBA. PGM is read too, for robots' maps."""
    too_large = LabError(f"{source} is over 64 megapixels, which is the limit for a picture")
    try:
        with warnings.catch_warnings(action="ignore"):  # Pillow warns of sizes refused below.
            picture = Image.open(io.BytesIO(data), formats=(*FORMATS, "PPM"))
        if picture.width * picture.height > MAX_PIXELS:
            raise too_large
        return _typed_greys(data) if data[:2] == b"P2" else _upright(_plain(picture), picture)
    except Image.DecompressionBombError as error:
        raise too_large from error
    except (OSError, SyntaxError, ValueError, EOFError, struct.error) as error:
        raise LabError(f"{source} is not a whole PNG, JPEG, GIF, BMP or PGM picture") from error


def _typed_greys(data: bytes) -> Image.Image:
    """Read a PGM of typed numbers. Pillow takes seconds over a large one."""
    words = re.sub(rb"#[^\r\n]*", b"", data[2:]) if b"#" in data else data[2:]
    if words.translate(None, b"0123456789 \t\r\n"):
        raise ValueError("not a number")
    numbers = np.fromstring(words.decode(), np.int32, sep=" ")
    width, height, white = numbers[:3].tolist()
    shades = np.clip(numbers[3:], 0, white).reshape(height, width)
    return Image.fromarray(((shades * 255 + white // 2) // white).astype(np.uint8))


def _upright(plain: Image.Image, picture: Image.Image) -> Image.Image:
    """Turn a picture as its EXIF says. Other entries are dropped: Pillow fails on odd ones."""
    with warnings.catch_warnings(action="ignore"):
        turn = picture.getexif().get(ExifTags.Base.Orientation, 1)
    plain.info = {}
    plain.getexif()[ExifTags.Base.Orientation] = turn
    ImageOps.exif_transpose(plain, in_place=True)
    return plain


def _plain(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # 16 bits a pixel, which `convert` would clip.
        deep = np.asarray(picture)
        shades = (deep >> 8).astype(np.uint8)
        shades[deep == picture.info.get("transparency", -1)] = 255
        return Image.fromarray(shades)
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture.convert("L" if picture.mode in ("1", "L") else "RGB")
