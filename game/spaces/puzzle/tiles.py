"""Boards of tiles, large and small, on the screen or in a figure."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache, partial

import pygame

from core.spaces.puzzle.explaining import Explanation
from core.spaces.puzzle.frame import BLANK, Frame, Tiles
from game.spaces.colours import is_dark
from game.spaces.signs import Pen, line
from game.spaces.tree import StateArt
from game.theme import Colour, Theme, Type, mix
from game.widgets.box import Box, Point
from game.widgets.easing import along, ease
from game.widgets.figure import Figure
from game.widgets.painter import Painter

SLIDE_SECONDS = 0.14
RIM = 0.05
"""This share of a cell is left round each tile, and again round them all."""


def tint(theme: Theme, group: int) -> Colour:
    return mix(theme.card, theme.series[group], 0.3)


@dataclass(frozen=True)
class Tray:
    """A tray places the cells of a puzzle within a box on screen."""

    frame: Frame
    box: Box

    @classmethod
    def inside(cls, room: Box, frame: Frame, largest_cell: float = 110) -> "Tray":
        across, down = frame.width + 2 * RIM, frame.height + 2 * RIM
        size = max(min(room.w / across, room.h / down, largest_cell), 1)
        return cls(frame, room.centred(size * across, size * down))

    @property
    def size(self) -> float:
        return self.box.w / (self.frame.width + 2 * RIM)

    def middle(self, cell: int) -> Point:
        y, x = ((each + 0.5 + RIM) * self.size for each in divmod(cell, self.frame.width))
        return self.box.x + x, self.box.y + y

    def square(self, centre: Point) -> Box:
        return Box(*centre, 0, 0).inset(-self.size * (0.5 - RIM))

    def cell_at(self, point: Point | None) -> int | None:
        squares = (self.square(self.middle(cell)) for cell in range(self.frame.cells))
        reach = -RIM * self.size
        under = (n for n, each in enumerate(squares) if point and each.inset(reach).holds(point))
        return next(under, None)


@dataclass
class Sliding:
    """This has the board on show, and how far its tiles have slid from where they were."""

    board: Tiles = ()
    before: Tiles = ()
    share: float = 1

    def show(self, board: Tiles, smoothly: bool) -> None:
        if board != self.board:
            moves = smoothly and len(board) == len(self.board)
            self.before, self.board, self.share = self.board, board, 0 if moves else 1

    def tick(self, seconds: float) -> bool:
        moving, self.share = self.share < 1, min(self.share + seconds / SLIDE_SECONDS, 1)
        return moving

    def centre(self, tray: Tray, tile: int) -> Point:
        boards = (self.before, self.board) if self.share < 1 else (self.board,)
        return along([tray.middle(board.index(tile)) for board in boards], ease(self.share))


@dataclass
class Highlights:
    fills: Mapping[int, Colour] = field(default_factory=dict)
    rings: Mapping[int, Colour] = field(default_factory=dict)
    way: tuple[int, int] | None = None
    """A line is drawn from the first of these cells to the second, which is its tile's home."""
    why: Explanation = Explanation([], "")


def draw_large(pen: Pen, tray: Tray, shown: Sliding, highlights: Highlights) -> None:
    theme, size, why = pen.theme, tray.size, highlights.why
    pen.fill(tray.box, mix(theme.card, theme.wall, 0.3 if is_dark(theme) else 1), size * 0.17)
    centres = {tile: shown.centre(tray, tile) for tile in shown.board if tile != BLANK}
    fills = {tile: tint(theme, n) for n, group in enumerate(why.groups) for tile in group}
    fills |= {tile: mix(theme.card, theme.goal, 0.16) for pair in why.pairs for tile in pair}
    fills |= highlights.fills
    for tile, centre in centres.items():
        face, ring = fills.get(tile, theme.card), highlights.rings.get(tile)
        pen.fill(tray.square(centre), face, size * 0.11, ring, 3)
    for one, other in why.pairs:
        _link(pen, centres[one], centres[other], size)
    if highlights.way:
        _way_home(pen, tray, *highlights.way)
    for tile, centre in centres.items():
        square = tray.square(centre)
        crowded = bool(why.badges) and len(shown.board) > 10 and 34 <= size < 64
        place = square._replace(y=square.y + size * 0.1 * crowded)
        pen.text(str(tile), place, Type(size * 0.4, True), theme.ink, "centre")
        if tile in why.badges and size >= 34:
            across = max(size * 0.26, 14)
            badge = square.inset(size * 0.03).cut_top(across)[0].cut_right(across)[0]
            pen.fill(badge, theme.selected, across / 2)
            style = Type(across * 0.64, True)
            pen.text(str(why.badges[tile]), badge, style, theme.accent, "centre")


