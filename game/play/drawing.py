"""All that moves on an island: the search, the lines, the crates, the fog and the characters."""

from bisect import bisect
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise
from math import atan2, degrees, dist, pi, sin

import pygame

from core.layout import Place
from game.play import art
from game.play.areas import Area, GridArea, StreetArea, square
from game.play.round import POP_SECONDS, Actor, Ghost, Line, Round
from game.play.scenery import chance
from game.play.scout import ScoutRound
from game.play.theme import FLAG, FOX, KERB, NIGHT, RIVALS, SCARF, STREET, world_of
from game.theme import WHITE, Colour, Type, mix
from game.widgets import icons, shapes
from game.widgets.box import Box, Point
from game.widgets.easing import along, pop
from game.widgets.painter import Painter

CLUE_SIGNS = {"steps": ("paw", SCARF), "distance": ("pennant", FLAG)}
NUMBERED_FROM = 26


def pill(
    paint: Painter, centre: Point, height: float, text: str, fill: Colour, ink: Colour = WHITE
) -> None:
    """Write a short text on a disc, which widens if it must."""
    style = Type(height * 0.56, True)
    box = Box(*centre, 0, 0).centred(max(paint.width(text, style) + height * 0.4, height), height)
    paint.fill(box, fill, height / 2, world_of(paint.theme).outline or KERB, max(height * 0.06, 1))
    paint.text(text, box, style, ink, "centre")


def _tiles(
    paint: Painter, area: Area, places: Iterable[Place], colour: Colour, share: float, alpha: int
) -> None:
    side = max(paint.pixels(area.size * share), 2)
    tile = shapes.stamp(
        side, side, colour, side // (5 if isinstance(area, GridArea) else 2), None, 1
    )
    tile.set_alpha(alpha)
    centres = map(area.centre, places)
    paint.surface.fblits(
        [(tile, (x * paint.scale - side / 2, y * paint.scale - side / 2)) for x, y in centres]
    )
    tile.set_alpha(255)


def streets(paint: Painter, area: StreetArea, looked_at: Collection[Place] | None = None) -> None:
    """Draw every street or, in the fog, those that lead from the places that were looked at.

    They go on the bare island, which is the same for as long as the area lasts, so it is kept.
    """
    world, size, rect = world_of(paint.theme), area.size, paint.rect(area.box)
    shown = [
        (area.centre(a), area.centre(b))
        for a, b, _, both in area.streets
        if looked_at is None or a in looked_at or (both and b in looked_at)
    ]
    if area.paved and area.paved[0] == shown:
        paint.surface.blit(area.paved[1], rect)
        return
    kerb = max(size * 0.07, 2.5) if world.outline else size * 0.07  # It is all that shows a street.
    for colour, width in (
        (world.outline or KERB, size * 0.29 + kerb),
        (WHITE if world.outline else STREET, size * 0.29),
    ):
        for ends in shown:
            paint.stroke(ends, colour, width)
        for point in {point for ends in shown for point in ends}:
            paint.dot(*point, (width + size * 0.3) / 2, colour)
    area.paved = shown, paint.surface.subsurface(rect.clip(paint.surface.get_rect())).copy()


def signposts(paint: Painter, area: StreetArea, looked_at: Collection[Place]) -> None:
    """Write the cost of each street in sight, with an arrow if it is one way."""
    world, size = world_of(paint.theme), area.size
    for a, b, cost, both in area.streets:
        if a in looked_at or (both and b in looked_at):
            (x, y), (to_x, to_y) = ends = area.centre(a), area.centre(b)
            middle = along(ends, 0.5 if both else 0.42)
            pill(
                paint,
                middle,
                max(size * 0.4, 20),
                area.layout.shown(cost, 1),
                world.plate,
                world.ink,
            )
            if not both:
                arrow = icons.icon(
                    "play",
                    paint.pixels(size * 0.3),
                    NIGHT,
                    round(degrees(atan2(to_y - y, to_x - x))),
                )
                paint.centre(arrow, *along(ends, 0.42 + size * 0.36 / max(dist(*ends), 1)))


