"""Drawing in points on a surface of pixels. Nothing is drawn small and then enlarged."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from game.theme import BODY, CARD_RADIUS, Colour, Theme, Type
from game.widgets import icons, lettering
from game.widgets.box import Box, Point
from game.widgets.shapes import fill, polyline, rounded, strokes

Align = Literal["left", "centre", "right"]


class Line(NamedTuple):
    """A line of text that is ready to be drawn at a pixel."""

    text: str
    picture: pygame.Surface
    place: tuple[int, int]
    is_cut: bool = False


class Painter:
    def __init__(
        self,
        surface: pygame.Surface,
        scale: float,
        theme: Theme,
        over: bool = False,
        enlarged: float = 1,
    ) -> None:
        self.surface = surface
        self.over = over
        """If true, the last frame is still on the surface, and only cards may be drawn again."""
        self.scale = scale
        self.enlarged = enlarged
        """Text is this many times its normal size. A crowded board may use the normal size."""
        self.theme = theme
        self.box = Box(0, 0, surface.width / scale, surface.height / scale)
        self.visible = self.box
        self.shortened: list[str] = []
        """Every text that was cut to fit is listed here, so that tests can look for any."""

    def pixels(self, length: float) -> int:
        return pixels if (pixels := round(length * self.scale)) > 1 else 1

    def rect(self, box: Box) -> pygame.Rect:
        (x, y, w, h), scale = box, self.scale
        left, top = round(x * scale), round(y * scale)
        return pygame.Rect(left, top, round((x + w) * scale) - left, round((y + h) * scale) - top)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        outer = self.visible
        self.visible = box.within(outer)
        self.surface.set_clip(self.rect(self.visible))
        try:
            yield
        finally:
            self.visible = outer
            self.surface.set_clip(self.rect(outer))

    def fill(
        self,
        box: Box,
        colour: Colour | None,
        radius: float = 0,
        line: Colour | None = None,
        thickness: float = 1,
    ) -> None:
        corner = round(radius * self.scale)
        rounded(self.surface, self.rect(box), colour, corner, line, self.pixels(thickness))

    def shade(self, tint: tuple[int, int, int, int]) -> None:
        veil = pygame.Surface(self.surface.size)
        veil.fill(tint[:3])
        veil.set_alpha(tint[3])
        self.surface.blit(veil)

    def card(self, box: Box) -> None:
        if self.over:  # Smooth corners would darken with every coat.
            for strip in (box.cut_top(CARD_RADIUS + 1)[0], box.cut_bottom(CARD_RADIUS + 1)[0]):
                fill(self.surface, self.theme.page, self.rect(strip))
        self.fill(box, self.theme.card, CARD_RADIUS, self.theme.line)

    def card_behind(self, box: Box, front: Box) -> None:
        """Draw a card on which all of `front` will be painted, and nothing beside it will be."""
        above = box.cut_top(front.y - box.y + CARD_RADIUS)[0]
        below = box.cut_bottom(box.bottom - front.bottom + CARD_RADIUS)[0]
        for part in (above, below) if self.over else (box,):
            with self.clipped(part):
                self.card(box)

    def wipe(self, box: Box) -> None:
        """Restore the page's colour behind controls that stand on no card."""
        if self.over:
            fill(self.surface, self.theme.page, self.rect(box))

    def rule(self, x: float, y: float, length: float) -> None:
        rect = self.rect(Box(x, y, length, 0))
        fill(self.surface, self.theme.line, (rect.x, rect.y, rect.w, self.pixels(1)))

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.centre(icons.disc(self.pixels(2 * radius), colour, None, 0), x, y)

    def icon(self, name: str, x: float, y: float, size: float, colour: Colour) -> None:
        self.centre(icons.icon(name, self.pixels(size), colour), x, y)

    def centre(self, picture: pygame.Surface, x: float, y: float) -> None:
        left, top = x * self.scale - picture.width / 2, y * self.scale - picture.height / 2
        self.surface.blit(picture, (round(left), round(top)))

    def stroke(self, points: Sequence[Point], colour: Colour, thickness: float = 1) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        polyline(self.surface, colour, scaled, self.pixels(thickness))

    def segments(
        self, ends: NDArray[np.float64], colour: Colour, thickness: float, smooth: bool = True
    ) -> None:
        """Draw straight lines, given both ends of each. With no kernel, smooth ones are slow."""
        strokes(self.surface, colour, ends * self.scale, self.pixels(thickness), smooth)

    def curve(self, points: Sequence[Point], colour: Colour) -> None:
        """Draw a chart's line, which has many short pieces."""
        if len(points) < 2:
            return
        for lift in range(self.pixels(2)):
            scaled = [(x * self.scale, y * self.scale - lift) for x, y in points]
            pygame.draw.aalines(self.surface, colour, False, scaled)

    def polygon(self, points: Sequence[Point], colour: Colour, line: Colour) -> None:
        scaled = [(round(x * self.scale - 0.5), round(y * self.scale - 0.5)) for x, y in points]
        pygame.draw.polygon(self.surface, colour, scaled)
        for begin, end in zip(scaled, [*scaled[1:], scaled[0]], strict=True):
            pygame.draw.aaline(self.surface, line, begin, end, self.pixels(1))

    def width(self, text: str, style: Type = BODY) -> float:
        return width_of(text, style, self.scale)

    def text(
        self,
        text: str,
        box: Box,
        style: Type = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> float:
        """Draw one line, centred on the box's height and cut to its width. Return its width."""
        if not text:
            return 0
        ink = colour or self.theme.ink
        text = text[: lettering.LONGEST + 1]
        line, size, place, cut = _fit_line(text, box, style, ink, align, self.scale)
        picture = lettering.render(line, size, style.bold, ink)
        if cut:
            self.shortened.append(text)
        self.surface.blit(picture, place)
        return picture.width / self.scale

    def lines(self, lines: Sequence[Line]) -> None:
        """Draw many lines at once, which `set_line` has made."""
        self.surface.fblits([line[1:3] for line in lines])
        self.shortened += [line.text for line in lines if line.is_cut]

    def wrap(self, text: str, style: Type, room: float, indent: float = 0) -> tuple[str, ...]:
        size, indented = self.pixels(style.size), round(indent * self.scale)
        return lettering.wrap(text, size, style.bold, int(room * self.scale), indented)

    def height(self, text: str, style: Type, room: float) -> float:
        return len(self.wrap(text, style, room)) * style.leading

    def paragraph(
        self, text: str, box: Box, style: Type = BODY, colour: Colour | None = None
    ) -> float:
        """Draw wrapped text from the top of a box, however long it is. Return its height."""
        lines = self.wrap(text, style, box.w)
        for index, line in enumerate(lines):
            row = Box(box.x, box.y + index * style.leading, box.w, style.leading)
            if row.within(self.visible).h:
                self.text(line, row, style, colour)
        return len(lines) * style.leading

    def caption(
        self, head: str, detail: str, box: Box, style: Type = BODY, colour: Colour | None = None
    ) -> None:
        """Draw a bold `head` that runs on into a muted `detail`. Shrink both a little to fit."""
        # More than this cannot fit, even in the narrowest letters.
        letters = int(5 * box.w * max(box.h, style.leading) / style.size**2)
        head, detail = head[:letters], detail[:letters]
        for share in (1, 0.93, 0.86, 0.8):
            small = Type(style.size * share)
            heads = self.wrap(head, small.strong, box.w)
            indent = self.width(heads[-1], small.strong) + small.size / 2 if head else 0
            details = self.wrap(detail, small, box.w, indent)
            count, most = len(heads) + len(details) - 1, max(1, int(box.h / small.leading + 0.1))
            if count <= most:
                break
        else:
            self.shortened.append(f"{head} {detail}")
            count = most
        rows = box.centred(box.w, count * small.leading).rows(count)
        for line, row in zip(heads, rows, strict=False):
            self.text(line, row, small.strong, colour)
        for index, (line, row) in enumerate(zip(details, rows[len(heads) - 1 :], strict=False)):
            self.text(line, row if index else row.cut_left(indent)[1], small, self.theme.muted)


def width_of(text: str, style: Type, scale: float) -> float:
    size = round(style.size * scale) or 1
    return lettering.measure(text[: lettering.LONGEST], size, style.bold) / scale


def fitted(text: str, style: Type, room: float, scale: float) -> Type:
    """Return a style, shrunk by whole pixels if need be, in which a text fits in some room."""
    pixels = round(style.size * scale)
    while pixels > 1 and width_of(text, style, scale) > room:
        pixels = min(pixels - 1, round(pixels * room / width_of(text, style, scale)))
        style = Type(pixels / scale, style.bold)
    return style


def set_line(text: str, box: Box, style: Type, colour: Colour, align: Align, scale: float) -> Line:
    """Return what `Painter.text` would draw, to be kept and drawn in a batch."""
    line, size, place, cut = _fit_line(text, box, style, colour, align, scale)
    return Line(text, lettering.render(line, size, style.bold, colour), place, cut)


@lru_cache(maxsize=512)
def _fit_line(
    text: str, box: Box, style: Type, colour: Colour, align: Align, scale: float
) -> tuple[str, int, tuple[int, int], bool]:
    """Return a line as cut to fit, its pixel size, its position, and whether it was cut."""
    size, room = max(1, round(style.size * scale)), round(box.w * scale) + 1
    # Measuring takes nearly as long as rendering, so it is left out if the line is likely to fit.
    may_fit = len(text) * size < 4 * room or lettering.measure(text, size, style.bold) <= room
    if cut := not may_fit or lettering.render(text, size, style.bold, colour).width > room:
        kept = lettering.fitting(text[: lettering.LONGEST], size, style.bold, room - size)
        text = text[:kept].rstrip() + "…"
    picture = lettering.render(text, size, style.bold, colour)
    spare = box.w * scale - picture.width
    left = box.x * scale + spare * {"left": 0, "centre": 0.5, "right": 1}[align]
    return text, size, (round(left), round(box.cy * scale - picture.height / 2)), cut
