"""Flags, badges, lines and dots, which every board draws in the same way."""

from collections.abc import Iterable, Sequence

import numpy as np
import pygame

from game.spaces.geometry import segments
from game.spaces.picture import Picture
from game.theme import Colour, Theme, Type
from game.widgets import icons, shapes
from game.widgets.box import Box, Point
from game.widgets.figure import Figure
from game.widgets.painter import Painter

FLAGS = ("start", "goal")
Pen = Painter | Figure
"""A pen draws either on the screen or in an SVG figure."""


def line(pen: Pen, points: Sequence[Point], colour: Colour, thickness: float) -> None:
    lines(pen, np.array([points]), colour, thickness)


def lines(pen: Pen, curves: np.ndarray, colour: Colour, thickness: float) -> None:
    """Draw several lines, which each pass through the same number of points."""
    if not isinstance(pen, Figure):
        pen.segments(segments(curves).reshape(-1, 2, 2), colour, thickness)
    elif len(curves):
        pen.lines(curves.tolist(), colour, thickness)


def ruler(pen: Pen) -> Painter:
    """Return the painter that measures text for a pen."""
    return pen.ruler if isinstance(pen, Figure) else pen


def colour_of(theme: Theme, icon: str) -> Colour:
    """Return the colour of a flag, of a landmark, or of one of the audit's warnings."""
    colours = {"start": theme.path, "goal": theme.goal, "landmark": theme.accent}
    return colours.get(icon, theme.warning)


def plate(
    across: int, fill: Colour | None, rim: Colour, thick: int, corner: float
) -> pygame.Surface:
    """Return a square whose corners are rounded by `corner` of its width, or a disc for 0."""
    if corner:
        return shapes.stamp(across, across, fill, round(across * corner), rim, thick)
    return icons.disc(across, fill, rim, thick)


def badge(paint: Painter, centre: Point, across: int, icon: str, ink: Colour | None = None) -> None:
    """Draw an icon on a plate that is `across` pixels wide. Only the goal's plate is square."""
    theme, ink = paint.theme, ink or colour_of(paint.theme, icon)
    paint.centre(
        plate(across, theme.card, ink, paint.pixels(1.2), 0.16 * (icon == "goal")), *centre
    )
    paint.centre(icons.icon(icon, across, ink), *centre)
    if icon in FLAGS:
        paint.centre(icons.icon(f"{icon}-pole", across, theme.ink), *centre)


def flag(pen: Pen, which: str, point: Point, across: float) -> None:
    if isinstance(pen, Figure):
        pen.flag(which, point, across)
    else:
        badge(pen, point, pen.pixels(across), which)


def flag_kind(index: int) -> str:
    """Return "start" or "goal" for an index into a layout's `flags`."""
    return FLAGS[index > 0]


def layout_flag(pen: Pen, picture: Picture, index: int, centre: Point, across: float) -> None:
    """Draw one of a layout's `flags`. A goal of a tour is lettered, and filled once collected."""
    layout, theme = picture.layout, pen.theme
    if index and layout.visits_all:
        goal, box = layout.flags[index], Box(*centre, 0, 0).inset(-across / 2)
        is_collected = layout.ground.node(goal) in picture.collected
        letter = name if (name := layout.goal_name(goal)) != layout.label(goal) else ""
        if letter or is_collected:
            fill, ink = (theme.path, theme.card) if is_collected else (theme.card, theme.goal)
            pen.fill(box, fill, across * 0.16, fill if is_collected else ink, 1.4)
            pen.text(letter or "✓", box.inset(-4), Type(across * 0.68, True), ink, "centre")
            return
    flag(pen, flag_kind(index), centre, across)


def flags(pen: Pen, box: Box, points: Iterable[Point], across: float) -> None:
    """Draw the start and the goal at two points. The screen skips one that is far from the box."""
    for which, point in zip(FLAGS, points, strict=True):
        if isinstance(pen, Figure) or box.inset(-across).holds(point):
            flag(pen, which, point, across)


def squares(
    paint: Painter, area: pygame.Rect, xs: np.ndarray, ys: np.ndarray, side: int, colour: Colour
) -> None:
    """Draw many small squares quickly, by their top left pixels, if they are within the area."""
    inside = (xs >= area.left) & (xs <= area.right - side)
    inside &= (ys >= area.top) & (ys <= area.bottom - side)
    xs, ys, pixels = xs[inside], ys[inside], pygame.surfarray.pixels2d(paint.surface)
    for dx, dy in np.ndindex(side, side):
        pixels[xs + dx, ys + dy] = shapes.pixel(paint.surface, colour)
