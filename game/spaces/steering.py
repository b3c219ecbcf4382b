"""The pointer and the keyboard at work on a camera, for the boards that are flat worlds."""

from collections.abc import Callable

import numpy as np
import pygame

from game.spaces.camera import Camera, Framing, V, View, drag_or_click
from game.widgets.box import Box, Point
from game.widgets.keyboard import ARROWS
from game.widgets.ui import Drag

STRIDE, FINE = 20, 4


def framing(
    make: Callable[[Box, float, Point], V],
    box: Box,
    middle: np.ndarray,
    size: np.ndarray,
    closest: float,
) -> Framing[V]:
    scale = float((np.maximum(box[2:], 1) / size).min())
    return Framing(make, box, scale, middle, (0.5, closest / scale), size)


def pan_or_click(
    camera: Camera | None, view: View, point: Point, click: Callable[[], object]
) -> Drag:
    """With no camera, a drag does nothing."""
    return drag_or_click(point, Drag(camera.panning(view, point)) if camera else None, click)


def marker_moved(camera: Camera, view: View, point: Point, arrow: pygame.Event) -> Point:
    """Its new place on the ground. The view follows, so that it stays in sight."""
    stride = FINE if arrow.mod & pygame.KMOD_SHIFT else STRIDE
    x, y = (np.multiply(ARROWS[arrow.key], stride) + point).tolist()
    camera.bring_into(view.box.inset(4), view, (x, y))
    return view.place_at((x, y))
