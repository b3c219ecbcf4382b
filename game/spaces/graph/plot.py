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
QUARTERS = (0, 0.25, 0.5, 0.75, 1)
ALL = slice(None)
Kept = tuple[dict[int, Box], dict[int, Label | None]]
"""These are the costs and labels that stay where they were. A node may stay without a label."""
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
        """After a small edit, the costs and labels far from it stay as in the `last` plot."""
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
        last = last if last and self._is_an_edit_of(last) else None
        self.radius: float = self._radius(last)
        self.numbered = self.radius * paint.enlarged >= NUMBERED_FROM
        self.roomy = self.radius * paint.enlarged >= LABELLED_FROM
        self.labelled = self.roomy and len(self.nodes) <= MOST_LABELLED
        self.labelled &= len(self.edges) <= 4 * MOST_LABELLED
        self._longest = _longest_sum(view.graph) if self.labelled else ""
        self._badges: dict[tuple[int, int], Point] = {}
        self._kept: Kept = {}, {}
        if last and (self.radius, self._longest) == (last.radius, last._longest):
            self._kept = self._left_alone(last)

    def _is_an_edit_of(self, last: "Plot") -> bool:
        """Return whether a crowded plot has become this one, with one node changed at most."""
        is_crowded = len(last.nodes) > MOST_REFITTED and last.labelled and "_placed" in vars(last)
        looks = [(it.view.box, it.paint.scale) for it in (self, last)]
        if not (is_crowded and looks[0] == looks[1] and abs(len(self.nodes) - len(last.nodes)) < 2):
            return False
        return len(self._named.keys() ^ last._named.keys()) <= 2

    @cached_property
    def _named(self) -> dict[tuple[str, float, float], int]:
        """This maps a visible node's name and centre, which outlast an edit, to its number."""
        names, points = self.view.graph.names, self.view.centres[self.nodes].tolist()
        return {(names[n], x, y): n for n, (x, y) in zip(self.nodes.tolist(), points, strict=True)}

    @cached_property
    def _shapes(self) -> dict[tuple[float, ...], int]:
        """Likewise, this maps a visible edge's ends, bend and cost to its index."""
        costs = self.edges[:, COST] / self.view.graph.unit
        rows = np.column_stack((self.ends.reshape(-1, 4), self.bends, costs)).tolist()
        return {tuple(row): index for index, row in enumerate(rows)}

    def _flag_badges(self) -> set[Point]:
        return {self.badge(node, min(index, 1)) for index, node in enumerate(self.flags)}

    def _left_alone(self, last: "Plot") -> Kept:
        """Return the costs and labels of the last plot that an edit leaves alone.

        Those near it get another try if they had no good place, since one may have come free.
        """
        changed = np.array([n for it, n in self._shapes.items() if it not in last._shapes], int)
        curves, reach = self.along(QUARTERS, changed), self.radius + 4
        pieces = segments(curves).reshape(-1, 2, 2).tolist()
        new = [it[1:] for it in self._named.keys() - last._named.keys()]
        new += self._flag_badges() - last._flag_badges()
        bodies = [FRect(x, y, 0, 0).inflate(2 * reach, 2 * reach) for x, y in new]
        gone = [it[1:] for it in last._named.keys() - self._named.keys()]
        points = np.vstack([np.reshape(new + gone, (-1, 2)), *curves])
        low, high = points.min(axis=0, initial=1e6), points.max(axis=0, initial=-1e6)
        near = FRect(low.tolist(), (high - low).clip(0).tolist()).inflate(2 * reach, 2 * reach)

        def is_clear(box: Box) -> bool:
            if not near.colliderect(box):
                return True
            rect = FRect(box).inflate(6, 6)
            return rect.collidelist(bodies) < 0 and not any(rect.clipline(*it) for it in pieces)

        def stays(centre: Point, label: Label | None) -> bool:
            is_poor = not label or label.lines < 2 or label.crosses
            return not (is_poor and near.collidepoint(centre)) and (
                not label or is_clear(label.box)
            )

        costs = {n: last.costs.get(last._shapes.get(it, -1)) for it, n in self._shapes.items()}
        labels = {it: last.labels.get(n) for it, n in last._named.items() if it in self._named}
        return (
            {index: box for index, box in costs.items() if box and is_clear(box)},
            {self._named[it]: label for it, label in labels.items() if stays(it[1:], label)},
        )

    def _radius(self, last: "Plot | None") -> float:
        if last and self.view.graph.searches_like(last.view.graph):  # A node is being dragged.
            return last.radius
        radius = self._roomiest_radius()
        return last.radius if last and radius - 1 == last.radius else radius  # Not worth a jolt.

    def _roomiest_radius(self) -> float:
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
        (tails, heads), nodes = (self.ends @ (1, 1j)).T, self.view.centres[self.nodes] @ (1, 1j)
        length = np.maximum(abs(heads - tails), 1e-9)[:, None]
        seen = (nodes - tails[:, None]) * ((heads - tails).conj()[:, None] / length)
        along, aside = seen.real, -seen.imag  # Of each node, from each edge's tail.
        under = (abs(aside) < self.radius) & (self.radius < along) & (along < length - self.radius)
        rows = np.flatnonzero(under.any(axis=1))
        under, length, along, aside = under[rows], length[rows], along[rows], aside[rows]
        side = np.where(self.has_reverse[rows] | ((aside * under).sum(axis=1) <= 0), 1, -1)
        bow = (4 * along * (length - along) / length**2).clip(0.1)
        needed = (2 * self.radius + aside * side[:, None]) / length / bow
        bends[rows] = side * np.maximum(bends[rows], (needed * under).max(axis=1).clip(0, 0.3))
        return bends

    def along(
        self, shares: Sequence[float] | Points, which: Numbers | Flags | slice = ALL
    ) -> Points:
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
        if (node, index) not in self._badges:
            self._badges[node, index] = self._badge(node, index)
        return self._badges[node, index]

    def _badge(self, node: int, index: int) -> Point:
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
        straight, curves = self.ends[self.bends == 0], self.along(QUARTERS, self.bends != 0)
        pieces = segments(curves).reshape(-1, 2, 2)
        points, lines = self.view.centres[self.nodes], np.vstack((straight, pieces))
        placer = LabelPlacer(self.view.box, points.tolist(), self.radius, lines)
        for badge in self._flag_badges():
            placer.keep(badge, self.badge_radius)
        placer.taken += [FRect(box).inflate(10, 4) for box in self._kept[0].values()]
        placer.taken += [FRect(label.box) for label in self._kept[1].values() if label]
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
        placed, way = dict(self._kept[0]), self.ends[:, 1] - self.ends[:, 0]
        lengths = np.hypot(*way.T)
        order = np.array(
            [n for n in lengths.argsort(kind="stable").tolist() if n not in placed], int
        )
        for index, cost, spots, across, is_short in zip(
            order.tolist(),
            self.edges[order, COST].tolist(),
            self.along(ALONG, order).tolist(),
            (unit(way[order])[:, ::-1] * (1, -1)).tolist(),
            (lengths[order] < 2 * self.radius + 30).tolist(),
            strict=True,
        ):
            width = self.paint.width(self.view.graph.shown(cost), style) + 3
            if box := placer.cost(spots, across, width, style.size - 1, is_short):
                placed[index] = box
        return placed

    def _place_labels(self, placer: LabelPlacer, style: Type) -> dict[int, Label]:
        """Place the labels of the most crowded nodes first."""
        placed = {node: label for node, label in self._kept[1].items() if label}
        nodes = np.array([n for n in self.nodes.tolist() if n not in self._kept[1]], int)
        points, names = self.view.centres[nodes], self.view.graph.names
        figures = self.paint.width(self._longest, Type(style.size - 1))
        line = style.size + 2.5
        gaps = np.hypot(*(self.view.centres[self.nodes, None] - points).T)
        crowded = (gaps < 6 * self.radius).sum(axis=1)
        order = np.argsort(-crowded, kind="stable")
        for node, point in zip(nodes[order].tolist(), points[order].tolist(), strict=True):
            name = min(self.paint.width(names[node], style.strong), LONGEST)
            both = placer.label(point, max(name, figures) + 2, 2 * line, 2)
            if label := both or placer.label(point, name + 2, line, 1):
                placed[node] = label
        return placed
