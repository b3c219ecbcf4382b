"""A picture of a grid, as SVG."""

import base64
import io
from functools import partial
from math import hypot
from typing import cast

import numpy as np

from core.replay.marks import Mark
from core.search.cost import Bytes, Flags
from core.spaces.grid.layout import GridLayout
from core.spaces.grid.model import PLAIN, WALL
from game.spaces.grid import cells, rulers, wedges
from game.spaces.grid.details import (
    ALL_NUMBERS_FROM,
    COST_DIGIT,
    MARKS_FROM,
    PLATE,
    cost_disc,
    lift_over_disc,
    names_shown,
    written,
)
from game.spaces.picture import Picture
from game.spaces.signs import colour_of, flag_kind, layout_flag
from game.theme import Type, mix
from game.widgets.box import Box, Point
from game.widgets.figure import Figure

LARGEST_CELL, MOST_SHAPES = 96, 20_000
LEAST_DISC = 12
"""Paper cannot be zoomed, so a cost disc is at least this wide if its cell has the room."""


class GridFigure:
    def __init__(self, figure: Figure, box: Box, picture: Picture) -> None:
        self.figure, self.picture, self.theme = figure, picture, figure.theme
        self.layout = cast(GridLayout, picture.layout)
        self.grid = grid = self.layout.grid
        room = rulers.inside(box)
        self.size = min(room.w / grid.width, room.h / grid.height, LARGEST_CELL)
        self.area = room.centred(grid.width * self.size, grid.height * self.size)
        self.in_wedges = self.size >= MARKS_FROM and wedges.are_shown(picture)
        whole = partial(np.reshape, shape=grid.cells.shape)
        self.colours = cells.indices(picture, whole, marked=not self.in_wedges)
        self.names = names_shown(self.size, picture)

    def cell(self, node: int) -> Box:
        x, y = self.grid.cell(node)
        return Box(self.area.x + x * self.size, self.area.y + y * self.size, self.size, self.size)

    def centre(self, node: int) -> Point:
        return (box := self.cell(node)).cx, box.cy

    def draw(self) -> None:
        figure, picture, theme, size = self.figure, self.picture, self.theme, self.size
        self.draw_ground()
        if self.in_wedges:
            self._wedges()
        routes = [(picture.path, theme.path, 0.14), (picture.rival, theme.accent, 0.07)]
        for nodes, colour, share in routes:
            turns = np.flatnonzero(np.diff(nodes, 2)) + 1
            corners = np.concatenate((nodes[:1], nodes[turns], nodes[-1:])).tolist()
            figure.lines([map(self.centre, corners)] * bool(corners), colour, max(size * share, 2))
        for node in range(self.grid.size) if size >= MARKS_FROM or picture.show.by_hand else ():
            self._inside(node)
        if picture.current is not None:
            figure.fill(self.cell(picture.current), None, 2, theme.ink, 2)
        for index, cell in reversed([*enumerate(self.layout.flags)]):
            box = self.cell(self.grid.node(cell))
            across = max(size * 0.27, 11) if self.names else min(max(size * 0.8, 16), 34)
            centre = (box.x + size * 0.15, box.y + size * 0.15) if self.names else (box.cx, box.cy)
            layout_flag(figure, picture, index, centre, across)
            own = self.layout.settings
            heading = own.goal_heading if index else own.start_heading
            if heading is not None and own.turn_cost:
                ink = colour_of(theme, flag_kind(index))
                points = " ".join(
                    f"{x:.1f},{y:.1f}" for x, y in wedges.pointer(centre, across, heading)
                )
                figure.add("polygon", points=points, fill=ink)
        self.draw_rulers()

    def draw_rulers(self) -> None:
        figure, theme, size = self.figure, self.theme, self.size
        span = (0, 0, self.grid.width, self.grid.height)
        for text, place, align in rulers.labels(self.area, self.area[:2], size, span):
            figure.text(text, place, Type(min(max(size / 5, 11), 15)), theme.muted, align)

    def draw_ground(self) -> None:
        figure, area, size, palette = self.figure, self.area, self.size, cells.palette(self.theme)
        if self.grid.size > MOST_SHAPES:
            place = {"x": area.x, "y": area.y, "width": area.w, "height": area.h}
            link = _png(self.colours, palette)
            figure.add("image", **place, href=link, image_rendering="pixelated")
        place_cells = f"translate({area.x:.2f} {area.y:.2f}) scale({size:.4f})"
        for index in np.unique(self.colours).tolist() if self.grid.size <= MOST_SHAPES else ():
            path = _runs(self.colours == index)
            figure.add("path", d=path, transform=place_cells, fill=palette[index])
        if size >= 8:
            xs = (area.x + size * n for n in range(self.grid.width + 1))
            ys = (area.y + size * n for n in range(self.grid.height + 1))
            lines = [[(x, area.y), (x, area.bottom)] for x in xs]
            figure.lines(lines + [[(area.x, y), (area.right, y)] for y in ys], self.theme.line, 1)

    def _wedges(self) -> None:
        count, size = self.layout.states_per_node - 1, self.size
        span = 0, 0, self.grid.width, self.grid.height
        for heading, mark, chosen in wedges.marked(self.picture, span):
            shape, (fill, rim) = wedges.corners(heading, count), wedges.colours(self.theme, mark)
            path = ""
            for left, top, _, _ in map(self.cell, np.flatnonzero(chosen).tolist()):
                points = (f"{left + x * size:.1f} {top + y * size:.1f}" for x, y in shape)
                path += f"M{'L'.join(points)}z"
            if path:
                self.figure.add("path", d=path, fill=fill, stroke=rim)

    def _inside(self, node: int) -> None:
        figure, picture, theme, size = self.figure, self.picture, self.theme, self.size
        box, terrain = self.cell(node), int(self.grid.cells.flat[node])
        if terrain == WALL:
            return
        if not self.layout.passable.cells.flat[node]:
            figure.text("×", box, Type(size * 0.5), theme.muted, "centre")
            return
        mark = picture.marks[node] if picture.state else Mark.NONE
        if mark in (Mark.OPEN, Mark.OPEN_BACK) and not self.in_wedges:
            figure.fill(box.inset(2), None, 4, mix(theme.open, theme.accent, 0.5), 1.2)
        main, under = written(picture, self.names, node)
        if mark > Mark.SEEN and picture.show.arrows:
            self._arrow(node)
        plate = box.centred(size * PLATE[0], size * PLATE[1])
        if terrain > PLAIN:
            plate = plate._replace(y=plate.y - lift_over_disc(size, bool(main and under)))
        if (main or under) and node in picture.path:
            figure.fill(plate, cells.palette(theme)[self.colours.flat[node]], 4)
        upper, lower = plate.cut_top(plate.h * 0.58) if main and under else (plate, plate)
        large = Type(size * (0.27 if size >= ALL_NUMBERS_FROM else 0.42), True)
        figure.text(main, upper, large, align="centre")
        figure.text(under, lower, Type(size * 0.19), None if main else theme.muted, "centre")
        if terrain > PLAIN:
            numbered = bool(main or under)
            across, shift = cost_disc(size, numbered, 0 if numbered else LEAST_DISC)
            disc = Box(box.cx + shift, box.cy + shift, 0, 0).inset(-across / 2)
            figure.fill(disc, theme.muted, across / 2)
            figure.text(str(terrain), disc, Type(across * COST_DIGIT, True), theme.card, "centre")

    def _arrow(self, node: int) -> None:
        parent = int(self.picture.values("parent", np.array([node]))[0])
        if parent >= 0:
            (x, y), size = self.centre(node), self.size
            dx, dy = np.sign(np.subtract(self.grid.cell(parent), self.grid.cell(node))).tolist()
            way = dx / hypot(dx, dy), dy / hypot(dx, dy)
            tip = x + dx * size * 0.49, y + dy * size * 0.49
            self.figure.arrowhead(tip, way, size * 0.14, self.theme.ink)


def _runs(chosen: Flags) -> str:
    """Return an SVG path, measured in cells, with a rectangle for each run of them in a row."""
    ys, xs = np.nonzero(np.diff(chosen, prepend=False, append=False))
    runs = zip(xs[::2].tolist(), ys[::2].tolist(), xs[1::2].tolist(), strict=True)
    return "".join(f"M{left} {y}H{right}v1H{left}z" for left, y, right in runs)


def _png(colours: Bytes, palette: list[tuple[int, int, int]]) -> str:
    """Return the cells as an embedded PNG, for a grid that has too many to be shapes."""
    from PIL import Image

    image, file = Image.fromarray(colours), io.BytesIO()
    image.putpalette([part for colour in palette for part in colour])
    image.save(file, "PNG")
    return f"data:image/png;base64,{base64.b64encode(file.getvalue()).decode()}"
