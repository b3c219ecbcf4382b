"""A graph's edges: lines, arrowheads and costs, with the search's routes over them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import pygame

from core.search.cost import Flags, Numbers
from core.spaces.graph.arranging import Points
from core.spaces.graph.model import BOTH, COST, HEAD, TAIL
from game.spaces.geometry import segments, unit
from game.spaces.graph.plot import CURVE_POINTS, Plot, are_among
from game.spaces.picture import Picture
from game.spaces.signs import squares
from game.theme import Colour, Theme, Type, mix
from game.widgets.box import Box
from game.widgets.painter import Painter, set_line
from game.widgets.shapes import stamp

MOST_SMOOTH, MOST_DOTS = 400, 200_000
DOT_RADIUS, LONGEST_HEAD = 5, 17
"""A dot marks the edge to a parent. It stands clear of any arrowhead, which means one way."""


class Stroke(NamedTuple):
    chosen: Flags
    colour: Colour
    thickness: float


class Rims(NamedTuple):
    radii: Points
    squares: Flags

    def reach(self, nodes: Numbers, ways: Points) -> Points:
        """Return a column of the distances from some nodes' centres to their rims, along `ways`."""
        to_side = 1 / np.abs(ways).max(axis=1).clip(0.8)
        return np.asarray(self.radii[nodes] * np.where(self.squares[nodes], to_side, 1))[:, None]


def _among(plot: Plot, tails: Numbers, heads: Numbers) -> Flags:
    """Return, for each visible edge, whether it is one of the steps from a tail to a head."""
    edges, size = plot.edges, plot.view.graph.size
    if not len(tails):
        return np.zeros(len(edges), bool)
    steps = np.sort(tails * size + heads)
    ahead = are_among(edges[:, TAIL] * size + edges[:, HEAD], steps)
    back = are_among(edges[:, HEAD] * size + edges[:, TAIL], steps) & (edges[:, BOTH] == 1)
    return np.asarray(ahead | back)


def _along(plot: Plot, route: Numbers) -> Flags:
    return _among(plot, route[:-1], route[1:])


def network(theme: Theme, plot: Plot, picture: Picture) -> list[Stroke]:
    """Return a stroke for all of the edges, and then one for those of the search tree."""
    share = _line_scale(plot)
    every = Stroke(np.ones(len(plot.edges), bool), mix(theme.line, theme.muted, 0.55), 1.6 * share)
    if len(plot.edges) > plot.MOST_APART:
        return [every]
    nodes, parents = picture.parents()
    # A search from the goal has its parents at the far ends of the arrows.
    tree = _among(plot, parents, nodes) | (_among(plot, nodes, parents) & ~plot.has_reverse)
    return [every, Stroke(tree, theme.wall, 2.6 * share)]


def routes(theme: Theme, plot: Plot, picture: Picture) -> list[Stroke]:
    share = max(_line_scale(plot), 0.65)
    found = [
        Stroke(_along(plot, picture.path), theme.path, 5.5 * share),
        Stroke(_along(plot, picture.rival), theme.accent, 2.4 * share),
        Stroke(_along(plot, picture.trail), theme.ink, 2.8 * share),
        Stroke(_along(plot, np.array(picture.overlay.route, int)), theme.accent, 3.6 * share),
    ]
    if audit := picture.audit:
        tails = plot.nodes[audit.drops[plot.nodes] > 0][: plot.MOST_APART]
        broken = np.array([step[:2] for step in audit.broken_steps(tails)], int).reshape(-1, 2)
        found.append(Stroke(_among(plot, *broken.T), theme.warning, 3 * share))
    return found


def _line_scale(plot: Plot) -> float:
    return min(max(plot.radius / 18, 0.45), 1)


def draw(paint: Painter, plot: Plot, layers: list[Stroke], rims: Rims) -> None:
    """Draw each stroke over the one before, and then the costs."""
    for index, (chosen, colour, thickness) in enumerate(layers):
        for over in layers[index + 1 :]:
            chosen = chosen & ~over.chosen if over.thickness >= thickness else chosen
        if len(indices := np.flatnonzero(chosen)) > plot.MOST_APART:
            _dotted(paint, plot.ends[indices], colour, round(thickness * paint.scale))
        elif len(indices):
            _lines(paint, plot, indices, colour, thickness, rims)
    if layers and plot.costs:
        _costs(paint, plot, layers[1:])


def _costs(paint: Painter, plot: Plot, layers: list[Stroke]) -> None:
    theme, inks = paint.theme, dict.fromkeys(plot.costs, paint.theme.muted)
    for chosen, colour, _ in layers:
        ink = {theme.path: theme.good, theme.wall: theme.ink}.get(colour, colour)
        inks |= dict.fromkeys(np.flatnonzero(chosen).tolist(), ink)
    costs = plot.edges[:, COST].tolist()
    shown = {cost: plot.view.graph.shown(cost) for cost in set(costs)}
    style, card, scale = plot.style, theme.card, paint.scale
    paint.surface.fblits(
        [
            _plated(shown[costs[index]], box, style, inks[index], card, scale)
            for index, box in plot.costs.items()
        ]
    )


