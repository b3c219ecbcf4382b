"""The lines of text in and beside a graph's nodes. Each is set once, while it stays put."""

from functools import lru_cache

from game.spaces.graph.labels import Label
from game.theme import Theme, Type
from game.widgets.box import Box, Point
from game.widgets.painter import Line, fitted, set_line
from game.widgets.shapes import stamp

LEAST_SIZE = 7


@lru_cache(maxsize=256)
def in_a_node(
    text: str, centre: Point, radius: float, enlarged: float, theme: Theme, scale: float
) -> list[Line]:
    """Return a node's number, shrunk to fit, unless it would be too small to read."""
    style = fitted(text, Type(radius * 0.75 - 0.3, True), 2 * radius - min(6, radius / 2.5), scale)
    if style.size * enlarged < LEAST_SIZE:
        return []
    return [set_line(text, Box(*centre, 0, 0).inset(-radius), style, theme.ink, "centre", scale)]


@lru_cache(maxsize=256)
def beside_a_node(
    texts: tuple[str, str],
    centre: Point,
    label: Label,
    slack: float,
    style: Type,
    theme: Theme,
    scale: float,
) -> list[Line]:
    """Return a node's name and what is under it, each on a plate if it has to hide an edge.

    They move towards a node that is drawn smaller, by `slack`, than the room kept for it.
    """
    box, most, (name, under) = label.box, slack * 0.7, texts
    x, y = (min(max(way, -most), most) for way in (centre[0] - box.cx, centre[1] - box.cy))
    box, parts, lines = Box(box.x + x, box.y + y, box.w, box.h), [(name, style, theme.ink)], []
    if label.lines > 1 and under:
        parts.append((under, fitted(under, Type(style.size - 1), box.w, scale), theme.muted))
    for (text, letters, ink), row in zip(parts, box.rows(len(parts)), strict=True):
        line = set_line(text, row, letters, ink, label.align, scale)
        if label.crosses:
            size = line.picture.width + round(2 * scale), round((row.h - 2) * scale)
            place = line.place[0] - round(scale), round((row.y + 1) * scale)
            lines.append(Line("", stamp(*size, theme.card, round(3 * scale), None, 1), place))
        lines.append(line)
    return lines
