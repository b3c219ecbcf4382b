"""Where a map lies in its pane."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core.derived import cached
from core.spaces.roads.network import Network
from game.spaces.camera import Framing, View
from game.spaces.flat import framed
from game.widgets.box import Box, Point

CLOSEST = 12
"""Points to a metre."""


@dataclass(frozen=True)
class MapView(View):
    network: Network

    def point(self, node: int) -> Point:
        return self.point_at(self.network.points[self.network.turns.originals[node]])


@cached
def extent(network: Network) -> tuple[np.ndarray, np.ndarray]:
    """The middle and the size of what can be driven, less the odd road that runs far out."""
    points = network.points[network.main] if network.main.sum() > 9 else network.points
    share = 0.003 * (len(points) > 10_000)
    low, high = np.quantile(points[:: len(points) // 20_000 + 1], (share, 1 - share), axis=0)
    return (low + high) / 2, np.maximum(high - low, 50) * 1.06


def framing(box: Box, network: Network) -> Framing[MapView]:
    return framed(partial(MapView, network=network), box, *extent(network), CLOSEST)
