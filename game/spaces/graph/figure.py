"""A picture of a graph, as SVG. Everything stands where the window would put it."""

from typing import cast

import numpy as np

from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import BOTH, COST, HEAD
from game.spaces.graph import drawing, edges, shortcuts
from game.spaces.graph.plan import Plan
from game.spaces.picture import Picture
from game.theme import Type
from game.widgets.box import Box
from game.widgets.figure import Figure


def draw(figure: Figure, plan: Plan, picture: Picture) -> None:
    theme, graph = figure.theme, cast(GraphLayout, picture.layout).graph
    marks, radii = drawing.sizes(plan, picture)
    rims = edges.Rims(radii, drawing.IS_SQUARE[marks])
    strokes = edges.network(figure.ruler, plan, picture) + edges.routes(figure.ruler, plan, picture)
    for stroke in strokes:
        _edges(figure, plan, stroke, rims)
    for index, box in plan.costs.items():
        figure.fill(box.inset(-1, -2), theme.card, 4)
        figure.text(
            plan.view.graph.shown(int(plan.edges[index, COST])), box, plan.style, align="centre"
        )
    for bow in shortcuts.bows(theme, plan, picture):
        figure.lines(bow.dashes.tolist(), bow.colour, bow.thickness)
        if bow.cost:
            box, style = shortcuts.plate(figure.ruler, plan, bow)
            figure.fill(box, theme.card, 4)
            figure.text(bow.cost, box, style, bow.colour, "centre")
    bodies = {}
    for node in plan.nodes.tolist():
        level = int(picture.heat.levels[node]) if picture.heat else 0
        over = bool(picture.audit and picture.audit.over[node])
        fill, rim, square = drawing.look(theme, marks[node], level, over)
        if node in plan.flags:
            rim = (theme.path, theme.goal)[plan.flags.index(node)]
        radius, (x, y) = float(radii[node]), plan.view.points[node].tolist()
        bodies[node] = body = Box(x, y, 0, 0).inset(-radius)
        thickness = 2.4 if node in plan.flags else 1.2
        figure.fill(body, fill, radius * (0.4 if square else 1), rim, thickness)
    for node, inside, under, strong in drawing.words(plan, picture, marks) if plan.labelled else ():
        if plan.numbered:
            figure.text(
                inside, bodies[node].inset(3), Type(plan.radius * 0.75, True), align="centre"
            )
        if label := plan.labels.get(node):
            label = drawing.drawn_in(
                label, (bodies[node].cx, bodies[node].cy), plan.radius - radii[node]
            )
            lines = [(graph.names[node], plan.style.strong if strong else plan.style)]
            lines += [(under, Type(plan.style.size - 1))] * bool(under and label.lines > 1)
            for (words, style), row in zip(lines, label.box.rows(len(lines)), strict=True):
                if label.crosses:
                    figure.fill(row, theme.card, 3)
                figure.text(words, row, style, align=label.align)
    for index, flag in enumerate(("start", "goal")):
        figure.flag(flag, plan.badge(plan.flags[index], index), 2 * plan.badge_radius)


def _edges(figure: Figure, plan: Plan, stroke: edges.Stroke, rims: edges.Rims) -> None:
    chosen, colour, thickness = stroke
    bent = plan.bends != 0
    figure.lines(plan.ends[chosen & ~bent].tolist(), colour, thickness)
    if (chosen & bent).any():
        figure.lines(plan.curves[chosen & bent].tolist(), colour, thickness)
    arrows = np.flatnonzero(chosen & (plan.edges[:, BOTH] == 0) & plan.roomy)
    if len(arrows):
        before, ends = plan.along([0.85, 1], arrows).swapaxes(0, 1)
        ways = (ends - before) / np.maximum(np.hypot(*(ends - before).T), 1e-9)[:, None]
        tips = ends - ways * rims.reach(plan.edges[arrows, HEAD], ways)
        for tip, way in zip(tips.tolist(), ways.tolist(), strict=True):
            figure.arrowhead(tip, way, 8 + 1.5 * thickness, colour)