def _link(pen: Pen, one: Point, other: Point, size: float) -> None:
    """Join two tiles that are in a linear conflict, clear of their numbers."""
    adjacent = max(abs(one[0] - other[0]), abs(one[1] - other[1])) < 1.5 * size
    aside = size * (0.3 if adjacent else 0.39)
    in_a_row = abs(one[1] - other[1]) < size / 2
    ends = [(x, y + aside) if in_a_row else (x - aside, y) for x, y in (one, other)]
    line(pen, ends, pen.theme.goal, max(size * 0.03, 1.5))
    for end in ends:
        pen.fill(Box(*end, 0, 0).inset(-size * 0.055), pen.theme.goal, size * 0.055)


def _way_home(pen: Pen, tray: Tray, cell: int, home: int) -> None:
    begin, end, theme = tray.middle(cell), tray.middle(home), pen.theme
    pen.fill(tray.square(end), None, tray.size * 0.11, theme.accent, 3)
    band, corner = tray.size * 0.14, (end[0], begin[1])
    for (x, y), (other_x, other_y) in ((begin, corner), (corner, end)) if cell != home else ():
        span = Box(min(x, other_x), min(y, other_y), abs(x - other_x), abs(y - other_y))
        pen.fill(span.inset(-band / 2), mix(theme.card, theme.accent, 0.45), band / 2)


def art(frame: Frame) -> StateArt:
    return StateArt(lambda room: Tray.inside(room, frame, 17).box, partial(draw_small, frame))


def draw_small(
    frame: Frame, pen: Pen, box: Box, board: Tiles, colour: Colour, rim: Colour | None = None
) -> None:
    """Draw a small board, with `colour` between its tiles and in its blank."""
    tray = Tray(frame, box)
    radius, edge = tray.size * 0.3, mix(colour, pen.theme.ink, 0.25)
    pen.fill(tray.box.inset(-2), colour, radius, rim or edge, 2.5 if rim else 1)
    if isinstance(pen, Figure):
        _small_tiles(pen, tray, board, colour)
    else:
        face = _face(tray.frame, board, round(tray.box.w * pen.scale), pen.theme, colour)
        pen.centre(face, tray.box.cx, tray.box.cy)


def _small_tiles(pen: Pen, tray: Tray, board: Tiles, colour: Colour) -> None:
    face = mix(pen.theme.card, colour, 0.55 * is_dark(pen.theme))
    style = Type(tray.size * (0.68 if len(board) < 10 else 0.62))
    for cell, tile in enumerate(board):
        if tile != BLANK:
            square = tray.square(tray.middle(cell))
            pen.fill(square, face, tray.size * 0.14)
            pen.text(str(tile), square.inset(-3), style, pen.theme.ink, "centre")


@lru_cache(maxsize=96)
def _face(frame: Frame, board: Tiles, pixels: int, theme: Theme, colour: Colour) -> pygame.Surface:
    tall = round(pixels * (frame.height + 2 * RIM) / (frame.width + 2 * RIM))
    surface = pygame.Surface((pixels, tall), pygame.SRCALPHA)
    paint = Painter(surface, 1, theme)
    paint.fill(paint.box.inset(1), colour, pixels / frame.width * 0.25)
    _small_tiles(paint, Tray(frame, paint.box), board, colour)
    return surface
