"""Where a graph's nodes, edges and labels go on screen."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt

import numpy as np
from pygame import FRect

from core.search.cost import Flags, Numbers
from core.spaces.graph.arranging import Points
from core.spaces.graph.model import BOTH, COST, HEAD, TAIL, Graph
from game.spaces.geometry import segments, unit
from game.spaces.graph.labels import LONGEST, Label, LabelPlacer
from game.spaces.graph.view import GraphView
from game.theme import Type
from game.widgets.box import Box, Point
from game.widgets.painter import Painter

LARGEST_RADIUS, NUMBERED_FROM, LABELLED_FROM = 24, 11, 8.5
LETTERS = (14, 18, 20, 24), (10.5, 13, 13, 15.5)
"""The size of letters is interpolated from the radius of the nodes, between these pairs."""
LEAST_LETTERS = 9
MOST_LABELLED, MOST_REFITTED = 60, 24
COST_ROOM = 16
BEND, CURVE_POINTS = 0.16, 13
ALONG = (0.5, 0.4, 0.6, 0.32, 0.68)
"""A cost may stand at these shares of the way along its edge."""
ALL = slice(None)
CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def are_among(keys: Numbers, in_order: Numbers) -> Flags:
    if not len(in_order):
        return np.zeros(len(keys), bool)
    return np.asarray(in_order.take(in_order.searchsorted(keys), mode="clip") == keys)


def _longest_sum(graph: Graph) -> str:
    """Return text that is as long as a node's "g + h" is likely to be."""
    costs = graph.edges[:, COST]
    far = max(graph.finite_given.max(), costs.mean() * 3 if len(costs) else 0) // graph.unit
    decimals = "." * bool(graph.decimals) + "0" * graph.decimals
    digits = "0" * len(str(max(int(far), 10 * (graph.decimals < 2)))) + decimals
    return f"{digits} + {digits}"


