"""From places on screen to the nodes and edges that are there, and back."""

import numpy as np

from core.spaces.graph.model import HEAD, TAIL, Edge
from game.spaces.geometry import clamped, nearest_on, segments
from game.spaces.graph.forms import Selection
from game.spaces.graph.plan import Plan
from game.widgets.box import Point

BESIDE = 110
"""How far from the selection a key puts a new node."""


def under(plan: Plan, point: Point, reach: float = 0) -> Selection | None:
    names = plan.view.graph.names
    if (node := node_at(plan, point, reach)) is not None:
        return names[node]
    for node, label in plan.labels.items():
        if label.box.holds(point):
            return names[node]
    index = _edge_at(plan, point, max(reach * 0.7, 6))
    return None if index is None else _edge(plan, index)


def node_at(plan: Plan, point: Point, reach: float = 0) -> int | None:
    if not len(plan.nodes):
        return None
    gaps = np.hypot(*(plan.view.centres[plan.nodes] - point).T)
    near = gaps.min() <= max(plan.radius + 2, 7, reach)
    return int(plan.nodes[gaps.argmin()]) if near else None


def nearest_node(plan: Plan, point: Point) -> str:
    return plan.view.graph.names[int(np.hypot(*(plan.view.centres - point).T).argmin())]


def _edge_at(plan: Plan, point: Point, reach: float) -> int | None:
    """The index of an edge in sight. Its cost counts as part of it."""
    for index, box in plan.costs.items():
        if box.inset(-3).holds(point):
            return index
    if not 0 < len(plan.edges) <= plan.MOST_APART:
        return None
    pieces = plan.curves if plan.labelled else plan.along((0, 0.5, 1))
    gaps = nearest_on(segments(pieces), point)[0].min(axis=1)
    return int(gaps.argmin()) if gaps.min() <= reach else None


def _edge(plan: Plan, index: int) -> Edge:
    (tail, head, cost, both), names = plan.edges[index].tolist(), plan.view.graph.names
    return Edge(names[tail], names[head], plan.view.graph.amount(cost), bool(both))


def index_of(plan: Plan, edge: Edge) -> int | None:
    """None if it is out of sight."""
    ends = [plan.view.graph.node(name) for name in edge[:2]]
    pairs = plan.edges[:, [TAIL, HEAD]]
    found = np.flatnonzero((pairs == (sorted(ends) if edge.both else ends)).all(axis=1))
    return int(found[0]) if len(found) else None


def point_of(plan: Plan, thing: Selection) -> Point:
    if isinstance(thing, str):
        return plan.view.point(thing)
    if (index := index_of(plan, thing)) is None:
        return plan.view.point(thing.tail)
    x, y = plan.along([0.5])[index, 0]
    return float(x), float(y)


def next_to(plan: Plan, thing: Selection, way: tuple[int, int], with_edges: bool) -> Selection:
    """The nearest thing that lies mostly that way."""
    points, size = plan.view.centres, plan.view.graph.size
    if with_edges:
        points = np.vstack((points, plan.along([0.5])[:, 0]))
    offsets = points - point_of(plan, thing)
    ahead, aside = offsets @ way, np.abs(offsets @ (way[1], way[0]))
    scores = np.where(ahead > 0.5, ahead + 2 * aside + 1e6 * (aside > 1.001 * ahead), np.inf)
    if np.isinf(scores[best := int(scores.argmin())]):
        return thing
    return plan.view.graph.names[best] if best < size else _edge(plan, best - size)


def room_near(plan: Plan, thing: Selection) -> Point:
    """The emptiest place for a new node."""
    turns, room = np.linspace(0, 2 * np.pi, 12, endpoint=False), plan.view.box.inset(40)
    ring = np.column_stack((np.cos(turns), np.sin(turns))) * BESIDE
    spots = clamped(np.vstack((ring, ring * 1.8)) + point_of(plan, thing), room)
    gaps = np.hypot(*(spots[:, None] - plan.view.centres).T).min(axis=0)
    x, y = spots[np.minimum(gaps, BESIDE * 0.9).argmax()]
    return float(x), float(y)
