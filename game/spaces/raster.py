"""Lines drawn into one byte for each pixel, which a palette then colours.

The byte's upper half is a tone, and its lower half how much of the pixel is covered. Where lines
cross, the higher byte wins, so the order in which they are drawn does not matter.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from core import kernels
from core.search.cost import Bytes
from game.spaces.camera import View
from game.theme import Colour, mix
from game.widgets.painter import Painter

Lines = NDArray[np.float32]
"""Each line is a row of x, y, x, y on the ground."""
MOST_DOTS = 400_000
WORTH_SHARING = 60_000
"""This many lines or more are drawn by two threads."""


@cache
def _helper() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1)


def compiled() -> Any:
    return kernels.load("game.spaces._lines")


@lru_cache(maxsize=8)
def palette_of(colours: Sequence[Colour]) -> list[Colour]:
    """Return the colour of each byte, given one for each tone. The first is the background."""
    return [mix(colours[0], colour, cover / 15) for colour in colours for cover in range(16)]


class Raster:
    def __init__(self, paint: Painter, view: View) -> None:
        self.paint, self.view, self.rect = paint, view, paint.rect(view.box)
        self.pixels = np.zeros((max(self.rect.h, 1), max(self.rect.w, 1)), np.uint8)

    def draw(self, lines: Lines, tones: Bytes | int, thickness: float, *owners: Any) -> None:
        if not len(lines):
            return
        tones = np.full(len(lines), tones, np.uint8) if isinstance(tones, int) else tones
        scale, radius = self.view.scale * self.paint.scale, thickness * self.paint.scale / 2
        how = scale, *self.view.corner, radius
        if not (kernel := compiled()):
            self._dotted((lines - self.view.corner * 2) * scale, tones, max(round(2 * radius), 1))
        elif owners or len(lines) < WORTH_SHARING:
            kernel.draw(self.pixels, lines, tones, *how, *owners)
        else:
            half, theirs = (
                len(lines) * 3 // 5,
                np.zeros_like(self.pixels),
            )  # Later lines are longer.
            begun = _helper().submit(kernel.draw, theirs, lines[half:], tones[half:], *how)
            kernel.draw(self.pixels, lines[:half], tones[:half], *how)
            begun.result()
            np.maximum(self.pixels, theirs, out=self.pixels)

    def surface(self) -> pygame.Surface:
        """Return a surface that shares the raster's pixels."""
        return pygame.image.frombuffer(self.pixels.data, self.pixels.shape[::-1], "P")

    def _dotted(self, ends: np.ndarray, tones: Bytes, thick: int) -> None:
        """Draw lines as rows of squares, for when the compiled kernel is missing."""
        room = np.array(self.pixels.shape[::-1]) - thick
        begins, ways = ends[:, :2] - thick // 2, ends[:, 2:] - ends[:, :2]
        with np.errstate(all="ignore"):  # The shares of each line at which it enters and leaves.
            crossings = np.stack([-begins / ways, (room - begins) / ways])
        enters = np.fmax.reduce(np.fmin(*crossings), axis=1, initial=0)
        leaves = np.fmin.reduce(np.fmax(*crossings), axis=1, initial=1)
        seen = np.flatnonzero(enters <= leaves)
        shares = (leaves - enters)[seen]
        lengths = np.abs(ways[seen]).max(1, initial=0) * shares
        counts = (lengths / max(lengths.sum() / MOST_DOTS, 1)).astype(int) + 1
        each = np.repeat(np.arange(len(seen)), counts)
        steps = (np.arange(len(each)) - (counts.cumsum() - counts)[each]) / counts[each]
        lines = seen[each]
        dots = begins[lines] + ways[lines] * (enters[lines] + steps * shares[each])[:, None]
        xs, ys = dots.clip(0, room.clip(0)).astype(int).T
        for dx, dy in np.ndindex(thick, thick) if room.min() >= 0 else ():
            np.maximum.at(self.pixels, (ys + dy, xs + dx), tones[lines] << 4 | 15)

    def show(self, paint: Painter, palette: Sequence[Colour]) -> None:
        surface = self.surface()
        surface.set_palette(palette)
        paint.surface.blit(surface, self.rect)
