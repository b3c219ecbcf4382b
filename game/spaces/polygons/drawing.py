"""Drawing a mesh and its search, on the screen or as SVG."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import dist

import numpy as np
import pygame

from core import kernels
from core.replay.marks import Mark
from core.search.cost import Bytes, Numbers
from core.spaces.polygons.layout import PolygonLayout
from game.spaces.camera import Camera, View
from game.spaces.parts import Thumbnail
from game.spaces.picture import Picture
from game.spaces.polygons import scene as tones
from game.spaces.polygons.scene import MeshScene
from game.spaces.polygons.shapes import Shapes
from game.spaces.raster import Raster
from game.spaces.signs import Pen, flags
from game.theme import TINY, Colour, Theme, mix
from game.widgets.box import Box
from game.widgets.figure import Figure
from game.widgets.painter import Painter

FLAG = 24
MOST_SMOOTH, MOST_NUMBERS = 1200, 150
SHADE_OPACITY = 0.25
PORTAL, WALL = 2, 3
"""These are the tones of the two kinds of edge, which differ only in their last bit."""


def _edge_colour(theme: Theme, under: Colour) -> Colour:
    return mix(under, theme.muted, 0.45)


@lru_cache(maxsize=4)
def _palette(theme: Theme) -> list[Colour]:
    """Return the colour of each byte: four bits of tone, one of kind of edge, three of cover."""
    fills = tones.colours(theme)
    inks = [(fill, ink) for fill in fills for ink in (_edge_colour(theme, fill), theme.wall)]
    return [mix(fill, ink, cover / 7) for fill, ink in inks for cover in range(8)]


def _has_margin(scene: MeshScene) -> bool:
    """Return whether the margin that the radius rules out is drawn apart from the obstacles."""
    land = scene.land
    return land.radius > 0 and isinstance(land.floor, tuple) and land.corner_count <= MOST_SMOOTH


def _areas(scene: MeshScene) -> Iterator[tuple[np.ndarray, np.ndarray, Bytes]]:
    """Yield layers of convex polygons, lowest first: corners, index of each first, and tones."""
    shapes, own = scene.shapes, scene.tones()
    under = tones.MARGIN if _has_margin(scene) else tones.OBSTACLE
    yield shapes.floor, np.array([0, 4]), np.array([under], np.uint8)
    plain = np.full(len(shapes.mesh), tones.GROUND, np.uint8)
    mesh_tones = own[: len(plain)] if scene.noun == "polygon" else plain
    yield shapes.corners, shapes.mesh.firsts, mesh_tones
    if scene.noun == "wedge":
        for mark in (Mark.OPEN, Mark.EXPANDED):
            nodes = scene.latest(mark, tones.MOST_WEDGES)
            yield scene.wedges(nodes).reshape(-1, 2), np.arange(len(nodes) + 1) * 3, own[nodes]


def _cells(raster: Raster, scene: MeshScene) -> None:
    """Each pixel takes the tone of the cell under it, if the search has reached that."""
    view, width = raster.view, round(scene.land.bounds[1][0])
    cells = scene.tones()[: scene.land.size].reshape(-1, width)
    cells = np.pad(cells, 1, constant_values=tones.GROUND)
    pixels_to_a_cell = view.scale * raster.paint.scale
    rows, columns = (
        np.floor((np.arange(count) + 0.5) / pixels_to_a_cell + edge + 1).astype(int)
        for count, edge in zip(raster.pixels.shape, view.corner[::-1], strict=True)
    )
    under = cells.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
    raster.pixels += (under - np.uint8(tones.GROUND)) << 4  # Only open ground is ever reached.


def _grid_lines(scene: MeshScene) -> np.ndarray:
    width, height = map(round, scene.land.bounds[1])
    upright = [(x, 0, x, height) for x in range(width)]
    return np.array(upright + [(0, y, width, y) for y in range(height)], np.float32)


def _in_sight(view: View, ends: np.ndarray) -> np.ndarray:
    points, box = view.points(ends.reshape(-1, 2, 2)), view.box
    low, high = np.minimum(points[:, 0], points[:, 1]), np.maximum(points[:, 0], points[:, 1])
    return points.compress(((high >= box[:2]) & (low <= (box.right, box.bottom))).all(1), 0)


def _fill(raster: Raster, corners: np.ndarray, firsts: Numbers, values: Bytes) -> None:
    """Fill convex polygons, each with one byte. `firsts` indexes each one's first corner."""
    scale, corner = raster.view.scale * raster.paint.scale, raster.view.corner
    if kernel := kernels.load("game.spaces.polygons._filling"):
        kernel.fill(raster.pixels, corners, firsts, values, scale, *corner)
        return
    surface, points = raster.surface(), ((corners - corner) * scale).clip(-3e4, 3e4)
    for first, last, value in zip(firsts, firsts[1:], values.tolist(), strict=False):
        pygame.draw.polygon(surface, value, points[first:last].tolist())


def draw_ground(paint: Painter, view: View, scene: MeshScene) -> None:
    raster, edges, shapes = Raster(paint, view), Raster(paint, view), scene.shapes
    for corners, firsts, own in _areas(scene):
        _fill(raster, np.ascontiguousarray(corners), firsts, own * np.uint8(16))
    roomy = view.scale * shapes.size.mean() / len(shapes.mesh) ** 0.5 > 12
    if scene.noun == "cell":
        _cells(raster, scene)
        if view.scale >= 6:
            edges.draw(_grid_lines(scene), PORTAL, 0.6 / paint.scale)
    else:
        edges.draw(shapes.portals(view.scale), PORTAL, 1 if roomy else 0.5 / paint.scale)
    if roomy and not _has_margin(scene):
        edges.draw(shapes.walls, WALL, 1.3 / paint.scale)
    edges.pixels >>= 1
    edges.pixels &= 15
    raster.pixels |= edges.pixels
    raster.show(paint, _palette(paint.theme))
    if _has_margin(scene):
        low, _, high, _ = shapes.floor
        with paint.clipped(Box(*view.point_at(low), *(high - low) * view.scale)):
            for outline in scene.land.obstacles:
                corners = view.points(np.array(outline)).clip(-2e4, 2e4).tolist()
                paint.polygon(corners, paint.theme.wall, paint.theme.wall)


