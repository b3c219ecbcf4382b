"""A picture of a graph, as SVG.

On paper nothing can be pointed at or zoomed, so no word covers an edge and none is left out.
"""

from itertools import product
from typing import NamedTuple

import numpy as np

from core.search.cost import Bytes
from core.spaces.graph.model import BOTH, COST
from game.spaces.graph import drawing, edges, shortcuts
from game.spaces.graph.clearance import Clearance
from game.spaces.graph.plot import LETTERS, MOST_REFITTED, Plot
from game.spaces.picture import Picture
from game.spaces.signs import flag_kind, layout_flag
from game.theme import Type
from game.widgets.box import Box
from game.widgets.figure import Figure

LONGEST_INSIDE, TWO_LINES_FROM = 3, 17
"""A name of up to 3 letters goes inside its node, with a number too from a radius of 17."""
LEAST_LETTERS = 8.5
SQUARE_REACH = 1.25
"""A square node's rounded corner is this many radii from its centre."""
ARROW_RADIUS = 8

Line = tuple[str, Type]


class Wording(NamedTuple):
    """A node has lines inside it, and outside it a name and a remark such as its h."""

    inside: list[Line]
    name: str
    remark: str
    is_needed: bool = False
    """This is true if the remark must go in a footnote when it has no room beside the node."""
    is_strong: bool = False


class Lettering(NamedTuple):
    """This says where the words outside the nodes go, at one size of letters."""

    style: Type
    flags: list[Box | None]
    labels: dict[int, tuple[Box, bool]]
    """Each node has a box, and whether that has room for the remark."""
    costs: list[Box | None]
    """The visible edges come first, and then the shortcuts."""
    notes: list[str]
    """These footnotes give whatever has no room on the drawing."""


def of_nodes(figure: Figure, plot: Plot, picture: Picture, marks: Bytes) -> dict[int, Wording]:
    """Return each node's words. A short name goes inside, with a number under it if that fits."""
    radius, by_hand, wordings = plot.radius, picture.show.by_hand, {}
    letter = "h" if picture.audit else picture.show.main_number

    def fitted(words: str, share: float, room: float, bold: bool) -> list[Line]:
        width = figure.ruler.width(words, style := Type(radius * share, bold))
        size = style.size * min(1, room * radius / max(width, 1))
        return [(words, Type(size, bold))] if words and size >= LEAST_LETTERS else []

    for node, number, remark, strong in drawing.words(plot, picture, marks):
        name = plot.view.graph.names[node]
        is_short, is_given = len(name) <= LONGEST_INSIDE, by_hand and not number
        upper = fitted(name, 0.68, 1.35, True) * is_short
        lower = fitted(number or remark, 0.52, 1.5, False) * (radius >= TWO_LINES_FROM)
        if upper and lower:
            wording = Wording(upper + lower, "", remark * (bool(number) and not by_hand))
        elif is_short and (alone := fitted(name, min(1, 17 / radius), 1.6, True)):
            wording = Wording(alone, "", f"{letter} {number}" if number else remark, is_given)
        else:
            wording = Wording(fitted(number, 0.75, 1.7, True), name, remark, is_given, strong)
        wordings[node] = wording
    return wordings


