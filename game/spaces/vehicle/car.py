"""A car and its parking place, as seen from above. Both are a few rounded rectangles."""

from itertools import pairwise
from math import atan, degrees, dist, hypot
from typing import NamedTuple

import numpy as np
import pygame

from game.spaces.signs import Pen
from game.theme import Colour, Theme, mix
from game.widgets import icons
from game.widgets.box import Point
from game.widgets.figure import Figure

WHEELBASE, FULL_LOCK = 0.58, 38
"""The axles are this share of the length apart, and a wheel turns at most this many degrees."""
Shape = tuple[str, dict[str, object]]
"""A shape is an SVG tag and its attributes."""


class Place(NamedTuple):
    """This says where a body is drawn and how large, in points. The heading is in radians."""

    centre: Point
    heading: float
    length: float
    width: float


def _block(x: float, y: float, w: float, h: float, corner: float, **more: object) -> Shape:
    return "rect", {"x": x - w / 2, "y": y - h / 2, "width": w, "height": h, "rx": corner, **more}


def _chevron(at: Place, tip: float, ink: Colour) -> Shape:
    side = min(at.width, at.length) * 0.22
    path = f"M{tip - side} {-side}L{tip} 0L{tip - side} {side}"
    line = {"stroke-width": max(side * 0.3, 1.5), "stroke-linecap": "round"}
    return "path", {"d": path, "fill": "none", "stroke": ink, "stroke-linejoin": "round", **line}


def car(theme: Theme, at: Place, paintwork: Colour, curvature: float = 0) -> list[Shape]:
    """Return a car's shapes. Its front wheels are set for a curvature, in 1 ÷ points."""
    long, wide = at.length, at.width
    lock = max(min(-degrees(atan(curvature * long * WHEELBASE)), FULL_LOCK), -FULL_LOCK)
    glass, corner, shapes = mix(paintwork, theme.card, 0.75), min(long, wide), []
    shapes.append(_block(0, 0, long, wide * 0.8, corner * 0.28, fill=paintwork))
    for axle, turn in ((long * WHEELBASE / 2, lock), (-long * WHEELBASE / 2, 0)):
        for y in (-wide * 0.41, wide * 0.41):
            look = {"fill": theme.ink, "transform": f"rotate({turn} {axle} {y})"}
            shapes.append(_block(axle, y, long * 0.2, wide * 0.16, corner * 0.05, **look))
    shapes.append(_block(-long * 0.05, 0, long * 0.52, wide * 0.58, corner * 0.14, fill=glass))
    shapes.append(_block(-long * 0.09, 0, long * 0.28, wide * 0.6, corner * 0.04, fill=paintwork))
    lamps = (-wide * 0.22, wide * 0.22)
    return shapes + [
        _block(long * 0.45, y, long * 0.045, wide * 0.14, corner * 0.04, fill=glass) for y in lamps
    ]


def dart(theme: Theme, at: Place, ink: Colour) -> list[Shape]:
    """Return the shape of a vehicle that has no body."""
    x, y = at.length / 2, at.width / 2
    path = f"M{x} 0L{-x} {y}L{-x / 2} 0L{-x} {-y}z"
    return [("path", {"d": path, "fill": ink, "stroke": theme.card, "stroke-linejoin": "round"})]


def outline(at: Place, ink: Colour) -> list[Shape]:
    """Return the room that a body takes up, with an arrowhead at its nose."""
    rim = {"fill": "none", "stroke": ink, "stroke-width": 1.5}
    body = _block(0, 0, at.length, at.width, min(at.length, at.width) * 0.12, **rim)
    return [body, _chevron(at, at.length * 0.4, ink)]


def bay(at: Place, ink: Colour) -> list[Shape]:
    """Return a parking place, which is a dashed and tinted outline."""
    (tag, rim), nose = outline(at, ink)
    x, y, dashes = at.length / 2, at.width / 2, ""
    # SDL's SVG reader draws blots for some dashed outlines, so each dash is a line of its own.
    for begin, end in pairwise([(x, y), (-x, y), (-x, -y), (x, -y), (x, y)]):
        count = 2 * min(round(dist(begin, end) / 10), 60) + 1
        for n, (across, down) in enumerate(np.linspace(begin, end, count + 1).tolist()):
            dashes += f"{'ML'[n % 2]}{across:.1f} {down:.1f}"
    line = {"fill": "none", "stroke": ink, "stroke-width": 2, "stroke-linecap": "round"}
    tint = rim | {"fill": ink, "fill-opacity": 0.1, "stroke": "none"}
    return [(tag, tint), ("path", {"d": dashes, **line}), nose]


def draw(pen: Pen, at: Place, shapes: list[Shape]) -> None:
    (x, y), turn = at.centre, -degrees(at.heading)
    place = f"translate({x:.2f} {y:.2f}) rotate({turn:.2f})"
    if isinstance(pen, Figure):
        for tag, values in shapes:
            pen.add(tag, **values | {"transform": f"{place} {values.get('transform', '')}"})
        return
    reach = (hypot(at.length, at.width) / 2 + 3) * pen.scale
    area = pygame.Rect(x * pen.scale - reach, y * pen.scale - reach, 2 * reach, 2 * reach)
    if area := area.clip(pen.surface.get_clip()):
        body = "".join(f"<{tag} {_attributes(values)}/>" for tag, values in shapes)
        group = f'<g transform="scale({pen.scale}) {place}">{body}</g>'
        pen.surface.blit(icons.svg(group, area.w, area.h, " ".join(map(str, area))), area)


def _attributes(values: dict[str, object]) -> str:
    written = {
        key: icons.hex_code(it) if isinstance(it, tuple) else it for key, it in values.items()
    }
    return " ".join(f'{key}="{value}"' for key, value in written.items())
