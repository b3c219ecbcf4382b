"""Hit testing: which node or edge of a graph is at a point, and where each one is."""

import numpy as np

from core.spaces.graph.model import HEAD, TAIL, Edge
from game.spaces.geometry import clamped, nearest_on, segments
from game.spaces.graph.forms import Selection
from game.spaces.graph.plot import Plot
from game.widgets.box import Point

BESIDE = 110


def under(plot: Plot, point: Point, reach: float = 0) -> Selection | None:
    names = plot.view.graph.names
    if (node := node_at(plot, point, reach)) is not None:
        return names[node]
    for node, label in plot.labels.items():
        if label.box.holds(point):
            return names[node]
    index = _edge_at(plot, point, max(reach * 0.7, 6))
    return None if index is None else _edge(plot, index)


def node_at(plot: Plot, point: Point, reach: float = 0) -> int | None:
    if not len(plot.nodes):
        return None
    gaps = np.hypot(*(plot.view.centres[plot.nodes] - point).T)
    near = gaps.min() <= max(plot.radius + 2, 7, reach)
    return int(plot.nodes[gaps.argmin()]) if near else None


def nearest_node(plot: Plot, point: Point) -> str:
    return plot.view.graph.names[int(np.hypot(*(plot.view.centres - point).T).argmin())]


def _edge_at(plot: Plot, point: Point, reach: float) -> int | None:
    """Return the index of the visible edge whose line or cost is at a point."""
    for index, box in plot.costs.items():
        if box.inset(-3).holds(point):
            return index
    if not 0 < len(plot.edges) <= plot.MOST_APART:
        return None
    pieces = plot.curves if plot.labelled else plot.along((0, 0.5, 1))
    gaps = nearest_on(segments(pieces), point)[0].min(axis=1)
    return int(gaps.argmin()) if gaps.min() <= reach else None


def _edge(plot: Plot, index: int) -> Edge:
    (tail, head, cost, both), names = plot.edges[index].tolist(), plot.view.graph.names
    return Edge(names[tail], names[head], plot.view.graph.amount(cost), bool(both))


def index_of(plot: Plot, edge: Edge) -> int | None:
    """Return an edge's index among the visible edges, or None if it is out of sight."""
    ends = [plot.view.graph.node(name) for name in edge[:2]]
    pairs = plot.edges[:, [TAIL, HEAD]]
    found = np.flatnonzero((pairs == (sorted(ends) if edge.both else ends)).all(axis=1))
    return int(found[0]) if len(found) else None


def point_of(plot: Plot, thing: Selection) -> Point:
    if isinstance(thing, str):
        return plot.view.point(thing)
    if (index := index_of(plot, thing)) is None:
        return plot.view.point(thing.tail)
    x, y = plot.along([0.5])[index, 0]
    return float(x), float(y)


def next_towards(plot: Plot, thing: Selection, way: tuple[int, int], with_edges: bool) -> Selection:
    """Return the nearest node or edge that lies mostly in one direction from another."""
    points, size = plot.view.centres, plot.view.graph.size
    if with_edges:
        points = np.vstack((points, plot.along([0.5])[:, 0]))
    offsets = points - point_of(plot, thing)
    ahead, aside = offsets @ way, np.abs(offsets @ (way[1], way[0]))
    scores = np.where(ahead > 0.5, ahead + 2 * aside + 1e6 * (aside > 1.001 * ahead), np.inf)
    if np.isinf(scores[best := int(scores.argmin())]):
        return thing
    return plot.view.graph.names[best] if best < size else _edge(plot, best - size)


def free_point_near(plot: Plot, thing: Selection) -> Point:
    """Return the emptiest point near a node or an edge, where a new node can go."""
    turns, room = np.linspace(0, 2 * np.pi, 12, endpoint=False), plot.view.box.inset(40)
    ring = np.column_stack((np.cos(turns), np.sin(turns))) * BESIDE
    spots = clamped(np.vstack((ring, ring * 1.8)) + point_of(plot, thing), room)
    gaps = np.hypot(*(spots[:, None] - plot.view.centres).T).min(axis=0)
    x, y = spots[np.minimum(gaps, BESIDE * 0.9).argmax()]
    return float(x), float(y)