def names(paint: Painter, area: StreetArea, places: Collection[Place]) -> None:
    size = area.size
    for place in places:
        height, name = max(size * 0.32, 23), area.layout.label(place)[:14]
        (x, y), (dx, dy) = area.centre(place), area.clearest_way(place)
        aside = size * 0.45 + len(name) * height * 0.17 + height * 0.2
        pill(paint, (x + dx * aside, y + dy * size * 0.6), height, name, NIGHT)


@lru_cache(maxsize=32)
def _dash(dx: int, dy: int, thickness: int, colour: Colour) -> pygame.Surface:
    """Return a dash with a white rim, which runs so many pixels across and down."""
    width, height = abs(dx) + thickness + 2, abs(dy) + thickness + 2
    path = f'<path d="M{-dx / 2} {-dy / 2}l{dx} {dy}" stroke-linecap="round"'
    coats = (WHITE, thickness), (colour, thickness * 0.6)
    body = "".join(f'{path} stroke="{icons.hex_code(c)}" stroke-width="{w}"/>' for c, w in coats)
    return icons.svg(body, width, height, f"{-width / 2} {-height / 2} {width} {height}")


@lru_cache(maxsize=16)
def _marks(
    pixels: tuple[Point, ...], size: int, colour: Colour, is_dashed: bool
) -> tuple[list[float], list[tuple[pygame.Surface, tuple[int, int]]]]:
    """Return how far along a line each of its dashes or dots is, and their images and corners."""
    reaches, marks = [], []
    for step, ends in enumerate(pairwise(pixels)):
        count = max(round(dist(*ends) / max(size * (0.42 if is_dashed else 0.25), 6)), 1)
        dx, dy = (round((b - a) * 0.52 / count) for a, b in zip(*ends, strict=True))
        dot = icons.disc(max(round(size * 0.09), 2), colour, None, 0)
        image = _dash(dx, dy, max(round(size * 0.15), 3), colour) if is_dashed else dot
        for share in ((n + 0.5) / count for n in range(count)):
            x, y = along(ends, share)
            reaches.append(step + share)
            marks.append((image, (round(x - image.width / 2), round(y - image.height / 2))))
    return reaches, marks


def _line(paint: Painter, area: Area, line: Line, rival: Colour) -> None:
    """Draw the fox's line as a ribbon, the rival's in dashes, and any other in dots."""
    world, points = world_of(paint.theme), [*map(area.centre, line.places)]
    if line.whose == "fox" and points[1:]:
        paint.stroke(points, world.trail, max(area.size * 0.22, 3))
    colours = {"fox": WHITE if world.outline else FOX, "rival": rival, "other": NIGHT}
    pixels = tuple((x * paint.scale, y * paint.scale) for x, y in points)
    colour, size = colours.get(line.whose, world.trail), paint.pixels(area.size)
    reaches, marks = _marks(pixels, size, colour, line.whose == "rival")
    paint.surface.fblits(marks[: bisect(reaches, line.drawn * (len(points) - 1))])


def _search(paint: Painter, area: Area, round_: Round, rival: Colour) -> None:
    """Shade where the rival has looked and, more faintly, what waits its turn."""
    for is_expanded, colour, share in ((True, rival, 0.88), (False, WHITE, 0.66)):
        places = [place for place, seen in round_.seen.items() if seen.is_expanded == is_expanded]
        colour = paint.theme.open if world_of(paint.theme).outline and not is_expanded else colour
        _tiles(paint, area, places, colour, share, 150 if is_expanded else 215)


