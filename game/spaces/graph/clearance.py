"""Places for the words of a printed graph. None touches an edge, a node or another word."""

from collections.abc import Sequence

import numpy as np

from core.search.cost import Flags
from core.spaces.graph.arranging import Points
from game.spaces.geometry import unit
from game.spaces.graph.labels import EIGHTHS
from game.widgets.box import Box, Point

SAMPLED_EVERY = 3
OFF_LINE, OFF_NODE, OFF_WORDS = 4.5, 2, 3
"""Words keep at least these gaps from a line, from a node's rim and from other words."""
PLAINLY_NEARER, AMPLE = 3.5, 14
"""Words stand this much nearer to what they are about than to anything else of its kind."""
ALONG = np.array([0.5, 0.43, 0.57, 0.36, 0.64, 0.29, 0.71, 0.22, 0.78])
ANGLES = np.array([*EIGHTHS, *np.arange(0.25, 8, 0.5)]) * np.pi / 4
WAYS = np.stack((np.cos(ANGLES), np.sin(ANGLES)), axis=1)
STEPS_OUT, STEPS_ASIDE = (1, 7, 14), (0, 3, 6)


def _sampled(line: Points) -> Points:
    """Return evenly spaced points along a line of straight pieces."""
    reached = np.concatenate(([0], np.hypot(*np.diff(line, axis=0).T).cumsum()))
    wanted = np.linspace(0, reached[-1], int(reached[-1] / SAMPLED_EVERY) + 2)
    return np.stack([np.interp(wanted, reached, axis) for axis in line.T], axis=1)


def _gaps(centres: Points, half: Points, points: Points) -> Points:
    """Return the distance from each of some boxes of one size to each of some points."""
    x, y = (np.maximum(abs(points[:, i] - centres[:, i, None]) - half[i], 0) for i in (0, 1))
    return np.asarray(np.sqrt(x * x + y * y))


class Clearance:
    """This finds clear places for words, first come first served, or returns None."""

    def __init__(self, box: Box, lines: Sequence[Points], nodes: Points, radii: Points) -> None:
        """`nodes` and `radii` may end with other round things to keep clear of."""
        self.box, self.nodes, self.radii = box, nodes, radii
        self.lines = [_sampled(line) for line in lines]
        self._dots = np.concatenate([np.zeros((0, 2)), *self.lines])
        self._owners = np.repeat(np.arange(len(lines)), [len(line) for line in self.lines])
        self._taken = np.zeros((0, 4))
        """Each row has the centre and the half size of a box that has been given out."""

    def beside_line(self, index: int, size: Point) -> Box | None:
        """Find a place by the middle of a line, plainly nearer to it than to any other."""
        line, half = self.lines[index], np.divide(size, 2)
        at = (ALONG * (len(line) - 1)).astype(int)
        normals = unit(line[at + 1] - line[at])[:, ::-1] * (1, -1)
        normals *= np.where(normals.sum(axis=1) > 0, -1, 1)[:, None]  # Above, or to the left.
        out = normals * (np.abs(normals) @ half + OFF_LINE + 0.3)[:, None]
        outs = [side * (out + normals * more) for more in STEPS_ASIDE for side in (1, -1)]
        centres = (line[at, None] + np.stack(outs, axis=1)).reshape(-1, 2)
        own, others = self._to_lines(centres, half, index)
        rims = self._to_rims(centres, half).min(axis=1, initial=np.inf)
        clear = (own >= OFF_LINE - 1) & (others >= own + PLAINLY_NEARER) & (rims >= OFF_NODE)
        faults = np.arange(len(centres)) / 3 + 3 * own - others.clip(0, AMPLE)
        return self._take(centres, half, clear, faults)

    def beside_node(self, index: int, size: Point) -> Box | None:
        """Find a place next to a node, that is plainly nearer to it than to any other."""
        half, radius = np.divide(size, 2), self.radii[index] + OFF_NODE
        # A box touches a circle with a side where that is possible, and otherwise with a corner.
        rings = [WAYS * (radius + out) + np.clip(WAYS * 1.5, -1, 1) * half for out in STEPS_OUT]
        centres = self.nodes[index] + np.concatenate(rings)
        rims, lines = self._to_rims(centres, half), self._to_lines(centres, half, -1)[1]
        own, others = rims[:, index], np.delete(rims, index, 1).min(axis=1, initial=np.inf)
        clear = (lines >= OFF_LINE) & (own >= 0) & (others >= own + PLAINLY_NEARER)
        rank = np.arange(len(centres)) % len(WAYS) / 4 + own
        return self._take(centres, half, clear, rank - np.minimum(lines, others).clip(0, AMPLE))

    def _to_lines(self, centres: Points, half: Points, index: int) -> tuple[Points, Points]:
        """Return each box's distance to one line, and to the nearest of the others."""
        low, high = centres.min(axis=0) - half - AMPLE, centres.max(axis=0) + half + AMPLE
        near = ((self._dots > low) & (self._dots < high)).all(axis=1)
        gaps, is_own = _gaps(centres, half, self._dots[near]), self._owners[near] == index
        own, others = (gaps[:, part].min(axis=1, initial=np.inf) for part in (is_own, ~is_own))
        return own, others

    def _to_rims(self, centres: Points, half: Points) -> Points:
        return _gaps(centres, half, self.nodes) - self.radii

    def _take(self, centres: Points, half: Points, clear: Flags, faults: Points) -> Box | None:
        """Give out the clear place that has the least faults."""
        box, taken = self.box, self._taken
        inside = np.abs(centres - (box.cx, box.cy)) + half <= (box.w / 2, box.h / 2)
        x, y = (abs(taken[:, i] - centres[:, i, None]) - half[i] - taken[:, i + 2] for i in (0, 1))
        free = ((x >= 2 * OFF_WORDS) | (y >= OFF_WORDS)).all(axis=1)
        if not (usable := clear & inside.all(axis=1) & free).any():
            return None
        centre = centres[np.where(usable, faults, np.inf).argmin()]
        self._taken = np.vstack((taken, (*centre, *half)))
        return Box(*(centre - half).tolist(), *(2 * half).tolist())
