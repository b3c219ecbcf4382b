"""Rectangles and lines, in pixels."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from core import kernels
from game.theme import Colour
from game.widgets import icons
from game.widgets.box import Point

SMALL_AREA = 16_000
"""A rectangle of fewer pixels than this is drawn once, and then blitted from a cache."""


def fill(surface: pygame.Surface, colour: Colour, rect: pygame.typing.RectLike) -> None:
    """Fill a rectangle. It is clipped first, as `Surface.fill` moves one that starts outside."""
    x, y, w, h = clipped = surface.get_clip().clip(rect)
    if w * h > SMALL_AREA:  # SDL's fill goes round the processor's cache, and takes twice as long.
        pygame.surfarray.pixels2d(surface)[x : x + w, y : y + h] = pixel(surface, colour)
    elif w:
        surface.fill(colour, clipped)


def pixel(surface: pygame.Surface, colour: Colour) -> int:
    return surface.map_rgb(colour) & 0xFFFFFFFF


def rounded(
    surface: pygame.Surface,
    rect: pygame.Rect,
    colour: Colour | None,
    radius: int,
    line: Colour | None = None,
    thick: int = 1,
) -> None:
    """Draw a rectangle with antialiased, rounded corners."""
    x, y, w, h = rect
    if w <= 0 or h <= 0:
        return
    if w * h < SMALL_AREA:
        surface.blit(stamp(w, h, colour, radius, line, thick), (x, y))
    else:
        _in_pieces(surface, rect, colour, radius, line, thick)


@lru_cache(maxsize=128)
def stamp(
    w: int, h: int, colour: Colour | None, radius: int, line: Colour | None, thick: int
) -> pygame.Surface:
    made = pygame.Surface((w, h), pygame.SRCALPHA)
    _in_pieces(made, made.get_rect(), colour, radius, line, thick)
    return made


def _in_pieces(
    surface: pygame.Surface,
    rect: pygame.Rect,
    colour: Colour | None,
    radius: int,
    line: Colour | None,
    thick: int,
) -> None:
    x, y, w, h = rect
    r = min(radius, w // 2, h // 2)
    if colour:
        _band(surface, pygame.Rect(x, y + r, w, h - 2 * r), colour, line or colour, thick)
        fill(surface, colour, (x + r, y, w - 2 * r, r))
        fill(surface, colour, (x + r, y + h - r, w - 2 * r, r))
    if line:
        for edge_y in (y, y + h - thick):
            fill(surface, line, (x + r, edge_y, w - 2 * r, thick))
        for edge_x in () if colour else (x, x + w - thick):
            fill(surface, line, (edge_x, y + r, thick, h - 2 * r))
    if r:
        disc = icons.disc(2 * r, colour, line, thick)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            place = (x + right * (w - r), y + low * (h - r))
            surface.blit(disc, place, (right * r, low * r, r, r))


def _band(
    surface: pygame.Surface, rect: pygame.Rect, colour: Colour, sides: Colour, thick: int
) -> None:
    """Fill a rectangle and its upright sides in one pass, since each row is slow to reach."""
    if seen := surface.get_clip().clip(rect):
        row = np.full(seen.w, pixel(surface, sides), np.uint32)
        left, right = (max(x - seen.x, 0) for x in (rect.x + thick, rect.right - thick))
        row[left:right] = pixel(surface, colour)
        pygame.surfarray.pixels2d(surface)[seen.x : seen.right, seen.y : seen.bottom] = row[:, None]


def polyline(surface: pygame.Surface, colour: Colour, points: Sequence[Point], thick: int) -> None:
    """Draw an antialiased line with round joints."""
    joint = icons.disc(thick, colour, None, 0)
    corners = [(round(x - thick / 2), round(y - thick / 2)) for x, y in points]
    for (x, y), (next_x, next_y) in pairwise(corners):
        half = thick // 2
        if x == next_x:
            fill(surface, colour, (x, min(y, next_y) + half, thick, abs(y - next_y) + thick % 2))
        elif y == next_y:
            fill(surface, colour, (min(x, next_x) + half, y, abs(x - next_x) + thick % 2, thick))
        else:
            reach = (thick - 1) / 2
            begin, end = (pygame.Vector2(p) + (reach, reach) for p in ((x, y), (next_x, next_y)))
            side = (end - begin).normalize().rotate(90) * reach
            band = [begin + side, end + side, end - side, begin - side]
            pygame.draw.aalines(surface, colour, True, band)
            pygame.draw.polygon(surface, colour, [(round(p.x), round(p.y)) for p in band])
    if thick > 2:
        surface.fblits([(joint, corner) for corner in corners])


def strokes(
    surface: pygame.Surface, colour: Colour, ends: NDArray[np.float64], thick: int, smooth: bool
) -> None:
    """Draw separate lines, given both ends of each."""
    if not len(ends):
        return
    clip, kernel = surface.get_clip(), kernels.load("game.widgets._strokes")
    if kernel and not surface.get_flags() & pygame.SRCALPHA:
        pixels, ink = pygame.surfarray.pixels2d(surface), pixel(surface, colour)
        kernel.draw(pixels, np.asarray(ends, float), ink, thick, *clip.topleft, *clip.bottomright)
        return
    lines: Iterable[Any] = zip(*(ends - 0.5).swapaxes(0, 1).tolist(), strict=True)
    if np.abs(ends).max() > 10_000:
        lines = filter(None, map(pygame.FRect(clip.inflate(20, 20)).clipline, lines))
    draw = pygame.draw.aaline if smooth else pygame.draw.line
    for begin, end in lines:
        draw(surface, colour, begin, end, thick)
