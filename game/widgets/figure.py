"""A drawing as SVG, in points. Text goes in as text, and can never become markup."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

import pygame

from core.search.cost import number
from core.words import printable
from game.theme import GAP, SMALL, Colour, Theme, Type
from game.widgets.box import Box, Point
from game.widgets.icons import OUTLINES, hex_code
from game.widgets.painter import Align, Painter

FONTS = "Inter, Helvetica, Arial, sans-serif"
ANCHORS = {"left": ("start", 0), "centre": ("middle", 0.5), "right": ("end", 1)}


class Figure:
    def __init__(self, width: float, height: float, theme: Theme) -> None:
        self.theme, self.box = theme, Box(0, 0, width, height)
        self.ruler = Painter(pygame.Surface((1, 1)), 1, theme)
        """This painter only measures text."""
        self._root = Element("svg", {"font-family": FONTS})
        self.notes: list[str] = []
        """Labels that have no room on the drawing are listed under it."""
        self.legend = ""
        """This line says what the drawing's signs mean, and goes under it."""
        self.fill(self.box, theme.card)

    def add(self, tag: str, **values: object) -> Element:
        attributes = {key.replace("_", "-"): _attribute(value) for key, value in values.items()}
        return SubElement(self._root, tag, attributes)

    def fill(
        self,
        box: Box,
        colour: Colour | None,
        radius: float = 0,
        line: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        rim = {"stroke": line, "stroke_width": thickness} if line else {}
        place = {"x": box.x, "y": box.y, "width": box.w, "height": box.h}
        self.add("rect", **place, **({"rx": radius} if radius else {}), fill=colour, **rim)

    def lines(self, lines: Iterable[Iterable[Point]], colour: Colour, thickness: float) -> None:
        if path := "".join(map(_path, lines)):
            ends = {"stroke_linecap": "round", "stroke_linejoin": "round"}
            self.add("path", d=path, fill=None, stroke=colour, stroke_width=thickness, **ends)

    def arrowhead(self, tip: Point, way: Point, length: float, colour: Colour) -> None:
        (x, y), dx, dy = tip, way[0] * length, way[1] * length
        wings = [(x - dx + side * dy, y - dy - side * dx) for side in (0.42, -0.42)]
        self.add("path", d=f"{_path([tip, *wings])}z", fill=colour)

    def text(
        self, text: str, box: Box, style: Type, colour: Colour | None = None, align: Align = "left"
    ) -> None:
        """Write one line, centred on the box's height. Shrink it if it is too wide."""
        if not (text := printable(text)):
            return
        anchor, share = ANCHORS[align]
        size = style.size * min(1, box.w / max(self.ruler.width(text, style), 1))
        weight = {"font_weight": 700} if style.bold else {}
        place = {"x": box.x + box.w * share, "y": box.cy + size * 0.36, "text_anchor": anchor}
        ink = colour or self.theme.ink
        self.add("text", **place, font_size=size, fill=ink, **weight).text = text

    def flag(self, which: str, centre: Point, across: float) -> None:
        """Draw the start flag in a circle, or the goal flag in a square."""
        theme, box = self.theme, Box(*centre, 0, 0).inset(-across / 2)
        colour = theme.path if which == "start" else theme.goal
        self.fill(box, theme.card, across * (0.5 if which == "start" else 0.16), colour, 1.4)
        place = f"translate({box.x:.1f} {box.y:.1f}) scale({across / 24:.3f})"
        for part, ink in ((which, colour), (f"{which}-pole", theme.ink)):
            self.add("path", d=OUTLINES[part], transform=place, fill=ink)

    def _list_notes(self) -> None:
        lines, room = ["Also:"], self.box.w - 2 * GAP
        for note in dict.fromkeys(self.notes):
            if self.ruler.width(longer := f"{lines[-1]} {note};", SMALL) <= room:
                lines[-1] = longer
            else:
                lines.append(f"{note};")
        lines[-1] = lines[-1].removesuffix(";")
        self._write_under(lines)
        self.notes = []

    def _write_under(self, lines: list[str]) -> None:
        """Make the figure taller, and write some lines in the new room."""
        foot = Box(0, self.box.h, self.box.w, len(lines) * SMALL.leading)
        self.fill(foot, self.theme.card)
        for line, row in zip(lines, foot.inset(GAP, 0).rows(len(lines)), strict=True):
            self.text(line, row, SMALL)
        self.box = self.box._replace(h=foot.bottom)

    def svg(self, inline: bool = False) -> str:
        """Return the drawing as a file of its own or, if `inline`, as a part of a web page."""
        if not inline:
            self._root.set("xmlns", "http://www.w3.org/2000/svg")
        if self.legend:
            self._write_under([f"Key: {self.legend}"])
            self.legend = ""
        if self.notes:
            self._list_notes()
        width, height = f"{self.box.w:.0f}", f"{self.box.h:.0f}"
        self._root.attrib |= {"viewBox": f"0 0 {width} {height}", "width": width, "height": height}
        return tostring(self._root, "unicode")


def _attribute(value: object) -> str:
    if isinstance(value, tuple):
        return hex_code(value)
    if value == 0:
        return "0"
    return (number(value, 2) or "0") if isinstance(value, float) else str(value or "none")


def _path(points: Iterable[Point]) -> str:
    return "M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in points)