def _lettering(
    figure: Figure,
    plot: Plot,
    picture: Picture,
    rims: edges.Rims,
    curves: list[shortcuts.Shortcut],
    wordings: dict[int, Wording],
) -> Lettering:
    """Place the flags, and the words outside the nodes at the largest size that leaves none out."""
    costs = [*map(picture.shown, plot.edges[:, COST].tolist()), *(curve.cost for curve in curves)]
    lines = [*plot.curves, *(curve.dashes.reshape(-1, 2) for curve in curves)]
    tips, ways = edges.arrow_tips(plot, np.ones(len(plot.edges), bool), rims)
    discs = np.concatenate((plot.view.centres, tips - ways * ARROW_RADIUS))
    radii = rims.radii * np.where(rims.squares, SQUARE_REACH, 1)
    radii = np.concatenate((radii, np.full(len(tips), ARROW_RADIUS)))
    if picture.show.arrows:
        dots = edges.parent_dots(plot, picture, rims)
        discs, radii = (
            np.concatenate((discs, dots)),
            np.append(radii, [edges.DOT_RADIUS] * len(dots)),
        )

    def left_out(lettering: Lettering) -> tuple[int, int]:
        placed = {node for node, (_, has_remark) in lettering.labels.items() if has_remark}
        remarks = {node for node, wording in wordings.items() if wording.remark}
        return len(lettering.notes), len(remarks - placed)

    count, tries = 4 if len(plot.nodes) <= MOST_REFITTED else 1, []
    sizes = np.geomspace(LEAST_LETTERS, np.interp(plot.radius, *LETTERS), count)[::-1]
    for size, names_first in product(sizes.tolist(), (False, True)):
        room = Clearance(plot.view.box, lines, discs, radii)
        tries.append(_placed(figure, plot, room, Type(size), wordings, costs, names_first))
        if not any(left_out(tries[-1])):
            break
    return min(tries, key=left_out)


def _write_outside(
    figure: Figure,
    plot: Plot,
    picture: Picture,
    curves: list[shortcuts.Shortcut],
    wordings: dict[int, Wording],
    lettering: Lettering,
) -> None:
    style, theme = lettering.style, figure.theme
    for node, (box, has_remark) in lettering.labels.items():
        name, remark = _lines(wordings[node], style)
        write(figure, box, name + remark * has_remark)
    costs = [(picture.shown(cost), theme.ink) for cost in plot.edges[:, COST].tolist()]
    costs += [(curve.cost, curve.colour) for curve in curves]
    for (cost, ink), place in zip(costs, lettering.costs, strict=True):
        if place:
            figure.text(cost, place, style, ink, "centre")
    figure.notes += lettering.notes
    for index, place in enumerate(lettering.flags):
        if place:
            layout_flag(figure, picture, index, (place.cx, place.cy), place.w)


def _lines(wording: Wording, style: Type) -> tuple[list[Line], list[Line]]:
    """Return the line for a node's name and the one for its remark, if it has them."""
    name = [(wording.name, Type(style.size, wording.is_strong))] * bool(wording.name)
    return name, [(wording.remark, Type(style.size - 1))] * bool(wording.remark)


def _placed(
    figure: Figure,
    plot: Plot,
    room: Clearance,
    style: Type,
    wordings: dict[int, Wording],
    costs: list[str],
    names_first: bool,
) -> Lettering:
    names, labels, notes = plot.view.graph.names, dict[int, tuple[Box, bool]](), list[str]()

    def size_of(lines: list[Line]) -> tuple[float, float]:
        return max(figure.ruler.width(*line) for line in lines) + 1, _height(lines)

    def label(node: int, wording: Wording) -> None:
        name, remark = _lines(wording, style)
        for lines in filter(None, (name + remark, name)):
            if box := room.beside_node(node, size_of(lines)):
                labels[node] = box, lines != name
                break
        if wording.is_needed and remark and not labels.get(node, (None, False))[1]:
            notes.append(f"{names[node]} has {wording.remark}")

    flags = [room.beside_node(node, (2 * plot.badge_radius,) * 2) for node in plot.flags]
    for index, (node, box) in enumerate(zip(plot.flags, flags, strict=True)):
        which = "a goal" if index and plot.flags[2:] else f"the {flag_kind(index)}"
        notes += [f"{which} is {names[node]}"] * (box is None)
    needed = [node for node, each in wordings.items() if each.name or each.is_needed]
    early = needed if names_first else []
    for node in early:
        label(node, wordings[node])
    places: list[Box | None] = [None] * len(costs)
    for index in sorted(range(len(costs)), key=lambda index: len(room.lines[index])):
        if costs[index]:
            width, height = size_of([(costs[index], style)])
            places[index] = room.beside_line(index, (width, 0.75 * height))  # Digits are short.
    for node in sorted(wordings.keys() - early):
        label(node, wordings[node])
    nameless = {node for node, wording in wordings.items() if wording.name and node not in labels}
    for (tail, head, _, both), cost, place in zip(plot.edges.tolist(), costs, places, strict=False):
        if not place or {tail, head} & nameless or not (both or plot.roomy):
            notes.append(f"{names[tail]} {'–' if both else '→'} {names[head]} costs {cost}")
    return Lettering(style, flags, labels, places, notes)


