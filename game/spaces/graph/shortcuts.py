"""What contraction adds to a graph: its shortcuts, and the witness searches that decide them."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from game.spaces.graph.plot import Plot
from game.spaces.picture import Picture
from game.theme import Colour, Theme, Type
from game.widgets.box import Box, Point
from game.widgets.painter import Painter

PIECES, MOST = 24, 400


class Shortcut(NamedTuple):
    """A shortcut is drawn as a dashed curve, clear of the edges that it stands for."""

    dashes: np.ndarray
    colour: Colour
    thickness: float
    middle: Point
    cost: str


def placed(theme: Theme, plot: Plot, picture: Picture) -> Iterator[Shortcut]:
    if not picture.overlay.leaps and picture.overlay.subject is None:
        return
    graph, overlay = plot.view.graph, picture.overlay
    costs = {(min(a, b), max(a, b)): cost for a, b, cost in overlay.shortcuts}
    colours = dict.fromkeys(costs, (theme.series[3], 1.8))
    for route, colour in ((picture.path.tolist(), theme.path), (overlay.route, theme.accent)):
        for one, other in pairwise(route[:MOST]):
            pair = min(one, other), max(one, other)
            if pair in costs or not graph.edge(graph.names[one], graph.names[other]):
                colours[pair] = colour, 3.6
    for pair, (colour, thickness) in colours.items():
        begin, end = plot.view.centres[list(pair)]
        way, share = end - begin, np.linspace(0, 1, PIECES)[:, None]
        curve = begin + way * share + way[::-1] * (1, -1) * share * (1 - share) * 0.7
        cost = picture.layout.shown(costs[pair], 1) if pair in costs and plot.labelled else ""
        yield Shortcut(curve.reshape(-1, 2, 2), colour, thickness, tuple(curve[PIECES // 2]), cost)


def draw(paint: Painter, plot: Plot, picture: Picture) -> None:
    for dashes, colour, thickness, middle, cost in placed(paint.theme, plot, picture):
        paint.segments(dashes, colour, thickness)
        if cost:
            style = Type(plot.style.size - 1, True)
            box = Box(*middle, 0, 0).centred(paint.width(cost, style) + 6, style.leading)
            paint.fill(box, paint.theme.card, 4)
            paint.text(cost, box, style, colour, "centre")
