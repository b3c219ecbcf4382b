"""A road network's geometry: how it is fitted into a box, and its segments to draw and point at."""

from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from core.derived import cached
from core.search.arcs import Nodes
from core.spaces.roads.network import FAST, Network
from game.spaces.camera import Framing, View
from game.spaces.flat import framed
from game.spaces.geometry import nearest_on
from game.spaces.raster import Lines
from game.widgets.box import Box, Point

CLOSEST = 12
"""The closest zoom has this many points to a metre."""


@dataclass(frozen=True)
class MapView(View):
    network: Network

    def point(self, node: int) -> Point:
        return self.point_at(self.network.points[self.network.turns.originals[node]])


@cached
def extent(network: Network) -> tuple[np.ndarray, np.ndarray]:
    """Return the middle and the size of the drivable roads, ignoring a few that run far out."""
    main = network.main_component
    points = network.points[main] if main.sum() > 9 else network.points
    share = 0.003 * (len(points) > 10_000)
    low, high = np.quantile(points[:: len(points) // 20_000 + 1], (share, 1 - share), axis=0)
    return (low + high) / 2, np.maximum(high - low, 50) * 1.06


def framing(box: Box, network: Network) -> Framing[MapView]:
    return framed(partial(MapView, network=network), box, *extent(network), CLOSEST)


class RoadClass(NamedTuple):
    lines: Lines
    tails: Nodes
    heads: Nodes


def between(network: Network, tails: np.ndarray, heads: np.ndarray) -> Lines:
    """Return the lines between some nodes, any of which may be a copy."""
    originals = network.turns.originals
    return np.hstack([network.points.take(originals.take(ends), 0) for ends in (tails, heads)])


class Streets:
    def __init__(self, network: Network) -> None:
        self.network, tails, heads = network, network.tails, network.heads
        shown = np.arange(len(tails))
        if network.own_costs is not None:  # Such a file lists each road once for each way.
            low, high = np.minimum(tails, heads), np.maximum(tails, heads)
            shown = np.unique(low.astype(np.int64) * network.size + high, return_index=True)[1]
        kinds = network.ways.kinds[network.way_of[shown]]
        # Side streets of a like length come together, which lets the processor guess each loop.
        ways = np.abs(network.points[tails[shown]] - network.points[heads[shown]])
        lengths = (4 * np.log2(ways[:, 0] + ways[:, 1] + 4)).astype(np.uint8)
        order = shown[np.argsort(np.where(kinds, 200 + kinds, lengths), kind="stable")]
        self.tails, self.heads = tails[order], heads[order]
        self.lines = between(network, self.tails, self.heads)
        self.ways = network.way_of[order]
        ends = np.append(0, np.bincount(kinds, minlength=FAST + 1).cumsum())
        kinds_apart = [slice(*pair) for pair in pairwise(ends)]
        self.classes = [RoadClass(self.lines[s], self.tails[s], self.heads[s]) for s in kinds_apart]

    @staticmethod
    @cached
    def of(network: Network) -> "Streets":
        return Streets(network)

    @cached_property
    def _spans(self) -> tuple[np.ndarray, np.ndarray]:
        xs = self.lines[:, 0], self.lines[:, 2]
        return np.minimum(*xs), np.maximum(*xs)

    def segment_at(self, place: Point, reach: float) -> tuple[int, int] | None:
        """Return the nearest segment within reach of a place, and the node at its nearer end."""
        (west, east), x = self._spans, np.float32(place[0])
        near = np.flatnonzero((west < x + np.float32(reach)) & (east > x - np.float32(reach)))
        away, shares = nearest_on(self.lines[near].reshape(-1, 2, 2), np.array(place, np.float32))
        if not len(near) or away[best := int(away.argmin())] > reach:
            return None
        return int(near[best]), int((self.heads if shares[best] > 0.5 else self.tails)[near[best]])

    @cached_property
    def _eastings(self) -> np.ndarray:
        return self.network.points[:, 0].copy()

    def nodes_between(self, corner: Point, far: Point) -> np.ndarray:
        (west, north), (east, south) = np.array([corner, far], np.float32)
        nodes = np.flatnonzero((self._eastings > west) & (self._eastings < east))
        ys = self.network.points[:, 1][nodes]
        return nodes.compress((ys > north) & (ys < south))

    @cached_property
    def _drivable(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        nodes = np.flatnonzero(self.network.main_component)
        xs, ys = self.network.points[nodes].T.copy()
        return nodes, xs, ys

    def nearest_node(self, place: Point) -> int:
        """Return the nearest node that can be driven both to and from."""
        nodes, xs, ys = self._drivable
        across, down = xs - np.float32(place[0]), ys - np.float32(place[1])
        across *= across
        across += np.square(down, out=down)
        return int(nodes[across.argmin()])