class Plot:
    MOST_APART = 2500
    """With more edges than this in sight, none can be told from the others."""

    def __init__(
        self, paint: Painter, view: GraphView, flags: Sequence[int], last: "Plot | None" = None
    ) -> None:
        """While a node is dragged, the `last` plot's sizes and far labels stay as they are."""
        self.paint, self.view, self.flags = paint, view, flags
        box, points, edges = view.box, view.centres, view.graph.edges
        low, high = (box.x - 24, box.y - 24), (box.right + 24, box.bottom + 24)
        self.nodes: Numbers = np.flatnonzero(((points > low) & (points < high)).all(axis=1))
        """`nodes`, `edges` and `ends` have only what is in sight."""
        ends = points.take(edges[:, [TAIL, HEAD]], axis=0)
        tails, heads = ends[:, 0], ends[:, 1]
        near = (np.maximum(tails, heads) > low) & (np.minimum(tails, heads) < high)
        seen = near[:, 0] & near[:, 1]
        self.edges: Numbers = edges if seen.all() else edges[seen]
        self.ends: Points = ends if seen.all() else ends[seen]
        moved = last._moved_in(self) if last else None
        self.radius: float = last.radius if last and moved is not None else self._radius()
        self.numbered = self.radius * paint.enlarged >= NUMBERED_FROM
        self.roomy = self.radius * paint.enlarged >= LABELLED_FROM
        self.labelled = self.roomy and len(self.nodes) <= MOST_LABELLED
        self.labelled &= len(self.edges) <= 4 * MOST_LABELLED
        self._kept = self._left_alone(last, moved) if last and moved is not None else ({}, {})

    def _moved_in(self, later: "Plot") -> int | None:
        """Return the node whose move is all that makes a later plot differ from a crowded one."""
        looks = [
            (it.view.box, it.flags, it.paint.scale, it.view.graph.names) for it in (self, later)
        ]
        is_crowded = len(self.nodes) > MOST_REFITTED and self.labelled and "_placed" in vars(self)
        if not (is_crowded and looks[0] == looks[1] and np.array_equal(self.edges, later.edges)):
            return None
        moved = np.flatnonzero((self.view.centres != later.view.centres).any(axis=1))
        return int(moved[0]) if len(moved) == 1 and len(self.nodes) == len(later.nodes) else None

    def _left_alone(self, last: "Plot", moved: int) -> tuple[dict[int, Box], dict[int, Label]]:
        """Return the costs and labels of the last plot that the move of one node leaves alone."""
        changed = (self.edges[:, [TAIL, HEAD]] == moved).any(axis=1) | (self.bends != last.bends)
        points = np.vstack([self.view.centres[moved], *self.curves[changed]])
        near = FRect(points.min(axis=0).tolist(), np.ptp(points, axis=0).tolist())
        near.inflate_ip(2 * self.radius + 8, 2 * self.radius + 8)
        costs = {
            n: box for n, box in last.costs.items() if not (changed[n] or near.colliderect(box))
        }
        labels = {
            n: it for n, it in last.labels.items() if n != moved and not near.colliderect(it.box)
        }
        return costs, labels

    def _radius(self) -> float:
        points = self.view.centres[self.nodes]
        if len(points) < 2:
            return LARGEST_RADIUS
        if len(points) > 3 * MOST_LABELLED:
            return max(min(sqrt(np.ptp(points, axis=0).clip(1).prod() / len(points)) * 0.23, 8), 1)
        gaps = np.hypot(*(points[:, None] - points).T) + np.diag(np.full(len(points), np.inf))
        nearest = gaps.min(axis=1)
        roomy = (np.percentile(nearest, 10) - COST_ROOM / self.paint.enlarged) / 2
        usual = np.percentile(nearest, 35) * 0.34
        return float(np.clip(np.floor(np.clip(roomy, usual * 0.85, usual)), 3, LARGEST_RADIUS))

    @cached_property
    def has_reverse(self) -> Flags:
        """This says, for each visible edge, whether another runs the opposite way."""
        graph, edges = self.view.graph, self.edges
        keys = graph.arcs[:, TAIL] * graph.size + graph.arcs[:, HEAD]
        has_reverse = are_among(edges[:, HEAD] * graph.size + edges[:, TAIL], keys)
        return np.asarray(has_reverse & (edges[:, BOTH] == 0))

    @cached_property
    def bends(self) -> Points:
        """Each edge bows by this share of its length, to clear its reverse and other nodes."""
        bends = BEND * self.has_reverse * self.roomy
        if not (self.labelled and len(self.edges) and len(self.nodes)):
            return bends
        way = self.ends[:, 1] - self.ends[:, 0]
        length = np.maximum(np.hypot(*way.T), 1e-9)[:, None]
        x, y = np.moveaxis(self.view.centres[self.nodes] - self.ends[:, :1], 2, 0)
        along = (x * way[:, :1] + y * way[:, 1:]) / length**2
        aside = (x * way[:, 1:] - y * way[:, :1]) / length
        under = (np.abs(along - 0.5) < 0.5 - self.radius / length) & (np.abs(aside) < self.radius)
        side = np.where(self.has_reverse | ((aside * under).sum(axis=1) <= 0), 1, -1)[:, None]
        needed = (2 * self.radius + aside * side) / length / (4 * along * (1 - along)).clip(0.1)
        return np.asarray(side[:, 0] * np.maximum(bends, (needed * under).max(axis=1).clip(0, 0.3)))

    def along(self, shares: Sequence[float] | Points, which: Numbers | slice = ALL) -> Points:
        """Return the points at some shares of the way along each visible edge."""
        share = np.asarray(shares)[None, :, None]
        tails, heads = self.ends[which, :1], self.ends[which, 1:]
        way = heads - tails
        aside = way[..., ::-1] * (1, -1) * self.bends[which, None, None]
        return np.asarray(tails + way * share + aside * 4 * share * (1 - share))

    @cached_property
    def curves(self) -> Points:
        return self.along(np.linspace(0, 1, CURVE_POINTS))

    def badge(self, node: int, index: int) -> Point:
        """Return the centre of one of a node's four badges. The first is clearest of edges."""
        edges, points = self.edges[: self.MOST_APART], self.view.centres
        own = edges[(edges[:, [TAIL, HEAD]] == node).any(axis=1)]
        ways = unit(points[own[:, TAIL] + own[:, HEAD] - node] - points[node])
        in_the_way = (CORNERS @ ways.T).max(axis=1, initial=0.9).round(1)
        # Flags that are apart both take the best corner.
        rank = 0 if index == 1 and node != self.flags[0] else index
        corner = CORNERS[np.argsort(in_the_way, kind="stable")[rank]]
        x, y = points[node] + corner * (self.radius + 3) * 0.85
        return float(x), float(y)

    @property
    def badge_radius(self) -> float:
        return max(self.radius * 0.52, 8 / self.paint.enlarged)

    @cached_property
    def _placed(self) -> tuple[dict[int, Box], dict[int, Label], Type]:
        """Place the costs and labels. In a small graph, shrink the letters until they all fit."""
        size = float(np.interp(self.radius, *LETTERS))
        if not self.labelled:
            return {}, {}, Type(size)
        least = LEAST_LETTERS / self.paint.enlarged if len(self.nodes) <= MOST_REFITTED else size
        while True:
            costs, labels = self._place(Type(size))
            lines = sum(label.lines for label in labels.values())
            if size <= least or (len(costs), lines) == (len(self.edges), 2 * len(self.nodes)):
                return costs, labels, Type(size)
            size = max(size * 0.87, least)

    @property
    def style(self) -> Type:
        return self._placed[2]

    def _place(self, style: Type) -> tuple[dict[int, Box], dict[int, Label]]:
        straight, curves = self.ends[self.bends == 0], self.curves[self.bends != 0, ::3]
        pieces = segments(curves).reshape(-1, 2, 2)
        points, lines = self.view.centres[self.nodes], np.vstack((straight, pieces))
        placer = LabelPlacer(self.view.box, points.tolist(), self.radius, lines.tolist())
        for index, node in enumerate(self.flags):
            placer.keep(self.badge(node, min(index, 1)), self.badge_radius)
        placer.taken += [FRect(box).inflate(10, 4) for box in self._kept[0].values()]
        placer.taken += [FRect(label.box) for label in self._kept[1].values()]
        return self._place_costs(placer, style), self._place_labels(placer, style)

    @property
    def costs(self) -> dict[int, Box]:
        """This maps a visible edge's index to the box of its cost, if that has room."""
        return self._placed[0]

    @property
    def labels(self) -> dict[int, Label]:
        return self._placed[1]

    def _place_costs(self, placer: LabelPlacer, style: Type) -> dict[int, Box]:
        """Place the costs of the shortest edges first."""
        placed, spots, costs = (
            dict(self._kept[0]),
            self.along(ALONG).tolist(),
            self.edges[:, COST].tolist(),
        )
        way = self.curves[:, -1] - self.curves[:, 0]
        lengths = np.hypot(*way.T)
        across = (unit(way)[:, ::-1] * (1, -1)).tolist()
        short = (lengths < 2 * self.radius + 30).tolist()
        shown = self.view.graph.shown
        widths = {cost: self.paint.width(shown(cost), style) + 3 for cost in set(costs)}
        for index in np.argsort(lengths, kind="stable").tolist():
            size = widths[costs[index]], style.size - 1
            if index in placed:
                continue
            if box := placer.cost(spots[index], across[index], *size, short[index]):
                placed[index] = box
        return placed

    def _place_labels(self, placer: LabelPlacer, style: Type) -> dict[int, Label]:
        """Place the labels of the most crowded nodes first."""
        placed, points, names = (
            dict(self._kept[1]),
            self.view.centres[self.nodes],
            self.view.graph.names,
        )
        figures = self.paint.width(_longest_sum(self.view.graph), Type(style.size - 1))
        line = style.size + 2.5
        crowded = (np.hypot(*(points[:, None] - points).T) < 6 * self.radius).sum(axis=1)
        order = np.argsort(-crowded, kind="stable")
        for node, point in zip(self.nodes[order].tolist(), points[order].tolist(), strict=True):
            if node in placed:
                continue
            name = min(self.paint.width(names[node], style.strong), LONGEST)
            both = placer.label(point, max(name, figures) + 2, 2 * line, 2)
            if label := both or placer.label(point, name + 2, line, 1):
                placed[node] = label
        return placed
