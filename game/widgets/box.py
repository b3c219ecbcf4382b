"""Rectangles measured in points, and ways to divide them."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

Point = tuple[float, float]


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def holds(self, point: Point) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return _box((self.x + across, self.y + down, self.w - 2 * across, self.h - 2 * down))

    def centred(self, w: float, h: float) -> "Box":
        return _box((self.cx - w / 2, self.cy - h / 2, w, h))

    def within(self, other: "Box") -> "Box":
        x, y, w, h = self
        if 0 <= x - other.x <= other.w - w and 0 <= y - other.y <= other.h - h:
            return self
        x, y = max(x, other.x), max(y, other.y)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return _box((x, y, max(right - x, 0), max(bottom - y, 0)))

    # Each `cut` returns the piece that was cut off, then what is left.

    def cut_top(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, whole = self
        return _box((x, y, w, h)), _box((x, y + h + gap, w, whole - h - gap))

    def cut_bottom(self, h: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, w, whole = self
        return _box((x, y + whole - h, w, h)), _box((x, y, w, whole - h - gap))

    def cut_left(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return _box((x, y, w, h)), _box((x + w + gap, y, whole - w - gap, h))

    def cut_right(self, w: float, gap: float = 0) -> tuple["Box", "Box"]:
        x, y, whole, h = self
        return _box((x + whole - w, y, w, h)), _box((x, y, whole - w - gap, h))

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [_box((self.x + i * (w + gap), self.y, w, self.h)) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [_box((self.x, self.y + i * (h + gap), self.w, h)) for i in range(count)]

    def row_of(self, widths: Sequence[float], gap: float, padding: float) -> list["Box"]:
        """Lay out boxes of these widths from the left. The padding shrinks if room is short."""
        spare = self.w - sum(widths) - gap * (len(widths) - 1)
        padding = min(2 * padding, spare / len(widths))
        boxes, x = [], self.x
        for width in widths:
            boxes.append(_box((x, self.y, width + padding, self.h)))
            x += width + padding + gap
        return boxes


_box: Callable[[tuple[float, float, float, float]], Box] = partial(tuple.__new__, Box)
"""This makes a box in half the time that `Box` takes. A frame makes thousands."""
