"""Lengths and flags as robotics writes them: perhaps in metres, and perhaps with a heading."""

import re
from math import cos, degrees, floor, sin
from typing import NamedTuple

from core.errors import LabError, quoted
from core.spaces import values
from core.spaces.grid.model import Cell

_NUMBER = r"[-+]?(?:\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})"
_HEADING = rf"(?: *[,;] *({_NUMBER}) *°?)?"
IN_CELLS = re.compile(rf"\(?(-?\d{{1,9}}) *[,;] *(-?\d{{1,9}}){_HEADING}\)?")
IN_METRES = re.compile(rf"\(?({_NUMBER}) *m *[,;] *({_NUMBER}) *m{_HEADING}\)?")
FURTHEST = 10**6


class Metres(float):
    """A length that was given in metres, and has yet to be turned into cells."""


class Flag(NamedTuple):
    """A flag that is more than a cell: it has a heading, or else is placed in `Metres`."""

    x: float
    y: float
    heading: float | None


def length(key: str, text: str, most: float) -> float:
    """Read a length in cells, up to `most`, or one in metres such as 0.3m."""
    if (text := text.strip()).endswith("m"):
        return Metres(values.decimal(key, text[:-1], FURTHEST))
    return values.decimal(key, text, most)


def flag(key: str, text: str) -> Cell | Flag:
    if match := IN_METRES.fullmatch(text.strip()):
        place: list[float] = [Metres(match[1]), Metres(match[2])]
    elif not (match := IN_CELLS.fullmatch(text.strip())):
        form = "a cell written X,Y or X,Y,HEADING, such as 3,5"
        raise LabError(f"{key} must be {form}, not {quoted(text)}")
    elif match[3] is None:
        return int(match[1]), int(match[2])
    else:
        place = [int(match[1]), int(match[2])]
    return Flag(place[0], place[1], None if match[3] is None else float(match[3]))


class Frame(NamedTuple):
    """Where a ROS map lies in the world, whose x runs to the right and y up."""

    resolution: float
    """A pixel is this many metres across."""
    origin: tuple[float, float, float]
    """This is the x, the y and the yaw of the picture's bottom left corner."""
    height: int
    """The picture is this many pixels high."""
    corner: tuple[int, int] = (0, 0)
    step: int = 1
    """Cell 0,0 begins at the pixel `corner`, and each cell is this many pixels across."""

    def cells(self, metres: float) -> float:
        return round(metres / self.resolution / self.step, 6)

    def placed(self, it: Flag) -> Flag:
        """Return a flag in metres as one on the grid."""
        east, north, yaw = it.x - self.origin[0], it.y - self.origin[1], self.origin[2]
        along = east * cos(yaw) + north * sin(yaw), north * cos(yaw) - east * sin(yaw)
        right, up = (floor(round(each / self.resolution, 6)) for each in along)
        x, y = right - self.corner[0], self.height - 1 - up - self.corner[1]
        heading = it.heading if it.heading is None else round(it.heading - degrees(yaw), 1)
        return Flag(x // self.step, y // self.step, heading)
