"""A whole picture of a graph. Open nodes are round and expanded ones square, with f inside."""

from collections.abc import Iterator
from functools import cache
from typing import cast

import numpy as np

from core.derived import Latest
from core.replay.marks import Mark
from core.search.cost import Bytes, Numbers
from core.spaces.graph.arranging import Points
from core.spaces.graph.layout import GraphLayout
from core.spaces.graph.model import BOTH, HEAD, NONE, TAIL
from core.teaching.conventions import ranked_by
from game.spaces import signs
from game.spaces.board import Swatch
from game.spaces.colours import alert_colour, heat_colour, mark_colour
from game.spaces.graph import edges, shortcuts, wording
from game.spaces.graph.plot import Plot
from game.spaces.graph.view import extent
from game.spaces.parts import Thumbnail
from game.spaces.picture import Picture
from game.theme import Colour, Theme, mix
from game.widgets import robot
from game.widgets.box import Box
from game.widgets.easing import pop
from game.widgets.painter import Line, Painter

SQUARE = (Mark.EARLIER, Mark.ASIDE, Mark.EXPANDED_BACK, Mark.EXPANDED, Mark.TAKEN)
IS_SQUARE = np.isin(np.arange(len(Mark)), SQUARE)
MOST_STAMPED, THUMBNAIL_EDGES = 4000, 1500
UNREACHED = 0.48

Look = tuple[Colour, Colour, bool]
_WORDS = Latest[list[tuple[int, str, str, bool]]]()


def sizes(plot: Plot, picture: Picture) -> tuple[Bytes, Points]:
    """Return each node's mark and its radius."""
    size = picture.layout.ground.size
    marks = picture.marks[:size] if picture.state else np.zeros(size, np.uint8)
    shown = (marks > Mark.SEEN) | (picture.heat.levels[:size] > 0 if picture.heat else False)
    shown[list(plot.flags)] = True
    return marks, np.where(shown, plot.radius, max(plot.radius * UNREACHED, min(plot.radius, 4)))


def estimates(picture: Picture) -> Numbers | None:
    """Return each node's h, if that can be known before the search reaches the node."""
    layout = cast(GraphLayout, picture.layout)
    if picture.audit:
        return np.where(picture.audit.levels > 0, picture.audit.estimate, NONE)
    run = picture.run
    if layout.visits_all or (run and run.layout.heuristic_used == "none" and picture.show.by_hand):
        return None
    if run is None or run.layout.heuristic_used in ("given", "none"):
        return layout.graph.given.clip(0) if picture.show.by_hand else layout.graph.given
    problem = run.preparation.problem
    return problem.estimates(np.arange(layout.graph.size)) if problem else None


def draw(paint: Painter, plot: Plot, picture: Picture) -> None:
    theme, layout = paint.theme, cast(GraphLayout, picture.layout)
    graph, (marks, radii) = layout.graph, sizes(plot, picture)
    for node, share in picture.easing.items():
        radii[node] *= 0.8 + 0.2 * pop(share)
    rims = edges.Rims(radii, IS_SQUARE[marks])
    with paint.clipped(plot.view.box):
        under, over = edges.network(theme, plot, picture), edges.routes(theme, plot, picture)
        if plot.roomy:  # Else the nodes would hide most of the path.
            under, over = under + over, []
        edges.draw(paint, plot, under, rims)
        shortcuts.draw(paint, plot, picture)
        _bodies(paint, plot, picture, marks, radii)
        edges.draw(paint, plot, over, rims)
        if picture.show.arrows:
            for x, y in edges.parent_dots(plot, picture, rims).tolist():
                paint.dot(x, y, edges.DOT_RADIUS + 1.5, theme.card)
                paint.dot(x, y, edges.DOT_RADIUS, theme.accent)
        _rings(paint, plot, picture, marks, radii)
        if plot.labelled:
            _words(paint, plot, picture, marks, radii)
        for name in picture.landmarks:
            badge(paint, plot, graph.node(name), 2, "landmark")
        for index, node in enumerate(plot.flags):
            if paint.visible.inset(-40).holds(plot.view.centres[node].tolist()):
                across = 2 * plot.badge_radius
                signs.layout_flag(paint, picture, index, plot.badge(node, min(index, 1)), across)
        if picture.robot is not None:
            robot.draw(paint, plot.badge(picture.robot, 3), 34, robot.Pose())


