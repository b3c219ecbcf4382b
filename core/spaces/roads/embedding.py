"""Places for the nodes of a network that came with none, made up from its costs.

This is pivot multidimensional scaling (Brandes and Pich): measure every node from a few that lie
far apart, and keep the two directions in which those measurements vary most.
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.jobs import finish
from core.spaces.components import connected_components
from core.spaces.roads.layout import RoadLayout, Roads
from core.spaces.roads.network import DEGREE, Network, Ways
from core.spaces.roads.problem import costs_to_goal

PIVOTS = 24
USUAL_LENGTH, WIDEST = 0.001, 2
"""A usual stretch of road is drawn this many degrees long, and the map spans WIDEST at most."""


def placed(network: Network, progress: Callable[[float], object]) -> Network:
    """Return the network with its nodes spread out, so that it can be drawn."""
    roads = Roads(_joined_up(network))
    squares = np.empty((min(PIVOTS, network.size), network.size))
    nearest, pivot = np.full(network.size, np.inf), 0
    for count, row in enumerate(squares):
        place = roads.place(pivot)
        row[:] = finish(costs_to_goal(RoadLayout(roads, place, place))) ** 2.0
        pivot = int((nearest := np.minimum(nearest, row)).argmax())
        progress(count / PIVOTS)
    squares -= squares.mean(0)
    squares -= squares.mean(1, keepdims=True)
    spreads, directions = np.linalg.eigh(squares @ squares.T)
    points = squares.T @ directions[:, -2:] / np.maximum(spreads[-2:], spreads[-1] / 1e6) ** 0.25
    usual = np.hypot(*(points[network.tails] - points[network.heads]).T).mean()
    points /= max(usual / USUAL_LENGTH, np.ptp(points, axis=0).max() / WIDEST)
    degrees = np.rint(points * DEGREE).astype(np.int32)
    return replace(network, degrees=degrees, is_to_scale=False)


def _joined_up(network: Network) -> Network:
    """Return a network with every road two-way, none free, and each island tied to the rest."""
    assert network.own_costs is not None
    root = connected_components(network.size, network.tails, network.heads)
    islands = np.unique(root).astype(np.int32)
    tails, heads = np.append(network.tails, islands[1:] // 2), np.append(network.heads, islands[1:])
    costs = np.maximum(network.own_costs, 1)
    costs = np.append(costs, np.full(len(islands) - 1, int(np.median(costs))))
    two_way = Ways([""], np.zeros(1, np.uint8), np.ones(1), np.ones(1, bool))
    return Network(network.ids, network.degrees, tails, heads, 0 * tails, two_way, costs)