def _numbers(paint: Painter, area: Area, round_: Round, rival: Colour) -> None:
    """Write the search's numbers. Where a line or a street runs under one, it gets a disc."""
    on_a_line = {area.layout.goal, *(place for line in round_.lines for place in line.places)}
    for place, (is_expanded, number) in round_.seen.items() if area.size >= NUMBERED_FROM else ():
        if number and (place in on_a_line or isinstance(area, StreetArea)):
            colours = (rival, WHITE) if is_expanded else (WHITE, NIGHT)
            pill(
                paint,
                area.centre(place),
                area.size * (0.56 if len(number) < 5 else 0.42),
                number,
                *colours,
            )
        else:
            style = Type(area.size * min(0.34, 1 / max(len(number), 1)), True)
            ink = WHITE if is_expanded and not world_of(paint.theme).outline else NIGHT
            paint.text(number, square(area, place, 1.5), style, ink, "centre")


def fog(paint: Painter, area: Area, in_sight: Collection[Place]) -> None:
    world, size = world_of(paint.theme), area.size
    hidden = [place for place in area.places if place not in in_sight]
    side = paint.pixels(size * 1.1)
    for colour, drop in ((world.fog_shade, 0.02), (world.fog, -0.04)):
        puff = shapes.stamp(
            side, side, colour, int(side * (0.17 if isinstance(area, GridArea) else 0.5)), None, 1
        )
        for x, y in map(area.centre, hidden):
            paint.centre(puff, x, y + size * drop)
    wisp = art.sign("cloud", paint.pixels(size * 0.8), mix(world.fog, world.fog_shade, 0.55))
    for place in hidden:
        if chance(place, "cloud") < 0.3:
            paint.centre(wisp, *area.centre(place))


def _clues(paint: Painter, area: Area, round_: Round) -> None:
    """Put the clues on their places. A paw marks the way so far, and a flag the distance."""
    for place, figures in round_.clues.items():
        clues, (x, y) = figures.items(), area.centre(place)
        size = area.size * pop(round(round_.progress(place, POP_SECONDS) * 6) / 6)
        size *= (
            1.1 if round_.ghost and round_.ghost.place == place and not round_.ghost.refusal else 1
        )
        if place == area.layout.goal:
            x, y, size = x - size * 0.2, y + size * 0.14, size * 0.8
        height = size * (0.42 if len(clues) == 1 else 0.33)
        style = Type(height * 0.68, True)
        width = max(paint.width(text, style) for _, text in clues) + height * 1.15
        rows = (
            Box(x - size * 0.04, y - size * 0.07, 0, 0)
            .centred(width, (height + 2) * len(clues))
            .rows(len(clues), 2)
        )
        for (kind, text), row in zip(clues, rows, strict=True):
            name, colour = CLUE_SIGNS[kind]
            paint.fill(row, colour, height * 0.36, WHITE, 1.5)
            sign, rest = row.inset(height * 0.16, 0).cut_left(height * 0.66)
            paint.centre(art.sign(name, paint.pixels(height * 0.62), WHITE), sign.cx, sign.cy)
            paint.text(text, rest.inset(-3, 0), style, WHITE, "centre")


def _ghost(paint: Painter, area: Area, ghost: Ghost) -> None:
    centre = area.centre(ghost.place)
    if ghost.refusal:
        pill(paint, centre, area.size * 0.5, "×", FLAG)
    elif ghost.label:
        crate = art.sprite("crate", paint.pixels(area.size * 1.15))
        crate.set_alpha(140)
        paint.centre(crate, centre[0], centre[1] - area.size * 0.09)
        crate.set_alpha(255)
        pill(paint, centre, max(area.size * 0.46, 16), ghost.label, NIGHT)


