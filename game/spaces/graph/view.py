"""How a graph is fitted into a box on screen."""

from dataclasses import dataclass
from functools import cached_property, partial
from math import floor, log10

import numpy as np

from core.spaces.graph.arranging import Points
from core.spaces.graph.fixed_point import UNIT
from core.spaces.graph.model import HEAD, TAIL, Graph
from game.spaces.camera import Framing, View
from game.widgets.box import Box, Point

MARGINS = 78, 30
"""This much room is left round the outermost nodes, for their labels."""
LONGEST_EDGE = 210
"""A small graph is enlarged only until its median edge is this many points long."""


@dataclass(frozen=True)
class GraphView(View):
    graph: Graph

    @cached_property
    def centres(self) -> Points:
        placed = (self.graph.positions - self.middle) * self.scale + (self.box.cx, self.box.cy)
        return np.asarray(placed)

    def point(self, name: str) -> Point:
        x, y = self.centres[self.graph.node(name)].tolist()
        return x, y

    def rounded_place(self, point: Point) -> tuple[int, int]:
        """Return the place at a point, with no more digits than the pointer can mean."""
        step = max(10 ** floor(log10(3 / self.scale)), 1)
        x, y = (round(each / step) * step for each in self.place_at(point))
        return x, y


def extent(graph: Graph) -> tuple[Points, Points]:
    """Return the middle and the size of the nodes' bounding box."""
    low, high = graph.positions.min(axis=0), graph.positions.max(axis=0)
    return (low + high) / 2, np.maximum(high - low, 1).astype(float)


class Bounds:
    """These are measured only when the view is fitted, so that an edit moves no other node."""

    def __init__(self, graph: Graph) -> None:
        self.middle, self.size = extent(graph)
        ends = graph.positions[graph.edges[:2000, [TAIL, HEAD]]]
        lengths = np.hypot(*(ends[:, 0] - ends[:, 1]).T)
        self.edge = float(np.median(lengths)) if lengths.any() else max(self.size.max() / 4, UNIT)

    def framing(self, box: Box, graph: Graph, margins: Point) -> Framing[GraphView]:
        room = np.maximum(box.inset(*margins)[2:], (box.w / 2, box.h / 2))
        scale = float(max(min(*(room / self.size), LONGEST_EDGE / self.edge), 1e-15))
        return Framing(partial(GraphView, graph=graph), box, scale, self.middle, (0.4, 400))
