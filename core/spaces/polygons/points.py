"""Points, and the one question that all the geometry here comes down to: which side of a line?

Inside, coordinates are whole numbers of millionths, so that the answer is exact and "on the line"
means just that. Left and right are as in mathematics; on the screen, where y runs down, they swap.
"""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import dist, fsum, isfinite

from core.errors import LabError, prefixed, quoted
from core.search.cost import number
from core.spaces.grid.cost import UNIT

Point = tuple[float, float]
"""A point is as people give it, to six decimal places."""
Dot = tuple[float, float]
"""A dot is a point in millionths: whole, but for the middle of an edge or the end of a wedge."""

GRAIN = 1_000_000
FURTHEST = 1_000_000
MOST_CORNERS = 200_000
NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d{1,3})?|[-+]?(inf(inity)?|nan)", re.I | re.A)


def side(a: Dot, b: Dot, c: Dot) -> float:
    """Return the cross product: above 0 if c is left of the line ab, and 0 if it is on it."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def dot_of(point: Point) -> Dot:
    return round(point[0] * GRAIN), round(point[1] * GRAIN)


def point_of(dot: Dot) -> Point:
    return dot[0] / GRAIN, dot[1] / GRAIN


def cost(length: float) -> int:
    """Return a length in a grid's unit, so that trips over cells and polygons can be compared."""
    return round(length * UNIT / GRAIN)


def cost_along(dots: Sequence[Dot]) -> int:
    return cost(fsum(dist(*leg) for leg in pairwise(dots)))


def written(point: Point) -> str:
    return ",".join(number(each + 0.0, 6) for each in point)


def coordinate(word: str) -> float:
    if len(word) > 60 or not NUMBER.fullmatch(word := word.replace("−", "-")):
        raise LabError(f"{quoted(word)} is not a number")
    if not isfinite(value := float(word)):
        raise LabError(f"a coordinate must be finite, and {quoted(word)} is not")
    if abs(value) > FURTHEST:
        raise LabError(f"a coordinate can be {FURTHEST:,} at most, and {quoted(word)} is more")
    return round(value * GRAIN) / GRAIN


def points(text: str) -> list[Point]:
    """Read '1,2 3,4', '(1, 2), (3, 4)', '1 2, 3 4', or all the numbers with one mark between."""
    text = re.sub(r"[)\]] *,? *[(\[]", " ", text).strip(' \t,;"()[]')
    pairs = re.sub(r" *, *", ",", text.replace('"', " ")).replace(";", " ").split()
    words = [word for pair in pairs for word in pair.split(",") if word]
    marks = [pair.strip(",").count(",") for pair in pairs]
    even = len(set(marks)) == 1 and (marks[0] < 2 or len(marks) == 1)
    if len(words) % 2 or not (even or marks == [0, *[1] * (len(marks) - 2), 0]):
        raise LabError(
            f"write each point as X,Y, with a full stop for decimals, not {quoted(text)}"
        )
    values = [*map(coordinate, words)]
    return [*zip(values[::2], values[1::2], strict=True)]


def point(key: str, text: str) -> Point:
    with prefixed(f"in {key}, "):
        found = points(text)
    if len(found) != 1:
        raise LabError(f"{key} must be one point X,Y, not {quoted(text)}")
    return found[0]
