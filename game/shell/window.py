"""The operating system's window."""

import os
import sys
from importlib import resources
from typing import NamedTuple

import pygame

from core.errors import LabError
from game.theme import DESIGN_SIZE, SMALLEST

TITLE = "A* Lab"
BARS = 80
"""This height is left for a title bar and a taskbar, where the system is not asked."""
SPI_GETWORKAREA, WS_OVERLAPPEDWINDOW, PLAIN_DPI = 0x30, 0xCF0000, 96


class WorkArea(NamedTuple):
    area: pygame.Rect
    """A window's inside must lie here, so that its frame is on screen and clear of any bar."""
    scale: float = 1
    """This is the user's display scaling, or 1 where the system applies it itself."""


def open_window(size: tuple[int, int] | None = None, kiosk: bool = False) -> pygame.Window:
    """Open the window. A kiosk fills the screen, unless it is given a size."""
    # With this, every length on Windows is in pixels: the desktop's, the window's, the pointer's.
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
    os.environ.setdefault("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
    no_display = LabError(
        "there is no display for a window; 'astar-lab solve' and 'astar-lab render' need none"
    )
    try:
        pygame.display.init()
    except pygame.error as error:
        raise no_display from error
    # With no display, SDL quietly falls back on a driver that shows nothing.
    driver = pygame.display.get_driver()
    if driver in ("offscreen", "dummy") and os.environ.get("SDL_VIDEODRIVER") != driver:
        raise no_display
    if driver == "x11":  # Hand over each frame in shared memory, without loading OpenGL.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    pygame.display.set_allow_screensaver(not kiosk)
    desktop = pygame.display.get_desktop_sizes()[0]
    work = _work_area(desktop)
    size = size or (desktop if kiosk else _default_size(desktop, work))
    # Other desktops keep a title bar within reach themselves.
    place = _position(size, work) if sys.platform == "win32" else pygame.WINDOWPOS_UNDEFINED
    window = pygame.Window(TITLE, size, place, resizable=True, allow_high_dpi=True)
    window.minimum_size = tuple(map(min, SMALLEST, size, work.area.size))
    with resources.files("assets").joinpath("icon.svg").open("rb") as icon:
        window.set_icon(pygame.image.load_sized_svg(icon, (64, 64)))
    if kiosk:
        os.environ["SDL_ALLOW_ALT_TAB_WHILE_GRABBED"] = "0"
        window.grab_keyboard = True
    if kiosk and size == desktop:
        window.set_fullscreen(desktop=True)
    return window


def _work_area(desktop: tuple[int, int]) -> WorkArea:
    """Find the usable part of the desktop. pygame does not know of the taskbar or the frame."""
    if sys.platform == "win32":
        from ctypes import byref, windll, wintypes

        free, frame = wintypes.RECT(0, 0, *desktop), wintypes.RECT()
        windll.user32.SystemParametersInfoW(SPI_GETWORKAREA, 0, byref(free), 0)
        windll.user32.AdjustWindowRect(byref(frame), WS_OVERLAPPEDWINDOW, False)
        left, top = free.left - frame.left, free.top - frame.top
        right, bottom = free.right - frame.right, free.bottom - frame.bottom
        area = pygame.Rect(left, top, right - left, bottom - top)
        return WorkArea(area, windll.user32.GetDpiForSystem() / PLAIN_DPI)
    return WorkArea(pygame.Rect((0, 0), desktop).inflate(0, -BARS))


def _default_size(desktop: tuple[int, int], work: WorkArea) -> tuple[int, int]:
    """Return the design's size, grown on a large or scaled screen, and cut to fit."""
    grow = max(work.scale, 0.75 * min(desktop[0] / DESIGN_SIZE[0], desktop[1] / DESIGN_SIZE[1]))
    width, height = (round(side * grow) for side in DESIGN_SIZE)
    return min(width, work.area.width), min(height, work.area.height)


def _position(size: tuple[int, int], work: WorkArea) -> tuple[int, int]:
    """Centre a window. One that is too large hangs over only the right and the bottom."""
    area = work.area
    return area.x + max(0, area.w - size[0]) // 2, area.y + max(0, area.h - size[1]) // 2
