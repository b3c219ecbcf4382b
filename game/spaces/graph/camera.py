"""Which part of a graph is on screen, and how large."""

from dataclasses import dataclass
from functools import cached_property
from math import floor, log10

import numpy as np

from core.spaces.graph.arranging import Points
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.model import HEAD, TAIL, Graph
from game.widgets.box import Box, Point

MARGINS = 78, 30
"""Room round the outermost nodes, for their labels."""
LONGEST_EDGE = 210
"""In points. A graph of a few nodes is not blown up any further."""
MOST_ZOOM = 400


@dataclass(frozen=True)
class View:
    """A graph placed in a box. All in points."""

    box: Box
    graph: Graph
    scale: float
    middle: Point
    """The place that is at the centre of the box."""

    @cached_property
    def points(self) -> Points:
        placed = (self.graph.positions - self.middle) * self.scale + (self.box.cx, self.box.cy)
        return np.asarray(placed)

    def point(self, name: str) -> Point:
        x, y = self.points[self.graph.node(name)]
        return float(x), float(y)

    def exact_place(self, point: Point) -> Point:
        x, y = (point[0] - self.box.cx) / self.scale, (point[1] - self.box.cy) / self.scale
        return x + self.middle[0], y + self.middle[1]

    def place_at(self, point: Point) -> tuple[int, int]:
        """With no more digits than the pointer can mean."""
        step = max(10 ** floor(log10(3 / self.scale)), 1)
        x, y = (round(each / step) * step for each in self.exact_place(point))
        return x, y


def extent(graph: Graph) -> tuple[Points, Points]:
    """The middle of the nodes, and their width and height."""
    low, high = graph.positions.min(axis=0), graph.positions.max(axis=0)
    return (low + high) / 2, np.maximum(high - low, 1).astype(float)


def usual_edge(graph: Graph) -> float:
    ends = graph.positions[graph.edges[:2000, [TAIL, HEAD]]]
    lengths = np.hypot(*(ends[:, 0] - ends[:, 1]).T)
    return float(np.median(lengths)) if lengths.any() else max(extent(graph)[1].max() / 4, UNIT)


class Camera:
    """It keeps to the graph as it was when last fitted, so that an edit moves nothing else."""

    def __init__(self) -> None:
        self.fit()

    def fit(self) -> None:
        self.zoom = 1.0
        self._frame: tuple[Points, Points, float] | None = None
        self._shift = np.zeros(2)

    def view(self, box: Box, graph: Graph, margins: Point = MARGINS) -> View:
        if self._frame is None:
            self._frame = *extent(graph), usual_edge(graph)
        middle, size, edge = self._frame
        room = np.maximum(
            np.subtract((box.w, box.h), np.multiply(margins, 2)), (box.w / 2, box.h / 2)
        )
        scale = max(min(*(room / size), LONGEST_EDGE / edge), 1e-15) * self.zoom
        x, y = middle + self._shift
        return View(box, graph, float(scale), (float(x), float(y)))

    def zoom_at(self, view: View, point: Point, factor: float) -> None:
        """Whatever is under the point stays under it."""
        before, self.zoom = self.zoom, min(max(self.zoom * factor, 0.4), MOST_ZOOM)
        self._shift += np.subtract(view.exact_place(point), view.middle) * (1 - before / self.zoom)

    def pan(self, view: View, across: float, down: float) -> None:
        self._shift -= np.divide((across, down), view.scale)

    def show(self, view: View, point: Point) -> None:
        """Pan until a point is in sight."""
        room = view.box.inset(*MARGINS)
        x, y = np.clip(point, (room.x, room.y), (room.right, room.bottom))
        if not view.box.inset(12).holds(point):
            self.pan(view, x - point[0], y - point[1])
