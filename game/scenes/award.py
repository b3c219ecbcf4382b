"""The robot and the three stars that reward a lesson or an exam."""

from core.layout import Layout
from core.play.rivals import rival_of
from game.play import art
from game.play.theme import world_of
from game.widgets.box import Box
from game.widgets.painter import Painter


def draw(paint: Painter, box: Box, layout: Layout, won: bool = True) -> None:
    """Fill a box's height with the robot whose search this is, under an arch of stars."""
    world, star = world_of(paint.theme), box.h * 0.27
    for side in (-1, 0, 1):
        x, y = box.cx + side * star * 1.05, box.y + star * (0.5 + 0.3 * abs(side))
        paint.centre(art.star(paint.pixels(star), world, won), x, y)
    name = rival_of(layout).name.lower()
    art.stand(paint, name, (box.cx, box.y + box.h * 0.7), box.h * 0.72, "calm")