def thumbnail(layout: PolygonLayout) -> Thumbnail:
    def draw(paint: Painter, box: Box) -> None:
        view = Camera().view(shapes.framing(box))
        with paint.clipped(box):
            draw_ground(paint, view, MeshScene(Picture(layout), paint.theme))

    shapes = Shapes.of(layout.land)
    return draw


def _shade(paint: Painter, points: np.ndarray) -> None:
    pixels, clip = (points * paint.scale).clip(-3e4, 3e4), paint.surface.get_clip()
    low = pixels.min(0)
    if area := pygame.Rect(low.tolist(), (pixels.max(0) - low + 2).tolist()).clip(clip):
        layer = pygame.Surface(area.size, pygame.SRCALPHA)
        colour = *paint.theme.accent, round(255 * SHADE_OPACITY)
        pygame.draw.polygon(layer, colour, (pixels - area.topleft).tolist())
        paint.surface.blit(layer, area)


def _numbers(pen: Pen, view: View, scene: MeshScene) -> None:
    """Write the reached nodes' numbers, if there are few enough to read."""
    picture, name = scene.picture, scene.picture.show.main_number
    wanted = name and (scene.noun == "polygon" or picture.show.numbers != "auto")
    if not (wanted and picture.state) or scene.corridor or len(picture.marks) > 50_000:
        return
    marks = picture.marks
    nodes = np.flatnonzero(marks == int(Mark.OPEN) if scene.noun == "wedge" else marks)
    if scene.noun == "polygon":
        points, box = view.points(scene.shapes.middles[nodes]), view.box
        nodes = nodes[((points > box[:2]) & (points < (box.right, box.bottom))).all(1)]
    taken: list[Box] = []
    for node in nodes.tolist() if len(nodes) <= MOST_NUMBERS else ():
        place = scene.shapes.middles[node] if scene.noun == "polygon" else scene.place_of(node)
        box = Box(*view.point_at(place), 0, 0).centred(52, 14)
        if not any(0 not in box.within(other)[2:] for other in taken):
            taken.append(box)
            value = picture.written(name, int(picture.values(name, np.array([node]))[0]))
            words = value if scene.noun == "cell" else f"{node}: {name} {value}"
            pen.text(words, box.inset(-30, 0), TINY, align="centre")


def draw(paint: Painter, view: View, scene: MeshScene) -> None:
    with paint.clipped(view.box):
        draw_ground(paint, view, scene)
        if (corners := scene.shaded()) is not None:
            _shade(paint, view.points(corners))
        for ends, colour, thickness in scene.strokes():
            seen = _in_sight(view, ends)
            paint.segments(seen, colour, thickness, smooth=len(seen) < 300)
            for begin, end in seen.tolist() if thickness > 3 and len(seen) < 300 else ():
                on_a_curve = scene.land.radius and dist(begin, end) < 3 * thickness
                paint.dot(end[0], end[1], thickness / (2 if on_a_curve else 1), colour)
        _numbers(paint, view, scene)
        flags(paint, view.box, map(view.point_at, (scene.layout.start, scene.layout.goal)), FLAG)


def _outlines(view: View, outlines: Sequence[np.ndarray]) -> str:
    rings = ("L".join(f"{x:.1f} {y:.1f}" for x, y in view.points(each)) for each in outlines)
    return "".join(f"M{ring}z" for ring in rings)


def as_figure(figure: Figure, view: View, scene: MeshScene) -> None:
    theme, fills, shapes = figure.theme, tones.colours(figure.theme), scene.shapes
    areas = list(_areas(scene))
    if scene.noun == "cell":
        nodes = np.flatnonzero((own := scene.tones()[: scene.land.size]) != tones.GROUND)
        corners = np.stack(divmod(nodes, round(scene.land.bounds[1][0]))[::-1], 1)
        squares = corners[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        areas.append((squares.reshape(-1, 2), np.arange(len(nodes) + 1) * 4, own[nodes]))
    for corners, firsts, own in areas:
        for tone in np.unique(own).tolist():
            chosen = [corners[firsts[n] : firsts[n + 1]] for n in np.flatnonzero(own == tone)]
            figure.add("path", d=_outlines(view, chosen), fill=fills[tone])
    if _has_margin(scene):
        for outline in scene.land.obstacles:
            within = np.clip(outline, shapes.floor[0], shapes.floor[2])
            figure.add("path", d=_outlines(view, [within]), fill=theme.wall)
    if scene.noun != "cell":
        portals = _in_sight(view, shapes.portals(view.scale))
        figure.lines(portals.tolist(), _edge_colour(theme, theme.card), 0.8)
    if (area := scene.shaded()) is not None:
        figure.add("path", d=_outlines(view, [area]), fill=theme.accent, fill_opacity=SHADE_OPACITY)
    for ends, colour, thickness in scene.strokes():
        figure.lines(_in_sight(view, ends).tolist(), colour, thickness)
    _numbers(figure, view, scene)
    flags(figure, view.box, map(view.point_at, (scene.layout.start, scene.layout.goal)), FLAG)
