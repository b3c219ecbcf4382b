"""The robot, as SVG on a 48 × 48 square."""

from functools import lru_cache
from math import pi, sin
from typing import Literal, NamedTuple

import pygame

from game.theme import Theme, mix
from game.widgets import icons
from game.widgets.box import Point
from game.widgets.painter import Painter

Mood = Literal["still", "walking", "puzzled", "cheering"]
DARK, PALE, GOLD = "#1b2430", "#f2fbf6", "#f2c35b"
HOPS_A_SECOND = 3


class Pose(NamedTuple):
    mood: Mood = "still"
    seconds: float = 0  # In this mood.
    facing: int = 1  # Or −1, for left.


def _line(path: str, colour: str, width: float) -> str:
    style = f'fill="none" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"'
    return f'<path {style} d="{path}"/>'


def _dot(x: float, y: float, radius: float, colour: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{colour}"/>'


def _face(mood: Mood) -> str:
    if mood == "cheering":
        return _line("M17.5 23q2.5-4 5 0M25.5 23q2.5-4 5 0M21 26q3 2.6 6 0", DARK, 1.7)
    if mood == "puzzled":
        mouth = _line("M21 27.3q1.5-1.4 3 0t3 0", DARK, 1.2)
        return _dot(19.5, 22, 2.8, DARK) + _dot(28, 22.4, 1.5, DARK) + mouth
    return _dot(21.5, 23, 2.3, DARK) + _dot(29, 23, 2.3, DARK)


@lru_cache(maxsize=48)
def sprite(pixels: int, theme: Theme, mood: Mood, wheel_frame: int, facing: int) -> pygame.Surface:
    """Return the robot's image. `wheel_frame` is 0, 1 or 2, as its wheels turn."""
    body = icons.hex_code(mix(theme.path, (14, 138, 83), 0.7))
    edge, ink = icons.hex_code(theme.card), icons.hex_code(theme.ink)
    raised = {"cheering": "M11 24L5 15M37 24l6-9", "puzzled": "M11 24L6 17l5-4M37 24l3 6"}
    arms = raised.get(mood, "M11 24l-3 6M37 24l3 6")
    parts = [
        _line(arms, body, 3) + _line("M24 13V7", body, 2) + _dot(24, 5.5, 3, GOLD),
        f'<rect x="12" y="35" width="24" height="9" rx="4.5" fill="#444e5c" stroke="{edge}"/>',
        *(_dot(15.5 + 7 * wheel + 1.5 * wheel_frame, 39.5, 1.7, "#d5dbe3") for wheel in range(3)),
        f'<rect x="9.5" y="12" width="29" height="23" rx="8" fill="{body}" stroke="{edge}"/>',
        f'<rect x="14" y="16.5" width="20" height="13.5" rx="5.5" fill="{PALE}"/>',
        _face(mood),
    ]
    turn = "matrix(-1 0 0 1 48 0)" if facing < 0 and mood != "puzzled" else "scale(1)"
    drawn = f'<g transform="{turn}">{"".join(parts)}</g>'
    if mood == "puzzled":
        drawn += _line("M38.5 5c0-4.5 7-4.5 7 0c0 2.5-3.5 2.5-3.5 5.5M42 14v.1", ink, 2.2)
    return icons.svg(drawn, pixels, pixels, "0 0 48 48")


def draw(paint: Painter, centre: Point, size: float, pose: Pose) -> None:
    (x, y), swing = centre, sin(pose.seconds * pi * HOPS_A_SECOND)
    wheel_frame = int(pose.seconds * 18) % 3 if pose.mood == "walking" else 1
    y -= size * abs(swing) * {"walking": 0.04, "cheering": 0.22}.get(pose.mood, 0)
    if pose.mood == "puzzled":
        x += size * swing * 0.04
    paint.centre(sprite(paint.pixels(size), paint.theme, pose.mood, wheel_frame, pose.facing), x, y)