@lru_cache(maxsize=512)
def _plated(
    words: str, box: Box, style: Type, ink: Colour, card: Colour, scale: float
) -> tuple[pygame.Surface, tuple[int, int]]:
    """Return a cost on a plate that hides its edge, and where that goes."""
    _, letters, (x, y), _ = set_line(words, box, style, ink, "centre", scale)
    rect = pygame.Rect([round(each * scale) for each in box.inset(-1, -2)])
    plate = stamp(rect.w, rect.h, card, round(4 * scale), None, 1).copy()
    plate.blit(letters, (x - rect.x, y - rect.y))
    return plate, rect.topleft


def _lines(
    paint: Painter, plot: Plot, indices: Numbers, colour: Colour, thickness: float, rims: Rims
) -> None:
    arrows = (plot.edges[indices, BOTH] == 0) & plot.roomy
    plain = ~arrows & (plot.bends[indices] == 0)
    smooth = len(plot.edges) <= MOST_SMOOTH or thickness > 1.5
    paint.segments(plot.ends[indices[plain]], colour, thickness, smooth)
    indices, arrows = indices[~plain], arrows[~plain]
    if not len(indices):
        return
    curves, bent = plot.along(np.linspace(0, 1, CURVE_POINTS), indices), plot.bends[indices] != 0
    way = unit(curves[:, -1] - curves[:, -3])
    length = min(plot.radius * 0.45, 8) + 1.5 * thickness
    tips = curves[:, -1] - way * (rims.reach(plot.edges[indices, HEAD], way) + 1.5)
    ends = np.where(arrows[:, None], tips - way * length * 0.8, curves[:, -1])
    paint.segments(np.stack((curves[~bent, 0], ends[~bent]), axis=1), colour, thickness, smooth)
    to_go = np.linalg.norm(curves - curves[:, -1:], axis=2)
    clear = to_go > np.linalg.norm(ends - curves[:, -1], axis=1)[:, None]
    points = np.where(clear[..., None], curves, ends[:, None])[bent]
    pieces = segments(points)[clear[bent, :-1]]
    paint.segments(pieces, colour, thickness, smooth)
    arrowheads(paint, tips[arrows], way[arrows], length, colour)


def arrow_tips(plot: Plot, chosen: Flags, rims: Rims) -> tuple[Points, Points]:
    """Return the tip and the direction of each arrowhead on some edges."""
    indices = np.flatnonzero(chosen & (plot.edges[:, BOTH] == 0) & plot.roomy)
    before, ends = plot.along([0.85, 1], indices).swapaxes(0, 1)
    ways = unit(ends - before)
    return ends - ways * rims.reach(plot.edges[indices, HEAD], ways), ways


def arrowheads(paint: Painter, tips: Points, ways: Points, length: float, colour: Colour) -> None:
    bases, wings = tips - ways * length, ways[:, ::-1] * (1, -1) * length * 0.42
    near = paint.visible.inset(-20)
    for corners in np.stack((tips, bases + wings, bases - wings), axis=1).tolist():
        if near.holds(corners[0]):
            paint.polygon(corners, colour, colour)


def parent_dots(plot: Plot, picture: Picture, rims: Rims) -> Points:
    """Return the centre of a dot beside each node, on the edge that leads to its parent."""
    if not plot.labelled:
        return np.zeros((0, 2))
    (nodes, parents), points = picture.parents(), plot.view.centres
    ways, gaps = unit(points[parents] - points[nodes]), np.full(len(nodes), DOT_RADIUS + 1.0)
    between = {
        (tail, head): n for n, (tail, head) in enumerate(plot.edges[:, [TAIL, HEAD]].tolist())
    }
    for row, (node, parent) in enumerate(zip(nodes.tolist(), parents.tolist(), strict=True)):
        if (edge := between.get((parent, node))) is not None:
            end, before = plot.curves[edge, [-1, -3]]
            gaps[row] += LONGEST_HEAD * (not plot.edges[edge, BOTH])
        elif (edge := between.get((node, parent))) is not None:
            end, before = plot.curves[edge, [0, 2]]
        else:  # The step is a shortcut.
            continue
        ways[row] = unit((before - end)[None])[0]
    return np.asarray(points[nodes] + ways * (rims.reach(nodes, ways) + gaps[:, None]))


def _dotted(paint: Painter, ends: Points, colour: Colour, thick: int) -> None:
    """Draw very many edges quickly, as rows of dots."""
    ends = (ends[:: len(ends) // (MOST_DOTS // 4) + 1] * paint.scale).astype(np.float32)
    ways = ends[:, 1] - ends[:, 0]
    count = int(np.clip(np.abs(ways).mean() * 2 - 3, 1, MOST_DOTS // len(ends)))
    shares = np.linspace(0, 1, count + 2, dtype=np.float32)[1:-1]
    dots(paint, (ends[:, :1] + ways[:, None] * shares[:, None]).reshape(-1, 2), colour, thick)


def dots(paint: Painter, pixels: np.ndarray, colour: Colour, thick: int) -> None:
    xs, ys = (pixels - max(thick, 1) // 2).clip(-1, 1 << 20).astype(np.int32).T
    squares(paint, paint.surface.get_clip(), xs, ys, max(thick, 1), colour)
