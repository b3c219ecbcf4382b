"""The green and the red mark in a picture of a maze."""

from dataclasses import dataclass
from math import isqrt

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops

from core.search.cost import Bytes
from core.spaces.grid import regions

LEAST_TINT = 36
"""A mark's own colour must outweigh the other two by this much."""


@dataclass(frozen=True)
class Blot:
    """A coloured mark for the start or the goal."""

    pixel: tuple[int, int]
    window: tuple[slice, slice]
    cover: NDArray[np.float32]
    """The mark covers this share of each pixel in the window, from 0 to 1."""
    shade: float

    def wipe(self, shades: Bytes, floor: int) -> None:
        """Take the mark's colour out of each pixel, so that a wall which it has tinted stays."""
        rest = shades[self.window] + self.cover * (floor - self.shade)
        shades[self.window] = np.where(self.cover > 0.9, floor, rest.clip(0, 255))


def find(picture: Image.Image, shades: Bytes) -> dict[str, Blot]:
    """Return the marks of the start and the goal, or nothing unless both are there."""
    if picture.mode == "L":
        return {}
    red, green, blue = picture.split()
    start = _one(green, ImageChops.lighter(red, blue), shades)
    goal = start and _one(red, ImageChops.lighter(green, blue), shades)
    return {"start": start, "goal": goal} if start and goal else {}


def _one(own: Image.Image, others: Image.Image, shades: Bytes) -> Blot | None:
    """Return the mark of one colour, if there is just one and it is small. Specks are ignored."""
    tint = np.asarray(ImageChops.subtract(own, others))
    if (peak := int(tint.max())) < LEAST_TINT:
        return None
    strong = tint > 0.6 * peak
    if (count := int(np.count_nonzero(strong))) > max(tint.size // 10, 1):
        return None
    ys, xs = np.nonzero(strong)
    x, y, reach = int(np.median(xs)), int(np.median(ys)), 2 * isqrt(count) + 3
    left, top = max(x - reach, 0), max(y - reach, 0)
    window = np.s_[top : y + reach + 1, left : x + reach + 1]
    if not strong[window].any():
        return None
    body = regions.largest(strong[window].view(np.uint8))
    if np.count_nonzero(body) < 0.75 * count:
        return None
    ys, xs = np.nonzero(body)
    middle = left + round(xs.mean()), top + round(ys.mean())
    cover = np.minimum(tint[window] / np.float32(np.median(tint[window][body])), 1)
    return Blot(middle, window, cover, float(np.median(shades[window][body])))
