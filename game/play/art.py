"""The cast and the scenery, from the SVG files in `assets`.

A sprite is drawn on a square of 100 units, and stands on the point 50, 90.
"""

from collections.abc import Mapping
from functools import cache, lru_cache
from importlib import resources

import pygame

from game.play.theme import GOLD, GOLD_EDGE, World
from game.theme import WHITE, Colour, mix
from game.widgets.box import Point
from game.widgets.icons import from_svg, hex_code, svg
from game.widgets.painter import Painter

STAR = "M24 4l6.1 12.9 14 1.9-10.2 9.8 2.5 14L24 35.8l-12.4 6.8 2.5-14L3.9 18.8l14-1.9z"


@cache
def _source(name: str) -> str:
    return resources.files("assets").joinpath(f"{name}.svg").read_text("utf-8")


def picture(
    name: str, size: tuple[int, int], colours: Mapping[Colour, Colour] = {}
) -> pygame.Surface:
    """Return a file as an image, with some of its colours replaced."""
    text = _source(name)
    for old, new in colours.items():
        text = text.replace(f'"{hex_code(old)}"', f'"{hex_code(new).upper()}"')
    return from_svg(text, size)


@lru_cache(maxsize=160)
def sprite(name: str, pixels: int, mood: str = "calm", flipped: bool = False) -> pygame.Surface:
    """Return a sprite. The fox has a file for each mood, and a rival wears a face over its own."""
    size = max(pixels, 1), max(pixels, 1)
    made = picture(f"fox-{mood}" if name == "fox" and mood != "calm" else name, size)
    if name != "fox" and mood != "calm":
        made.blit(picture(f"face-{mood}", size))
    return pygame.transform.flip(made, True, False) if flipped else made


def stand(
    paint: Painter, name: str, point: Point, size: float, mood: str = "calm", flipped: bool = False
) -> None:
    """Draw a sprite of a size in points, as it stands on a cell whose middle is at a point."""
    paint.centre(sprite(name, paint.pixels(size), mood, flipped), point[0], point[1] - size * 0.08)


@lru_cache(maxsize=16)
def sign(name: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Return a sprite's silhouette in one colour."""
    made = sprite(name, pixels).copy()
    made.fill(WHITE, special_flags=pygame.BLEND_RGB_MAX)
    made.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return made


@lru_cache(maxsize=64)
def star(pixels: int, world: World, won: bool) -> pygame.Surface:
    """Return a star. One that is won is bright, and so is told apart without its colour."""
    hollow = world.quiet, world.outline or mix(world.quiet, world.muted, 0.45)
    fill, edge = (world.outline or GOLD, world.outline or GOLD_EDGE) if won else hollow
    paint = f'fill="{hex_code(fill)}" stroke="{hex_code(edge)}" stroke-linejoin="round"'
    body = f'<path d="{STAR}" {paint} stroke-width="{1.8 + 16 / pixels}"/>'
    return svg(body, pixels, pixels, "0 0 48 48")
