"""A picture or a tile map that is being imported, drawn as it is."""

import numpy as np
import pygame

from core.spaces.draft import Draft
from core.spaces.grid.formats.layers import Layers
from core.spaces.grid.formats.tiles import BLANK, OUTSIDE, Tiles
from game.theme import BLACK, SMALL, WHITE, Colour, Type
from game.widgets.box import Box, Point
from game.widgets.painter import Painter

LONGEST = 900
"""A larger source is thinned out to this many pixels or cells across."""
TINTS: list[Colour] = [
    *((166, 190, 226), (240, 200, 128), (160, 212, 170), (230, 168, 178), (196, 176, 226)),
    *((150, 212, 216), (214, 214, 140), (216, 184, 156), (190, 196, 204)),
]
"""These are pale in every theme, so that black text can be read on them."""


class Source:
    def __init__(self, pixels: np.ndarray) -> None:
        self._pixels = np.ascontiguousarray(pixels)
        self._scaled: pygame.Surface | None = None
        self.rect = pygame.Rect(0, 0, 1, 1)

    def draw(self, paint: Painter, box: Box) -> None:
        (height, width), room = self._pixels.shape[:2], paint.rect(box)
        each = min(room.w / width, room.h / height, min(room.size) / 4)
        each = int(each) if each >= 6 else each
        self.rect = pygame.Rect(0, 0, max(width * each, 1), max(height * each, 1))
        self.rect.center = room.center
        if not self._scaled or self._scaled.size != self.rect.size:
            whole = pygame.image.frombuffer(self._pixels.data, (width, height), "RGB")
            scale = pygame.transform.scale if each >= 3 else pygame.transform.smoothscale
            self._scaled = scale(whole, self.rect.size)
        paint.surface.blit(self._scaled, self.rect)

    def value_at(self, pixel: Point) -> str | None:
        return None


class TileSource(Source):
    def __init__(self, tiles: Tiles) -> None:
        self.tiles = tiles
        others = [value for value in tiles.counts if value not in (BLANK, "0", "-1")]
        self._colours = {value: TINTS[i % len(TINTS)] for i, value in enumerate(others)}
        palette = np.array([self._colours.get(value, WHITE) for value in tiles.values], np.uint8)
        every = -(-max(tiles.cells.shape) // LONGEST)
        super().__init__(palette[tiles.cells[::every, ::every]])

    def draw(self, paint: Painter, box: Box) -> None:
        super().draw(paint, box)
        side = self.rect.w / self.tiles.cells.shape[1] / paint.scale
        style = Type(min(side * 1.4 / max(*map(len, self.tiles.values[:99]), 3), 16))
        left, top = (edge / paint.scale for edge in self.rect.topleft)
        for (y, x), index in np.ndenumerate(self.tiles.cells) if style.size >= 7 else ():
            if (value := self.tiles.values[int(index)]) not in (BLANK, OUTSIDE):
                cell = Box(left + x * side, top + y * side, side, side)
                paint.text(value, cell.inset(-4), style, BLACK, "centre")

    def draw_value(self, paint: Painter, box: Box, value: str) -> None:
        paint.fill(box, self._colours.get(value, WHITE), 4, paint.theme.line)
        paint.text(value, box, SMALL, BLACK, "centre")

    def value_at(self, pixel: Point) -> str | None:
        if not self.rect.collidepoint(pixel):
            return None
        height, width = self.tiles.cells.shape
        x = int((pixel[0] - self.rect.x) * width / self.rect.w)
        y = int((pixel[1] - self.rect.y) * height / self.rect.h)
        return self.tiles.values[int(self.tiles.cells[y, x])]


def source_of(draft: Draft, last: Source | None) -> Source:
    """Return the drawing of a draft's file, which may be the last one. This can be slow."""
    assert draft.choice
    original, hints = draft.choice
    if isinstance(original, Layers):
        tiles = original.tiles(hints.layer or "")
        return last if isinstance(last, TileSource) and last.tiles is tiles else TileSource(tiles)
    from core.spaces.grid.formats.picture import Drawing  # Pillow is loaded by now.

    assert isinstance(original, Drawing)
    every = -(-max(original.picture.size) // (2 * LONGEST))
    return last or Source(np.asarray(original.picture.reduce(every).convert("RGB")))
