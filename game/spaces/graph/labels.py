"""Places for a graph's costs and names, so that none collides with a node or with another.

Room is kept for every node at its largest and every label at its longest, so that they stay put
while a search plays.
"""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import cos, hypot, inf, pi, sin
from typing import NamedTuple

import numpy as np
from pygame import FRect

from core.spaces.graph.arranging import Points
from game.widgets.box import Box, Point
from game.widgets.painter import Align

LONGEST = 130
CLEAR = 7, 2, 16
"""These gaps between a node and its label are tried in turn. The first has room for a ring."""
EIGHTHS = 0, 4, 2, 6, 7, 1, 5, 3, 0.5, 7.5, 3.5, 4.5, 1.5, 2.5, 5.5, 6.5
"""These directions from a node, in eighths of a turn, are tried in turn for its label."""
WAYS = [(cos(turn * pi / 4), sin(turn * pi / 4), gap) for gap in CLEAR for turn in EIGHTHS]
CROSSING, MISLEADING = 5, 8
"""A label is penalised for each point of an edge that it hides, and of nearness to another node."""
ASIDE = 1, -1, 1.5, -1.5, 2.2, -2.2


class Label(NamedTuple):
    box: Box
    lines: int
    side: float
    """This is negative for a label to the left of its node, and positive to the right."""
    crosses: bool
    """This is true if an edge runs under the label."""

    @property
    def align(self) -> Align:
        return "left" if self.side > 0.7 else "right" if self.side < -0.7 else "centre"


def _centred(centre: Sequence[float], width: float, height: float) -> FRect:
    return FRect(centre[0] - width / 2, centre[1] - height / 2, width, height)


def _gap(rect: FRect, point: Sequence[float]) -> float:
    x, y = point
    return hypot(max(rect.left - x, x - rect.right, 0), max(rect.top - y, y - rect.bottom, 0))


@lru_cache(maxsize=64)
def _places(width: float, height: float, radius: float) -> list[tuple[FRect, float]]:
    """Return the places to try for the label of a node at 0, 0, each with its `side`."""
    found = []
    for x, y, gap in WAYS:
        wide, high = width / 2 + radius + gap, height / 2 + radius + gap
        reach = min(wide / max(abs(x), 1e-9), high / max(abs(y), 1e-9))
        found.append((_centred((x * reach, y * reach), width, height), x * reach / wide))
    return found


class LabelPlacer:
    """This finds places for costs and labels, first come first served."""

    def __init__(self, box: Box, nodes: Iterable[Point], radius: float, lines: Points) -> None:
        """`lines` has the two ends of each straight piece of an edge."""
        self.room, self.radius, self.lines = FRect(box), radius, lines
        self.nodes = [FRect(x - 0.5, y - 0.5, 1, 1) for x, y in nodes]
        cross = (2 * radius, 1.6 * radius), (1.6 * radius, 2 * radius)  # It is nearly a disc.
        self.taken = [node.inflate(w - 1, h - 1) for node in self.nodes for w, h in cross]
        spans = np.hstack([lines.min(axis=1) - 1, abs(lines[:, 1] - lines[:, 0]) + 2])
        self._spans = [*map(FRect, spans.tolist())]

    def keep(self, centre: Point, radius: float) -> None:
        self.taken.append(_centred(centre, 2 * radius, 2 * radius))

    def cost(
        self, spots: list[Point], across: Point, width: float, height: float, short: bool
    ) -> Box | None:
        """Place a cost at one of some spots on its edge, or beside them if the edge is `short`."""
        step = (abs(across[0]) * width + abs(across[1]) * height) / 2 + 2
        for steps in (1, -1, 0, *ASIDE[2:]) if short else (0, *ASIDE):
            for x, y in spots[:3] if steps else spots:
                centre = x + across[0] * step * steps, y + across[1] * step * steps
                if (rect := _centred(centre, width, height)).collidelist(self.taken) < 0:
                    self.taken.append(rect.inflate(10, 4))
                    return Box(*rect)
        return None

    def label(self, node: Point, width: float, height: float, lines: int) -> Label | None:
        """Place a label, if possible clear of edges and nearer to its node than to any other."""
        margin = 2 * (self.radius + max(CLEAR))
        near = _centred(node, 2 * width + margin, 2 * height + margin)
        taken, fault = near.collideobjectsall(self.taken), self._scorer(node, near)
        least, best = inf, None
        for rank, (place, side) in enumerate(_places(width, height, self.radius)):
            if rank >= least:
                break
            if (rect := place.move(node)).collidelist(taken) < 0 and self.room.contains(rect):
                crossed, misleading = fault(rect)
                if (score := rank + CROSSING * crossed + MISLEADING * misleading) < least:
                    least, best = score, Label(Box(*rect), lines, side, crossed > 0)
        if best:
            self.taken.append(FRect(best.box))
        return best

    def _scorer(self, node: Point, near: FRect) -> Callable[[FRect], tuple[float, float]]:
        """Return a function for how much edge a label hides, and how near it is to another node."""
        lines = self.lines[near.collidelistall(self._spans)].tolist()
        reach = near.inflate(4 * self.radius, 4 * self.radius)
        others = [dot for dot in reach.collideobjectsall(self.nodes) if not dot.collidepoint(node)]

        def fault(rect: FRect) -> tuple[float, float]:
            wider, own = rect.inflate(5, 5), _gap(rect, node) + 8
            under = [part for line in lines if (part := wider.clipline(*line))]
            crossed = sum(hypot(b[0] - a[0], b[1] - a[1]) for a, b in under)
            rivals = rect.inflate(2 * own, 2 * own).collideobjectsall(others)
            return crossed, max([0, *(own - _gap(rect, dot.center) for dot in rivals)])

        return fault
