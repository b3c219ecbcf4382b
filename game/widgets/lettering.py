"""Measuring, wrapping and rendering text at an exact pixel size, cached between frames."""

import re
from collections import OrderedDict
from functools import lru_cache

import pygame

from core.words import printable
from game.theme import Colour
from game.widgets.bidi import TextRun, text_runs
from game.widgets.fonts import font

LONGEST = 400
"""No line on any screen holds more characters than this."""
UNIT = re.compile(r"\d (km|m|min|s)\b")
"""A line never breaks between a number and its unit."""
LONGEST_WRAPPED = 6000
"""No page holds more characters than this."""


def _pieces(text: str, pixels: int, bold: bool) -> list[tuple[pygame.font.Font, str]]:
    runs = text_runs(printable(text[:LONGEST]), bold)
    return [(font(pixels, bold, *run[1:]), run.text) for run in runs]


def _width(text: str, pixels: int, bold: bool) -> int:
    return sum(face.size(piece)[0] for face, piece in _pieces(text, pixels, bold))


measure = lru_cache(maxsize=4096)(_width)


def _render_line(text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
    """Render a line. Fallback fonts share Inter's baseline, with equal padding above and below."""
    inter = font(pixels, bold, *TextRun(text)[1:])  # As `_pieces` asks, so it is the same object.
    # SDL_ttf refuses text with no width, such as a lone accent.
    pieces = _pieces(text, pixels, bold)
    pieces = [(f, piece) for f, piece in pieces if (piece and piece.isascii()) or f.size(piece)[0]]
    drawn = [(face, face.render(piece, True, colour)) for face, piece in pieces or [(inter, " ")]]
    if [face for face, _ in drawn] == [inter]:
        return _trimmed(drawn[0][1])
    spare, x = pixels // 2, 0
    size = sum(picture.width for _, picture in drawn), inter.get_height() + 2 * spare
    line = pygame.Surface(size, pygame.SRCALPHA)
    for face, picture in drawn:
        line.blit(picture, (x, spare + inter.get_ascent() - face.get_ascent()))
        x += picture.width
    return line


def _trimmed(picture: pygame.Surface) -> pygame.Surface:
    """Return a line without blank rows, as far as that keeps its middle where it was."""
    inked = picture.get_bounding_rect()
    spare = min(inked.top, picture.height - inked.bottom) if inked else 0
    return picture.subsurface(picture.get_rect().inflate(0, -2 * spare))


class LineCache:
    """A cache of rendered lines. It is limited by area, since lines differ so much in size."""

    def __init__(self) -> None:
        self._kept: OrderedDict[tuple[str, int, bool, Colour], pygame.Surface] = OrderedDict()
        self.area = 0

    def render(self, text: str, pixels: int, bold: bool, colour: Colour) -> pygame.Surface:
        key = text, pixels, bold, colour
        if key in self._kept:
            self._kept.move_to_end(key)
            return self._kept[key]
        picture = self._kept[key] = _render_line(text, pixels, bold, colour)
        self.area += picture.width * picture.height
        return picture

    def trim(self, area: int) -> None:
        """Drop the least recently used lines until the rest fit in this area."""
        while self.area > area:
            picture = self._kept.popitem(last=False)[1]
            self.area -= picture.width * picture.height


pictures = LineCache()
render = pictures.render


@lru_cache(maxsize=512)
def fitting(text: str, pixels: int, bold: bool, room: int) -> int:
    """Return how many characters from the start of a text fit in a width."""
    # Measuring takes as long as the text is, so first try a little more than usually fits.
    low, high = 0, min(len(text), LONGEST)
    tried = min(max(3 * room // pixels + 1, 1), high)
    width = _width(text[:tried], pixels, bold)
    low, high = (tried, high) if width <= room else (0, max(tried - 1, 0))
    likely = [tried * room // max(width, 1) + off for off in (2, -2)]
    while low < high:
        middle = min(max(likely.pop(), low + 1), high) if likely else (low + high + 1) // 2
        if _width(text[:middle], pixels, bold) <= room:
            low = middle
        else:
            high = middle - 1
    return low


@lru_cache(maxsize=256)
def wrap(text: str, pixels: int, bold: bool, room: int, indent: int = 0) -> tuple[str, ...]:
    """Break a text into lines that fit, at spaces if possible. The first may be indented."""
    lines: list[str] = []
    for rest in text[:LONGEST_WRAPPED].split("\n"):
        while True:
            indented = indent if not lines else 0
            count = fitting(rest[: LONGEST + 1], pixels, bold, room - indented)
            if count >= len(rest):
                break
            space = rest.rfind(" ", 0, count + 1)
            space = rest.rfind(" ", 0, space) if UNIT.match(rest, space - 1) else space
            count = space if space > 0 else (0 if indented else max(count, 1))
            lines.append(rest[:count])
            rest = rest[count:].lstrip(" ")
        lines.append(rest)
    return tuple(lines)