def thumbnail(layout: GraphLayout) -> Thumbnail:
    graph = layout.graph
    (middle, size), every = extent(graph), len(graph.edges) // THUMBNAIL_EDGES + 1
    places = graph.positions - middle
    ends, few = places[graph.edges[::every, [TAIL, HEAD]]], places[: 60 * (graph.size <= 60)]
    flags = places[[*map(graph.node, layout.flags)]]

    def draw(paint: Painter, box: Box) -> None:
        theme, centre = paint.theme, (box.cx, box.cy)
        scale = min((box.w - 14) / size[0], (box.h - 14) / size[1])
        paint.segments(ends * scale + centre, mix(theme.line, theme.muted, 0.5), 1)
        for x, y in few * scale + centre:
            paint.dot(x, y, 2.5, theme.wall)
        for index, (x, y) in enumerate(flags * scale + centre):
            paint.dot(x, y, 4, signs.colour_of(theme, signs.flag_kind(index)))

    return draw


def look(theme: Theme, mark: Mark, level: int, too_high: bool) -> Look:
    if too_high:
        return alert_colour(theme), theme.warning, False
    fill = heat_colour(theme, level) if level else mark_colour(theme, mark)
    if mark in (Mark.OPEN, Mark.OPEN_BACK) and not level:
        return fill, mix(fill, theme.accent, 0.5), False
    return fill, mix(fill, theme.ink, 0.28 if mark or level else 0.45), mark in SQUARE