def _height(lines: list[Line]) -> float:
    return sum(1.1 * style.size for _, style in lines)


def write(figure: Figure, box: Box, lines: list[Line]) -> None:
    rest = box.centred(box.w, _height(lines))
    for line in lines:
        row, rest = rest.cut_top(_height([line]))
        figure.text(line[0], row, line[1], align="centre")


def draw(figure: Figure, plot: Plot, picture: Picture, kept: Lettering | None) -> Lettering | None:
    """Draw a graph, and return where its words went. Given `kept`, they go to the same places."""
    theme, (marks, radii) = figure.theme, drawing.sizes(plot, picture)
    is_lettered = plot.labelled or picture.show.by_hand
    wordings = of_nodes(figure, plot, picture, marks) if is_lettered else {}
    radii[[node for node, wording in wordings.items() if wording.inside]] = plot.radius
    rims = edges.Rims(radii, drawing.IS_SQUARE[marks])
    curves = [*shortcuts.placed(theme, plot, picture)]
    strokes = edges.network(theme, plot, picture) + edges.routes(theme, plot, picture)
    for stroke in strokes:
        _edges(figure, plot, stroke, rims)
    for curve in curves:
        figure.lines(curve.dashes.tolist(), curve.colour, curve.thickness)
    if picture.show.arrows:
        _parents(figure, plot, picture, rims)
    for node in plot.nodes.tolist():
        level = int(picture.heat.levels[node]) if picture.heat else 0
        over = bool(picture.audit and picture.audit.over[node])
        fill, rim, square = drawing.look(theme, marks[node], level, over)
        if node in plot.flags:
            rim = (theme.path, theme.goal)[plot.flags.index(node) > 0]
        radius, (x, y) = float(radii[node]), plot.view.centres[node].tolist()
        body, thickness = Box(x, y, 0, 0).inset(-radius), 2.4 if node in plot.flags else 1.2
        figure.fill(body, fill, radius * (0.4 if square else 1), rim, thickness)
        write(figure, body, wordings[node].inside if wordings else [])
    if (node := picture.current) is not None:
        x, y = plot.view.centres[node].tolist()
        ring = Box(x, y, 0, 0).inset(-float(radii[node]) - 2.5)
        figure.fill(ring, None, ring.w * (0.22 if rims.squares[node] else 0.5), theme.ink, 2)
    if not is_lettered:
        for index, node in enumerate(plot.flags):
            across = 2 * plot.badge_radius
            layout_flag(figure, picture, index, plot.badge(node, min(index, 1)), across)
        return None
    if curves or not kept or len(kept.costs) != len(plot.edges):
        kept = _lettering(figure, plot, picture, rims, curves, wordings)
    _write_outside(figure, plot, picture, curves, wordings, kept)
    return kept


def _parents(figure: Figure, plot: Plot, picture: Picture, rims: edges.Rims) -> None:
    dots, theme = edges.parent_dots(plot, picture, rims).tolist(), figure.theme
    for x, y in dots:
        figure.add("circle", cx=x, cy=y, r=edges.DOT_RADIUS, fill=theme.accent, stroke=theme.card)
    if dots:
        one_way = "; an arrowhead means one way" * (not plot.edges[:, BOTH].all())
        figure.legend = f"a dot marks the edge from a node to its parent{one_way}."


def _edges(figure: Figure, plot: Plot, stroke: edges.Stroke, rims: edges.Rims) -> None:
    chosen, colour, thickness = stroke
    bent = plot.bends != 0
    figure.lines(plot.ends[chosen & ~bent].tolist(), colour, thickness)
    if (chosen & bent).any():
        figure.lines(plot.curves[chosen & bent].tolist(), colour, thickness)
    tips, ways = edges.arrow_tips(plot, chosen, rims)
    for tip, way in zip(tips.tolist(), ways.tolist(), strict=True):
        figure.arrowhead(tip, way, 8 + 1.5 * thickness, colour)