def _actors(paint: Painter, area: Area, round_: Round) -> None:
    """Draw the fox and the rival. They hop as they walk, and stand aside if they share a place."""
    size = max(area.size * 1.12, 22)

    def point(actor: Actor) -> Point:
        return along([area.centre(actor.here), area.centre(actor.there)], actor.share)

    cast = [(round_.character.name.lower(), round_.rival, 1), ("fox", round_.fox, -1)]
    points = [point(actor) for _, actor, _ in cast if actor]
    crowding = max(1 - dist(*points) / area.size, 0) if len(points) == 2 else 0
    for name, actor, side in cast:
        if actor:
            x, y = point(actor)
            at_the_flag = max(1 - dist((x, y), area.centre(area.layout.goal)) / area.size, 0)
            x += size * (0.2 * side * crowding - 0.2 * at_the_flag)
            y -= size * (0.2 * side * crowding + 0.09 * abs(sin(actor.share * 2 * pi)))
            is_going_left = area.centre(actor.there)[0] < area.centre(actor.here)[0]
            art.stand(paint, name, (x, y), size, actor.mood, is_going_left and name == "fox")


def cursor(paint: Painter, box: Box) -> None:
    """Outline the keyboard's place, so that it shows on any ground."""
    paint.fill(box, None, 10, WHITE, 5)
    paint.fill(box, None, 10, NIGHT, 2.5)


def flag(paint: Painter, area: Area) -> None:
    art.stand(paint, "flag", area.centre(area.layout.goal), max(area.size * 1.05, 22))


def draw(paint: Painter, area: Area, round_: Round) -> None:
    """Draw a round over its island."""
    rival, ghost, size = RIVALS[round_.character.name], round_.ghost, area.size
    scout = round_ if isinstance(round_, ScoutRound) and round_.phase == "moves" else None
    in_sight = scout.in_sight if scout else None
    looked_at = scout.scout.picks if scout else area.places if isinstance(area, StreetArea) else ()
    if isinstance(area, StreetArea):
        streets(paint, area, looked_at)
    if scout and in_sight:
        paw = art.sign("paw", paint.pixels(size * 0.3), world_of(paint.theme).outline or KERB)
        for place in scout.scout.picks:
            paint.centre(paw, *area.centre(place))
        fog(paint, area, in_sight)
    _search(paint, area, round_, rival)
    lines = [Line(ghost.way if ghost else [], "preview"), *round_.lines]
    if ghost:
        _tiles(paint, area, ghost.shut_in, FLAG, 0.88, 90)
    for line in lines:
        _line(paint, area, line, rival)
    if isinstance(area, StreetArea) and round_.phase != "moves":
        signposts(paint, area, looked_at)
    for cell in sorted(round_.walls, key=lambda cell: cell[1]):
        grown = pop(round(round_.progress(cell, POP_SECONDS) * 8) / 8)
        art.stand(paint, "crate", area.centre(cell), size * 1.15 * grown)
    if round_.ring is not None:
        ring = icons.disc(paint.pixels(size * 0.8), None, FLAG, paint.pixels(max(size * 0.07, 2)))
        paint.centre(ring, *area.centre(round_.ring))
    if in_sight is None or area.layout.goal in in_sight:
        flag(paint, area)
    if round_.phase == "thought":
        _numbers(paint, area, round_, rival)
    else:
        _actors(paint, area, round_)
    if isinstance(area, StreetArea):
        if round_.phase == "moves":  # Nobody may stand in front of a cost that is being weighed.
            signposts(paint, area, looked_at)
        names(paint, area, in_sight or area.places)
    if round_.phase == "moves":
        _clues(paint, area, round_)
    for line in (line for line in lines if line.label):
        others = {place for other in lines if other is not line for place in other.places}
        apart = [place for place in line.places if place not in others] or line.places
        place = apart[len(apart) // 2] if line.whose == "other" else line.places[-1]
        x, y = area.centre(place)
        colour = {"fox": FOX, "rival": rival}.get(line.whose, NIGHT)
        pill(
            paint,
            (x, y + size * 0.3 * (place == area.layout.goal)),
            max(size * 0.56, 22),
            line.label,
            colour,
        )
    if ghost:
        _ghost(paint, area, ghost)
