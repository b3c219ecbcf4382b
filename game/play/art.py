"""The games' pieces, as SVG on a 48 × 48 square."""

from functools import lru_cache

import pygame

from game.theme import BLACK, WHITE, Colour, Theme, mix, rgb
from game.widgets.icons import hex_code, svg

GOLD, GOLD_EDGE = rgb(0xF2C35B), rgb(0xB9801A)
STAR = "M24 4l6.1 12.9 14 1.9-10.2 9.8 2.5 14L24 35.8l-12.4 6.8 2.5-14L3.9 18.8l14-1.9z"
MORTAR = "M7 16h34M7 28h34M24 6v10M15 16v12M33 16v12M24 28v9"


def _square(body: str, pixels: int) -> pygame.Surface:
    return svg(body, pixels, pixels, "0 0 48 48")


@lru_cache(maxsize=48)
def block(pixels: int, colour: Colour, bricks: bool = False) -> pygame.Surface:
    """Return a wall's image. The player's walls have bricks, so as not to rely on colour."""
    side, top = hex_code(mix(colour, BLACK, 0.35)), hex_code(colour)
    body = f'<rect x="2.5" y="8" width="43" height="38" rx="7" fill="{side}"/>'
    body += f'<rect x="2.5" y="2" width="43" height="39" rx="7" fill="{top}"/>'
    if bricks:
        mortar = hex_code(mix(colour, WHITE, 0.55))
        body += f'<path d="{MORTAR}" fill="none" stroke="{mortar}" stroke-width="1.3"/>'
    return _square(body, pixels)


@lru_cache(maxsize=8)
def ghost(pixels: int, fill: Colour, line: Colour) -> pygame.Surface:
    paint = f'fill="{hex_code(fill)}" fill-opacity="0.9" stroke="{hex_code(line)}"'
    dashes = 'stroke-width="1.8" stroke-dasharray="4.5 3"'
    return _square(f'<rect x="3" y="3" width="42" height="42" rx="7" {paint} {dashes}/>', pixels)


@lru_cache(maxsize=64)
def star(pixels: int, theme: Theme, won: bool) -> pygame.Surface:
    fill, edge = (GOLD, GOLD_EDGE) if won else (theme.card, mix(theme.line, theme.muted, 0.3))
    paint = f'fill="{hex_code(fill)}" stroke="{hex_code(edge)}" stroke-linejoin="round"'
    return _square(f'<path d="{STAR}" {paint} stroke-width="{2 + 16 / pixels}"/>', pixels)