def _bodies(paint: Painter, plot: Plot, picture: Picture, marks: Bytes, radii: Points) -> None:
    """Draw the nodes, stamping all those that look alike at once."""
    nodes = plot.nodes
    levels = picture.heat.levels[nodes] if picture.heat else 0
    over = picture.audit.over[nodes] if picture.audit else 0
    kinds = ((np.int64(over) * 64 + levels) * 16 + marks[nodes]) * 2 + (radii[nodes] == plot.radius)
    for kind in np.unique(kinds).tolist():
        alike = nodes[kinds == kind]
        fill, rim, square = look(paint.theme, Mark(kind // 2 % 16), kind // 32 % 64, kind >= 2048)
        across, pixels = paint.pixels(2 * radii[alike[0]]), plot.view.centres[alike] * paint.scale
        if len(nodes) > MOST_STAMPED:
            edges.dots(paint, pixels, fill if kind > 1 else rim, min(across, 4))
            continue
        sprite = signs.plate(across, fill, rim, paint.pixels(1.2), 0.2 * square)
        paint.surface.fblits([(sprite, place) for place in (pixels - across / 2).round().tolist()])


def _rings(paint: Painter, plot: Plot, picture: Picture, marks: Bytes, radii: Points) -> None:
    def ring(node: int, radius: float, colour: Colour, thickness: float) -> None:
        if paint.visible.inset(-radius).holds(centre := plot.view.centres[node].tolist()):
            across, thick = paint.pixels(2 * max(radius, 3)), paint.pixels(thickness)
            corner = 0.22 if marks[node] in SQUARE else 0
            paint.centre(signs.plate(across, None, colour, thick, corner), *centre)

    theme, graph = paint.theme, plot.view.graph
    for index, node in enumerate(plot.flags):
        ring(node, plot.radius + 0.5, signs.colour_of(theme, signs.flag_kind(index)), 2.6)
    rings = [(graph.node(name), colour) for name, colour in picture.rings if name in graph]
    current = [] if picture.current is None else [(picture.current, "ink")]
    if (subject := picture.overlay.subject) is not None:
        current = [*((node, "accent") for node in picture.overlay.looked), (subject, "ink")]
    for node, name in current + rings:
        ring(node, radii[node] + 5, getattr(theme, name), 2)


def badge(paint: Painter, plot: Plot, node: int, corner: int, icon: str) -> None:
    if paint.visible.inset(-20).holds(centre := plot.badge(node, corner)):
        signs.badge(paint, centre, paint.pixels(2 * plot.badge_radius), icon)


def _ranks_by_h(picture: Picture) -> bool:
    return bool(picture.run and picture.is_informed and ranked_by(picture.run.layout) == "h")


def signs_on_edges(theme: Theme, plot: Plot, picture: Picture) -> list[Swatch]:
    """Return the legend's entries for the dots and the arrowheads, where there are any."""
    found = []
    if picture.show.arrows and plot.labelled and len(picture.parents()[0]):
        found.append(Swatch(theme.card, "To its parent", "parent", theme.accent))
    if plot.roomy and not plot.edges[:, BOTH].all():
        found.append(Swatch(theme.card, "One way", "one-way", theme.wall))
    return found


def footnote(plot: Plot, picture: Picture) -> str:
    """Return a line that says how to read the nodes' numbers."""
    which, run = picture.show.main_number, picture.run
    if picture.audit:
        return "In a node: h."
    if not (which and run and plot.labelled):
        return ""
    if run.method.prepare:
        return "In a node: its rank, or g once reached."
    which, layout = run.guide.f_name if which == "f" else which, cast(GraphLayout, run.layout)
    if _ranks_by_h(picture):
        return f"In a node: {'h' if which == 'f' else which}. Beside it: g."
    if picture.is_informed:
        return f"In a node: {which}. Beside it: g + h."
    other = f" The given h is for the way to {layout.given_is_for}."
    return f"In a node: {which}." + other * bool(layout.given_is_for)


def words(plot: Plot, picture: Picture, marks: Bytes) -> Iterator[tuple[int, str, str, bool]]:
    """Yield each visible node, the text in it and under its name, and whether the name is bold."""
    which = picture.show.main_number
    reached = plot.nodes[marks[plot.nodes] > Mark.SEEN]
    names = {"g", "h", which or "f"} if len(reached) else ()
    columns = {name: picture.values(name, reached).tolist() for name in names}
    rows = {node: index for index, node in enumerate(reached.tolist())}
    known, audit, informed = estimates(picture), picture.audit, picture.is_informed
    by_h, shown = _ranks_by_h(picture), cache(picture.shown)
    for node in plot.nodes.tolist():
        row = rows.get(node)
        h = "" if known is None or (value := known.item(node)) == NONE else shown(value)
        inside, under = "", h and f"{'h' if informed or not picture.run else 'given'} {h}"
        if audit and h:
            inside, under = h, f"true {shown(int(audit.true[node]))}"
        elif row is not None and which:
            inside = picture.written(which, columns[which][row])
            g = shown(columns["g"][row])
            under = f"{g} + {shown(columns['h'][row])}" if informed else under
            under = f"g {g}" if by_h else under
        yield node, inside, under * bool(which), row is not None or bool(audit and audit.over[node])


def _words(paint: Painter, plot: Plot, picture: Picture, marks: Bytes, radii: Points) -> None:
    audit, names, lines = picture.audit, plot.view.graph.names, list[Line]()
    centres, slacks = plot.view.centres[plot.nodes], plot.radius - radii[plot.nodes]
    labels, styles, look = plot.labels, (plot.style, plot.style.strong), (paint.theme, paint.scale)
    radius = plot.radius * plot.numbered
    for (node, inside, under, strong), (x, y), slack in zip(
        _kept_words(plot, picture, marks), centres.tolist(), slacks.tolist(), strict=True
    ):
        if inside and radius:
            lines += wording.in_a_node(inside, (x, y), radius, paint.enlarged, *look)
        if label := labels.get(node):
            texts = names[node], under
            lines += wording.beside_a_node(texts, (x, y), label, slack, styles[strong], *look)
    paint.lines(lines)
    if audit:
        for corner, icon, faults in ((2, "high", audit.over), (3, "fall", audit.drops)):
            for node in plot.nodes[faults[plot.nodes] > 0].tolist():
                badge(paint, plot, node, corner, icon)


def _kept_words(plot: Plot, picture: Picture, marks: Bytes) -> list[tuple[int, str, str, bool]]:
    """Return the `words`, which stay the same while a search does."""
    if not (state := picture.state) or picture.audit:
        return [*words(plot, picture, marks)]
    is_ready = bool(picture.run and picture.run.preparation.problem)
    key = state.cursor, is_ready, picture.show, picture.places, plot.nodes.tobytes()
    return _WORDS.get(state, key) or _WORDS.put(state, [*words(plot, picture, marks)], key)
