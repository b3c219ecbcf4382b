"""The numbers of a grid's columns and rows, so that a cell's name can be found."""

from collections.abc import Iterator

from game.widgets.box import Box, Point
from game.widgets.painter import Align

LEFT, TOP = 22, 16
EVERY = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


def inside(box: Box) -> Box:
    return box.cut_left(LEFT)[1].cut_top(TOP)[1]


def labels(
    seen: Box, origin: Point, size: float, span: tuple[int, int, int, int]
) -> Iterator[tuple[str, Box, Align]]:
    """Yield the column and row numbers that fit round the box `seen`. Cell 0,0 is at `origin`."""
    left, top, right, bottom = span
    wide = 7.5 * len(str(right - 1)) + 5
    across, down = (next((n for n in EVERY if n * size >= room), 2000) for room in (wide, 15))
    for x in range(left + -left % across, right, across):
        if seen.x <= (middle := origin[0] + (x + 0.5) * size) <= seen.right:
            yield str(x), Box(middle - wide / 2, seen.y - TOP, wide, TOP - 2), "centre"
    for y in range(top + -top % down, bottom, down):
        if seen.y <= (middle := origin[1] + (y + 0.5) * size) <= seen.bottom:
            yield str(y), Box(seen.x - 34, middle - 7, 30, 14), "right"
